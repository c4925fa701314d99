/* attention: two products and a softmax, with the largest matrix never stored at all. */
#include "variants.h"

static void run_softmax(const struct work *work)
{
    CUDA_CHECK(launcher_of(work)(softmax_of(work->parameters, work->device), work->stream));
}

static void run_attention(const struct work *work)
{
    union attention_work arrays = attention_of(work->parameters, work->device);
    arrays.attention.scratch = work->state;
    CUDA_CHECK(launcher_of(work)(arrays, work->stream));
}

static const char *require_whole_vectors(struct work *work)
{
    return work->parameters[K] % HALVES_IN_VECTOR == 0
               ? NULL
               : "its copies of 16 bytes need k to be a multiple of 8.";
}

static void conclude(struct outcome *outcome)
{
    const double unfused = outcome_median(outcome, "original"),
                 tuned = outcome_median(outcome, "tuned");
    if (unfused > 0 && tuned > 0)
        outcome_say(outcome,
                    "tuned is %.1f times as fast as the unfused method, and saves the %s that its "
                    "scores and weights take.",
                    unfused / tuned,
                    bytes_label((double)outcome_extra_bytes(outcome, "original")).text);
}

enum { SOFTMAX = 1 << 0, ATTENTION = 1 << 1, CPU_ROWS = 2048, CPU_TOKENS = 256 };

static const struct experiment experiments[] = {
    {.name = "softmax",
     .title = "the softmax of each row, with the scores already in place",
     .explanation =
         "One read and one write of each float are counted, as for a copy. The error is the "
         "typical distance from a softmax in doubles, as a share of the typical weight.",
     .timer = TIMER_EVENTS,
     .ceiling = CEILING_DEVICE,
     .headline = true,
     .problem = &softmax_problem},
    {.name = "attention",
     .title = "attention in halves, with q, k and v already in place",
     .explanation = "Only the two products are counted, and in causal attention only the keys that "
                    "a query sees. The ceiling is the tensor cores' peak.",
     .timer = TIMER_EVENTS,
     .ceiling = CEILING_DEVICE,
     .headline = true,
     .conclude = conclude,
     .also = {CAUSAL, 1}},
    {0}};

static const struct variant variants[] = {
    {"original", SOFTMAX, "llm.c's block for each row, in three passes", DEVICE_TO_DEVICE,
     KERNEL(launch_softmax_original), .run = run_softmax},
    {"online", SOFTMAX, "the maximum and the sum in one pass", DEVICE_TO_DEVICE,
     KERNEL(launch_softmax_online), .run = run_softmax},
    {"tuned", SOFTMAX, "the row in registers, read only once", DEVICE_TO_DEVICE,
     KERNEL(launch_softmax_tuned), .run = run_softmax},
    {"cpu", SOFTMAX, "one CPU core", ON_CPU, .run = run_softmax_cpu, .largest_size = CPU_ROWS},
    {"cpu-threads", SOFTMAX, "all CPU cores, with OpenMP", ON_CPU, .run = run_softmax_cpu_threads,
     .largest_size = CPU_ROWS},

    {"original", ATTENTION, "llm.c's unfused method: cuBLAS, a softmax and cuBLAS again",
     DEVICE_TO_DEVICE, KERNEL(launch_attention_unfused), .run = run_attention, .calls_cublas = true,
     .setup = allocate_scores, .teardown = free_scores},
    {"fused", ATTENTION, "one kernel with the online softmax, in plain floats", DEVICE_TO_DEVICE,
     KERNEL(launch_attention_fused), .run = run_attention},
    {"tensor-cores", ATTENTION, "the same with mma.sync, and the scores in registers",
     DEVICE_TO_DEVICE, KERNEL(launch_attention_tensor_cores), .run = run_attention,
     .setup = require_whole_vectors},
    {"hopper", ATTENTION, "TMA and wgmma, with the softmax during the products", DEVICE_TO_DEVICE,
     KERNEL(launch_attention_hopper), .run = run_attention, .only_capability = HOPPER,
     .setup = require_whole_vectors},
    {"tuned", ATTENTION, "the best of those three that the card and the shape allow",
     DEVICE_TO_DEVICE, KERNEL(launch_attention_tuned), .run = run_attention},
    {"cpu", ATTENTION, "one CPU core, in floats", ON_CPU, .run = run_attention_cpu,
     .largest_size = CPU_TOKENS},
    {"cpu-threads", ATTENTION, "all CPU cores, with OpenMP", ON_CPU,
     .run = run_attention_cpu_threads, .largest_size = CPU_TOKENS},
    {0}};

static const struct sweep sweeps[] = {
    {.range = {M, .from = 128, .to = 16384, .half_steps = true, .followers = 1 << N},
     .experiments = ATTENTION,
     .variants = "original,tensor-cores,tuned",
     .explanation = "The number of tokens: n is equal to m. A short sequence has too few blocks to "
                    "fill the GPU. The unfused method's memory grows as the square."},
    {.range = {N, .from = 32, .to = 4096},
     .experiments = SOFTMAX,
     .variants = "original,online,tuned",
     .explanation = "The length of a row. A short one leaves most of a block idle."},
    {0}};

int main(int argc, char **argv)
{
    const struct lab lab = {
        .name = "attention",
        .title = "Attention",
        .question = "Can a matrix be used without ever being stored?",
        .examples = "  gpulab-attention\n"
                    "  gpulab-attention --experiment attention --m 2000 --n 2000 --causal 1\n"
                    "  gpulab-attention --sweep m",
        .order = 13,
        .problem = attention_problem,
        .experiments = experiments,
        .variants = variants,
        .sweeps = sweeps,
        .largest_simulated = 260,
    };
    return lab_main(&lab, argc, argv);
}
