<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<!-- A national centre's machine: 3,072 hosts of 32 cores, in 8 groups of 6 chassis of 16 routers,
     each with 4 hosts. Links carry 10 GB/s; those between chassis are tripled, and those between
     groups are bundles of 12. -->
<platform version="4.1">
  <zone id="world" routing="Full">
    <cluster id="dragonfly" prefix="node-" suffix="" radical="0-3071" core="32" speed="18Gf"
             bw="10GBps" lat="300ns" topology="DRAGONFLY" topo_parameters="8,12;6,3;16,1;4"
             loopback_bw="12GBps" loopback_lat="300ns"/>
  </zone>
</platform>
