#include "observe.h"

#include "sim/check/describe.h"
#include "sim/check/progress.h"
#include "sim/check/stops.h"
#include "sim/execute/grid.h"
#include "sim/execute/stop.h"

#include <stdlib.h>
#include <string.h>

enum { SECTOR_SHIFT = 5 };

struct warp_counts {
    const struct source_line *line; /* the student's that it ran last */
    struct line_counts *counts;
    bool in_burst;
    enum level burst_level;
    uint64_t cycles, waits[LEVEL_COUNT];

    /* How long a loop at an mbarrier goes on here says nothing of a GPU, so it is left out. */
    bool has_tested, has_failed;
    lane_mask spinning;
};

struct block_counts {
    struct visitor visitor; /* whose serial is 0 once the block has been added up */
    struct warp_counts warps[MAX_WARPS];
    unsigned warp_count;
    struct block_counts *next;
};

static struct profiler *profiler_of(const struct warp *warp)
{
    return warp->block->core->grid->notes;
}

/* ---- Blocks ---- */

static void add_slowest_warp(struct observed *seen, struct block_counts *block)
{
    struct chain slowest = {0};
    for (unsigned i = 0; block->visitor.serial && i < block->warp_count; i++) {
        struct chain chain = {.cycles = (double)block->warps[i].cycles};
        for (enum level level = 0; level < LEVEL_COUNT; level++)
            chain.waits[level] = (double)block->warps[i].waits[level];
        slowest = chain_cycles(&chain) > chain_cycles(&slowest) ? chain : slowest;
    }
    seen->slowest_warps.cycles += slowest.cycles;
    for (enum level level = 0; level < LEVEL_COUNT; level++)
        seen->slowest_warps.waits[level] += slowest.waits[level];
    block->visitor.serial = 0;
}

/* The first blocks are at an edge of the grid, so they would bias a sample from all over it. */
static void forget_first_blocks(struct profiler *profiler)
{
    struct observed *const seen = &profiler->seen;
    for (struct block_counts *block = profiler->blocks; block; block = block->next)
        block->visitor.serial = 0;
    for (size_t i = 0; i < seen->counts.line_count; i++)
        memset(seen->counts.lines[i]->counts, 0, sizeof seen->counts.lines[i]->counts);
    traffic_clear(&seen->traffic);
    *seen = (struct observed){
        .counts = {.lines = seen->counts.lines, .line_count = seen->counts.line_count}};
}

static bool choose_block(struct grid *grid, bool others_wait, uint64_t *number)
{
    struct profiler *const profiler = grid->notes;
    struct sampler *const sampler = &profiler->sampler;
    if (!sample_next(sampler, grid_of_clusters(grid->launch), profiler->instructions, others_wait,
                     number)) {
        grid->abandoned = true;
        return false;
    }
    if (sampler->spread_blocks == 1)
        forget_first_blocks(profiler);
    return true;
}

static void note_block_cost(struct profiler *profiler)
{
    const uint64_t cost = profiler->instructions - profiler->at_block_start;
    profiler->costliest_block = cost > profiler->costliest_block ? cost : profiler->costliest_block;
    profiler->at_block_start = profiler->instructions;
}

static void block_starts(struct block *block)
{
    struct profiler *const profiler = profiler_of(block->warps);
    struct block_counts *own = block->notes;
    if (!own) {
        own = block->notes = pool_take(&profiler->pool, sizeof *own);
        own->warp_count = block->warp_count;
        own->next = profiler->blocks;
        profiler->blocks = own;
    }
    note_block_cost(profiler);
    add_slowest_warp(&profiler->seen, own);
    own->visitor = (struct visitor){
        ++profiler->seen.blocks,
        sample_is_inner(&profiler->sampler, grid_of_clusters(block->core->grid->launch))};
    profiler->seen.inner_blocks += own->visitor.is_inner;
    for (unsigned i = 0; i < block->warp_count; i++) {
        own->warps[i] = (struct warp_counts){0};
        block->warps[i].notes = &own->warps[i];
        block->warps[i].watching = EVERY_INSTRUCTION;
    }
}

static struct visitor visitor_of(const struct warp *warp)
{
    return ((const struct block_counts *)warp->block->notes)->visitor;
}

/* ---- Instructions ---- */

static struct line_counts *counts_for(struct profiler *profiler, const struct source_line *line)
{
    while (profiler->numbers <= line->number)
        APPEND(profiler->by_number, profiler->numbers, NULL);
    struct line_counts **const slot = &profiler->by_number[line->number];
    if (!*slot) {
        *slot = pool_take(&profiler->pool, sizeof **slot);
        (*slot)->line = line->in_file;
        APPEND(profiler->seen.counts.lines, profiler->seen.counts.line_count, *slot);
    }
    return *slot;
}

/* Optimised code has stretches with no line, and clang does not say who called an inlined function.
   Those go to the student's last line. */
static void follow_line(struct warp *warp, const struct instruction *instruction)
{
    struct warp_counts *const own = warp->notes;
    const struct source_line *const line = line_in(warp->frame, instruction);
    if (line == own->line ||
        (own->line && (!line->in_file.number || (own->line->user && !line->user))))
        return;
    own->line = line;
    own->counts = counts_for(profiler_of(warp), line);
}

static bool only_spins(struct warp *warp)
{
    struct warp_counts *const own = warp->notes;
    if (own->has_tested) {
        const bool fails = warp->failed_wait.instruction;
        own->spinning = fails && own->has_failed ? warp->failed_wait.lanes : 0;
        own->has_failed = fails;
        own->has_tested = false;
    }
    return !(warp->registers.active & ~own->spinning);
}

static void see_instruction(struct warp *warp, const struct instruction *instruction)
{
    struct profiler *const profiler = profiler_of(warp);
    struct warp_counts *const own = warp->notes;
    if ((own->has_tested || own->spinning) && only_spins(warp))
        return;
    if (++profiler->instructions > profiler->limit) {
        profiler->sampler.coverage = CUT_SHORT;
        abandon_launch(warp->block->core);
    }
    if (instruction->line != own->line)
        follow_line(warp, instruction);
    uint64_t *const counts = own->counts->counts;
    const struct workload workload = instruction->workload;
    const lane_mask active = warp->registers.active;
    counts[INSTRUCTIONS]++;
    counts[ACTIVE_LANES] += lane_count(active);
    if (active != warp->lanes)
        counts[IDLE_LANES] += lane_count(warp->lanes & ~active);
    own->cycles += 1U + workload.stall;
    if (instruction->kind < SELECT && !workload.operations) {
        profiler->seen.extra_instructions += workload.extra_instructions;
        return;
    }

    const lane_mask working = lanes_past_guard(&warp->registers, instruction);
    if (workload.operations)
        counts[workload.unit == FLOAT_UNIT    ? FLOAT_OPERATIONS
               : workload.unit == DOUBLE_UNIT ? DOUBLE_OPERATIONS
                                              : TENSOR_OPERATIONS] +=
            (uint64_t)workload.operations * lane_count(working);
    if (instruction->kind < SELECT)
        return;
    profiler->sampler.follows_data |= workload.follows_data;
    profiler->seen.extra_wavefronts += workload.unit == SHUFFLE_UNIT;
    /* A wgmma takes long to simulate, so in the budget each of its sums is an instruction. */
    profiler->instructions += workload.unit == WARPGROUP_UNIT ? instruction->result_count : 0;
    counts[WARPGROUP_PRODUCTS] +=
        workload.unit == WARPGROUP_UNIT && working && warp->index % WARPGROUP_WARPS == 0;
    counts[BARRIERS] += instruction->kind == BARRIER && working;
    if (workload.awaits_load || instruction->kind == BARRIER ||
        (instruction->kind == BRANCH && working && instruction->target <= instruction))
        own->in_burst = false;
}

/* ---- Accesses ---- */

static void count_cost(struct warp *warp, enum counter counter, struct request_cost cost,
                       const struct request *request)
{
    struct line_counts *const line = ((struct warp_counts *)warp->notes)->counts;
    struct example **const example = &line->examples[counter];
    const unsigned excess = cost.actual - cost.ideal;
    line->counts[counter] += cost.actual;
    /* Of equals the first is kept, whatever the order in which they run. */
    const bool is_earlier = *example && excess == (*example)->excess &&
                            warp->block->number * MAX_WARPS + warp->index <
                                (*example)->block * MAX_WARPS + (*example)->warp;
    if (excess <= (*example ? (*example)->excess : 0) && !is_earlier)
        return;
    if (!*example)
        *example = pool_take(&profiler_of(warp)->pool, sizeof **example);
    **example = (struct example){excess, warp->block->number, warp->index, *request};
}

/* A warp waits once for a whole burst, for as long as its slowest load takes. */
static void add_to_burst(struct warp *warp, const struct access *access, unsigned bytes,
                         enum level level)
{
    struct launch_counts *const counts = &profiler_of(warp)->seen.counts;
    struct warp_counts *const own = warp->notes;
    counts->bursts += !own->in_burst;
    counts->burst_bytes += bytes;
    if (!own->in_burst)
        own->burst_level = LEVEL_COUNT;
    own->in_burst = true;
    if (access->ordering & IS_ASYNC ||
        (own->burst_level < LEVEL_COUNT && level <= own->burst_level))
        return;
    if (own->burst_level < LEVEL_COUNT)
        own->waits[own->burst_level]--;
    own->waits[own->burst_level = level]++;
}

static void see_global(struct warp *warp, const struct access *access,
                       const struct request *request)
{
    struct profiler *const profiler = profiler_of(warp);
    struct sampler *const sampler = &profiler->sampler;
    struct warp_counts *const own = warp->notes;
    struct region *const region = access->array.region;
    uint64_t units[WARP_SIZE];
    const unsigned sectors = distinct_units(request, SECTOR_SHIFT, units);
    const enum level level =
        touch_sectors(&profiler->seen.traffic, access, visitor_of(warp), units, sectors);
    const bool loads = access->action == LOAD;
    region->starts_defined |= !loads; /* or a copy would take it for garbage */
    if (access->action == UPDATE)
        return;

    const unsigned addresses = access->pattern == CONSECUTIVE ? lane_count(request->lanes)
                                                              : distinct_units(request, 0, units);
    const unsigned bytes = addresses * request->bytes;
    if (loads) {
        add_to_burst(warp, access, bytes, level);
        sampler->blocks_wait |= access->ordering & STRONG;
        if (region->missing_share > sampler->missing_share)
            sampler->missing_share = region->missing_share;
    }
    own->in_burst = loads;
    if (access->instruction->workload.unit == FRAGMENT_MOVER)
        return;
    const unsigned ideal = (bytes + SECTOR_BYTES - 1) / SECTOR_BYTES;
    own->counts->counts[loads ? GLOBAL_LOAD_REQUESTS : GLOBAL_STORE_REQUESTS]++;
    own->counts->counts[loads ? GLOBAL_LOAD_SECTORS_IDEAL : GLOBAL_STORE_SECTORS_IDEAL] += ideal;
    count_cost(warp, loads ? GLOBAL_LOAD_SECTORS : GLOBAL_STORE_SECTORS,
               (struct request_cost){sectors, ideal}, request);
}

static struct request request_in(const struct access *access)
{
    struct request request = {access->lanes, access->bytes, {0}};
    const uint64_t start = access->base + access->array.start % SECTOR_BYTES;
    EACH_LANE (lane)
        request.addresses[lane] = start + access->offsets[lane];
    return request;
}

static void see_shared(struct warp *warp, const struct access *access, uint64_t counts[])
{
    counts[SHARED_REQUESTS]++;
    if (takes_one_wavefront(access)) {
        counts[SHARED_WAVEFRONTS]++;
        counts[SHARED_WAVEFRONTS_IDEAL]++;
        return;
    }
    const struct request request = request_in(access);
    const struct request_cost cost = wavefronts_of(&request);
    counts[SHARED_WAVEFRONTS_IDEAL] += cost.ideal;
    count_cost(warp, SHARED_WAVEFRONTS, cost, &request);
}

static void see_atomic(struct warp *warp, const struct access *access,
                       const struct request *request, uint64_t counts[])
{
    struct observed *const seen = &profiler_of(warp)->seen;
    uint64_t units[WARP_SIZE];
    const unsigned lanes = lane_count(request->lanes);
    const unsigned addresses = distinct_units(request, 0, units);
    counts[access->array.shared ? SHARED_ATOMIC_REQUESTS : GLOBAL_ATOMIC_REQUESTS]++;
    counts[ATOMIC_LANES] += lanes;
    seen->tickets += lanes == 1 && !access->array.shared && access->instruction->workload.is_used;
    count_cost(warp, ATOMIC_COLLISIONS, (struct request_cost){lanes - addresses, 0}, request);

    /* ptxas lets one lane speak for the warp, if it can tell that all update one integer. In shared
       memory the hardware does. */
    const bool is_known = access->array.shared || !access->instruction->workload.follows_data;
    const unsigned updates = addresses == 1 && is_known && !type_is_float(access->type) ? 1 : lanes;
    if (access->array.shared)
        seen->extra_wavefronts += wavefronts_of(request).actual * updates / addresses;
    else
        add_collisions(&seen->traffic, access, visitor_of(warp), units[0] >> SECTOR_SHIFT,
                       updates - addresses);
}

/* TMA and wgmma go straight to L2 and to shared memory. They move whole rows, without conflicts. */
static void see_background(struct warp *warp, const struct access *access, uint64_t counts[])
{
    struct profiler *const profiler = profiler_of(warp);
    const unsigned bytes = lane_count(access->lanes) * access->bytes;
    const bool is_copy = access->work->kind == BULK_COPY;
    counts[BULK_COPIES] += is_copy && access->action == LOAD && !access->work->notes;
    access->work->notes = profiler;
    if (access->array.shared) {
        counts[is_copy ? BULK_BYTES : WARPGROUP_BYTES] += bytes;
        return;
    }
    const struct request request = request_in(access);
    uint64_t sectors[WARP_SIZE];
    const unsigned count = distinct_units(&request, SECTOR_SHIFT, sectors);
    touch_sectors(&profiler->seen.traffic, access, visitor_of(warp), sectors, count);
    access->array.region->starts_defined |= access->action != LOAD;
    if (access->action == LOAD &&
        access->array.region->missing_share > profiler->sampler.missing_share)
        profiler->sampler.missing_share = access->array.region->missing_share;
}

static void see_access(struct warp *warp, const struct access *access)
{
    const struct array *const array = &access->array;
    uint64_t *const counts = ((struct warp_counts *)warp->notes)->counts->counts;
    counts[LOCAL_REQUESTS] += array->memory == LOCAL_MEMORY;
    if ((!array->region && !array->shared) || access->action == FINISH_COPY)
        return;
    if (access->ordering & ON_MBARRIER) {
        ((struct warp_counts *)warp->notes)->has_tested |= access->action == LOAD;
        return;
    }
    if (access->ordering & IS_BULK) {
        see_background(warp, access, counts);
        return;
    }
    if (array->shared && access->action != UPDATE) {
        if (access->instruction->workload.unit != FRAGMENT_MOVER)
            see_shared(warp, access, counts);
        else
            profiler_of(warp)->seen.extra_wavefronts += (access->bytes + 3) / BANK_BYTES;
        return;
    }

    const struct request request = request_in(access);
    if (access->action == UPDATE)
        see_atomic(warp, access, &request, counts);
    if (array->region && array->region->space == IN_CONSTANT) {
        uint64_t units[WARP_SIZE];
        counts[CONSTANT_REQUESTS]++;
        count_cost(warp, CONSTANT_ADDRESSES,
                   (struct request_cost){distinct_units(&request, 0, units), 1}, &request);
    } else if (array->region) {
        see_global(warp, access, &request);
    }
}

/* ---- The launch ---- */

static void see_stop(struct warp *warp, const struct stop *stop)
{
    struct profiler *const profiler = profiler_of(warp);
    if (stop->reason == LACKS_INSTRUCTION ||
        (!profiler->data_is_missing && profiler->sampler.coverage == ALL_BLOCKS))
        explain_stop(warp, stop);
    if (stop->reason == OUTSIDE_ARRAY && !profiler->data_is_missing &&
        !profiler->sampler.follows_data && !profiler->sampler.blocks_wait)
        profiler->strayed_at = site_of_line(warp, line_in(warp->frame, stop->instruction));
    profiler->sampler.coverage = STOPPED;
    abandon_launch(warp->block->core);
}

static const struct observer counting = {.choose_block = choose_block,
                                         .block_starts = block_starts,
                                         .access = see_access,
                                         .instruction = see_instruction,
                                         .fence = ignore_lanes,
                                         .lanes_meet = ignore_lanes,
                                         .block_meets = ignore_block,
                                         .warp_arrives = ignore_warp,
                                         .warp_leaves = ignore_warp,
                                         .progress = show_progress,
                                         .stop = see_stop};

void observe_launch(struct profiler *profiler, const struct launch *launch)
{
    static struct grid grid;
    grid.launch = launch;
    grid.observer = &counting;
    grid.core_count = 1;
    grid.notes = profiler;
    profiler->limit = sample_limit(profiler->sampler.budget);
    progress_starts(launch->kernel);
    run_grid(&grid);
    progress_ends();
    note_block_cost(profiler);
    grid.notes = NULL;
    for (struct block_counts *block = profiler->blocks; block; block = block->next)
        add_slowest_warp(&profiler->seen, block);
}

void profiler_free(struct profiler *profiler)
{
    free(profiler->seen.counts.lines);
    free(profiler->by_number);
    traffic_clear(&profiler->seen.traffic);
    pool_free(&profiler->pool);
}
