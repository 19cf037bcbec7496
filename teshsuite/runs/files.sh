#!/usr/bin/env bash
# The time of MPI-IO, worked out by hand from docs/files.md, and what becomes of the bytes.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile programs/file_times.c
# A byte takes 1 ns in the file system and on the network. A request takes 50 us, a message 2 us.
timed() {
    run_exactly -bandwidth 1GBps -latency 1us --cfg=smpi/wtime:0 --cfg=io/bandwidth:1GBps \
        --cfg=io/latency:50us "$@"
}

timed -np 1 ./file_times write 1000000
expect_us "50 + 1000"
expect_in err "File system: 1 GB/s, 50 µs"
timed -np 4 ./file_times write 1000000 # they share the bandwidth
expect_us "50 + 4000"
timed -np 5 ./file_times read 1000000 # the fifth finds the end of the file
expect_us "50 + 4000"
timed -np 1 ./file_times overlapped 1000000 # 500 us of computation are hidden
expect_us "50 + 1000"

# Sieving: each rank reads and writes the 19,000 bytes over which its 10 blocks lie.
timed -np 2 ./file_times interleaved 10000
expect_us "2 * 50 + 2 * 2 * 19"
# Two phases: ranges of 16 bytes, half of each rank's data, a domain each, and an allreduce of 4.
timed -np 2 ./file_times interleaved-all 100000
expect_us "2.032 + (2 + 50.016) + (50 + 200) + 2.020"
timed -np 2 ./file_times interleaved-read-all 100000
expect_us "2.032 + (50 + 200) + (2 + 50.016)"

# The real disk's time is not computation. Writing 64 MB takes it 10 ms or more.
run -np 1 --cfg=io/bandwidth:64GBps --cfg=io/latency:0 ./file_times write 64000000
expect_between time 1e-3 2e-3

# A write that has returned outlives the run.
rm times.dat
attempt smpirun -np 3 ./file_times crash 2
expect_status 137
expect_whole times.dat aabbcc

# Dropped writes keep their cost and the file's size, and leave the disk as it was.
timed -np 4 --cfg=io/drop-writes:yes ./file_times write 1000000
expect_us "50 + 4000"
expect_in out "size 4000000"
expect_in err "writes dropped"
expect_whole times.dat aabbcc
printf xyz >times.dat
timed -np 1 --cfg=io/drop-writes:yes ./file_times read 3
expect_in out "first 120"
rm times.dat
timed -np 2 --cfg=io/drop-writes:yes ./file_times interleaved-all 100000
expect_us "2.032 + (2 + 50.016) + (50 + 200) + 2.020"
[[ ! -e times.dat ]] || fail "a dropped file was made"

# More files than descriptors, and the other patterns of the benchmark, which checks what it reads.
compile workloads/files.c
(
    ulimit -n 40
    for pattern in private small strided collective ordered; do
        run -np 100 ./files "$pattern" 30 7
    done
)

# A denied file. Root must first give up the right to open any.
unprivileged=()
((EUID != 0)) || unprivileged=(setpriv --inh-caps=-dac_override --bounding-set=-dac_override)
echo kept >files-0.dat
chmod a-w files-0.dat
attempt "${unprivileged[@]}" smpirun -np 3 ./files small 1 1
expect_in err "MPI_ERR_ACCESS"
expect_in err "files-0.dat: Permission denied"
expect_whole files-0.dat kept
