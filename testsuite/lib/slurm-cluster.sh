#!/bin/sh
# Usage: slurm-cluster.sh DIR
# Runs a small Slurm cluster on loopback, with its files in DIR, until DIR/started is removed.
# The caller gives it network and process namespaces of its own, so it can reach
# nothing, and nothing of it outlives this script.
set -eu
cd "$1"
ip link set lo up
# With only 127.0.0.1, the resolver takes the machine to have no IPv4 at all.
ip address add 192.0.2.1/32 dev lo

head -c 64 /dev/urandom >munge.key
chmod 600 munge.key
munged --foreground --force --key-file="$PWD/munge.key" --socket="$PWD/munge.socket" \
    --pid-file="$PWD/munge.pid" --seed-file="$PWD/munge.seed" 2>munge.log &

machine="NodeAddr=127.0.0.1 NodeHostname=$(hostname -s) CPUs=2 RealMemory=100"
cat >slurm.conf <<END
ClusterName=gpulab
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$PWD/munge.socket
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool-%n
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/slurmd-%n.pid
ProctrackType=proctrack/pgid
TaskPlugin=task/none
SelectType=select/cons_tres
SlurmdParameters=config_overrides
# Only the backfill scheduler starts a job past one that waits, and by default twice a minute.
SchedulerParameters=sched_interval=1,sched_min_interval=0,bf_interval=1
MpiDefault=none
MailProg=/bin/true
JobCompType=jobcomp/filetxt
JobCompLoc=$PWD/jobs.log
KillWait=2
GresTypes=gpu
NodeName=alpha1 $machine Port=17001 Gres=gpu:alpha:1
NodeName=beta1 $machine Port=17002 Gres=gpu:beta:1
NodeName=plain1 $machine Port=17003 Gres=gpu:1
NodeName=cpu1 $machine Port=17004
PartitionName=login Nodes=cpu1 Default=YES
PartitionName=teach Nodes=alpha1,beta1,plain1
PartitionName=small Nodes=beta1
END
cat >gres.conf <<END
NodeName=alpha1 Name=gpu Type=alpha File=/dev/null
NodeName=beta1 Name=gpu Type=beta File=/dev/zero
NodeName=plain1 Name=gpu File=/dev/full
END
echo CgroupPlugin=cgroup/v1 >cgroup.conf
export SLURM_CONF="$PWD/slurm.conf"

until [ -S munge.socket ]; do sleep 0.1; done
mkdir state
slurmctld -D 2>slurmctld.log &
for node in alpha1 beta1 plain1 cpu1; do
    mkdir "spool-$node"
    slurmd -D -N "$node" 2>"slurmd-$node.log" &
done
touch started
while [ -e started ]; do sleep 0.2; done
