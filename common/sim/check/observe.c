/* The observer that runs a launch with every check on. */
#include "aliases.h"
#include "background.h"
#include "flags.h"
#include "follow.h"
#include "follow_memory.h"
#include "global.h"
#include "guesses.h"
#include "held_sums.h"
#include "neighbours.h"
#include "not_finite.h"
#include "order.h"
#include "parents.h"
#include "progress.h"
#include "shared.h"
#include "sim/execute/grid.h"
#include "sim/execute/meetings.h"
#include "sim/support/report.h"
#include "stops.h"
#include "trace.h"

#include <stdlib.h>

static void add_notes(struct block *block)
{
    const struct launch_notes *const launch = block->core->grid->notes;
    struct core_notes *const core = &launch->cores[block->core->index];
    struct block_notes *const notes = block->notes = pool_take(&core->pool, sizeof *notes);
    *notes = (struct block_notes){
        .core = core,
        .block_shift = launch->block_shift,
        .is_in_cluster = block->core->grid->cluster_size > 1,
        .has_background_work = block->core->grid->launch->kernel->function->has_background_work};
    for (unsigned i = 0; i < block->warp_count; i++)
        block->warps[i].notes = pool_take(&core->pool, sizeof(struct warp_notes));
}

static void block_starts(struct block *block)
{
    if (!block->notes)
        add_notes(block);
    order_starts(block);
    start_in_cluster(block);
    start_background(block);
    if (block_notes_of(block->warps)->has_background_work)
        EACH_WARP_OF (warp, block)
            forget_held_sums(warp);
    const struct launch_notes *const launch = launch_notes_of(block->warps);
    const bool has_aliases = launch->alias_count && block->number == 0;
    for (unsigned i = 0; (launch->is_traced || has_aliases) && i < block->warp_count; i++)
        if (has_aliases || is_traced(&block->warps[i]))
            start_following(&block->warps[i])->goes_on = true;
}

VECTORISED static void see_access(struct warp *warp, const struct access *access)
{
    const struct array *const array = &access->array;
    struct memory_facts facts;
    facts.taints = NULL;
    facts.reading_garbage = 0;
    if (array->shared)
        look_at_shared(access, &facts);
    else if (array->region)
        look_at_global(warp, access, &facts);
    else if (array->memory == LOCAL_MEMORY)
        find_garbage_in_stack(warp, access, &facts);
    if (warp->watching && is_on_trial(warp)) {
        follow_access(warp, access, &facts, 0);
        return;
    }
    if (warp->watching && is_traced(warp) && !(access->ordering & IS_BULK))
        trace_access(warp, access);

    const bool is_strong =
        (access->ordering & (STRONG | IS_BULK | ON_MBARRIER)) == STRONG && facts.taints;
    if (is_strong)
        order_at_strong_access(warp, access);
    if (array->shared) {
        check_shared_access(warp, access);
    } else if (array->region) {
        check_global_access(warp, access);
        block_notes_of(warp)->core->global_bytes +=
            (uint64_t)__builtin_popcount(access->lanes) * access->bytes;
        if (array->region->space != IN_DEVICE && access->action == STORE)
            note_store_for_host(warp, access);
    }
    const uint32_t marks = is_strong ? mark_for_read(warp, access) : 0;
    if (warp->watching || marks || facts.reading_garbage ||
        (facts.taints && facts.taints->rows_in_use))
        follow_access(warp, access, &facts, marks);
}

static void meets_unwritten(struct warp *warp, const struct instruction *instruction)
{
    start_following(warp);
    follow_instruction(warp, instruction);
}

static void see_instruction(struct warp *warp, const struct instruction *instruction)
{
    if (is_traced(warp))
        trace_instruction(warp, instruction);
    follow_instruction(warp, instruction);
}

static void lanes_meet(struct warp *warp, lane_mask lanes, bool orders_memory)
{
    order_among_lanes(warp, lanes, orders_memory);
    if (warp->meeting.read_absent & lanes && is_shuffle(warp->meeting.action[first_lane(lanes)]))
        start_following(warp);
}

static void waits_for_groups(struct warp *warp, enum background_kind kind, uint32_t newest)
{
    see_wait_for_groups(warp, kind, newest);
    if (kind == WARPGROUP_PRODUCT)
        release_sums(warp, newest);
}

static void product_ends(struct warp *warp, const struct instruction *instruction)
{
    follow_product(warp, instruction, latest_product(warp)->taint);
    hold_sums(warp, instruction, &latest_product(warp)->trail);
}

static void block_ends(struct block *block)
{
    check_visitors_have_left(block);
    check_copies_have_left(block);
}

static const struct async_observer async_checks = {.mbarrier = see_mbarrier,
                                                   .proxy_fence = see_proxy_fence,
                                                   .waits_for_groups = waits_for_groups,
                                                   .product_starts = start_stepping,
                                                   .product_ends = product_ends,
                                                   .step = check_for_tokens,
                                                   .arrives_in_cluster = order_at_cluster_arrival,
                                                   .cluster_meets = order_in_cluster,
                                                   .leaves_cluster_barrier = order_after_cluster,
                                                   .block_ends = block_ends,
                                                   .waits_for_earlier_grid =
                                                       see_wait_for_earlier_grid};

static const struct observer checks = {.async = &async_checks,
                                       .block_starts = block_starts,
                                       .access = see_access,
                                       .instruction = see_instruction,
                                       .meets_unwritten = meets_unwritten,
                                       .leaves_numbers = note_not_finite,
                                       .fence = order_at_fence,
                                       .lanes_meet = lanes_meet,
                                       .block_meets = order_in_block,
                                       .warp_arrives = order_at_arrival,
                                       .warp_leaves = order_at_leaving,
                                       .launches = note_launch,
                                       .progress = show_progress,
                                       .stop = explain_stop};

static struct grid grid;

uint64_t blocks_checked(void)
{
    return grid.blocks_ended;
}

enum outcome { COMPLETED, GUESSED_WRONG, NEEDS_ONE_CORE };

static enum outcome try_launch(const struct launch *launch, struct launch_notes *notes,
                               unsigned cores, struct activity *activity)
{
    notes->cores = allocate_zeros(cores, sizeof *notes->cores);
    notes->ended_blocks =
        allocate_zeros(volume_of(launch->grid) / 64 + 1, sizeof *notes->ended_blocks);
    start_guessing(notes, cores);
    grid.launch = launch;
    grid.observer = &checks;
    grid.core_count = cores;
    grid.notes = notes;
    const bool finished = run_grid(&grid);
    launch->kernel->function->needs_one_core = grid.needed_one_core;
    const enum outcome outcome = finished                       ? COMPLETED
                                 : learn_from_try(&grid, notes) ? GUESSED_WRONG
                                                                : NEEDS_ONE_CORE;
    if (finished) {
        judge_flags(&grid, notes->cores);
        keep_not_finite(&grid, notes);
    }
    *activity = (struct activity){.looped = grid.has_looped};
    for (unsigned i = 0; i < cores; i++) {
        activity->global_bytes += notes->cores[i].global_bytes;
        if (finished)
            keep_visits(notes, &notes->cores[i]);
        else
            undo_visits(&notes->cores[i]);
    }
    for (struct core_notes *core = notes->cores; core < notes->cores + cores; core++) {
        table_free(&core->released);
        table_free(&core->published);
        table_free(&core->mbarriers);
        table_free(&core->suspects);
        table_free(&core->aliased_writes);
        free(core->graph.nodes);
        free(core->splits);
        if (notes->as_parent)
            leave_pool_to_children(notes->as_parent, &core->pool);
        pool_free(&core->pool);
    }
    free((void *)notes->ended_blocks);
    free(notes->cores);
    return outcome;
}

struct activity run_checked(const struct launch *launch, const struct work *work)
{
    const uint64_t blocks = volume_of(launch->grid);
    if (blocks > UINT32_MAX)
        unsupported(launch->where, "a launch of more than 2^32 blocks");
    struct launch_notes notes = {work, .block_shift = (unsigned)__builtin_clzll(blocks)};
    progress_starts(launch->kernel);
    choose_traced_thread(launch, &notes);
    find_aliases(launch, &notes);
    struct activity activity;
    enum outcome outcome = GUESSED_WRONG;
    while (outcome == GUESSED_WRONG)
        outcome = try_launch(launch, &notes, notes.is_traced ? 1 : cores_for(launch), &activity);
    if (outcome == NEEDS_ONE_CORE)
        try_launch(launch, &notes, 1, &activity);
    progress_ends();
    return activity;
}
