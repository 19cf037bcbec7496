#!/usr/bin/env bash
# Lua platforms: they build what XML does, take parameters, and can do no harm.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

# Every function of docs/platform-scripts.md, beside the elements that it stands for.
cat >all.lua <<'END'
config { ["network/latency-factor"] = 2 }
zone { id = "world", routing = "Floyd", function()
    cluster { id = "c", hosts = param("hosts", 2), speed = 1e9, bw = "1GBps", lat = 1e-6 }
    zone { id = "star", routing = "Cluster", function()
        host { id = "h", speed = { "2Gf", "1Gf" }, pstate = 1, props = { wattage_per_state = { "1:2", "3:4" } },
               disks = { { read_bw = "1GBps", write_bw = "1GBps" } } }
        link { id = "own", bandwidth = "2GBps", latency = "2us" }
        host_link { id = "h", up = "own", down = "own" }
        cabinet { id = "k", prefix = "k", suffix = "", radical = "0", speed = "1Gf", bw = "3GBps", lat = 0 }
        backbone { id = "spine", bandwidth = "4GBps" }
        router { id = "door" }
    end }
    zone { id = "far", routing = "Vivaldi", function()
        peer { id = "p", speed = "1Gf", bw_in = "1MBps", bw_out = "2MBps", coordinates = { 1, 2, 3 } }
    end }
    connect { "c", "star", gw_dst = "door", bandwidth = "5GBps", latency = "5us" }
    local wan = link { id = "wan", bandwidth = "6GBps", latency = "1ms", sharing_policy = "SPLITDUPLEX" }
    route { src = "far", dst = "star", gw_src = "p", gw_dst = "door", links = { down(wan) } }
    bypass { src = "c-0", dst = "p", links = { up(wan), "own" } }
    trace { id = "t", steps = { { 0, 1e6 }, { 0.01, "2MBps" } } }
    trace_connect { kind = "BANDWIDTH", trace = "t", element = "spine" }
end }
END
cat >all.xml <<'END'
<platform version="4.1">
  <config><prop id="network/latency-factor" value="2"/></config>
  <zone id="world" routing="Floyd">
    <cluster id="c" prefix="c-" suffix="" radical="0-1" speed="1Gf" bw="1GBps" lat="1us"/>
    <zone id="star" routing="Cluster">
      <host id="h" speed="2Gf,1Gf" pstate="1">
        <prop id="wattage_per_state" value="1:2,3:4"/><disk read_bw="1GBps" write_bw="1GBps"/>
      </host>
      <link id="own" bandwidth="2GBps" latency="2us"/>
      <host_link id="h" up="own" down="own"/>
      <cabinet id="k" prefix="k" suffix="" radical="0" speed="1Gf" bw="3GBps" lat="0"/>
      <backbone id="spine" bandwidth="4GBps"/>
      <router id="door"/>
    </zone>
    <zone id="far" routing="Vivaldi"><peer id="p" speed="1Gf" bw_in="1MBps" bw_out="2MBps" coordinates="1 2 3"/></zone>
    <link id="c_to_star" bandwidth="5GBps" latency="5us" sharing_policy="SPLITDUPLEX"/>
    <zoneRoute src="c" dst="star" gw_src="c-c_router" gw_dst="door"><link_ctn id="c_to_star" direction="UP"/></zoneRoute>
    <link id="wan" bandwidth="6GBps" latency="1ms" sharing_policy="SPLITDUPLEX"/>
    <zoneRoute src="far" dst="star" gw_src="p" gw_dst="door"><link_ctn id="wan" direction="DOWN"/></zoneRoute>
    <bypassRoute src="c-0" dst="p"><link_ctn id="wan" direction="UP"/><link_ctn id="own"/></bypassRoute>
    <trace id="t">0 1e6
                  0.01 2e6</trace>
    <trace_connect kind="BANDWIDTH" trace="t" element="spine"/>
  </zone>
</platform>
END
compile workloads/traffic.c
for format in xml lua; do
    run -platform all.$format -describe -graphviz -
    mv out $format.out
    run_exactly -platform all.$format ./traffic shuffle 4 100000
    sed "s/all.$format//" out err >>$format.out
done
diff xml.out lua.out || fail "the script builds another platform"

run -platform all.lua -set hosts=3x -describe
expect_in out "Hosts: 9"
attempt smpirun -platform all.lua -set host=3 -describe
expect_error 2 "the parameters are: hosts"

shipped=$tests/../platforms
# A card, a card, then the switch inside the target's node; between pods, two cards and two uplinks.
run -platform "$shipped/rail-optimised.lua" -route node0-gpu0 node3-gpu5
expect_in out "4 links, 1.9 µs, 50 GB/s"
run -platform "$shipped/rail-optimised.lua" -set oversubscription=16 -route node0-gpu0 node8-gpu0
expect_in out "4 links, 2 µs, 25 GB/s"
run -platform "$shipped/hypercube.lua" -set dimensions=8 -set latency=1us -route node-5 node-250
expect_in out "8 links, 8 µs"
run -platform "$shipped/campus.lua" -route old-0 new-0
expect_in out "4 links, 13.6 µs, 1.25 GB/s"

printf '\xEF\xBB\xBF#!/usr/bin/lua\r\nhost { id = "é", speed = "1Gf" }' >"my script.LUA"
run -platform "my script.LUA" -route é é

# refused SCRIPT MESSAGE
refused() {
    echo "$1" >bad.lua
    expect_refusal "$2" smpirun -platform bad.lua --cfg=platform/script-time:0.1 -describe
}

refused $'\nhost { id = "a", sped = 1 }' 'bad.lua:2: error: <host> has no attribute "sped"'
refused $'\n\nx = = 1' "bad.lua:3: error: unexpected symbol"
refused $'\nhost "a"' "bad.lua:2: error: host takes a table"
refused 'param("size")' "give -set size=VALUE"
refused 'host { id = "a\0b", speed = 1 }' "id holds a zero byte"
refused 'local t = {} t[1] = t host { id = t }' "list of lists"
refused 'pcall(zone, { id = "z", routing = "Full", error })' "in the middle of a declaration"
for name in io os package debug; do
    refused "$name.open()" "can reach no file, process or module"
done
for name in require dofile loadfile load; do
    refused "$name('x')" "can reach no file, process or module"
done
refused $'\x1bLua' "attempt to load a binary chunk"
refused $'\nwhile true do pcall(function() while true do end end) end' "bad.lua:2: error: the script was stopped after 0.1 s"
refused 'string.find(("a"):rep(99), ("a*"):rep(40) .. "b")' "stopped after 0.1 s"
refused 'pcall(string.rep, "a", 1 << 30)' "limit of 1 GiB of memory"
