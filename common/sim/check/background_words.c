#include "background_words.h"

#include "describe.h"
#include "sim/execute/mbarriers.h"
#include "sim/execute/stop.h"
#include "sim/execute/tensor_map.h"
#include "sim/support/report.h"

#define FAULT(now, ...)                                           \
    thread_fault((now)->warp, thread_of((now)->made) % WARP_SIZE, \
                 line_in((now)->warp->frame, (now)->access->instruction), __VA_ARGS__)

static const char *name_of(const struct background_use *use)
{
    return !use ? "thread" : use->kind == BULK_COPY ? "copy" : "wgmma";
}

/* "this wgmma reads offset 64 of the shared variable tile (4096 bytes)" */
static struct words doing(const struct conflict *now)
{
    return words("this %s %s %s", name_of(now->use), verb_for(now->access),
                 place_words(&now->access->array, now->offset).text);
}

static struct long_words advice_on_phase(const struct conflict *now, const struct phase *phase)
{
    const struct words barrier = mbarrier_words(phase->barrier);
    const struct mbarrier state = mbarrier_in(phase->barrier);
    if (!phase->end && state.bytes_left < 0 && phase->number > 0)
        return long_words("That copy reports to %s, which has had %d bytes more than expect_tx "
                          "gave. Its phase ended before this copy came. Is the byte count too "
                          "small? It must be that of all the copies that report there.",
                          barrier.text, -state.bytes_left);
    if (phase->barrier.array->block != now->warp->block && now->access->action != LOAD)
        return long_words("That is another block's memory, and __syncthreads() does not wait for "
                          "that block. Before a multicast refills a stage, every block that gets "
                          "it must have released it, at an mbarrier or with cluster.sync().");
    if (now->access->action != LOAD)
        return long_words("Wait for phase %u of %s first.", phase->number, barrier.text);
    return long_words(
        "That copy reports to %s, in phase %u, and this thread has not seen that phase end. Wait "
        "for it first, with parity %u; __syncthreads() alone does not wait for a copy. If this "
        "thread wants the data from before, the stage was refilled too soon.",
        barrier.text, phase->number, phase->number % 2);
}

static struct long_words advice_on(const struct conflict *now, const struct background_use *use)
{
    const bool was_awaited = use->waits[0] || use->waits[1] || use->waits[2] || use->waits[3];
    if (use->phase)
        return advice_on_phase(now, use->phase);
    if (use->kind == BULK_COPY)
        return long_words("The thread that started that copy must commit it and call "
                          "cp.async.bulk.wait_group.read%s.",
                          was_awaited ? ", as it does; but then a barrier must come before this"
                                      : " first, and a barrier must follow that");
    return long_words("wgmma reads its tiles until wgmma.wait_group says that it has ended. %s",
                      was_awaited ? "That warpgroup waits, but this does not come after its wait. "
                                    "Release a stage only after the wait for the wgmma that reads "
                                    "it, and wait for every release before refilling it."
                                  : "Commit it and wait for it before the stage is released: "
                                    "wait_group 1 leaves the newest group running.");
}

void report_unfinished_use(const struct conflict *now, const struct background_use *earlier,
                           bool earlier_writes)
{
    FAULT(now, "A race: %s, which the %s at %s may still be %s. %s", doing(now).text,
          name_of(earlier), trail_words(now->warp, earlier->trail).text,
          earlier_writes ? "writing" : "reading", advice_on(now, earlier).text);
}

void report_unordered_thread(const struct conflict *now, record earlier)
{
    const char *const advice =
        kind_of(earlier) == PENDING_WRITE
            ? "That copy is asynchronous, and nothing has waited for it."
        : kind_writes(kind_of(earlier))
            ? "No barrier lies between the two. Each thread that writes calls fence.proxy.async, "
              "and then a barrier comes before this."
            : "The stage is refilled while that thread may still be reading it. Wait until every "
              "reader has released it, at an mbarrier or with __syncthreads().";
    FAULT(now, "A race: %s, which %s %s at %s. %s", doing(now).text,
          maker_words(now->warp, earlier).text, kind_writes(kind_of(earlier)) ? "writes" : "reads",
          trail_words(now->warp, trail_of(earlier)).text, advice);
}

void report_missing_fence(const struct conflict *now, record written)
{
    FAULT(now,
          "A proxy fence is missing: %s, which %s writes at %s. TMA and wgmma reach shared memory "
          "by a path of their own, and may not see an ordinary store, even after a barrier. Each "
          "thread that writes must call fence.proxy.async, before that barrier.",
          doing(now).text, maker_words(now->warp, written).text,
          trail_words(now->warp, trail_of(written)).text);
}

static struct words swizzle_words(unsigned bytes)
{
    return bytes == NO_SWIZZLE ? words("no swizzle") : words("the %u-byte swizzle", bytes);
}

void report_other_swizzle(const struct conflict *now, const struct background_use *copy)
{
    FAULT(now,
          "The swizzles differ: %s with %s, but the copy at %s wrote it with %s. The tensor map "
          "and the descriptor must agree. A descriptor's top two bits are 1 for 128 bytes, 2 for "
          "64, 3 for 32, and 0 for none.",
          doing(now).text, swizzle_words(now->access->work->swizzle).text,
          trail_words(now->warp, copy->trail).text, swizzle_words(copy->swizzle).text);
}

void report_early_read(const struct conflict *now, record read, struct trail trail)
{
    const struct phase *const phase = now->use->phase;
    earlier_fault(now->warp, read, trail,
                  long_words("A race: this line reads %s before the copy at %s has brought it. "
                             "That copy reports to %s, in phase %u. Wait for that phase first, "
                             "with parity %u: a wait with the other parity passes at once.",
                             place_words(&now->access->array, now->offset).text,
                             trail_words(now->warp, now->use->trail).text,
                             mbarrier_words(phase->barrier).text, phase->number, phase->number % 2)
                      .text);
}

/* Much published code ends without waiting for its last store, and GPUs let it. */
void report_unfinished_copy(struct warp *warp, const struct background_use *copy)
{
    const struct grid *const grid = warp->block->core->grid;
    const site where = site_of_line(warp, copy->trail.lines[0]);
    if (copy->phase) {
        earlier_fault(warp, copy->started, copy->trail,
                      "This copy reads the shared memory of a block that may have ended by then. "
                      "Call cluster.sync() once the other block has waited for the data.");
        return;
    }
    need_one_core(warp->block->core);
    if (is_new_warning(where)) {
        warn_in_thread(where, who_words(grid, warp->block->number, thread_of(copy->started)).text,
                       "The block ends while this copy may still be reading its shared memory. "
                       "Commit the copy, and call cp.async.bulk.wait_group.read 0 before the end.");
    }
}
