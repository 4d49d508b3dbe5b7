#!/usr/bin/env bash
# Runs a study on a real one-node Slurm, under srun and under mpirun, and compares each merged folder with that of one
# process. The cluster lives in namespaces of its own, with a loopback and no other network, and ends with this script.
#   tests/cluster/slurm.sh build/shoal
set -euo pipefail

if [[ $1 != --inside ]]; then
    if ! command -v slurmctld slurmd sbatch munged mpirun ip | wc -l | grep -qx 6 || ! unshare --net true 2>/dev/null; then
        echo "${SHOAL_REQUIRE_SLURM:+not }skipping: this needs root, slurm-wlm, munge, openmpi-bin and iproute2"
        [[ -z ${SHOAL_REQUIRE_SLURM:-} ]] && exit 77
        exit 1
    fi
    exec unshare --net --uts --pid --fork --kill-child --mount-proc "$0" --inside "$(realpath "$1")"
fi

export SHOAL=$2
script=$(realpath "$(dirname "$0")/../../cluster/study.sbatch")
work=$(mktemp -d)
trap 'status=$?; ((status == 0)) || tail -n 20 "$work"/*.log "$work"/*.out; rm -rf "$work"' EXIT
cd "$work"

# within SECONDS COMMAND...
within() {
    local end=$((SECONDS + $1))
    until "${@:2}"; do
        ((SECONDS < end)) || { echo "timed out: ${*:2}" >&2 && return 1; }
        sleep 0.05
    done
}

start_cluster() {
    hostname localhost
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo # Slurm resolves no name on a machine whose one address is 127.0.0.1
    head -c 64 /dev/urandom >munge.key
    chmod 600 munge.key
    munged --force --key-file "$work/munge.key" --socket "$work/munge.socket" --log-file "$work/munge.log" \
        --pid-file "$work/munge.pid" --seed-file "$work/munge.seed"
    export SLURM_CONF=$work/slurm.conf
    echo CgroupPlugin=cgroup/v1 >cgroup.conf # the other would need systemd
    cat >slurm.conf <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket,cred_expire=5
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
SlurmctldLogFile=$work/slurmctld.log
SlurmdLogFile=$work/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=localhost Default=YES State=UP
END
    slurmctld
    slurmd
    within 60 eval 'sinfo --noheader --format=%T | grep -qx idle'
}

has_progress() { [[ $(stat -c %s "array/shard-$1-of-4/checkpoint/current" 2>/dev/null || echo 0) -gt 1000 ]]; }
is_drained() { [[ -z $(squeue --noheader) ]]; }

# process_of TASK
process_of() {
    local process
    for process in $(pgrep -x shoal); do
        if grep -qzx "SLURM_ARRAY_TASK_ID=$1" "/proc/$process/environ"; then echo "$process"; fi
    done
}

# same_as_one FOLDER
same_as_one() {
    "$SHOAL" merge "$1" "$1" --device openmp
    diff -r -x 'shard-*' -x manifest.json -x report.html -x previous one "$1"
    echo "$1: the same bytes"
}

cat >study.yaml <<END
model: flock
params: {agents: 37, steps: 100}
evolution: {population: 32, generations: 80}
checkpoint_every: 0.05
seeds: 5
sweep: {params.radius: [0.1, 0.2]}
END
options=(study.yaml --device openmp --threads 1)
"$SHOAL" run "${options[@]}" --out one >one.out 2>&1
start_cluster

# Task 1 is killed outright, task 2 is requeued as pre-emption would, and task 3 is told that its time is up.
# So that none can finish first, each begins with scalar kernels, and is frozen at its first checkpoint.
cat >slow_at_first <<END
#!/usr/bin/env bash
((SLURM_ARRAY_TASK_ID == 0 || SLURM_RESTART_COUNT > 0)) || export SHOAL_CXXFLAGS='-march=native -DSHOAL_SCALAR'
exec "$SHOAL" "\$@"
END
chmod +x slow_at_first
job=$(SHOAL=$work/slow_at_first sbatch --parsable "$script" "${options[@]}" --out array)
freeze() { within 60 has_progress "$1" && kill -STOP "$(process_of "$1")"; }
freezers=()
for task in 1 2 3; do
    freeze $task &
    freezers+=($!)
done
for freezer in "${freezers[@]}"; do wait "$freezer"; done
kill -KILL "$(process_of 1)"
scontrol requeue "${job}_2"
late=$(process_of 3)
scancel --batch --signal=USR1 "${job}_3"
within 60 grep -q 'ShdPnd:.*4000$' "/proc/$late/status" # SIGTERM has been passed on
kill -CONT "$late"
within 180 is_drained
for task in 1 2 3; do grep 'go on from the checkpoint' "slurm-${job}_$task.out"; done
same_as_one array

srun --ntasks 2 "$SHOAL" run "${options[@]}" --shard auto --out srun >srun.out 2>&1
test -d srun/shard-1-of-2
same_as_one srun

mpirun --allow-run-as-root --oversubscribe --mca if_base_retain_loopback 1 --mca oob_tcp_if_include lo -n 3 \
    "$SHOAL" run "${options[@]}" --shard auto --out mpirun >mpirun.out 2>&1
test -d mpirun/shard-2-of-3
same_as_one mpirun
