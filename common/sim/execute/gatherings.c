#include "gatherings.h"

#include "lane_memory.h"
#include "paths.h"
#include "stop.h"

/* ---- Warpgroups ---- */

static struct warp *first_in_warpgroup(struct warp *warp)
{
    return warp - warp->index % WARPGROUP_WARPS;
}

void gather_warpgroup(struct registers *registers, const struct instruction *instruction)
{
    struct warp *const warp = warp_of(registers);
    const unsigned threads = warp->block->core->grid->thread_count;
    if ((first_in_warpgroup(warp)->index + WARPGROUP_WARPS) * WARP_SIZE > threads)
        misuse(registers, instruction, 0,
               words("wgmma needs a whole warpgroup: 128 threads, from a multiple of 128 on. This "
                     "block has %u threads, so this thread's warpgroup is not whole.",
                     threads));
    if (!warp->has_wgmma_fence)
        misuse(registers, instruction, 0,
               words("No wgmma.fence has come before this wgmma. Each warp needs one before its "
                     "first wgmma, and again after other instructions have used the sums."));
    TELL_ASYNC(warp->block, product_starts, warp);
}

static void fence_products(struct registers *registers, const struct instruction *instruction)
{
    (void)instruction;
    warp_of(registers)->has_wgmma_fence = true;
}

static const struct path *path_at(const struct warp *warp, handler *wait)
{
    for (const struct path *path = warp->paths; path < warp->paths + warp->path_count; path++)
        if (path->state == AT_GATHERING && path->next[-1].run == wait)
            return path;
    return NULL;
}

/* The first of the warpgroup that does not wait where this one does; or NULL. */
static const struct warp *missing_warp(struct warp *warp)
{
    const struct warp *const first = first_in_warpgroup(warp);
    for (const struct warp *other = first; other < first + WARPGROUP_WARPS; other++)
        if (!path_at(other, gather_warpgroup) || !at_same_place(other->paths, warp->paths))
            return other;
    return NULL;
}

static bool open_warpgroup(struct warp *first)
{
    if (!path_at(first, gather_warpgroup) || missing_warp(first))
        return false;
    struct factors **const factors = &first->block->factors[first->index / WARPGROUP_WARPS];
    if (!*factors)
        *factors = pool_take(&first->block->core->pool, sizeof **factors);
    (*factors)->are_read = false;
    for (struct warp *warp = first; warp < first + WARPGROUP_WARPS; warp++)
        wake_lanes(warp, ALL_LANES, AT_GATHERING);
    return true;
}

static void commit_products(struct registers *registers, const struct instruction *instruction)
{
    (void)instruction;
    warp_of(registers)->product_groups++;
}

static void wait_for_products(struct registers *registers, const struct instruction *instruction)
{
    struct warp *const warp = warp_of(registers);
    TELL_ASYNC(warp->block, waits_for_groups, warp, WARPGROUP_PRODUCT, OPERAND(uint32_t, 0)[0]);
}

/* Only ptxas knows how many a warp starts with, so one that has not asked counts for the fewest. */
static void set_register_limit(struct registers *registers, const struct instruction *instruction)
{
    enum { REGISTERS_OF_SM = 64 << 10, FEWEST = 24, UNIT = 8 };
    struct warp *const warp = warp_of(registers);
    warp->register_limit = OPERAND(uint32_t, 0)[0];
    const unsigned threads = warp->block->warp_count * WARP_SIZE;
    const unsigned most = REGISTERS_OF_SM / threads / UNIT * UNIT * threads;
    unsigned asked = 0;
    EACH_WARP_OF (other, warp->block)
        asked += WARP_SIZE * (other->register_limit ? other->register_limit : FEWEST);
    if (asked > most)
        misuse(registers, instruction, 0,
               words("With this setmaxnreg the block's threads ask for at least %u registers, but "
                     "a block of %u threads has at most %u. A warpgroup that asks for more than "
                     "the others give up waits for ever.",
                     asked, threads, most));
}

/* ---- Clusters ---- */

static void arrive_in_cluster(struct registers *registers, const struct instruction *instruction)
{
    struct warp *const warp = warp_of(registers);
    EACH_LANE_IN (lane, registers->active & warp->may_wait_for_cluster)
        misuse(registers, instruction, lane,
               words("This thread arrives at the cluster's barrier again, but has not waited since "
                     "it last did. Each barrier.cluster.arrive needs its barrier.cluster.wait."));
    warp->at_cluster_barrier |= registers->active;
    warp->may_wait_for_cluster |= registers->active;
    TELL_ASYNC(warp->block, arrives_in_cluster, warp);
}

static void wait_for_cluster(struct registers *registers, const struct instruction *instruction)
{
    struct warp *const warp = warp_of(registers);
    EACH_LANE_IN (lane, registers->active & ~warp->may_wait_for_cluster)
        misuse(registers, instruction, lane,
               words("This thread waits at the cluster's barrier for ever, as it has not arrived "
                     "there itself. barrier.cluster.arrive comes first."));
    warp->may_wait_for_cluster &= ~registers->active;
}

/* A warp with threads that have neither arrived nor ended; or NULL. */
static const struct warp *late_warp(struct block *first)
{
    EACH_BLOCK_WITH (block, first)
        EACH_WARP_OF (warp, block)
            if (warp->live & ~warp->at_cluster_barrier)
                return warp;
    return NULL;
}

static bool leave_cluster_barrier(struct warp *warp)
{
    lane_mask lanes = 0;
    for (const struct path *path = warp->paths; path < warp->paths + warp->path_count; path++)
        if (path->state == AT_GATHERING && path->next[-1].run == wait_for_cluster)
            lanes |= path->lanes & ~warp->at_cluster_barrier;
    if (!lanes)
        return false;
    wake_lanes(warp, lanes, AT_GATHERING);
    TELL_ASYNC(warp->block, leaves_cluster_barrier, warp, lanes);
    return true;
}

/* ---- Both ---- */

bool open_gatherings(struct block *first)
{
    const bool cluster_has_met = !late_warp(first);
    if (cluster_has_met)
        TELL_ASYNC(first, cluster_meets, first);
    bool any = false;
    EACH_BLOCK_WITH (block, first) {
        EACH_WARP_OF (warp, block) {
            warp->at_cluster_barrier &= cluster_has_met ? 0 : ALL_LANES;
            any |= leave_cluster_barrier(warp);
            any |= warp->index % WARPGROUP_WARPS == 0 && open_warpgroup(warp);
        }
    }
    return any;
}

static _Noreturn void stop_at_gathering(struct warp *warp, const struct path *path,
                                        struct words why)
{
    warp->frame = path->frame;
    misuse(&warp->registers, path->next - 1, first_lane(path->lanes), why);
}

void stop_at_any_gathering(struct block *first)
{
    EACH_BLOCK_WITH (block, first) {
        EACH_WARP_OF (warp, block) {
            if (path_at(warp, gather_warpgroup))
                stop_at_gathering(
                    warp, warp->paths,
                    words("This thread waits at a wgmma, but warp %u does not come to it. All four "
                          "warps of a warpgroup must run the same wgmma: let a condition around "
                          "it depend only on threadIdx.x / 128.",
                          missing_warp(warp)->index));
            const struct path *const path = path_at(warp, wait_for_cluster);
            if (path)
                stop_at_gathering(
                    warp, path,
                    words("This thread waits at the cluster's barrier, but warp %u of the block of "
                          "rank %u waits elsewhere. Every thread of every block of a cluster must "
                          "reach each cluster.sync(): move it out of the condition.",
                          late_warp(first)->index, late_warp(first)->block->rank));
        }
    }
}

bool decode_gathering(struct form *form, struct operation *operation)
{
    const bool is_aligned = form_take(form, "aligned") && form_take(form, "sync");
    if (form_is(form, "barrier") && form_take(form, "cluster")) {
        const bool waits = form_take_one_of(form, "arrive wait") == 1;
        form_take_one_of(form, "release acquire relaxed");
        *operation = (struct operation){waits ? wait_for_cluster : arrive_in_cluster,
                                        .effect = USES_MEMORY, .kind = waits ? GATHERING : MEMORY};
    } else if (form_is(form, "setmaxnreg") && is_aligned) {
        form_take_one_of(form, "inc dec");
        *operation = (struct operation){set_register_limit, .effect = WHOLE_WARP, .source_count = 1,
                                        .types = {U32}};
    } else if (form_is(form, "wgmma") && is_aligned) {
        static handler *const handlers[] = {NULL, fence_products, commit_products,
                                            wait_for_products};
        handler *const run = handlers[form_take_one_of(form, "fence commit_group wait_group") + 1];
        *operation = (struct operation){run, .effect = WHOLE_WARP,
                                        .source_count = run == wait_for_products, .types = {U32}};
    }
    return operation->run && form->is_for_hopper;
}
