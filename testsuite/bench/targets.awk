# Reads figures, one a line: work, experiment, variant, median, low, high, share of the ceiling.
# Prints each target beside what was measured.
{
    key = $1 " " $2 " " $3
    median[key] = $4
    low[key] = $5
    high[key] = $6
    share[key] = $7
}

function row(what, measured, target, holds) {
    printf "%-58s %9s  %-12s %s\n", title ": " what, measured, target,
        measured == "-" ? "not measured" : holds ? "holds" : "MISSED"
}

function choose(new_title, new_work, new_variant) {
    title = new_title
    work = new_work " "
    ours = work new_variant
}

function ratio(a, b) {
    return (a in median) && (b in median) ? median[a] / median[b] : 0
}

function shown(value, format) {
    return value ? sprintf(format, value) : "-"
}

# A target of 1 means not slower beyond the noise: the two intervals overlap.
function speed_over(peer, target,    gain) {
    gain = ratio(work peer, ours)
    row("speed over " peer, shown(gain, "%.3fx"), sprintf(">= %.2fx", target),
        gain >= target || (gain && target == 1 && low[ours] <= high[work peer]))
}

function time_over(peer, target,    cost) {
    cost = ratio(ours, work peer)
    row("time over " peer, shown(cost, "%.3fx"), sprintf("<= %.2fx", target), cost <= target)
}

function time_over_best(peers, target,    names, i, best) {
    split(peers, names)
    for (i in names)
        if ((work names[i]) in median && (best == "" || median[work names[i]] < median[work best]))
            best = names[i]
    time_over(best, target)
}

function share_of_peak(on_h100, on_h200,    target) {
    target = gpu ~ /H100/ ? on_h100 : on_h200
    row("share of the peak bandwidth", shown(100 * share[ours], "%.2f%%"), ">= " target "%",
        100 * share[ours] >= target)
}

function teraflops(operations, target,    rate) {
    rate = ours in median ? operations / median[ours] / 1e9 : 0
    row("TFLOP/s", shown(rate, "%.0f"), ">= " target, rate >= target)
}

END {
    print "Targets on " gpu (gpu ~ /H[12]00/ ? "" : " (they were set for the H100 and H200)")

    choose("vector add kernel, 10^8", "add kernel", "tuned")
    speed_over("cub", 1)
    speed_over("original", 1.18)
    share_of_peak(92, 91)

    choose("vector add round trip, pinned", "add round-trip", "tuned")
    speed_over("original", 7)
    time_over_best("pinned pipelined zero-copy", 1.03)
    time_over("copies-only", 1.05)

    choose("vector add round trip, staged", "add round-trip", "staged")
    speed_over("original", 3)

    split("doubles floats", types)
    for (i = 1; i <= 2; i++) {
        choose("nstream, 2^28 " types[i], types[i] " triad", "tuned")
        speed_over("cub", 1)
        speed_over("original", 1)
        share_of_peak(94, 92.5)
    }

    choose("streams, 64 MiB", "streams round-trip", "tuned")
    speed_over("original", 1.10)
    time_over_best("original graph relay write-through zero-copy", 1.03)
    time_over("copies-only", 1.05)

    choose("clock, in cycles", "clock block-min", "tuned")
    time_over("original", 0.85)

    choose("reduce 2^28, kernel", "large kernel", "tuned")
    speed_over("cub", 1.02)
    share_of_peak(95, 93.5)

    choose("reduce 2^20, sum", "small sum", "tuned")
    speed_over("cub", 1.3)
    blocked = 1000 * median["small blocked tuned"]
    row("caller blocked", shown(blocked, "%.1f us"), "<= 10 us", blocked <= 10)

    choose("transpose, 16384 x 16384", "transpose kernel", "tuned")
    speed_over("cublas", 1.03)
    share_of_peak(88, 85)

    choose("filter, 16384 x 16384", "convolution filter", "tuned")
    share_of_peak(87, 84)

    choose("stencil, 512^3", "convolution stencil", "tuned")
    share_of_peak(90, 87)

    split("uniform skewed all-equal", inputs)
    for (i = 1; i <= 3; i++) {
        choose("histogram, 2^30 " inputs[i], inputs[i] " kernel", "tuned")
        share_of_peak(91, 88)
        if (inputs[i] == "uniform")
            speed_over("cub", 1.4)
    }

    choose("scan, 2^28", "scan kernel", "tuned")
    speed_over("cub", 1.15)

    choose("sort, 2^28 uniform keys", "sort keys", "tuned")
    speed_over("cub", 1.03)

    choose("matmul, 4096^3", "matmul kernel", "tuned")
    speed_over("cublas", 0.95)

    for (side = 4096; side <= 8192; side *= 2) {
        choose("tensor cores, " side "^3, pipelined", "half-" side " kernel", "pipelined")
        speed_over("cublas", 0.6)
        choose("tensor cores, " side "^3", "half-" side " kernel", "tuned")
        speed_over("cublas", 1)
    }

    choose("softmax, 65536 x 4096", "softmax softmax", "tuned")
    share_of_peak(89, 86)

    operations = 4 * 16 * 128 * 8192 ^ 2
    choose("attention, tensor-cores", "attention attention", "tensor-cores")
    teraflops(operations, 330)
    choose("attention", "attention attention", "tuned")
    teraflops(operations, 550)
}
