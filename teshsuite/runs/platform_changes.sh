#!/usr/bin/env bash
# -set gives what the edited file gives, and the views show it.
# packages: graphviz
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile workloads/traffic.c
compile workloads/protocol.c
cat >p.xml <<'END'
<platform version="4.1">
  <zone id="world" routing="Floyd">
    <cluster id="left" prefix="a" suffix="" radical="0-3" speed="1Gf" bw="1GBps" lat="1us" router_id="ra"/>
    <cluster id="right" prefix="b" suffix="" radical="0-3" speed="1Gf" bw="1GBps" lat="2us" router_id="rb"/>
    <host id="z.lab" speed="2Gf"/>
    <link id="wan" bandwidth="800Mbps" latency="1ms"/>
    <link id="spur" bandwidth="1Gbps"/>
    <zoneRoute src="left" dst="right" gw_src="ra" gw_dst="rb"><link_ctn id="wan"/></zoneRoute>
    <zoneRoute src="right" dst="z.lab"><link_ctn id="spur"/></zoneRoute>
  </zone>
</platform>
END

times_on() {
    run_exactly -platform "$@" ./traffic shuffle 4 100000
    cat out
    run_exactly -platform "$@" ./protocol flops 1e9
    cat out
}

# like SED-SCRIPT CHANGE...
like() {
    local change flags=()
    for change in "${@:2}"; do
        flags+=(-set "$change")
    done
    sed "$1" p.xml >edited.xml
    times_on edited.xml >edited
    times_on p.xml "${flags[@]}" >changed
    cmp -s edited changed || fail "-set ${*:2} differs from the edited file"
    ! cmp -s plain changed || fail "-set ${*:2} changes nothing"
}

times_on p.xml >plain
like '/left/s/1GBps/20MBps/' left.bw=20MBps
like 's/1GBps/10MBps/' '*.bw=0.01x'
like 's/800Mbps/4800Mbps/; s/1ms/0.5ms/' wan.bandwidth=2x 'w?n.latency=0.5x' wan.bandwidth=3x
like '/"spur" b/s|/>| latency="3ms"/>|' spur.latency=3ms
like 's/2Gf/8Gf/' z.lab.speed=4x
like '/"left" p/s|/>| core="2" bb_bw="1MBps"/>|' left.core=2x left.bb_bw=1MBps

# One host or cable of a cluster, and the built-in platform.
printf 'a0\na1\n' >two
run_exactly -platform p.xml -hostfile two -set a1.speed=4x ./protocol flops 1e9
expect_us 0.5e6
run_exactly -platform p.xml -hostfile two -set left_link_1.bandwidth=0.1x ./protocol send 999984 0 0 receiver
expect_us "2 + 1e6 / 100"
run_exactly -np 2 -set builtin.bw=0.04x -set builtin.lat=3us ./protocol send 999984 0 0 receiver
expect_us "6 + 1e6 / 1000"

# refused CHANGE MESSAGE
refused() {
    expect_refusal "$2" smpirun -platform p.xml -set "$1" ./protocol flops 1
}

refused lefft.bw=2x 'the nearest is "left"; the IDs are: world, left, right, z.lab, wan, spur'
refused wan.bw=2x 'the attributes of link "wan" are: id bandwidth latency'
refused a1.bw=2x 'the attributes of host "a1" are: speed core pstate'
refused left.bb_bw=2x "no number for bb_bw"
refused wan.bandwidth=0x "this element was changed by -set wan.bandwidth=0x"
refused bw=2x "write ID.bw=2x"
refused left.bw "write ID.attribute=value"

run -platform p.xml -set right.core=4 -describe
expect_in out "Hosts: 9"
expect_in out "Cores: 21, of 1 to 2 Gflop/s"
expect_in out "Links: 18,"
run -platform p.xml -route a0 z.lab
expect_line out "a0 to z.lab: 3 links, 1 ms, 100 MB/s"
expect_line out "  wan *1 ms, 100 MB/s"
attempt smpirun -platform p.xml -route a0 z.lob
expect_error 2 '"z.lab"'
attempt smpirun -platform million.xml -route n0 node42.lab
expect_in err 'the nearest host is "n42"'

# Graphviz itself reads the drawing, whatever the names.
run -platform p.xml -set 'left.prefix=a"\<' -graphviz p.dot
dot -Tplain p.dot >out
expect_in out "z.lab"
expect_in out "b3"
