<?xml version="1.0"?>
<platform version="4.1">
  <zone id="world" routing="Full">
    <cluster id="million" prefix="n" suffix="" radical="0-1048575" speed="1Gf" bw="12.5GBps" lat="1us"/>
  </zone>
</platform>
