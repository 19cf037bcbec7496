<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<!-- Between two hosts: 2 ms, and 10 ms for each 10 MB. -->
<platform version="4.1">
  <cluster id="c" prefix="n" suffix="" radical="0-9999" speed="1Gf" bw="1GBps" lat="1ms"/>
</platform>
