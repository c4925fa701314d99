/* What comes first, by the rules of the PTX memory model and not by the luck of the schedule.

   Within a block, time moves on at each barrier, __syncwarp and fence, so comparing times shows
   whether one lies between two accesses.

   Beyond that there is the fence and the flag. A fence *publishes* what its thread has done and
   knows. A strong write leaves that at its address, a strong read of the address *sees* it, and the
   reader's own fence *acquires* it. Each step reaches as far as its scope. An access comes first if
   the thread has acquired a publication that covers it; see knowledge.h. */
#ifndef GPULAB_SIM_ORDER_H
#define GPULAB_SIM_ORDER_H

#include "notes.h"

/* A fence by some lanes of a warp. It publishes their own accesses, and all that came before them.
 */
struct publication {
    record at, barrier, synced;
    knowledge node;
    unsigned warp;
    lane_mask lanes;
};

/* The index of the first that is later than this, of some that are in order. */
size_t first_after(const struct publication *all, size_t count, record earlier);

void order_starts(struct block *block);
void order_at_fence(struct warp *warp, lane_mask lanes, bool block_scope);
void order_among_lanes(struct warp *warp, lane_mask lanes, bool orders_memory);
void order_in_block(struct block *block);
void order_at_arrival(struct warp *warp);
void order_at_leaving(struct warp *warp);
void order_at_strong_access(struct warp *warp, const struct access *access);

/* The two halves of any other meeting within a cluster. */
knowledge order_at_release(struct warp *warp, lane_mask lanes);
void order_at_acquire(struct warp *warp, lane_mask lanes, knowledge released);
bool has_acquired(const struct warp *warp, unsigned lane, knowledge node);

/* What these lanes come after now, which is published to nobody; and whether an access by their own
   block is a part of that. */
struct publication order_so_far(struct warp *warp, lane_mask lanes);
bool is_part_of(const struct block_notes *notes, const struct publication *so_far, record earlier);

/* What a thread came after when it launched a grid. */
struct vantage {
    record at, barrier, synced;
    unsigned block_shift, thread;
    bool has_acquired; /* from a flag or an atomic, and so may follow any other thread */
};

struct vantage order_at_launch(struct warp *warp, unsigned lane);
bool is_behind(const struct vantage *vantage, record made);

/* The cases that hold for all the lanes of a warp alike. `now` is the record of the later access.
 */
static inline bool plainly_first(const struct block_notes *notes, record earlier, record now)
{
    return !earlier || (in_same_block(notes, earlier, now) && kind_of(earlier) != PENDING_WRITE &&
                        (earlier < notes->barrier || thread_of(earlier) == thread_of(now)));
}

bool synchronised_first(const struct warp *warp, record earlier, record now);

static inline bool comes_first(const struct warp *warp, record earlier, record now)
{
    return plainly_first(block_notes_of(warp), earlier, now) ||
           synchronised_first(warp, earlier, now);
}

#endif
