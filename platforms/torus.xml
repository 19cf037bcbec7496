<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<!-- A machine of many slow cores: 4,096 hosts of 16 cores, on a torus of five dimensions with
     2 GB/s links and 50 ns a hop. -->
<platform version="4.1">
  <zone id="world" routing="Full">
    <cluster id="torus" prefix="node-" suffix="" radical="0-4095" core="16" speed="3Gf"
             bw="2GBps" lat="50ns" topology="TORUS" topo_parameters="8,8,8,4,2"
             loopback_bw="6GBps" loopback_lat="500ns"/>
  </zone>
</platform>
