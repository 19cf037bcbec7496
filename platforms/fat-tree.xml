<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<!-- A university's cluster: 1,024 hosts of 64 cores, on a two-level fat-tree of 200 Gb/s links.
     Each of the 32 leaf switches has 32 hosts and 16 uplinks, so half the bisection bandwidth. -->
<platform version="4.1">
  <zone id="world" routing="Full">
    <cluster id="fat-tree" prefix="node-" suffix="" radical="0-1023" core="64" speed="20Gf"
             bw="200Gbps" lat="400ns" topology="FAT_TREE" topo_parameters="2;32,32;1,16;1,1"
             loopback_bw="20GBps" loopback_lat="250ns"/>
  </zone>
</platform>
