#!/bin/sh
# The tuned variants against their peers and the hardware's limits. Each ratio is within one run.
# shellcheck source=testsuite/bench/common.sh
. "$(dirname "$0")/common.sh"

if ! has_gpu; then
    echo 'The targets for the tuned variants need a GPU, and were not measured.'
    exit 0
fi

measure() {
    work=$1
    shift
    case " ${LABS:-$1} " in *" $1 "*) ;; *) return ;; esac
    quietly lab "$@" --json >"$scratch/$work.json"
    figures "$scratch/$work.json" | sed "s/^[^ ]*/$work/" >>"$scratch/figures"
}

# The link is shared with the rest of the machine, so its figures get more samples than usual.
measure add vector-add --experiment kernel --repeat 50
measure add vector-add --experiment round-trip \
    --variant original,staged,pinned,pipelined,zero-copy,tuned,copies-only --repeat 15
measure doubles nstream --size 2^28 --variant original,cub,tuned --repeat 50
measure floats nstream --size 2^28 --variant original,cub,tuned --repeat 50 --type float
measure streams streams --variant original,graph,relay,write-through,zero-copy,tuned,copies-only \
    --repeat 200
measure clock clock --variant original,tuned
measure large async-reduce --size 2^28 --experiment kernel --variant cub,tuned --repeat 100
measure small async-reduce --experiment sum,blocked --variant cub,tuned --repeat 200
measure transpose transpose --variant cublas,tuned --repeat 50
measure convolution convolution --variant tuned --repeat 50
for input in uniform skewed all-equal; do
    measure "$input" histogram --input "$input" --variant cub,tuned --repeat 50
done
measure scan scan --experiment kernel --variant cub,tuned --repeat 50
measure sort sort --experiment keys --input uniform --variant cub,tuned --repeat 20
measure matmul matmul --experiment kernel --variant cublas,tuned --repeat 30
for side in 4096 8192; do
    measure "half-$side" tensor-matmul --m $side --n $side --k $side \
        --variant pipelined,cublas,tuned --repeat 60
done
measure softmax attention --experiment softmax --variant tuned --repeat 50
measure attention attention --experiment attention --causal 0 --variant tensor-cores,tuned --repeat 50

gpu=$(sed 's/.*"label":"\([^"]*\)".*/\1/' "$scratch"/*.json | head -n 1)
awk -v gpu="$gpu" -f "$(dirname "$0")/targets.awk" "$scratch/figures"
