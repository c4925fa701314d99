/* tensor-matmul: units that multiply small matrices, and are so fast that feeding them is the work.
 */
#include "variants.h"

static void run_kernel(const struct work *work)
{
    CUDA_CHECK(launcher_of(work)(half_product_of(work->parameters, work->device), work->stream));
}

static void conclude(struct outcome *outcome)
{
    const double tuned = outcome_median(outcome, "tuned"),
                 cublas = outcome_median(outcome, "cublas");
    const double portable = outcome_median(outcome, "pipelined");
    if (tuned > 0 && cublas > 0)
        outcome_say(outcome, "tuned is %.2f times as fast as cuBLAS.", cublas / tuned);
    if (portable > 0 && cublas > 0)
        outcome_say(outcome, "The best that any card can run, pipelined, is %.2f times as fast.",
                    cublas / portable);
}

enum { ON_GPU = 1 << 0, SLOW_SIDE = 4096, CPU_SIDE = 512 };

static const struct experiment experiments[] = {
    {.name = "kernel",
     .title = "the product in halves with sums in float, with the matrices already in place",
     .explanation =
         "The ceiling is the tensor cores' peak at the card's highest clock, which it cannot hold "
         "under this load. Nearly all of the error is the rounding of the result to half.",
     .timer = TIMER_EVENTS,
     .ceiling = CEILING_DEVICE,
     .conclude = conclude},
    {0}};

static const struct variant variants[] = {
    {"wmma", ON_GPU, "a warp for each 16 x 16, straight from global memory", DEVICE_TO_DEVICE,
     KERNEL(launch_tensor_wmma), .run = run_kernel, .largest_size = SLOW_SIDE},
    {"original", ON_GPU, "the sample's tiles in shared memory, with 8 fragments for each warp",
     DEVICE_TO_DEVICE, KERNEL(launch_tensor_original), .run = run_kernel},
    {"mma", ON_GPU, "mma.sync and ldmatrix, with swizzled tiles", DEVICE_TO_DEVICE,
     KERNEL(launch_tensor_mma), .run = run_kernel},
    {"pipelined", ON_GPU, "the same, fed by a pipeline of cp.async", DEVICE_TO_DEVICE,
     KERNEL(launch_tensor_pipelined), .run = run_kernel},
    {"tma", ON_GPU, "Hopper's Tensor Memory Accelerator fetches the tiles", DEVICE_TO_DEVICE,
     KERNEL(launch_tensor_tma), .run = run_kernel, .only_capability = HOPPER},
    {"wgmma", ON_GPU, "warpgroups multiply straight from shared memory", DEVICE_TO_DEVICE,
     KERNEL(launch_tensor_wgmma), .run = run_kernel, .only_capability = HOPPER},
    {"specialised", ON_GPU, "one warpgroup fetches, and two multiply", DEVICE_TO_DEVICE,
     KERNEL(launch_tensor_specialised), .run = run_kernel, .only_capability = HOPPER},
    {"persistent", ON_GPU, "a block stays on its SM, and takes tile after tile", DEVICE_TO_DEVICE,
     KERNEL(launch_tensor_persistent), .run = run_kernel, .only_capability = HOPPER},
    {"clusters", ON_GPU, "the same in pairs, which share their tiles of b", DEVICE_TO_DEVICE,
     KERNEL(launch_tensor_clusters), .run = run_kernel, .only_capability = HOPPER},
    {"cublas", ON_GPU, "the library's cublasGemmEx", DEVICE_TO_DEVICE, KERNEL(launch_tensor_cublas),
     .run = run_kernel, .calls_cublas = true},
    {"tuned", ON_GPU, "persistent on Hopper, and pipelined elsewhere", DEVICE_TO_DEVICE,
     KERNEL(launch_tensor_tuned), .run = run_kernel},
    {"cpu", ON_GPU, "one CPU core, in floats", ON_CPU, .run = run_cpu, .largest_size = CPU_SIDE},
    {"cpu-threads", ON_GPU, "all CPU cores, with OpenMP", ON_CPU, .run = run_cpu_threads,
     .largest_size = CPU_SIDE},
    {0}};

static const struct sweep sweeps[] = {
    {.range = {N, .from = 512, .to = 6144, .step = 512, .followers = 1 << M | 1 << K},
     .experiments = ON_GPU,
     .variants = "pipelined,cublas,tuned",
     .explanation = "Square products: m and k are equal to n. The rate falls wherever a few more "
                    "tiles need a whole further wave of blocks."},
    {.range = {M, .from = 8, .to = 1024},
     .experiments = ON_GPU,
     .variants = "pipelined,cublas,tuned",
     .explanation = "Thin shapes. With few rows the time is that of reading b, and the tensor "
                    "cores mostly wait."},
    {0}};

int main(int argc, char **argv)
{
    const struct lab lab = {
        .name = "tensor-matmul",
        .title = "Tensor cores",
        .question = "How do you feed units that multiply whole matrices at once?",
        .examples = "  gpulab-tensor-matmul\n"
                    "  gpulab-tensor-matmul --m 4096 --n 4096 --k 4096 --variant cublas,tuned\n"
                    "  gpulab-tensor-matmul --sweep n",
        .order = 12,
        .problem = half_problem,
        .experiments = experiments,
        .variants = variants,
        .sweeps = sweeps,
        .largest_simulated = 264,
    };
    return lab_main(&lab, argc, argv);
}
