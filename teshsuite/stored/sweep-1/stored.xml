<?xml version="1.0"?>
<!-- Routes have, in effect, one shared link of 125 MB/s and 50 us: the cables cost nothing. -->
<platform version="4.1">
  <cluster id="one_link" prefix="n" suffix="" radical="0-7" speed="1Gf" core="2"
           bw="1PBps" lat="0" bb_bw="125MBps" bb_lat="50us"/>
</platform>
