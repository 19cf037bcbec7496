<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<!-- A laboratory's rack: 64 hosts of 16 cores, on one switch of 10 Gb/s Ethernet with a
     backplane of 320 Gb/s. A message between two hosts takes 20 us. -->
<platform version="4.1">
  <zone id="world" routing="Full">
    <cluster id="ethernet" prefix="node-" suffix="" radical="0-63" core="16" speed="12Gf"
             bw="10Gbps" lat="9us" bb_bw="320Gbps" bb_lat="2us"
             loopback_bw="8GBps" loopback_lat="400ns"/>
  </zone>
</platform>
