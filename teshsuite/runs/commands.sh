#!/usr/bin/env bash
# What users type: programs, arguments, placement and bad files.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile programs/profiled.c

attempt ./profiled alone
expect_status 0
expect_whole out "0 of 1 on node-0: [alone]"
expect_whole err ""

run -quiet ./profiled --help "two words" --cfg=smpi/np:1 -np -- --cfg=kept
expect_whole out "0 of 1 on node-0: [--help] [two words] [-np] [--] [--cfg=kept]"
expect_whole err ""

run_exactly -np 3 -map -platform one_link.xml profiled
expect_in out "2 of 3 on n1:"
expect_in err "[rank 1] -> n0"
expect_in err "3 ranks on 2 hosts of one_link.xml"
SMPI_DEFAULTS=simgrid run -platform one_link.xml ./profiled
expect_in out "7 of 8 on n7:"
printf 'left:2\nright\n' >hosts
run -np 4 -machinefile hosts ./profiled
expect_in out "2 of 4 on right:"
expect_in out "3 of 4 on left:"

# A script in front may change directory, and run the program twice.
printf '#!/bin/sh\ncd / && "%s" && exec env "%s" again\n' "$PWD/profiled" "$PWD/profiled" >script
chmod +x script
run -np 2 -platform one_link.xml ./script
expect_in out "1 of 2 on n0: [again]"
(($(wc -l <out) == 4)) || fail "the two runs should print four lines"

# expect_no_run STATUS MESSAGE ARGUMENTS...
expect_no_run() {
    attempt smpirun --cfg=smpi/simulate-computation:no "${@:3}"
    expect_error "$1" "$2"
    expect_whole out ""
}

expect_no_run 2 "no program to run" -np 2
expect_no_run 127 "cannot run ./missing" ./missing
expect_no_run 2 "true ran once, as an ordinary program" -np 2 true
expect_no_run 2 "missing.xml: error: cannot open the platform" -platform missing.xml ./profiled
expect_no_run 2 "missing: error: cannot open the hostfile" -hostfile missing ./profiled
expect_no_run 2 ".: error: cannot read the platform" -platform . ./profiled
expect_no_run 2 'hosts:1: error: the platform has no host "left"' -platform one_link.xml -hostfile hosts ./profiled
expect_no_run 2 "the nearest is -hostfile" -hostfle hosts ./profiled
cat >islands.xml <<'END'
<platform version="4.1"><zone id="sea" routing="Full">
  <cluster id="east" prefix="e" suffix="" radical="0" speed="1Gf" bw="1GBps" lat="0"/>
  <cluster id="west" prefix="w" suffix="" radical="0" speed="1Gf" bw="1GBps" lat="0"/>
</zone></platform>
END
expect_no_run 2 "has no route to rank" -platform islands.xml ./profiled
expect_in err " on e0"
expect_in err " on w0"

for platform in "$tests"/../platforms/*.xml; do
    run -np 2 -platform "$platform" ./profiled
    ! grep -q notice err || fail "one of our own platforms draws a notice"
done

# The tree works from anywhere, even a folder with a blank, and under MPI's usual names.
mkdir "moved here"
cp -a "$build"/{bin,lib,include,mpi} "moved here"
eval "$("moved here/mpi/bin/mpicc" -show -I"$tests/programs" "$tests/programs/profiled.c" -o moved)"
attempt "moved here/mpi/bin/mpiexec" -n 2 ./moved
expect_status 0
expect_in out "1 of 2 on node-1:"
! grep -q "see us" out || fail "children inherit our variables"

# No output replaces an input or another output, under whatever name.
cp round_numbers.xml mine.xml
cp "$tests/stored/measurements-1.csv" mine.csv
echo n0 >mine.txt
ln -s mine.txt link.txt
smpicc "$tests/../examples/pi.c" -o mine
before=$(cksum mine*)
while read -r -a words; do
    attempt "${words[@]}"
    expect_status 2
    expect_in err "give each output a name of its own"
done <<'END'
smpirun -np 2 -trace-file mine ./mine
smpirun -platform mine.xml -graphviz ./mine.xml
smpirun -hostfile mine.txt -trace-ti -trace-file link.txt ./mine
smpirun -np 2 -report new.json -trace-file ./new.json ./mine
smpicoll bcast -np 2 -platform mine.xml -o mine.xml
smpicoll bcast -np 2 -o new.csv -rules new.csv
smpicalibrate mine.csv -o mine.csv
END
[[ $(cksum mine*) == "$before" ]] || fail "an input has changed"

attempt smpicc -show -trace-call-location -c app.c
expect_in out " -g "
