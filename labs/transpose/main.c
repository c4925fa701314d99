/* transpose: swap a matrix's rows and columns, at the speed of a plain copy. */
#include "variants.h"

/* Around a vector and both kinds of tile; then several tiles, with and without whole vectors. */
#define SIDES GPULAB_LIST(1, 4, 31, 33, 64, 132, 1031, 2052)

static const struct gpulab_parameter parameters[] = {
    [M] = {"m", 16384, SIDES, .is_size = true, .help = "rows of the input"},
    [N] = {"n", 16384, SIDES, .is_size = true, .help = "its columns"},
    {0}};

static void describe(const struct gpulab_settings *settings, struct gpulab_task *task)
{
    const size_t m = settings->values[M], n = settings->values[N];
    GPULAB_ARRAY(task, IN, "in", GPULAB_INPUT, GPULAB_FLOAT, .shape = {m, n});
    GPULAB_ARRAY(task, OUT, "out", GPULAB_OUTPUT, GPULAB_FLOAT, .shape = {n, m});
}

/* In bands of columns, only so that it takes a second and not a minute. */
static void reference(const struct gpulab_settings *settings, void *const arrays[])
{
    enum { BAND = 8 };
    const size_t m = settings->values[M], n = settings->values[N];
    const float *const in = arrays[IN];
    float *const out = arrays[OUT];
#pragma omp parallel for schedule(static)
    for (size_t band = 0; band < n; band += BAND)
        for (size_t row = 0; row < m; row++)
            for (size_t column = band; column < n && column < band + BAND; column++)
                out[column * m + row] = in[row * n + column];
}

static void run_kernel(const struct work *work)
{
    transpose_launcher *const launch = launcher_of(work);
    const struct transposition matrices = {work->device[IN], work->device[OUT], work->parameters[M],
                                           work->parameters[N]};
    CUDA_CHECK(launch(matrices, work->stream));
}

static void conclude(struct outcome *outcome)
{
    const double naive = outcome_median(outcome, "naive");
    const double tile = outcome_median(outcome, "shared-tile");
    const double padded = outcome_median(outcome, "original");
    if (naive > 0 && tile > 0 && padded > 0)
        outcome_say(outcome,
                    "A tile in shared memory changes the speed by %.2f times, and padding it by "
                    "another %.2f.",
                    naive / tile, tile / padded);
}

enum { ON_GPU = 1 << 0 };

static const struct experiment experiments[] = {
    {.name = "kernel",
     .title = "the transpose, with the matrices already in place",
     .explanation = "Each float is read once and written once, and there is no arithmetic. So the "
                    "ceiling is the peak bandwidth, as it is for a plain copy.",
     .timer = TIMER_EVENTS,
     .ceiling = CEILING_DEVICE,
     .conclude = conclude},
    {0}};

static const struct variant variants[] = {
    {"naive", ON_GPU, "a thread for each element, whose stores are a row apart", DEVICE_TO_DEVICE,
     KERNEL(launch_transpose_naive), .run = run_kernel},
    {"shared-tile", ON_GPU, "through a tile in shared memory, whose columns are in one bank",
     DEVICE_TO_DEVICE, KERNEL(launch_transpose_shared_tile), .run = run_kernel},
    {"original", ON_GPU, "the sample's tile, with each row padded by one float", DEVICE_TO_DEVICE,
     KERNEL(launch_transpose_original), .run = run_kernel},
    {"swizzled", ON_GPU, "each row of the tile in a different order, with no padding",
     DEVICE_TO_DEVICE, KERNEL(launch_transpose_swizzled), .run = run_kernel},
    {"wide", ON_GPU, "16-byte accesses, through a swizzled tile of 64 x 64", DEVICE_TO_DEVICE,
     KERNEL(launch_transpose_wide), .run = run_kernel},
    {"cublas", ON_GPU, "the library's cublasSgeam", DEVICE_TO_DEVICE,
     KERNEL(launch_transpose_cublas), .run = run_kernel, .calls_cublas = true},
    {"tuned", ON_GPU, "wide, with the tiles taken in the order of the result", DEVICE_TO_DEVICE,
     KERNEL(launch_transpose_tuned), .run = run_kernel},
    {"cpu", ON_GPU, "one CPU core, a tile at a time", ON_CPU, .run = run_cpu, .largest_size = 4096},
    {"cpu-threads", ON_GPU, "all CPU cores, with OpenMP", ON_CPU, .run = run_cpu_threads},
    {0}};

static const struct sweep sweeps[] = {
    {.range = {M, .from = 2, .to = 16384},
     .experiments = ON_GPU,
     .variants = "naive,original,cublas,tuned",
     .explanation = "From a thin matrix to a square one. With few rows, most of each tile is "
                    "empty, and the naive kernel's stores are close together."},
    {0}};

int main(int argc, char **argv)
{
    const struct lab lab = {
        .name = "transpose",
        .title = "Transpose",
        .question = "Can rows become columns as fast as they can be copied?",
        .examples = "  gpulab-transpose\n"
                    "  gpulab-transpose --m 10007 --n 3001\n"
                    "  gpulab-transpose --sweep m",
        .order = 6,
        .problem = {.parameters = parameters, .describe = describe, .reference = reference},
        .experiments = experiments,
        .variants = variants,
        .sweeps = sweeps,
        .largest_simulated = 132,
    };
    return lab_main(&lab, argc, argv);
}
