#!/usr/bin/env bash
# Declared disks time MPI-IO. Dates are derived by hand, in seconds.
# shellcheck source=teshsuite/steps.sh
source "$(dirname "$0")/../steps.sh"

mkdir fast faster shared
platform "<host id='a' speed='1Gf' core='4' state_file='state'>
            <disk id='first' read_bw='2MBps' write_bw='1MBps'><prop id='mount' value='$scratch'/></disk>
            <disk id='second' read_bw='8MBps' write_bw='4MBps'><prop id='mount' value='$scratch/fast/'/></disk>
          </host>
          <host id='b' speed='1Gf'><prop id='remote_disk' value='$scratch/fast:second:a'/></host>
          <link id='ab' bandwidth='2MBps' latency='0.25s'/>
          <route src='a' dst='b'><link_ctn id='ab'/></route>"
echo "100 0" >state

# A relative name goes to the first disk, and any other to the longest mount that holds it.
steps a "write f 2e6, say written, read f 2e6, say read"
expect_said written 2
expect_said read 3
steps a "write ufs:$scratch/fast/f 2e6, say fast, write $scratch/faster/f 2e6, say slow"
expect_said fast 0.5
expect_said slow 2.5

# Two writes share 1 MB/s. A read then gets what they leave of the larger bandwidth, 2 MB/s.
steps "a a" "write g 1e6, say end" "write h 1e6"
expect_said end 2
steps "a a a" "write g 2e6, say written" "write h 2e6" "read f 2e6, say read"
expect_said read 2
expect_said written 4

# A remote disk adds a transfer, without an envelope.
steps b "write $scratch/fast/f 2e6, say written, read $scratch/fast/f 2e6, say read"
expect_said written "0.25 + 1 + 0.5"
expect_said read "1.75 + 0.25 + 0.25 + 1"
attempt_steps b "sleep 101, read $scratch/fast/f 2e6"
expect_error 1 "lost the disk second: host a failed at 100 s"

# What no mount holds lies on the shared file system.
options=(--cfg=io/bandwidth:10MBps --cfg=io/latency:0)
steps b "write $scratch/shared/f 2e6, say end"
expect_said end 0.2
