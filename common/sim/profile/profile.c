/* From a launch to its record: how much of it to run, and what that part says of the whole. */
#include "profile.h"

#include "observe.h"
#include "profile_file.h"
#include "repeats.h"
#include "sim/support/report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* A core runs some tens of millions of instructions a second. A program runs whole for as long as
   the first of these lasts. After the second, a kernel is sampled only once for each shape. */
enum { WHOLE_PROGRAM = 30000000, PATIENCE = 60000000 };
enum { SAMPLE = 3000000, SMALL_SAMPLE = 1000000, SMALL_PATIENCE = 8 * SMALL_SAMPLE };

static uint64_t instructions_run;
static bool data_is_missing;

static double total_of(const struct launch_counts *counts, enum counter counter)
{
    uint64_t total = 0;
    for (size_t i = 0; i < counts->line_count; i++)
        total += counts->lines[i]->counts[counter];
    return (double)total;
}

static struct demand demand_on_sms(const struct observed *seen, double blocks, double scale)
{
    enum { WAVEFRONT_BYTES = 128 };
    const struct launch_counts *const counts = &seen->counts;
    struct demand demand = {
        .blocks = blocks,
        .wavefronts = scale * (total_of(counts, SHARED_WAVEFRONTS) +
                               total_of(counts, LOCAL_REQUESTS) + (double)seen->extra_wavefronts +
                               (total_of(counts, BULK_BYTES) + total_of(counts, WARPGROUP_BYTES)) /
                                   WAVEFRONT_BYTES),
        .instructions =
            scale * (total_of(counts, INSTRUCTIONS) + total_of(counts, CONSTANT_ADDRESSES) -
                     total_of(counts, CONSTANT_REQUESTS) + (double)seen->extra_instructions),
        .operations = {[FLOAT_CORES] = scale * total_of(counts, FLOAT_OPERATIONS),
                       [DOUBLE_CORES] = scale * total_of(counts, DOUBLE_OPERATIONS),
                       [TENSOR_CORES] = scale * total_of(counts, TENSOR_OPERATIONS)},
        .slowest_warp.cycles = seen->slowest_warps.cycles * scale / blocks};
    for (enum level level = 0; level < LEVEL_COUNT; level++)
        demand.slowest_warp.waits[level] = seen->slowest_warps.waits[level] * scale / blocks;
    return demand;
}

static double scale_of(const struct profiler *profiler, double blocks)
{
    const struct observed *const seen = &profiler->seen;
    const enum coverage coverage = profiler->sampler.coverage;
    const double by_blocks = blocks / seen->blocks;
    if (coverage != CUT_SHORT && coverage != FIRST_BLOCKS)
        return by_blocks;
    /* Nothing says how long a loop will go on, but most go through an array once. */
    const double by_data = 1 / least_share_touched(&seen->traffic, seen->blocks);
    /* Blocks that take their work from a queue do the share of those that have not started. */
    if (seen->tickets > 2 * (uint64_t)seen->blocks)
        return coverage == CUT_SHORT ? by_data : fmin(by_blocks, by_data);
    return coverage == CUT_SHORT ? fmax(by_blocks, by_data) : by_blocks;
}

static struct conclusion conclude(const struct profiler *profiler, const struct launch *launch,
                                  const struct residency *residency, const struct card_model *card)
{
    const struct observed *const seen = &profiler->seen;
    const double blocks = (double)launch->grid.x * launch->grid.y * launch->grid.z;
    struct conclusion conclusion = {profiler->sampler.coverage, seen->blocks,
                                    .scale = scale_of(profiler, blocks)};

    struct demand demand = demand_on_sms(seen, blocks, conclusion.scale);
    demand.blocks_per_sm = fmax(1, resident_blocks(residency));
    const struct scaling scaling = {
        conclusion.scale, seen->inner_blocks ? blocks / seen->inner_blocks : 0, seen->blocks};
    conclusion.distinct_bytes =
        add_traffic(&demand, &seen->traffic, scaling, card, launch->reach.device);
    conclusion.estimate = estimate_launch(card, &demand);
    return conclusion;
}

/* No block passes a grid's barrier before all have reached it, so a small sample would see only
   the kernel's first phase. */
static struct budget widened(struct budget budget, const struct launch *launch)
{
    const bool widens = launch->cooperative && budget.sample > 0;
    return widens ? (struct budget){WHOLE_PROGRAM, WHOLE_PROGRAM} : budget;
}

static struct budget budget_left(void)
{
    if (only_estimates)
        return (struct budget){SMALL_SAMPLE, SMALL_SAMPLE};
    if (!number_from_environment("GPULAB_SIM_SAMPLE", 0))
        return (struct budget){UINT64_MAX, 0};
    const bool has_more = !data_is_missing && instructions_run + SAMPLE < WHOLE_PROGRAM;
    return (struct budget){has_more ? WHOLE_PROGRAM - instructions_run : SAMPLE, SAMPLE};
}

/* From here on the program's results mean nothing, so nor does a copy of what was never written. */
static void leave_data_missing(const struct launch *launch)
{
    if (!data_is_missing && !only_estimates) {
        fflush(stdout);
        fprintf(stderr,
                "simulator: only a sample of kernel %s is run, so the program's results will be "
                "wrong from here on.\n",
                launch->kernel->name);
    }
    data_is_missing = true;
    for (size_t i = 0; region_at(i); i++)
        region_at(i)->starts_defined = true;
}

/* A spread sample that holds only a few busy blocks says little of how many there are. */
static bool is_rough(const struct profiler *profiler)
{
    enum { FEWEST_BUSY_BLOCKS = 16 };
    const struct sampler *const sampler = &profiler->sampler;
    if (sampler->coverage == SPREAD_BLOCKS)
        return profiler->costliest_block * FEWEST_BUSY_BLOCKS > sampler->budget.sample;
    return sampler->coverage != ALL_BLOCKS;
}

static struct launch_summary summary_of(const struct profiler *profiler,
                                        const struct conclusion *conclusion)
{
    const struct estimate *const estimate = &conclusion->estimate;
    return (struct launch_summary){
        estimate->seconds,
        estimate->bounds[estimate->largest].seconds * estimate->card->boost_mhz * 1e6,
        conclusion->distinct_bytes, is_rough(profiler), profiler->strayed_at};
}

struct launch_summary run_profiled(const struct launch *launch, const struct residency *residency,
                                   const struct card_model *card)
{
    const struct budget budget = budget_left();
    const bool is_impatient = instructions_run > (only_estimates ? SMALL_PATIENCE : PATIENCE);
    const struct earlier_launch *const earlier =
        budget.whole == budget.sample ? recall_launch(launch, is_impatient) : NULL;
    if (earlier) {
        leave_data_missing(launch);
        write_record(launch->where, earlier->record, true);
        struct launch_summary summary = earlier->summary;
        summary.is_rough |= is_impatient; /* its arguments may differ */
        return summary;
    }

    struct profiler profiler = {.sampler.budget = widened(budget, launch),
                                .data_is_missing = data_is_missing};
    observe_launch(&profiler, launch);
    instructions_run += profiler.instructions;
    const struct conclusion conclusion = conclude(&profiler, launch, residency, card);
    double missing = profiler.sampler.missing_share;
    if (conclusion.coverage != ALL_BLOCKS) {
        leave_data_missing(launch);
        missing = 1 - (double)(profiler.sampler.first_blocks * volume_of(launch->cluster)) /
                          conclusion.scale / profiler.seen.blocks;
    }
    mark_missing(&profiler.seen.traffic, missing);

    const struct launch_summary summary = summary_of(&profiler, &conclusion);
    char *const record = launch_record(launch, residency, &profiler.seen.counts, &conclusion);
    write_record(launch->where, record, false);
    if (budget.sample)
        remember_launch(launch, (struct earlier_launch){summary, record});
    else
        free(record);
    profiler_free(&profiler);
    return summary;
}

double sample_seconds(const struct launch *launch, const struct residency *residency,
                      const struct card_model *card)
{
    struct profiler profiler = {.sampler.budget = {SMALL_SAMPLE, SMALL_SAMPLE}};
    observe_launch(&profiler, launch);
    const double seconds = conclude(&profiler, launch, residency, card).estimate.seconds;
    profiler_free(&profiler);
    return seconds;
}
