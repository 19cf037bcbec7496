#!/usr/bin/env bash
# smpisweep on a real Slurm of one node, which listens on the loopback only. Its packages are
# unpacked, since installing them would start daemons.
# packages: libmunge2 libhwloc15 libnuma1 libnss-wrapper
# unpacked: munge slurmctld slurmd slurm-client slurm-wlm-basic-plugins
# shellcheck source=teshsuite/sweeping.sh
source "$(dirname "$0")/../sweeping.sh"

slurm=$build/teshsuite/unpacked/usr
plugins=$slurm/lib/x86_64-linux-gnu/slurm-wlm
export PATH=$slurm/bin:$slurm/sbin:$PATH LD_LIBRARY_PATH=$plugins SLURM_CONF=$scratch/slurm/slurm.conf
unset "${!SBATCH_@}" "${!SQUEUE_@}" SLURM_CLUSTERS
daemons=()

stop_slurm() {
    (($? == 0)) || tail -n 20 slurm/*.log
    timeout 10 scancel --me || true
    kill "${daemons[@]}" || true
    wait
    rm -rf "$scratch"
}
trap stop_slurm EXIT

# Below those that the kernel hands out.
free_port() {
    local port
    while port=$((20000 + RANDOM % 10000)) && grep -q ":$(printf %04X $port) " /proc/net/tcp*; do :; done
    echo "$port"
}

controller_port=$(free_port)
node_port=$(free_port)
mkdir -p slurm/{state,spool}
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$controller_port
SlurmdPort=$node_port
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$scratch/slurm/munge
PluginDir=$plugins
StateSaveLocation=$scratch/slurm/state
SlurmdSpoolDir=$scratch/slurm/spool
SlurmctldPidFile=$scratch/slurm/controller.pid
SlurmdPidFile=$scratch/slurm/node.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
SlurmdParameters=config_overrides
MessageTimeout=60
MaxArraySize=4
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=localhost Default=YES
END

# The daemons listen where the host's name points.
daemon() {
    LD_PRELOAD=libnss_wrapper.so NSS_WRAPPER_HOSTNAME=localhost "$@" &>"slurm/$1.log" &
    daemons+=($!)
}

is_node_idle() {
    [[ $(sinfo --noheader --format=%T) == idle ]]
}

is_queue_empty() {
    [[ ! $(squeue --noheader) ]]
}

mungekey --keyfile slurm/key
daemon munged --foreground --force --key-file "$scratch/slurm/key" --socket "$scratch/slurm/munge" \
    --pid-file "$scratch/slurm/munge.pid" --seed-file "$scratch/slurm/seed"
await test -S slurm/munge
daemon slurmctld-wlm -D
await grep ":$(printf %04X "$controller_port") 0*:0000 0A" /proc/net/tcp
daemon slurmd-wlm -D -d "$slurm/sbin/slurmstepd-wlm"
await is_node_idle
for port in "$controller_port" "$node_port"; do
    expect_in /proc/net/tcp "0100007F:$(printf %04X "$port") 00000000:0000 0A"
done

# Six points in three tasks give the table of a local sweep, whatever the names.
table="it's 100%a \$x/runs.csv"
mkdir "${table%/*}"
grid=(-vary "np=2,4,8" -vary "action=plain,abort" -- "${common[@]}" ./sweep_point "{action}" "$hostile")
sweep 1 -slurm -o "$table" "${grid[@]}"
expect_in err "sbatch has not taken the job array"
sweep 0 -slurm -tasks 3 -sbatch --time=5 -o "$table" "${grid[@]}"
expect_runs "2 abort,2 plain,4 abort,4 plain,8 abort,8 plain"
expect_columns "$table" 1-4 2,plain,4.00805,0 2,abort,,5 4,plain,2.00805,0 4,abort,,5 8,plain,1.00805,0 8,abort,,5
expect_whole "${table%.csv}.points/8_plain/stdout" "$hostile"
logs=("${table%.csv}.points"/+slurm/*.log)
[[ ${#logs[@]} == 3 && ! -e pwned ]] || fail "the tasks have not left three logs, and nothing else"
cp "$table" from_slurm.csv
sweep 0 -o local.csv "${grid[@]}"
cmp <(cut -d, -f 1-6 local.csv) <(cut -d, -f 1-6 from_slurm.csv)

# The array outlives the command. Its results are collected later; a cancelled point runs again.
actions=(-slurm -vary "action=plain,hang" -o actions.csv -- -np 2 "${common[@]}" ./sweep_point "{action}")
: >runs
smpisweep -sbatch --hold "${actions[@]}" 2>left &
await grep "Waiting for the job array" left
kill -HUP $!
wait $! 2>/dev/null || true
array=$(<actions.points/+slurm/queued)
scontrol release "$array"
await grep hang runs
await test -e actions.points/plain/result.new.csv
sweep 2 -restart "${actions[@]}"
expect_in err "scancel $array stops it"
scancel "$array"
await is_queue_empty
touch go
sweep 0 "${actions[@]}"
expect_runs "2 hang"
expect_columns actions.csv 1-3 plain,4.00805,0 hang,4.00805,0
