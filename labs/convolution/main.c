/* convolution: each output needs its neighbours' inputs, and none should be fetched twice. */
#include "variants.h"

static void run_filter(const struct work *work)
{
    CUDA_CHECK(launcher_of(work)(filter_of(work->parameters, work->device), work->stream));
}

static void run_stencil(const struct work *work)
{
    CUDA_CHECK(launcher_of(work)(stencil_of(work->parameters, work->device), work->stream));
}

/* The naive stencil has the most blocks: at least one for each plane, however small. */
static const char *require_room_in_grid(struct work *work)
{
    const struct convolution c = stencil_of(work->parameters, work->device);
    const size_t blocks =
        c.planes * blocks_for(c.rows, NAIVE_ROWS) * blocks_for(c.columns, NAIVE_COLUMNS);
    return blocks <= INT32_MAX ? NULL
                               : "so many small planes need more blocks than a grid can have.";
}

enum { FILTER = 1 << 0, STENCIL = 1 << 1 };
enum { CPU_FILTER_SIDE = 4096, CPU_STENCIL_SIDE = 256 };

static const struct experiment experiments[] = {
    {.name = "filter",
     .title = "25 weights over a picture, with zeros outside it",
     .explanation =
         "Each pixel need only be read once and written once, and that is what is counted. "
         "A kernel below the ceiling spends its time fetching the same pixels again from "
         "L1 or shared memory.",
     .timer = TIMER_EVENTS,
     .ceiling = CEILING_DEVICE,
     .headline = true,
     .operations_per_element = 2 * WIDTH * WIDTH,
     .problem = &filter_problem},
    {.name = "stencil",
     .title = "a point and its six neighbours, in three dimensions",
     .explanation = "One read and one write of each point are counted. Its neighbours in the next "
                    "plane are a megabyte away, so they belong to another block.",
     .timer = TIMER_EVENTS,
     .ceiling = CEILING_DEVICE,
     .headline = true,
     .operations_per_element = 2 * POINTS},
    {0}};

static const struct variant variants[] = {
    {"naive", FILTER, "a thread for each output, with everything from global memory",
     DEVICE_TO_DEVICE, KERNEL(launch_filter_naive), .run = run_filter},
    {"constant", FILTER, "the weights in constant memory", DEVICE_TO_DEVICE,
     KERNEL(launch_filter_constant), .run = run_filter},
    {"original", FILTER, "the sample's tile with its halo, in shared memory", DEVICE_TO_DEVICE,
     KERNEL(launch_filter_original), .run = run_filter},
    {"registers", FILTER, "4 x 4 outputs for each thread, which share their pixels in registers",
     DEVICE_TO_DEVICE, KERNEL(launch_filter_registers), .run = run_filter},
    {"tuned", FILTER, "the same, from a tile that cp.async fills all at once", DEVICE_TO_DEVICE,
     KERNEL(launch_filter_tuned), .run = run_filter},
    {"cpu", FILTER, "one CPU core, vectorised", ON_CPU, .run = run_filter_cpu,
     .largest_size = CPU_FILTER_SIDE},
    {"cpu-threads", FILTER, "all CPU cores, with OpenMP", ON_CPU, .run = run_filter_cpu_threads,
     .largest_size = CPU_FILTER_SIDE},

    {"naive", STENCIL, "a thread for each point", DEVICE_TO_DEVICE, KERNEL(launch_stencil_naive),
     .run = run_stencil, .setup = require_room_in_grid},
    {"original", STENCIL,
     "the sample's march through the planes, with one of them in shared memory", DEVICE_TO_DEVICE,
     KERNEL(launch_stencil_original), .run = run_stencil, .setup = require_room_in_grid},
    {"tuned", STENCIL, "4 x 2 x 4 points for each thread, all loaded at once", DEVICE_TO_DEVICE,
     KERNEL(launch_stencil_tuned), .run = run_stencil, .setup = require_room_in_grid},
    {"cpu", STENCIL, "one CPU core, vectorised", ON_CPU, .run = run_stencil_cpu,
     .largest_size = CPU_STENCIL_SIDE},
    {"cpu-threads", STENCIL, "all CPU cores, with OpenMP", ON_CPU, .run = run_stencil_cpu_threads,
     .largest_size = CPU_STENCIL_SIDE},
    {0}};

static const struct sweep sweeps[] = {
    {.range = {M, .from = 4, .to = 16384},
     .experiments = FILTER,
     .variants = "naive,original,tuned",
     .explanation = "From a strip to a square picture. A thread with many outputs needs a large "
                    "picture before the GPU is full."},
    {.range = {K, .from = 4, .to = 512},
     .experiments = STENCIL,
     .variants = "naive,original,tuned",
     .explanation = "From short rows to a cube. A row shorter than a block's leaves lanes idle."},
    {0}};

int main(int argc, char **argv)
{
    const struct lab lab = {
        .name = "convolution",
        .title = "Convolution",
        .question = "When neighbouring threads need the same data, who should keep it?",
        .examples = "  gpulab-convolution\n"
                    "  gpulab-convolution --experiment filter --m 1080 --n 1920\n"
                    "  gpulab-convolution --experiment stencil --m 100 --n 200 --k 300",
        .order = 7,
        .problem = stencil_problem,
        .experiments = experiments,
        .variants = variants,
        .sweeps = sweeps,
        .largest_simulated = 132,
    };
    return lab_main(&lab, argc, argv);
}
