/* Shuffles, votes and __syncwarp. A warp is 32 neighbouring threads. Since compute capability 7.0
   they do not run in lockstep: they meet only in these calls. */
#include "sim.h"

unsigned sim_lane(void)
{
    return thread_here(CALLER, "A warp function")->rank % WARP_SIZE;
}

int64_t sim_warp(enum sim_warp_call warp_call, unsigned mask, int64_t value, unsigned source)
{
    struct thread *const thread = thread_here(CALLER, "A warp function");
    if (!(mask >> thread->rank % WARP_SIZE & 1))
        fault(CALLER,
              "This thread is lane %u, which the mask 0x%08x leaves out. A lane may call a "
              "warp function only if it is in the mask.",
              thread->rank % WARP_SIZE, mask);
    thread->warp_call = warp_call;
    thread->mask = mask;
    thread->value = value;
    thread->source = source;
    thread_wait(thread, AT_WARP_CALL, CALLER);
    if (thread->source == WARP_SIZE)
        warn(CALLER,
             "This shuffle reads lane %u, which takes no part in it, so the value is "
             "undefined. That does no harm only if it is never used.",
             source);
    return thread->result;
}

static bool in_same_call(const struct thread *a, const struct thread *b)
{
    return b->state == AT_WARP_CALL && b->warp_call == a->warp_call && b->mask == a->mask &&
           (a->warp_call != SIM_ACTIVE_MASK || b->waiting_at == a->waiting_at);
}

/* Lanes that have ended, or that the block is too small to have, are not waited for. */
const struct thread *warp_absentee(const struct thread *threads, unsigned count,
                                   const struct thread *waiting)
{
    const unsigned first = waiting->rank / WARP_SIZE * WARP_SIZE;
    for (unsigned lane = 0; lane < WARP_SIZE && first + lane < count; lane++) {
        const struct thread *const other = &threads[first + lane];
        if (waiting->mask >> lane & 1 && other->state != EXITED && !in_same_call(waiting, other))
            return other;
    }
    return NULL;
}

static int64_t combine(const struct thread *own, int64_t so_far, unsigned lane, int64_t value)
{
    switch (own->warp_call) {
    case SIM_BALLOT:
        return so_far | (int64_t)(value != 0) << lane;
    case SIM_MATCH:
        return so_far | (int64_t)(value == own->value) << lane;
    case SIM_ADD:
        return so_far + value;
    case SIM_MIN:
        return value < so_far ? value : so_far;
    case SIM_MAX:
        return value > so_far ? value : so_far;
    default:
        return so_far | (int64_t)1 << lane;
    }
}

static void complete(struct thread *own, const struct thread *warp, unsigned present)
{
    own->state = READY;
    if (own->warp_call == SIM_SYNC) {
        own->warp_synced_at = step; /* only this call orders memory accesses too */
    } else if (own->warp_call != SIM_SHUFFLE) {
        own->result = own->warp_call == SIM_MIN || own->warp_call == SIM_MAX ? own->value : 0;
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            if (present >> lane & 1)
                own->result = combine(own, own->result, lane, warp[lane].value);
    } else if (present >> own->source & 1) {
        own->result = warp[own->source].value;
    } else {
        own->result = 0x7EADBEEF7EADBEEF; /* huge as any type, where a GPU often gives 0 */
        own->source = WARP_SIZE;
    }
}

bool warps_release(struct thread *threads, unsigned count)
{
    bool any = false;
    for (const struct thread *waiting = threads; waiting < threads + count; waiting++) {
        if (waiting->state != AT_WARP_CALL ||
            (waiting->warp_call != SIM_ACTIVE_MASK && warp_absentee(threads, count, waiting)))
            continue;
        struct thread *const warp = &threads[waiting->rank - waiting->rank % WARP_SIZE];
        unsigned present = 0;
        for (unsigned lane = 0; lane < WARP_SIZE && warp + lane < threads + count; lane++)
            if (waiting->mask >> lane & 1 && in_same_call(waiting, &warp[lane]))
                present |= 1U << lane;
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            if (present >> lane & 1)
                complete(&warp[lane], warp, present);
        any = true;
    }
    return any;
}
