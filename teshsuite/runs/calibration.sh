#!/usr/bin/env bash
# A platform fitted to a simulated machine has that machine's message times, at sizes not measured.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

# The SMPI model has nine ranges of sizes, with jumps between them.
cat >truth.xml <<'END'
<platform version="4.1">
  <config>
    <prop id="network/model" value="SMPI"/>
    <prop id="network/loopback-latency-factor" value="0:1;3000:4"/>
    <prop id="network/loopback-bandwidth-factor" value="0:0.5;3000:1;500000:0.7"/>
    <prop id="smpi/async-small-thresh" value="7000"/>
    <prop id="smpi/send-is-detached-thresh" value="40000"/>
    <prop id="smpi/os" value="0:100e-9:1e-11"/>
    <prop id="smpi/ois" value="0:80e-9:0"/>
    <prop id="smpi/or" value="0:150e-9:2e-11"/>
  </config>
  <cluster id="c" prefix="node-" suffix="" radical="0-1" core="2" speed="3Gf" bw="2GBps" lat="1us"
           loopback_bw="9GBps" loopback_lat="200ns"/>
</platform>
END
printf 'node-0\nnode-0\n' >one
printf 'node-0\nnode-1\n' >two
compile workloads/traffic.c
smpicalibrate -source >measure.c
smpicc -O2 -Wall -Wextra -Werror measure.c -o measure

# ping_pongs PLATFORM
ping_pongs() {
    for nodes in one two; do
        for bytes in 9 100 300 900 2500 3300 5000 6900 8000 12000 39000 41000 70000 777777 20000000; do
            run_exactly -np 2 -platform "$1" -hostfile "$nodes" ./traffic pingpong 2 "$bytes"
            echo "$nodes $bytes $(grep ^time out)"
        done
    done
}

# Fits one.csv and two.csv.
recovers() {
    attempt smpicalibrate one.csv two.csv -o fitted.xml -cores 2 -plot fit.html
    expect_status 0
    ping_pongs fitted.xml | paste expected - >both
    awk '($8 / $4 - 1) ^ 2 > 0.02 ^ 2 { print; wrong = 1 }
        END { exit wrong || NR != 30 }' both || fail "those times are not within 2 %"
}

# By hand: 4 messages of 200 ns x 4 and 1,000,016 bytes at 9 GB/s x 0.7, then an empty one.
run_exactly -np 2 -platform truth.xml -hostfile one --cfg=smpi/wtime:0 --cfg=network/crosstraffic:no \
    ./traffic pingpong 2 1000000
expect_us "4 * (0.8 + 1000016 / 6300) + 0.2 + 16 / 4500"

ping_pongs truth.xml >expected
for nodes in one two; do
    run_exactly -np 2 -platform truth.xml -hostfile "$nodes" ./measure "$nodes.csv"
done
recovers
expect_in fitted.xml 'async-small-thresh" value="7000"'
expect_in fitted.xml 'send-is-detached-thresh" value="40000"'
expect_in fit.html "Error of the fit"

# Every sample is off by up to 2 %, and one in six is up to 20 times too long.
for nodes in one two; do
    awk -F, -v OFS=, 'function draw() { return (seed = (seed * 16807 + 11) % 2147483647) / 2147483647 }
        $2 ~ /^[0-9]/ { $3 *= draw() < 1 / 6 ? 1 + 19 * draw() : 0.98 + 0.04 * draw() } 1' "$nodes.csv" >noisy
    mv noisy "$nodes.csv"
done
recovers

# A file of format 1, from MPICH. Its ping-pongs of 64 KiB took 10.40, 10.46 and 1,436 us.
stored=$tests/stored/measurements-1.csv
smpicalibrate "$stored" >stored.xml 2>err
run_exactly -np 2 -platform stored.xml ./traffic pingpong 50 65536
expect_between time "100 * 10.4e-6 * 0.97" "100 * 10.4e-6 * 1.03"

# As a spreadsheet saves it, with decimal commas; as a data frame does, with an index.
{ printf '\xEF\xBB\xBF'; tr ,. ';,' <"$stored" | sed 's/$/\r/'; } >spreadsheet.csv
awk -F, '{ print NR "," $3 ",\"" $1 "\"," $2 ($2 ~ /[0-9]/ ? ".0" : "") }' "$stored" >frame.csv
for file in spreadsheet.csv frame.csv; do
    attempt smpicalibrate "$file"
    expect_whole out "$(<stored.xml)"
done

# refuses TEXT ARGUMENTS...
refuses() {
    expect_refusal "$1" smpicalibrate -o stored.xml "${@:2}"
    expect_in stored.xml "</platform>"
}

head -n 50 "$stored" >cut.csv
refuses "stopped before its end" cut.csv
sed 's/^version,,1/version,,2/' "$stored" >later.csv
refuses "a later Maquette" later.csv
sed '6s/.*/pingpong,1.024,1e-6/' "$stored" >points.csv
refuses 'points.csv:6: error: "1.024" is not a number of bytes' points.csv
refuses "both measured on one node" "$stored" one.csv
refuses "need a network" "$stored" -hosts 4
