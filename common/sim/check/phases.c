#include "phases.h"

#include "describe.h"
#include "order.h"

struct barrier_notes {
    knowledge arrived, ended; /* each takes in all the earlier phases */
    unsigned number;
    struct phase *current; /* once something has asked for it */
};

static struct barrier_notes *notes_for(const struct warp *warp, struct mbarrier_place barrier)
{
    struct core_notes *const core = block_notes_of(warp)->core;
    void **const slot = table_slot(&core->mbarriers, &barrier, sizeof barrier);
    return *slot ? *slot : (*slot = pool_take(&core->pool, sizeof(struct barrier_notes)));
}

void see_mbarrier(struct warp *warp, lane_mask lanes, struct mbarrier_place barrier,
                  enum mbarrier_event event)
{
    struct knowledge_graph *const graph = &block_notes_of(warp)->core->graph;
    struct barrier_notes *const notes = notes_for(warp, barrier);
    if (event == INITIALISES)
        *notes = (struct barrier_notes){0};
    else if (event == PASSES)
        order_at_acquire(warp, lanes, notes->ended);
    else
        notes->arrived = join_knowledge(graph, notes->arrived, order_at_release(warp, lanes));
    if (event != ENDS_PHASE)
        return;
    notes->arrived = notes->ended = new_knowledge(graph, notes->arrived);
    if (notes->current)
        notes->current->end = notes->ended;
    notes->current = NULL;
    notes->number++;
}

const struct phase *current_phase(const struct warp *warp, struct mbarrier_place barrier)
{
    struct barrier_notes *const notes = notes_for(warp, barrier);
    if (!notes->current) {
        notes->current = pool_take(&block_notes_of(warp)->core->pool, sizeof *notes->current);
        *notes->current = (struct phase){barrier, .number = notes->number};
    }
    return notes->current;
}

bool has_seen_end(const struct warp *warp, unsigned lane, const struct phase *phase)
{
    return phase->end && has_acquired(warp, lane, phase->end);
}

struct words mbarrier_words(struct mbarrier_place barrier)
{
    const struct array array = array_of_shared(barrier.array);
    const struct words element = element_words(&array, (int64_t)barrier.offset);
    if (array.shape && (array.bytes == 8 || array.shape->element_bytes == 8))
        return words("the mbarrier %s", element.text[0] ? element.text : array.shape->name);
    return words("the mbarrier at offset %zu of %s", barrier.offset,
                 array.shape ? array.shape->name : "the dynamic shared memory");
}
