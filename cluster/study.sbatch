#!/usr/bin/env bash
# Runs a study as a Slurm array, with a shard for each task. A task that is pre-empted, killed or out of time is queued
# again, and goes on from its checkpoint. The arguments are those of `shoal run`:
#
#   job=$(sbatch --parsable --array=0-15 --gpus=1 study.sbatch study.yaml --out results/study)
#   sbatch --dependency=afterok:$job --wrap 'shoal merge results/study results/study'
#
#SBATCH --job-name=shoal
#SBATCH --array=0-3
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@120

# A task that keeps being killed is probably out of memory.
most_restarts_after_a_kill=10

# A shell handles signals only while it waits for a command in the background.
"${SHOAL:-shoal}" run "$@" --shard auto &
shoal=$!
out_of_time=false
trap 'out_of_time=true; kill -TERM $shoal' USR1
trap 'kill -TERM $shoal' TERM # pre-emption, after which Slurm requeues; or scancel, after which nobody should

wait $shoal
status=$?
while kill -0 $shoal 2>/dev/null; do # a signal ended the wait, and the checkpoint is being written
    wait $shoal
    status=$?
done

if { $out_of_time && ((status > 128)); } || ((status == 137 && ${SLURM_RESTART_COUNT:-0} < most_restarts_after_a_kill)); then
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
fi
exit $status
