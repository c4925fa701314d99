# Writes result files of thirteen labs, to try the report at the size of a whole term. Every figure
# is made up, and so is every GPU: none of this is a measurement.
# Usage: awk -v folder=DIR -v runs=N -v models=N [-v suffix=TEXT] -f THIS-FILE

# Usage: lab(NAME, "EXPERIMENT:KIND:BYTES:OPERATIONS[:INPUTS] ...", VARIANTS). A * marks a headline.
function lab(name, experiments, variants) {
    names[++labs] = name
    experiments_of[labs] = experiments
    variants_of[labs] = variants
}

function list_of(median, count,    text, i) {
    for (i = 0; i < count; i++)
        text = text (i ? "," : "") sprintf("%.6g", median * (1 + (i - (count - 1) / 2) / count / 200))
    return "[" text "]"
}

# `best_ms` is the time at the ceiling, and `share` how near it this variant comes.
function measurement(variant, share, part, sweep, input,    best_ms, ms, text) {
    best_ms = part * (kind == "link" ? bytes / link : kind ~ /^FP/ ? operations / peak[kind] : bytes / bandwidth) / 1e6
    ms = (best_ms + 0.003) / share * (1 + rand() / 100)
    text = sprintf("{\"experiment\":\"%s\",\"variant\":\"%s\",\"role\":\"%s\",\"status\":\"ok\"," \
        "\"parameters\":{\"size\":%.0f,\"block\":256},\"clock\":\"%s\",\"cache\":\"cold\"," \
        "\"unit\":\"ms\",\"median\":%.6g,\"spread\":0.002,\"interval\":[%.6g,%.6g],\"first\":%.6g," \
        "\"samples\":%s,\"bytes\":%.0f,\"footprint\":%.0f,\"sm_clock_mhz\":1900", experiment, variant,
        variant == "cpu" ? "cpu" : "gpu", part * 2 ^ 28, kind == "link" ? "host" : "events", ms,
        0.999 * ms, 1.001 * ms, 2 * ms, list_of(ms, 3), part * bytes, part * bytes)
    if (operations > 0)
        text = text sprintf(",\"flops\":%.0f", part * operations)
    if (kind ~ /^FP/)
        text = text sprintf(",\"precision\":\"%s\"", precision[kind])
    if (variant != "cpu" && kind != "none")
        text = text sprintf(",\"ceiling\":\"%s\",\"ceiling_share\":%.6g", ceiling, best_ms / ms)
    if (!sweep && (variant == "tuned" || variant == "original"))
        text = text sprintf(",\"watts\":%.0f,\"joules\":%.6g", watts, watts * ms / 1e3)
    return text (sweep ? ",\"sweep\":\"size\"" : "") (input ? ",\"input\":\"" input "\"" : "") "}"
}

function measurements(n, input_list,    variant, count, input, inputs, text, i, j, top, share, power) {
    count = split(variants_of[n], variant, " ")
    inputs = split(input_list, input, ",")
    top = kind == "none" ? 0.2 + model % 3 / 20 : 0.93 - (n * (model + 2)) % 5 / 50
    for (j = 1; j <= (inputs ? inputs : 1); j++) {
        for (i = 1; i <= count; i++) {
            share = variant[i] == "cpu" ? 0.004 : top * (kind ~ /^FP/ ? 0.5 : 0.8) ^ (count - 1 - i)
            text = text (text ? "," : "") measurement(variant[i], share, 1, 0, input[j])
            if (j == 1 && (i == 1 || i >= count - 2))
                for (power = 16; power >= 0; power--)
                    text = text "," measurement(variant[i], share, 2 ^ -power, 1, input[j])
        }
    }
    return text
}

function write_lab(n, file,    each, count, i, field, headline, about, rows) {
    count = split(experiments_of[n], each, " ")
    for (i = 1; i <= count; i++) {
        headline = sub(/\*/, "", each[i])
        split(each[i], field, ":")
        experiment = field[1]; kind = field[2]; bytes = field[3]; operations = field[4]
        ceiling = kind ~ /^FP/ ? "arithmetic" : kind
        about = about (i > 1 ? "," : "") sprintf("{\"name\":\"%s\",\"title\":\"made-up figures\"," \
            "\"headline\":%s,%s}", experiment, headline ? "true" : "false",
            kind == "none" ? "\"chart\":\"times\"" : "\"chart\":\"rates\",\"ceiling\":\"" ceiling "\"")
        rows = rows (i > 1 ? "," : "") measurements(n, field[5])
    }
    printf "%s{\"name\":\"%s\",\"order\":%d,\"question\":\"What would it look like?\"," \
        "\"arithmetic_peaks\":[{\"precision\":\"FP32\",\"gflops\":%d}],\"experiments\":[%s]," \
        "\"measurements\":[", (n > 1 ? "," : ""), names[n], n, peak["FP32"], about >file
    printf "%s]}", rows >file
}

BEGIN {
    precision["FP32"] = "FP32"
    precision["FP16"] = "FP16 Tensor Core"
    lab("vector-add", "kernel*:memory:1.2e9:1e8 round-trip*:link:1.2e9:0", "original wide cub tuned cpu")
    lab("nstream", "triad:memory:2.1e9:2e8", "original grid-stride wide cub tuned cpu")
    lab("streams", "round-trip:link:1.3e8:0", "single original graph relay zero-copy tuned cpu")
    lab("clock", "block-min:none:1e6:0", "original shared-tree shuffles tuned cpu")
    lab("async-reduce", "sum:none:4e6:0 kernel:memory:1e9:2.5e8", "original atomics cub tuned cpu")
    lab("transpose", "kernel:memory:2.1e9:0", "naive shared-tile original swizzled cublas tuned cpu")
    lab("convolution", "filter*:memory:2.1e9:1.3e10 stencil*:memory:1e9:1.7e9",
        "naive constant-memory original several-outputs tuned cpu")
    lab("histogram", "kernel:memory:1e9:0:uniform,skewed,equal",
        "global-atomics original coarsened bins-for-each-lane cub tuned cpu")
    lab("scan", "kernel:memory:2.1e9:2.7e8 compact:memory:1.6e9:0",
        "kogge-stone brent-kung original decoupled-look-back cub tuned cpu")
    lab("sort", "keys:memory:8e9:0:uniform,sorted,few pairs:memory:1.6e10:0",
        "original merge radix-by-digit onesweep cub tuned cpu")
    lab("matmul", "kernel:FP32:2e8:1.37e11", "naive coalesced original register-tiles warp-tiles cublas tuned cpu")
    lab("tensor-matmul", "kernel:FP16:1e8:1.37e11", "original shared-tiles mma-sync pipeline cublas tuned cpu")
    lab("attention", "softmax*:memory:2.1e9:1.3e9 attention*:FP16:1.3e8:5.5e11", "original online fused tuned cpu")

    for (run = 0; run < runs; run++) {
        model = run % models
        bandwidth = 4000 / (1 + model * 0.45)
        link = model % 3 == 2 ? 25 : 50
        peak["FP32"] = 60000 / (1 + int(model / 2) * 0.6)
        peak["FP16"] = peak["FP32"] * (model % 2 ? 14 : 11)
        watts = 600 / (1 + model * 0.3)
        file = folder "/" run ".json"
        printf "{\"format\":\"gpulab-results\",\"version\":1,\"label\":\"seat %d\",\"id\":\"%d\"," \
            "\"system\":{\"cpu\":{\"name\":\"Made-up CPU\"},\"gpu\":{\"name\":\"Made-up %c%s\"," \
            "\"l2_bytes\":%d,\"memory_peak_gbs\":%.0f}},\"labs\":[", run, run, 65 + model, suffix,
            5e7 / (1 + model), bandwidth >file
        for (n = 1; n <= labs; n++)
            write_lab(n, file)
        print "]}" >file
        close(file)
    }
}
