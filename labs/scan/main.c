/* scan: every output depends on all the inputs before it, and yet it can run at a copy's speed. */
#include "variants.h"

static void run_scan(const struct work *work)
{
    const struct scan scan = {work->device[IN],
                              work->device[OUT],
                              work->size,
                              work->device[SCRATCH],
                              scan_scratch_bytes(work->size),
                              NULL};
    CUDA_CHECK(launcher_of(work)(scan, work->stream));
}

static void run_compact(const struct work *work)
{
    const struct scan scan = {work->device[IN],
                              work->device[OUT],
                              work->size,
                              work->device[SCRATCH],
                              compact_scratch_bytes(work->size),
                              work->device[KEPT]};
    CUDA_CHECK(launcher_of(work)(scan, work->stream));
}

static const char *require_newer_cub(struct work *work)
{
    return cub_can_take(work->size) ? NULL : "a CUB before 2.8 takes fewer than 2^31 values.";
}

static const char *require_ampere(struct work *work)
{
    (void)work;
    return device_can_lag()
               ? NULL
               : "it needs compute capability 8.0, for cp.async and 96 KiB of shared memory.";
}

enum { SCAN = 1 << 0, COMPACT = 1 << 1, CPU_SIZE = 1 << 25 };

static const struct experiment experiments[] = {
    {.name = "kernel",
     .title = "the exclusive scan, with the arrays already in place",
     .explanation =
         "One read and one write of each value are counted, as for a copy. A method that "
         "crosses the memory four times can reach only half of the ceiling, and one that "
         "crosses it three times two thirds.",
     .timer = TIMER_EVENTS,
     .ceiling = CEILING_DEVICE},
    {.name = "compact",
     .title = "keeping the odd values, in their order",
     .explanation = "Every value is read and half of them are written. The scan that finds their "
                    "places is not counted, since it need not touch the memory.",
     .timer = TIMER_EVENTS,
     .ceiling = CEILING_DEVICE,
     .problem = &compact_problem},
    {0}};

static const struct variant variants[] = {
    {"kogge-stone", SCAN, "tiles in log2(n) steps, then their totals, then an addition",
     DEVICE_TO_DEVICE, KERNEL(launch_scan_kogge_stone), .run = run_scan},
    {"brent-kung", SCAN, "the same, with a tree that needs only 2n additions", DEVICE_TO_DEVICE,
     KERNEL(launch_scan_brent_kung), .run = run_scan},
    {"original", SCAN, "the sample's four values for each thread, with Kogge-Stone on their sums",
     DEVICE_TO_DEVICE, KERNEL(launch_scan_original), .run = run_scan},
    {"shuffles", SCAN, "the same, with shuffles and one barrier", DEVICE_TO_DEVICE,
     KERNEL(launch_scan_shuffles), .run = run_scan},
    {"reduce-first", SCAN, "a pass that only adds up, and a pass that scans", DEVICE_TO_DEVICE,
     KERNEL(launch_scan_reduce_first), .run = run_scan},
    {"look-back", SCAN, "one pass, in which a block asks earlier ones for their sums",
     DEVICE_TO_DEVICE, KERNEL(launch_scan_look_back), .run = run_scan},
    {"lagged", SCAN, "one pass, in which a tile waits in shared memory for four rounds",
     DEVICE_TO_DEVICE, KERNEL(launch_scan_lagged), .run = run_scan, .setup = require_ampere},
    {"cub", SCAN, "the library's cub::DeviceScan", DEVICE_TO_DEVICE, KERNEL(launch_scan_cub),
     .run = run_scan, .setup = require_newer_cub},
    {"tuned", SCAN, "lagged for a large array, and look-back for a small one", DEVICE_TO_DEVICE,
     KERNEL(launch_scan_tuned), .run = run_scan},
    {"cpu", SCAN, "one CPU core", ON_CPU, .run = run_scan_cpu, .largest_size = CPU_SIZE},
    {"cpu-threads", SCAN, "all CPU cores, which reduce and then scan", ON_CPU,
     .run = run_scan_cpu_threads, .largest_size = CPU_SIZE},

    {"original", COMPACT, "mark, scan with the sample's method, and move", DEVICE_TO_DEVICE,
     KERNEL(launch_compact_original), .run = run_compact},
    {"look-back", COMPACT, "all three steps in one kernel, with look-back", DEVICE_TO_DEVICE,
     KERNEL(launch_compact_look_back), .run = run_compact},
    {"lagged", COMPACT, "the lagged scan, with a vote for each 32 values", DEVICE_TO_DEVICE,
     KERNEL(launch_compact_lagged), .run = run_compact, .setup = require_ampere},
    {"cub", COMPACT, "the library's cub::DeviceSelect", DEVICE_TO_DEVICE,
     KERNEL(launch_compact_cub), .run = run_compact, .setup = require_newer_cub},
    {"tuned", COMPACT, "lagged for a large array, and look-back for a small one", DEVICE_TO_DEVICE,
     KERNEL(launch_compact_tuned), .run = run_compact},
    {"cpu", COMPACT, "one CPU core", ON_CPU, .run = run_compact_cpu, .largest_size = CPU_SIZE},
    {0}};

static const struct sweep sweeps[] = {
    {.range = {SIZE, .from = 1 << 10, .to = 1 << 28},
     .experiments = SCAN,
     .variants = "original,look-back,cub,tuned",
     .explanation = "Small scans cost their launches. While the array fits in L2, extra passes are "
                    "cheap; beyond it, each costs its full share."},
    {0}};

int main(int argc, char **argv)
{
    const struct lab lab = {
        .name = "scan",
        .title = "Scan",
        .question = "How can every output depend on all earlier inputs, and still be made at once?",
        .examples = "  gpulab-scan\n"
                    "  gpulab-scan --experiment compact --size 2^24\n"
                    "  gpulab-scan --sweep size",
        .order = 9,
        .problem = scan_problem,
        .experiments = experiments,
        .variants = variants,
        .sweeps = sweeps,
        .largest_simulated = 270001,
    };
    return lab_main(&lab, argc, argv);
}
