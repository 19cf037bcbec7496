#!/usr/bin/env bash
# Loading large platforms, and sending one message across each.
# Fails if a million hosts take a second, or if ten times the hosts take over twenty times the time
# or the memory.
# shellcheck disable=SC2317 # grows() calls the functions that it is given
# shellcheck source=tools/benchmarks/harness.sh
source "$(dirname "$0")/harness.sh"

compile ours teshsuite/workloads/traffic.c

# load FILE HOSTS [flags]: prints the best of five runs.
load() {
    printf 'n0\nn%d\n' $(($2 - 1)) >hosts
    measure 5 "$ours/smpirun" -quiet -platform "$1" -hostfile hosts "${@:3}" "$NO_COMPUTATION" ours/traffic pingpong 1 8
    printf '%-16s %9d hosts %8.3f s %8d KiB\n' "$1" "$2" "$seconds" "$peak_kib"
}

while read -r topology parameters; do
    is_wanted "$topology" || continue
    cluster "$topology" 1048576 "$SWITCH topology='$topology' topo_parameters='$parameters'"
    load "$topology.xml" 1048576
    require "$seconds < 1" "over a second"
done <<'END'
FLAT
TORUS 128,128,64
FAT_TREE 3;128,128,64;1,64,32;1,1,1
DRAGONFLY 64,4;8,2;64,1;32
END

# explicit ROUTING HOSTS: each host, link and route has its element. Switches of 50 hosts meet at a core.
explicit() {
    awk -v routing="$1" -v hosts="$2" '
        function join(a, b) {
            printf "<link id=\"%s\" bandwidth=\"10GBps\" latency=\"1us\"/>\n", a
            printf "<route src=\"%s\" dst=\"%s\"><link_ctn id=\"%s\"/></route>\n", a, b, a
        }
        BEGIN {
            printf "<platform><zone id=\"z\" routing=\"%s\"><router id=\"core\"/>\n", routing
            for (host = 0; host < hosts; host++) {
                if (host % 50 == 0) {
                    printf "<router id=\"s%d\"/>\n", host / 50
                    join("s" host / 50, "core")
                }
                printf "<host id=\"n%d\" speed=\"1Gf\"/>\n", host
                join("n" host, "s" int(host / 50))
            }
            if (routing == "Full")
                printf "<route src=\"n0\" dst=\"n%d\"><link_ctn id=\"n0\"/></route>\n", hosts - 1
            print "</zone></platform>"
        }' >"$1.xml"
    load "$1.xml" "$2"
}

cat >script.lua <<'END'
zone { id = "z", routing = "Floyd", function()
    router { id = "core" }
    for number = 0, param("hosts") - 1 do
        connect { host { id = "n" .. number, speed = "1Gf" }, "core", bandwidth = "10GBps", latency = "1us" }
    end
end }
END
scripted() {
    load script.lua "$1" -set "hosts=$1"
}

# grows COMMAND...: which takes a number of hosts last.
grows() {
    is_wanted "$*" || return 0
    "$@" 5000
    local small_seconds=$seconds small_kib=$peak_kib
    "$@" 50000
    awk "BEGIN { printf \"%32s %8.1f x %8.1f x\n\", \"\", $seconds / $small_seconds, $peak_kib / $small_kib }"
    require "$seconds < 20 * $small_seconds && $peak_kib < 20 * $small_kib" "ten times the hosts cost over twenty times"
}

grows explicit Full
grows explicit Floyd
grows explicit Dijkstra
grows scripted
