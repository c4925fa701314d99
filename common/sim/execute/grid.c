#include "grid.h"

#include "allowance.h"
#include "block.h"
#include "sim/support/report.h"
#include "stop.h"

#include <fenv.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

/* In a block's time, which makes each a few seconds: the longest wait with no change to memory, and
   the longest that a block which waits for nothing keeps the others from running. */
enum { LONGEST_WAIT = 1 << 25, LONGEST_RUN = 1 << 27 };

/* Where a launch has clusters, each of its "blocks" is a whole one. */
struct scheduler {
    struct core core;
    struct block *resident; /* in the order of their numbers, in which chains of waits end */
    uint64_t resident_count, room;
    uint64_t next, end; /* the blocks that this core has claimed */
    uint64_t *wave;     /* the numbers of as many as there is room for */
    uint64_t waited, changes;
    pthread_t thread;
};

/* Fisher and Yates's shuffle, a step at a time. Only the blocks of one wave change places, as
   NVIDIA's own libraries count on a block starting no later than those with higher numbers. */
static uint64_t nth_block(struct scheduler *scheduler, uint64_t n)
{
    const struct grid *const grid = scheduler->core.grid;
    const uint64_t at = n % scheduler->room;
    const uint64_t wave = n - at;
    const uint64_t count =
        grid->cluster_count - wave < scheduler->room ? grid->cluster_count - wave : scheduler->room;
    if (count < 2)
        return n;
    for (uint64_t i = 0; at == 0 && i < count; i++)
        scheduler->wave[i] = wave + i;

    const uint64_t random = hash_word(hash_word(grid->launch->seed, n), 1);
    const uint64_t chosen = at > 0                      ? at + random % (count - at)
                            : grid->launch->starts_at_0 ? 0
                                                        : 1 + random % (count - 1);
    const uint64_t number = scheduler->wave[chosen];
    scheduler->wave[chosen] = scheduler->wave[at];
    return number;
}

/* Several cores each take a run of neighbouring blocks, which use neighbouring memory. */
static bool claim_blocks(struct scheduler *scheduler)
{
    struct grid *const grid = scheduler->core.grid;
    const uint64_t count = grid->cluster_count;
    if (scheduler->next == scheduler->end && grid->clusters_started < count) {
        const uint64_t run = grid->core_count == 1 ? 1 : 1 + count / grid->core_count / 32;
        const uint64_t next = atomic_fetch_add(&grid->clusters_started, run);
        scheduler->next = next < count ? next : count;
        scheduler->end = next + run < count ? next + run : count;
    }
    return scheduler->next < scheduler->end;
}

/* NULL if none is left. */
static struct block *start_next_block(struct scheduler *scheduler)
{
    struct grid *const grid = scheduler->core.grid;
    const struct observer *const observer = grid->observer;
    while (claim_blocks(scheduler)) {
        if (!observer->run_ahead) {
            uint64_t number = nth_block(scheduler, scheduler->next++);
            const bool is_wanted =
                !observer->choose_block ||
                observer->choose_block(grid, scheduler->resident != NULL, &number);
            return is_wanted ? start_block(&scheduler->core, number) : NULL;
        }
        struct block *const block =
            observer->run_ahead(&scheduler->core, &scheduler->next, scheduler->end);
        if (block)
            return block;
    }
    return NULL;
}

static void tell_progress(struct block *block)
{
    const struct path *path = NULL;
    struct warp *const warp = block->core->index == 0 ? busy_warp(block, &path) : NULL;
    if (warp)
        observer_of(warp)->progress(warp, path->next);
}

static enum block_state run_while_busy(struct block *block, uint64_t *time)
{
    const uint64_t until = *time + LONGEST_RUN;
    struct grid *const grid = block->core->grid;
    enum block_state state = BUSY;
    do {
        tell_progress(block);
        const uint64_t before = *time;
        state = run_block(block, time);
        const uint64_t of_warps =
            state == FINISHED ? STEPS_A_WARP * block->warp_count * grid->cluster_size : 0;
        const uint64_t steps = *time - before + of_warps;
        require_steps(atomic_fetch_add(&grid->steps, steps) + steps);
    } while (state == BUSY && !(block->repeats.polled && block->looks_outside) && *time < until &&
             !grid->abandoned);
    grid->blocks_ended += state == FINISHED ? grid->cluster_size : 0;
    return state;
}

/* Returns whether any did more than wait. */
static bool run_resident_blocks(struct scheduler *scheduler, uint64_t *time)
{
    bool advanced = false;
    for (struct block **link = &scheduler->resident; *link;) {
        struct block *const block = *link;
        struct block *const next = block->next;
        const enum block_state state = run_while_busy(block, time);
        advanced |= state != WAITING;
        if (state == FINISHED) {
            *link = next;
            scheduler->resident_count--;
        } else {
            link = &block->next;
        }
    }
    return advanced;
}

/* Returns whether it started any. */
static bool start_blocks(struct scheduler *scheduler, uint64_t *time)
{
    const struct grid *const grid = scheduler->core.grid;
    bool any = false;
    struct block *block = NULL;
    while (scheduler->resident_count < scheduler->room && !grid->abandoned &&
           (block = start_next_block(scheduler))) {
        any = true;
        if (run_while_busy(block, time) == FINISHED)
            continue;
        struct block **link = &scheduler->resident;
        while (*link && (*link)->number < block->number)
            link = &(*link)->next;
        block->next = *link;
        *link = block;
        scheduler->resident_count++;
    }
    return any;
}

static void run_blocks(struct scheduler *scheduler)
{
    struct core *const core = &scheduler->core;
    do {
        uint64_t time = 0;
        const bool advanced = run_resident_blocks(scheduler, &time);
        const bool started = start_blocks(scheduler, &time);
        const bool changed = core->changes != scheduler->changes;
        scheduler->changes = core->changes;
        scheduler->waited = advanced || started || changed ? 0 : scheduler->waited + time;

        const struct path *path = NULL;
        struct warp *const warp =
            scheduler->waited > LONGEST_WAIT ? busy_warp(scheduler->resident, &path) : NULL;
        if (warp)
            stop_launch(
                warp, (struct stop){WAITS_FOR_EVER, path->next, first_lane(path->lanes),
                                    .value = scheduler->resident_count * core->grid->cluster_size});
    } while (scheduler->resident && !core->grid->abandoned);
}

static void *run_core(void *argument)
{
    struct scheduler *const scheduler = argument;
    fenv_t programs;
    fegetenv(&programs);
    fesetenv(FE_DFL_ENV); /* the host program may have changed the rounding */
    scheduler->core.scratch = pool_take(&scheduler->core.pool, SCRATCH_BYTES);
    scheduler->wave = pool_take(&scheduler->core.pool, scheduler->room * sizeof *scheduler->wave);
    if (setjmp(scheduler->core.abandon) == 0)
        run_blocks(scheduler);
    fesetenv(&programs);
    return NULL;
}

/* Cooperative groups find the counter for grid.sync() through a special register. */
static struct region *cleared_workspace(const struct launch *launch)
{
    static struct region *workspaces[MOST_DEVICES];
    struct region **const own = &workspaces[launch->reach.device];
    if (!*own || (*own)->freed) {
        *own = region_allocate_on_heap(8, launch->reach.device, launch->where);
        (*own)->starts_defined = true;
    }
    memset((*own)->contents, 0, (*own)->bytes);
    return *own;
}

static void prepare(struct grid *grid)
{
    const struct launch *const launch = grid->launch;
    const struct triple block = launch->block;
    grid->thread_count = block.x * block.y * block.z;
    grid->block_count = volume_of(launch->grid);
    grid->cluster_size = (unsigned)volume_of(launch->cluster);
    grid->cluster_count = grid->block_count / grid->cluster_size;
    grid->clusters_started = grid->blocks_ended = 0;
    grid->steps = STEPS_A_LAUNCH;
    grid->abandoned = false;
    grid->workspace = launch->cooperative ? cleared_workspace(launch) : NULL;
    for (unsigned thread = 0; thread < grid->thread_count; thread++) {
        grid->thread_index[0][thread] = thread % block.x;
        grid->thread_index[1][thread] = thread / block.x % block.y;
        grid->thread_index[2][thread] = thread / block.x / block.y;
    }
}

unsigned cores_for(const struct launch *launch)
{
    enum { MAX_CORES = 256, FEWEST_THREADS_TO_SHARE = 2048 };
    cpu_set_t allowed;
    const int available =
        sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    uint64_t cores = number_from_environment("GPULAB_SIM_CORES", (uint64_t)available);
    const uint64_t blocks = volume_of(launch->grid);
    if (launch->kernel->function->needs_one_core ||
        blocks < FEWEST_THREADS_TO_SHARE / volume_of(launch->block) || cores < 1)
        return 1;
    const uint64_t clusters = volume_of(grid_of_clusters(launch));
    cores = cores < clusters ? cores : clusters;
    return cores < MAX_CORES ? (unsigned)cores : MAX_CORES;
}

bool run_grid(struct grid *grid)
{
    static uint64_t launches_done;
    prepare(grid);
    grid->serial_number = launches_done + 1;

    const uint64_t room =
        (uint64_t)grid->launch->sm_count * grid->launch->blocks_per_sm / grid->cluster_size;
    struct scheduler *const schedulers = allocate_zeros(grid->core_count, sizeof *schedulers);
    for (unsigned i = 0; i < grid->core_count; i++) {
        schedulers[i].core.grid = grid;
        schedulers[i].core.index = i;
        schedulers[i].room = grid->core_count == 1 && room ? room : 1;
    }
    /* If the host will not start a thread, the others do its share. */
    unsigned started = 1;
    while (started < grid->core_count &&
           pthread_create(&schedulers[started].thread, NULL, run_core, &schedulers[started]) == 0)
        started++;
    run_core(&schedulers[0]);
    for (unsigned i = 1; i < started; i++)
        pthread_join(schedulers[i].thread, NULL);

    grid->has_looped = grid->needed_one_core = false;
    for (unsigned i = 0; i < started; i++) {
        grid->has_looped |= schedulers[i].core.has_looped;
        grid->needed_one_core |= schedulers[i].core.needs_to_be_alone;
        pool_free(&schedulers[i].core.pool);
    }
    free(schedulers);
    launches_done += !grid->abandoned;
    spend_steps(grid->abandoned ? 0 : grid->steps);
    return !grid->abandoned;
}
