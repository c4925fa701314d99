#!/bin/sh
# The profile's estimates beside the recorded runs' measurements. It needs no GPU, and draws
# doc/estimates.svg in the source tree. It takes the labs' portable variants, each at the largest
# size of its plain run; from the sweeps, blocks of up to 128 threads; and testsuite/counters' kernels.
# shellcheck source=testsuite/bench/common.sh
. "$(dirname "$0")/common.sh"
here=$(dirname "$0")

# Prints a line for each case: its lab, its options, and each variant's measured time. Where a lab has
# kernels for Hopper alone, `tuned` was one of them. The simulator has no cuBLAS.
cases_in() {
    jq -r --arg labs " $LABS " --arg hopper "$(echo "$here"/../../kernels/*/hopper-*.cu)" '
        .labs[] | .name as $lab | select($labs | contains(" \($lab) "))
        | [.measurements[] | select(.status == "ok" and .clock == "events" and .role == "gpu")
           | select(.variant != "cublas" and .variant != "hopper")
           | select(.variant as $name | $hopper | contains("/\($lab)/hopper-\($name).cu") | not)
           | select(.variant != "tuned" or ($hopper | contains("/\($lab)/") | not))]
        | (map(select(.sweep == null)) | unique_by([.experiment, .input, .variant]))
          + map(select(.sweep == "block" and .parameters.block <= 128))
        | map(.options = ([{experiment, input} + .parameters | to_entries[]
                           | select(.value) | "--\(.key) \(.value)"] | join(" ")))
        | group_by(.options)[] | unique_by(.variant)
        | [$lab, .[0].options, (map({(.variant): .median}) | add | tojson)] | join("|")' "$1"
}

# Usage: profile CARD ARGUMENT...
profile() {
    quietly report/gpulab profile --json "$scratch/$1.json" --card "$@" >/dev/null </dev/null
}

# Usage: points CARD CASE MEASURED. A variant that the simulator skips has no launches.
points() {
    jq -r --arg case "$2" --argjson measured "$3" '
        .launches | group_by(.variant)[] | max_by(.estimate.ms) as $longest
        | ($longest.variant // "kernel") as $name | select($measured[$name])
        | [$longest.estimate.card, $longest.estimate.bound, $measured[$name],
           (map(.estimate.ms) | add), $case, $name] | @tsv' "$scratch/$1.json"
}

points_of_card() {
    cases_in "$here/../../labs/recorded/$1.json" | while IFS='|' read -r lab options measured; do
        # shellcheck disable=SC2086 # several options
        profile "$1" -- "labs/$lab/$lab-sim" $options \
            --variant "$(echo "$measured" | jq -r 'keys | join(",")')"
        points "$1" "$lab $options" "$measured"
    done
    while read -r kernel ms; do
        profile "$1" "$here/../counters/counted.cu" "$kernel"
        points "$1" "counted $kernel" "{\"kernel\": $ms}"
    done <"$here/../counters/times-$1.txt"
}

points_of_card h100 >"$scratch/h100" &
points_of_card h200 >"$scratch/h200"
wait $!
cat "$scratch/h100" "$scratch/h200" >"$scratch/points"

echo
awk -F '\t' -v summary="$scratch/summary" -f "$here/estimates.awk" "$scratch/points"
read -r points near pairs ordered others <"$scratch/summary"
at_least "estimates within 1.5 times, of $points" "$near" 80 %
at_least "pairs in the right order, of $pairs" "$ordered" 95 %
at_least "those not bound by DRAM" "$others" 50 %
gnuplot -d -e "points = '$scratch/points'" "$here/estimates.gp" >"$here/../../doc/estimates.svg"
