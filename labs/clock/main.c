/* clock: time a block from the inside, in its SM's own cycles. */
#include "variants.h"

#include <stdlib.h>

static struct problem problem(const struct settings *settings)
{
    const size_t blocks = settings->own;
    const size_t words = sizeof(struct block_time) / sizeof(uint32_t);
    return (struct problem){
        {[VALUES] = {"values", ARRAY_INPUT, ELEMENT_FLOAT, blocks * settings->size, 0},
         [MINIMA] = {"minima", ARRAY_OUTPUT, ELEMENT_FLOAT, blocks, 0},
         [TIMES] = {"times", ARRAY_NOTES, ELEMENT_UINT32, blocks * words, 0}}};
}

/* Left to chance, a minimum would always be negative and hardly ever at an end of its block. */
static void shape_inputs(const struct settings *settings, void *const arrays[])
{
    for (size_t block = 0; block < settings->own; block++) {
        float *const own = (float *)arrays[VALUES] + block * settings->size;
        const size_t turn = block + settings->seed;
        if (turn % 4 < 2)
            own[turn % 4 == 0 ? 0 : settings->size - 1] -= 2;
        if (turn % 3 != 0)
            for (size_t i = 0; i < settings->size; i++)
                own[i] += turn % 3 == 1 ? 4 : -4;
    }
}

static void reference(const struct settings *settings, void *const arrays[])
{
    find_minima(arrays[VALUES], arrays[MINIMA], settings->size, settings->own);
}

static void run_kernel(const struct work *work)
{
    min_launcher *const launch = (min_launcher *)work->kernel;
    const struct block_min job = {.values = work->device[VALUES],
                                  .minima = work->device[MINIMA],
                                  .times = work->device[TIMES],
                                  .size = (unsigned)work->size,
                                  .threads = work->block,
                                  .blocks = (unsigned)work->own};
    CUDA_CHECK(launch(job, work->stream));
}

/* The caller frees them. */
static struct block_time *download_times(const struct work *work)
{
    struct block_time *const times = allocate(work->own, sizeof *times);
    CUDA_CHECK(
        cudaMemcpy(times, work->device[TIMES], work->own * sizeof *times, cudaMemcpyDeviceToHost));
    return times;
}

static double cycles(const struct work *work)
{
    struct block_time *const times = download_times(work);
    const double average = average_cycles(times, work->own);
    free(times);
    return average;
}

/* Counters of different SMs have nothing in common, so each SM's time starts with its own first
   block. Differences are taken as signed, which is right across a wrap of the counter. */
static void trace_blocks(const struct work *work, struct trace *trace)
{
    run_kernel(work);
    struct block_time *const times = download_times(work);
    const struct block_time *const end = times + work->own;
    size_t sms = 0; /* their numbers can have gaps, and so exceed the device's count */
    for (const struct block_time *block = times; block < end; block++)
        sms = block->sm < sms ? sms : block->sm + (size_t)1;

    uint32_t *const origin = allocate(sms, sizeof *origin);
    for (const struct block_time *block = times; block < end; block++)
        origin[block->sm] = block->start;
    for (const struct block_time *block = times; block < end; block++)
        if ((int32_t)(block->start - origin[block->sm]) < 0)
            origin[block->sm] = block->start;
    for (const struct block_time *block = times; block < end; block++)
        trace_add(trace, block->sm, "block", block->start - origin[block->sm],
                  block->end - origin[block->sm]);
    free(origin);
    free(times);
}

static void conclude(struct outcome *outcome)
{
    const double tree = outcome_median(outcome, "shared-tree");
    const double cub = outcome_median(outcome, "original");
    const double tuned = outcome_median(outcome, "tuned");
    outcome_say(outcome, "A block's time is a chain of waits: for its loads, and then for each "
                         "step of the reduction.");
    if (cub > 0 && tuned > 0)
        outcome_say(outcome, "With one warp and no barrier, tuned takes %.2f of CUB's cycles.",
                    tuned / cub);
    if (cub > 0 && tree > 0)
        outcome_say(outcome, "With a barrier for each level, the tree takes %.2f of them.",
                    tree / cub);
}

enum { BLOCK_MIN = 1 << 0 };

static const struct experiment experiments[] = {
    {.name = "block-min",
     .title = "cycles for a block to load its floats and find their minimum",
     .explanation = "Each block times itself, and the figure is the average over the blocks. The "
                    "data is in the L2 cache, whose latency is most of the best variant's time.",
     .timer = TIMER_CYCLES,
     .trace_chart = TRACE_BLOCKS,
     .cycles = cycles,
     .conclude = conclude},
    {0}};

static const struct variant variants[] = {
    {"original", BLOCK_MIN, "cub::BlockReduce with a custom operator", DEVICE_TO_DEVICE,
     .kernel = KERNEL(launch_min_original), .run = run_kernel, .trace = trace_blocks},
    {"shared-tree", BLOCK_MIN, "a tree in shared memory, with a barrier for each level",
     DEVICE_TO_DEVICE, .kernel = KERNEL(launch_min_shared_tree), .run = run_kernel,
     .trace = trace_blocks},
    {"shuffles", BLOCK_MIN, "warp shuffles, and one barrier to join the warps", DEVICE_TO_DEVICE,
     .kernel = KERNEL(launch_min_shuffles), .run = run_kernel, .trace = trace_blocks},
    {"tuned", BLOCK_MIN, "one warp, 16-byte loads, and the hardware's own warp reduction",
     DEVICE_TO_DEVICE, .kernel = KERNEL(launch_min_tuned), .run = run_kernel,
     .trace = trace_blocks},
    {0}};

static const struct sweep sweeps[] = {
    {PARAMETER_OWN, 1, 8192, .experiments = BLOCK_MIN,
     .variants = "original,shared-tree,shuffles,tuned",
     .explanation = "While each block has an SM to itself its time hardly changes. After that, "
                    "blocks share an SM and each takes longer, though more get done."},
    {PARAMETER_BLOCK, 32, 512, .experiments = BLOCK_MIN,
     .variants = "original,shared-tree,shuffles",
     .explanation = "More threads leave each with fewer loads, but add levels to the reduction."},
    {0}};

int main(int argc, char **argv)
{
    const struct lab lab = {
        .name = "clock",
        .title = "Block clock",
        .question = "Where do the cycles of one block go?",
        .examples = "  gpulab-clock\n"
                    "  gpulab-clock --blocks 1024 --variant original,tuned\n"
                    "  gpulab-clock --sweep blocks",
        .order = 4,
        .parameters = {{.name = "size",
                        .help = "floats a block",
                        .usual = 512,
                        .choices = LIST(512, 1024, 2048)},
                       {.name = "block",
                        .help = "threads a block, but for tuned",
                        .usual = 256,
                        .choices = LIST(32, 64, 128, 256, 512)},
                       {.name = "blocks",
                        .help = "blocks, each with floats of its own",
                        .usual = 64,
                        .most = 1 << 16,
                        .awkward = LIST(64, 1, 7, 133)}},
        .experiments = experiments,
        .variants = variants,
        .sweeps = sweeps,
        .problem = problem,
        .shape_inputs = shape_inputs,
        .reference = reference,
        .sample = run_sample,
    };
    return lab_main(&lab, argc, argv);
}
