/* sort: the histogram, the scan and the tile in shared memory, all in one kernel. */
#include "variants.h"

static void run_keys(const struct work *work)
{
    CUDA_CHECK(launcher_of(work)(sorting_of(work->device, work->size, false), work->stream));
}

static void run_pairs(const struct work *work)
{
    CUDA_CHECK(launcher_of(work)(sorting_of(work->device, work->size, true), work->stream));
}

static void conclude(struct outcome *outcome)
{
    const double cub = outcome_median(outcome, "cub"), tuned = outcome_median(outcome, "tuned");
    if (tuned > 0)
        outcome_say(outcome, "tuned sorts them in %s.", time_label(tuned).text);
    if (cub > 0 && tuned > 0)
        outcome_say(outcome, "It is %.2f times as fast as CUB.", cub / tuned);
}

enum { ALONE = 1 << 0, PAIRS = 1 << 1, SLOW_SIZE = 1 << 20 };

/* There is no ceiling: no sort is known that reads and writes each key only once. */
static const struct experiment experiments[] = {
    {.name = "keys",
     .title = "32-bit keys, with the arrays already in place",
     .explanation =
         "The input must stay as it is. A sort crosses the memory many times, so compare "
         "the variants with one another, and with CUB.",
     .timer = TIMER_EVENTS,
     .conclude = conclude},
    {.name = "pairs",
     .title = "keys that each carry a value, with equal keys kept in their order",
     .explanation = "The values double the bytes, but not the work of ranking the keys.",
     .timer = TIMER_EVENTS,
     .conclude = conclude,
     .problem = &pairs_problem},
    {0}};

static const struct variant variants[] = {
    {"original", ALONE, "the sample's bitonic network", DEVICE_TO_DEVICE,
     KERNEL(launch_sort_bitonic), .run = run_keys, .largest_size = SLOW_SIZE},
    {"merge", ALONE, "merge sort, with a binary search for each key", DEVICE_TO_DEVICE,
     KERNEL(launch_sort_merge), .run = run_keys, .largest_size = SLOW_SIZE},
    {"by-bit", ALONE, "radix sort in 32 passes, each of them a scan", DEVICE_TO_DEVICE,
     KERNEL(launch_sort_by_bit), .run = run_keys, .largest_size = SLOW_SIZE},
    {"by-digit", ALONE, "radix sort in 4 passes, each of which counts, scans and moves",
     DEVICE_TO_DEVICE, KERNEL(launch_sort_by_digit), .run = run_keys},
    {"onesweep", ALONE, "one kernel for each pass, with look-back", DEVICE_TO_DEVICE,
     KERNEL(launch_sort_onesweep), .run = run_keys},
    {"cub", ALONE, "the library's cub::DeviceRadixSort", DEVICE_TO_DEVICE, KERNEL(launch_sort_cub),
     .run = run_keys},
    {"tuned", ALONE, "Onesweep with large tiles, and no ranking where order is free",
     DEVICE_TO_DEVICE, KERNEL(launch_sort_tuned), .run = run_keys},
    {"cpu", ALONE, "radix sort on one CPU core", ON_CPU, .run = run_keys_cpu,
     .largest_size = SLOW_SIZE},
    {"cpu-threads", ALONE, "all CPU cores, with OpenMP", ON_CPU, .run = run_keys_cpu_threads,
     .largest_size = SLOW_SIZE},

    {"original", PAIRS, "the sample's merge sort", DEVICE_TO_DEVICE, KERNEL(launch_sort_merge),
     .run = run_pairs, .largest_size = SLOW_SIZE},
    {"by-digit", PAIRS, "radix sort in 4 passes", DEVICE_TO_DEVICE, KERNEL(launch_sort_by_digit),
     .run = run_pairs},
    {"cub", PAIRS, "the library's cub::DeviceRadixSort", DEVICE_TO_DEVICE, KERNEL(launch_sort_cub),
     .run = run_pairs},
    {"tuned", PAIRS, "Onesweep, in which the values follow their keys", DEVICE_TO_DEVICE,
     KERNEL(launch_sort_tuned), .run = run_pairs},
    {"cpu", PAIRS, "radix sort on one CPU core", ON_CPU, .run = run_pairs_cpu,
     .largest_size = SLOW_SIZE},
    {"cpu-threads", PAIRS, "all CPU cores, with OpenMP", ON_CPU, .run = run_pairs_cpu_threads,
     .largest_size = SLOW_SIZE},
    {0}};

static const struct sweep sweeps[] = {
    {.range = {SIZE, .from = 1 << 8, .to = 1 << 28},
     .experiments = ALONE,
     .variants = "original,onesweep,cub,tuned",
     .explanation = "A short sort costs its launches. In a long one, a radix sort's time for each "
                    "key stays level. The network needs ever more passes, and is left out there."},
    {0}};

int main(int argc, char **argv)
{
    const struct lab lab = {
        .name = "sort",
        .title = "Sort",
        .question = "How few times must a sort cross the memory?",
        .examples = "  gpulab-sort\n"
                    "  gpulab-sort --experiment pairs --input few-distinct --size 2^24\n"
                    "  gpulab-sort --sweep size",
        .order = 10,
        .problem = keys_problem,
        .experiments = experiments,
        .variants = variants,
        .sweeps = sweeps,
        .largest_simulated = 40009,
    };
    return lab_main(&lab, argc, argv);
}
