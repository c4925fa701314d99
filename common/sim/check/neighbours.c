#include "neighbours.h"

#include "describe.h"
#include "order.h"

#include <string.h>

#define REMEDY                                                                                 \
    "A block's shared memory is gone when it ends. Call cluster.sync() after the last use of " \
    "another block's memory, before any block ends. An arrival at its mbarrier is such a use."

struct cluster_notes {
    knowledge arrived, met; /* the first block has these for them all */
    bool has_visitors;
    struct last_visit {
        record made;
        struct trail trail;
    } last_visits[LARGEST_CLUSTER][MAX_WARPS];
    uint32_t know_of_start[LARGEST_CLUSTER]; /* a bit for each warp */
};

static struct cluster_notes *notes_of(const struct block *block)
{
    struct block_notes *const notes = block->notes;
    if (!notes->in_cluster)
        notes->in_cluster = pool_take(&notes->core->pool, sizeof *notes->in_cluster);
    return notes->in_cluster;
}

void start_in_cluster(struct block *block)
{
    struct cluster_notes *const notes = ((struct block_notes *)block->notes)->in_cluster;
    if (notes)
        memset(notes, 0, sizeof *notes);
}

static void release_in_cluster(struct warp *warp, lane_mask lanes)
{
    knowledge *const arrived = &notes_of(first_in_cluster(warp->block))->arrived;
    *arrived =
        join_knowledge(&block_notes_of(warp)->core->graph, *arrived, order_at_release(warp, lanes));
}

void order_at_cluster_arrival(struct warp *warp)
{
    release_in_cluster(warp, warp->registers.active);
}

/* A thread that has ended counts as having arrived. */
void order_in_cluster(struct block *first)
{
    EACH_BLOCK_WITH (block, first)
        EACH_WARP_OF (warp, block)
            if (warp->lanes & ~warp->live)
                release_in_cluster(warp, warp->lanes & ~warp->live);
    notes_of(first)->met = notes_of(first)->arrived;
}

void order_after_cluster(struct warp *warp, lane_mask lanes)
{
    order_at_acquire(warp, lanes, notes_of(first_in_cluster(warp->block))->met);
}

void check_visit(struct warp *warp, const struct access *access)
{
    const struct block *const host = access->array.shared->block;
    struct cluster_notes *const notes = notes_of(host);
    const unsigned lane = thread_in(access, first_lane(access->lanes)), rank = warp->block->rank;
    const record made = record_for(warp, access) + lane;
    const record start = ((const struct block_notes *)host->notes)->start + (1 << LINE_SHIFT);
    const struct source_line *const line = line_in(warp->frame, access->instruction);
    if (!(notes->know_of_start[rank] & lane_bit(warp->index)) && !comes_first(warp, start, made))
        thread_fault(warp, lane, line,
                     "This thread %s the shared memory of block %s, which may not have started "
                     "yet. Call cluster.sync() before the first use of another block's memory.",
                     verb_for(access), block_words(host->core->grid, host->number).text);
    if (host->has_ended)
        thread_fault(
            warp, lane, line,
            "This thread %s the shared memory of block %s, which has already ended. " REMEDY,
            verb_for(access), block_words(host->core->grid, host->number).text);
    notes->know_of_start[rank] |= lane_bit(warp->index);
    notes->last_visits[rank][warp->index] = (struct last_visit){made, trail_to(warp->frame, line)};
    notes->has_visitors = true;
}

static bool is_known_to(struct block *block, record visit)
{
    EACH_WARP_OF (warp, block)
        EACH_LANE_IN (lane, warp->lanes)
            if (comes_first(warp, visit, record_of_now(warp, lane)))
                return true;
    return false;
}

void check_visitors_have_left(struct block *block)
{
    const struct cluster_notes *const notes = ((struct block_notes *)block->notes)->in_cluster;
    for (unsigned rank = 0; notes && notes->has_visitors && rank < LARGEST_CLUSTER; rank++) {
        for (unsigned i = 0; i < block->warp_count; i++) {
            const record visit = notes->last_visits[rank][i].made;
            if (visit && !is_known_to(block, visit))
                earlier_fault(block->warps, visit, notes->last_visits[rank][i].trail,
                              long_words("This thread %s the shared memory of block %s, which may "
                                         "have ended by then: it does not wait for this. " REMEDY,
                                         kind_writes(kind_of(visit)) ? "writes" : "reads",
                                         block_words(block->core->grid, block->number).text)
                                  .text);
        }
    }
}
