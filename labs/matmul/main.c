/* matmul: the first problem whose limit is the arithmetic, once each float is used often enough. */
#include "variants.h"

static void run_kernel(const struct work *work)
{
    CUDA_CHECK(launcher_of(work)(product_of(work->parameters, work->device), work->stream));
}

static void conclude(struct outcome *outcome)
{
    const double tuned = outcome_median(outcome, "tuned"),
                 cublas = outcome_median(outcome, "cublas");
    const double tiles = outcome_median(outcome, "original");
    if (tuned > 0 && cublas > 0)
        outcome_say(outcome, "tuned is %.2f times as fast as cuBLAS.", cublas / tuned);
    if (tuned > 0 && tiles > 0)
        outcome_say(outcome, "It is %.1f times as fast as tiles in shared memory alone.",
                    tiles / tuned);
}

enum { FLOATS = 1 << 0, TF32 = 1 << 1, CPU_SIDE = 512 };

static const struct experiment experiments[] = {
    {.name = "kernel",
     .title = "the product in floats, with the matrices already in place",
     .explanation = "A multiply-add counts as two operations. The error is the typical distance "
                    "from a product in doubles, as a share of the typical element.",
     .timer = TIMER_EVENTS,
     .ceiling = CEILING_DEVICE,
     .conclude = conclude},
    {.name = "tf32",
     .title = "the same floats, rounded to TF32 for the tensor cores",
     .explanation = "TF32 keeps 10 of a float's 23 bits of fraction. Compare both the time and the "
                    "error with those of true floats.",
     .timer = TIMER_EVENTS,
     .ceiling = CEILING_DEVICE,
     .problem = &tf32_problem},
    {0}};

static const char *require_tf32(struct work *work)
{
    return work->gpu->major >= 8 ? NULL : "TF32 needs compute capability 8.0.";
}

static const struct variant variants[] = {
    {"naive", FLOATS, "a thread for each element, with a warp down a column", DEVICE_TO_DEVICE,
     KERNEL(launch_matmul_naive), .run = run_kernel},
    {"coalesced", FLOATS, "the same, with a warp along a row", DEVICE_TO_DEVICE,
     KERNEL(launch_matmul_coalesced), .run = run_kernel},
    {"original", FLOATS, "the sample's tiles in shared memory", DEVICE_TO_DEVICE,
     KERNEL(launch_matmul_original), .run = run_kernel},
    {"register-tiles", FLOATS, "8 x 8 sums for each thread", DEVICE_TO_DEVICE,
     KERNEL(launch_matmul_register_tiles), .run = run_kernel},
    {"wide", FLOATS, "loads of 16 bytes, with the tile of a transposed", DEVICE_TO_DEVICE,
     KERNEL(launch_matmul_wide), .run = run_kernel},
    {"warp-tiles", FLOATS, "a compact part of the tile for each warp", DEVICE_TO_DEVICE,
     KERNEL(launch_matmul_warp_tiles), .run = run_kernel},
    {"double-buffered", FLOATS, "cp.async fills one set of tiles while the other is used",
     DEVICE_TO_DEVICE, KERNEL(launch_matmul_double_buffered), .run = run_kernel},
    {"cublas", FLOATS, "the library's cublasGemmEx, in true floats", DEVICE_TO_DEVICE,
     KERNEL(launch_matmul_cublas), .run = run_kernel, .calls_cublas = true},
    {"tuned", FLOATS, "8 x 16 sums and four stages, or smaller tiles for a small product",
     DEVICE_TO_DEVICE, KERNEL(launch_matmul_tuned), .run = run_kernel},
    {"cpu", FLOATS, "one CPU core, vectorised", ON_CPU, .run = run_cpu, .largest_size = CPU_SIDE},
    {"cpu-threads", FLOATS, "all CPU cores, with OpenMP", ON_CPU, .run = run_cpu_threads,
     .largest_size = CPU_SIDE},

    {"cublas", TF32, "the library's cublasGemmEx, allowed to use TF32", DEVICE_TO_DEVICE,
     KERNEL(launch_matmul_cublas_tf32), .run = run_kernel, .calls_cublas = true,
     .setup = require_tf32},
    {0}};

static const struct sweep sweeps[] = {
    {.range = {N, .from = 256, .to = 4096, .step = 256, .followers = 1 << M | 1 << K},
     .experiments = FLOATS,
     .variants = "double-buffered,cublas,tuned",
     .explanation = "Square products: m and k are equal to n. The rate falls wherever a few more "
                    "tiles need a whole further wave of blocks."},
    {.range = {M, .from = 1, .to = 4096},
     .experiments = FLOATS,
     .variants = "original,cublas,tuned",
     .explanation = "From one row to a square. Up to a tile's height, more rows cost no more time. "
                    "cuBLAS has other kernels for thin shapes, which share out k as well."},
    {0}};

int main(int argc, char **argv)
{
    const struct lab lab = {
        .name = "matmul",
        .title = "Matrix multiply",
        .question = "What does it take to keep all of a GPU's arithmetic busy?",
        .examples = "  gpulab-matmul\n"
                    "  gpulab-matmul --m 1000 --n 3001 --k 777\n"
                    "  gpulab-matmul --sweep n",
        .order = 11,
        .problem = float_problem,
        .experiments = experiments,
        .variants = variants,
        .sweeps = sweeps,
        .largest_simulated = 132,
    };
    return lab_main(&lab, argc, argv);
}
