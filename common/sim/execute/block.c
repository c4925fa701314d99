#include "block.h"

#include "barriers.h"
#include "calls.h"
#include "gatherings.h"
#include "repeats.h"
#include "stop.h"
#include "warp.h"

#include <string.h>

enum { BLOCK_TIME = 1 << 16, WARP_TIME = 1 << 11, MOST_IDLE_ROUNDS = 1 << 11 };

static void set_up_block(struct block *block, struct core *core, unsigned rank)
{
    const unsigned threads = core->grid->thread_count;
    block->core = core;
    block->rank = rank;
    block->shared = pool_take(&core->pool, shared_variables.count * sizeof *block->shared);
    block->warp_count = (threads + WARP_SIZE - 1) / WARP_SIZE;
    block->warps = pool_take(&core->pool, block->warp_count * sizeof *block->warps);
    for (unsigned i = 0; i < block->warp_count; i++) {
        struct warp *const warp = &block->warps[i];
        const unsigned lanes = threads - i * WARP_SIZE;
        warp->registers.banks[IN_SCRATCH] = core->scratch;
        warp->registers.banks[IN_CONSTANTS] = constant_bank();
        warp->block = block;
        warp->index = i;
        warp->lanes = lanes >= WARP_SIZE ? ALL_LANES : lane_bit(lanes) - 1;
    }
}

static struct block *new_cluster(struct core *core)
{
    struct block *const first = pool_take(&core->pool, core->grid->cluster_size * sizeof *first);
    for (unsigned rank = 0; rank < core->grid->cluster_size; rank++)
        set_up_block(&first[rank], core, rank);
    return first;
}

static void start_warp(struct warp *warp)
{
    struct core *const core = warp->block->core;
    warp->live = warp->lanes;
    warp->watching = warp->stepping = 0;
    warp->at_cluster_barrier = warp->may_wait_for_cluster = warp->register_limit = 0;
    warp->product_groups = 0;
    warp->has_wgmma_fence = false;
    memset(warp->last_errors, 0, sizeof warp->last_errors);
    warp->skipped_any = false;
    warp->polls = warp->last_polls = warp->arrived_only = 0;
    while (warp->copies) {
        struct pending_copy *const copy = warp->copies;
        warp->copies = copy->next;
        copy->next = core->spare_copies;
        core->spare_copies = copy;
    }
    enter_kernel(warp, core->grid->launch->kernel->function);
}

void number_block(struct block *block, uint64_t number)
{
    block->number = number;
    block->index = place_in(block->core->grid->launch->grid, number);
}

static uint64_t number_in_grid(const struct launch *launch, uint64_t cluster, unsigned rank)
{
    const struct triple size = launch->cluster, grid = launch->grid;
    const struct triple outer = place_in(grid_of_clusters(launch), cluster);
    const struct triple inner = place_in(size, rank);
    return outer.x * size.x + inner.x +
           grid.x * (outer.y * size.y + inner.y + (uint64_t)grid.y * (outer.z * size.z + inner.z));
}

static void start_member(struct block *block, uint64_t number)
{
    const struct grid *const grid = block->core->grid;
    number_block(block, number);
    block->first_warp = (unsigned)(hash_word(grid->launch->seed, number) % block->warp_count);
    if (!grid->launch->starts_at_0 && block->first_warp == 0)
        block->first_warp = block->warp_count - 1;
    block->clock = grid->serial_number << 24;
    block->has_ended = false;
    for (; block->used_shared; block->used_shared = block->used_shared->next_used)
        block->used_shared->is_used = false;
    EACH_WARP_OF (warp, block)
        start_warp(warp);
    grid->observer->block_starts(block);
}

struct block *start_block(struct core *core, uint64_t number)
{
    const struct grid *const grid = core->grid;
    struct block *const first = core->spare_blocks ? core->spare_blocks : new_cluster(core);
    core->spare_blocks = first->next;
    first->repeats = (struct repeats){0};
    first->turns = first->idle_rounds = 0;
    first->looks_outside = false;
    EACH_BLOCK_WITH (block, first)
        start_member(block, grid->cluster_size == 1
                                ? number
                                : number_in_grid(grid->launch, number, block->rank));
    return first;
}

struct round {
    bool live, busy, spinning, at_mbarrier;
};

/* Each warp runs until it must wait, or has had its share of time. */
static void run_warps(struct block *block, struct round *round)
{
    bool live = false;
    for (unsigned i = 0, at = block->first_warp; i < block->warp_count; i++) {
        struct warp *const warp = &block->warps[at];
        at = at + 1 == block->warp_count ? 0 : at + 1;
        if (!warp->live)
            continue;
        const enum turn_end end = run_warp(warp);
        live |= warp->live != 0;
        round->busy |= end == OUT_OF_TIME;
        round->spinning |= end == SPINNING;
        round->at_mbarrier |= end == SPINNING && warp->failed_wait.instruction;
    }
    round->live |= live;
    block->has_ended = !live;
    if (live)
        round->busy |= open_barriers(block);
    else
        TELL_ASYNC(block, block_ends, block);
}

/* Only the cluster's own threads can change its mbarriers, so there is no need to wait for long. */
static enum block_state wait_at_mbarriers(struct block *first)
{
    struct core *const core = first->core;
    if (first->idle_changes != core->changes)
        first->idle_rounds = 0;
    first->idle_changes = core->changes;
    core->counts_changes |= first->idle_rounds > MOST_IDLE_ROUNDS / 2;
    if (++first->idle_rounds < MOST_IDLE_ROUNDS)
        return BUSY;
    const struct path *path = NULL;
    struct warp *const warp = first->looks_outside ? NULL : busy_warp(first, &path);
    if (warp)
        stop_launch(warp,
                    (struct stop){WAITS_AT_MBARRIER, path->next, .lane = first_lane(path->lanes)});
    return WAITING;
}

static enum block_state run_round(struct block *first)
{
    const struct grid *const grid = first->core->grid;
    struct round round = {0};
    for (unsigned i = 0; i < grid->cluster_size; i++) {
        struct block *const block =
            &first[grid->launch->starts_at_0 ? i : grid->cluster_size - 1 - i];
        if (!block->has_ended)
            run_warps(block, &round);
    }
    if (!round.live)
        return FINISHED;
    if (grid->launch->kernel->function->has_gathering)
        round.busy |= open_gatherings(first);
    if (round.busy) {
        first->idle_rounds = 0;
        return BUSY;
    }
    if (round.spinning)
        return round.at_mbarrier ? wait_at_mbarriers(first) : WAITING;
    stop_at_any_gathering(first);
    while (first->has_ended)
        first++;
    stop_in_deadlock(first);
}

struct warp *busy_warp(struct block *first, const struct path **path)
{
    EACH_BLOCK_WITH (block, first) {
        EACH_WARP_OF (warp, block) {
            for (*path = warp->paths; *path < warp->paths + warp->path_count; ++*path) {
                if ((*path)->state <= YIELDED) {
                    warp->frame = (*path)->frame;
                    return warp;
                }
            }
        }
    }
    return NULL;
}

enum block_state run_block(struct block *first, uint64_t *time)
{
    const int64_t extra = (int64_t)(hash_word(1, first->turns++) % WARP_TIME);
    EACH_BLOCK_WITH (block, first) {
        block->time_left = BLOCK_TIME + extra;
        block->warp_time = WARP_TIME + extra;
    }
    enum block_state state = BUSY;
    int64_t taken = 0;
    while (state == BUSY && taken < BLOCK_TIME + extra) {
        state = run_round(first);
        taken = 0;
        EACH_BLOCK_WITH (block, first)
            taken += BLOCK_TIME + extra - block->time_left;
    }
    *time += (uint64_t)taken;

    if (state == FINISHED) {
        first->next = first->core->spare_blocks;
        first->core->spare_blocks = first;
        return FINISHED;
    }
    first->core->counts_changes = true;
    if (state == WAITING || first->idle_rounds || !block_repeats(first, (uint64_t)taken))
        return state;
    const struct path *path = NULL;
    struct warp *const warp = busy_warp(first, &path);
    if (warp && !first->repeats.polled)
        stop_launch(warp, (struct stop){ENDLESS_LOOP, path->next, .lane = first_lane(path->lanes)});
    return WAITING;
}
