#!/usr/bin/env bash
# The models Constant, raw and IB, derived by hand from docs/model.md. Seconds.
# shellcheck source=teshsuite/steps.sh
source "$(dirname "$0")/../steps.sh"

echo "<platform><zone id='z' routing='None'><host id='a' speed='1f'/><host id='b' speed='1f'/></zone></platform>" >p.xml
options=(--cfg=network/model:Constant)
steps "a b" "send 1 1e7" "receive 0, say end"
expect_said end 1
options+=(--cfg=network/latency-factor:0.25)
steps "a b" "send 1 1e7, send 1 100" "receive 0, receive 0, say end"
expect_said end 0.5

# Under raw, flows share in inverse proportion to their latencies, here 1 s and 3 s. From 3 s on,
# the first has 1 MB left at 0.75 MB/s. The link is full until all 6 MB have passed.
platform "<host id='a' speed='1f'/><host id='b' speed='1f'/><host id='c' speed='1f'/>
          <link id='ab' bandwidth='1MBps' latency='1s'/><link id='ca' bandwidth='1GBps' latency='2s'/>
          <route src='a' dst='b'><link_ctn id='ab'/></route><route src='c' dst='a'><link_ctn id='ca'/></route>"
options=(--cfg=network/model:raw)
steps "a c b b" "send 2 3e6" "send 3 3e6" "receive 0, say near" "receive 1, say far"
expect_said near "3 + 1 / 0.75"
expect_said far 7

# Fat pipes never fill, so only the penalties slow a flow.
platform "<cluster id='c' prefix='n' suffix='' radical='0-3' speed='1f' core='2' bw='1MBps' lat='0' sharing_policy='FATPIPE'/>"
options=(--cfg=network/model:plain --cfg=network/rule:IB)
steps "n0 n1" "send 1 1e6" "receive 0, say end"
expect_said end 1
# Two leave one host, until the shorter ends.
steps "n0 n0 n1 n2" "send 2 1e6" "send 3 2e6" "receive 0, say short" "receive 1, say long"
expect_said short "2 * 0.925"
expect_said long "2 * 0.925 + 1"
# Two hosts send to one.
steps "n0 n1 n2 n2" "send 2 1e6" "send 3 1e6" "receive 0, say end" "receive 1"
expect_said end "2 * 0.965"
# n0 sends to n1, and is one of three that send to n3.
options+=("--cfg=smpi/IB-penalty-factors:2;1;1.5")
steps "n0 n0 n1 n2 n1 n3 n3 n3" "send 4 1e6" "send 5 1e6" "send 6 1e6" "send 7 1e6" \
    "receive 0, say aside" "receive 1, say crowded" "receive 2" "receive 3"
expect_said aside "2 * 1 * 1.5"
expect_said crowded "2 * 1 * 3"

# The model IB has the factors of SMPI.
options=(--cfg=network/model:IB)
steps "n0 n1" "send 1 1e6" "receive 0, say end"
expect_said end "1 / 0.940694"
