#include "hangs.h"

#include "describe.h"
#include "phases.h"
#include "sim/execute/mbarriers.h"
#include "sim/support/report.h"

#include <string.h>

enum { MOST_LISTED = 3 };

/* One stuck barrier holds up the whole pipeline. From the least to the most telling: */
enum symptom { IS_UNTOUCHED, LACKS_ARRIVALS, HAS_WRONG_BYTES };

static enum symptom symptom_of(const struct failed_wait *wait)
{
    const struct mbarrier barrier = mbarrier_in(wait->barrier);
    if (barrier.bytes_left < 0 || (barrier.bytes_left && !barrier.arrivals_left))
        return HAS_WRONG_BYTES;
    return barrier.arrivals_left < barrier.arrivals ? LACKS_ARRIVALS : IS_UNTOUCHED;
}

/* Of equals, a producer is the likelier: it is one thread, and the others wait for it. */
static bool is_likelier(const struct failed_wait *a, const struct failed_wait *b)
{
    return symptom_of(a) != symptom_of(b)
               ? symptom_of(a) > symptom_of(b)
               : __builtin_popcount(a->lanes) < __builtin_popcount(b->lanes);
}

static struct long_words cause_of(const struct failed_wait *wait)
{
    const struct mbarrier barrier = mbarrier_in(wait->barrier);
    const unsigned arrivals = barrier.arrivals, arrived = arrivals - barrier.arrivals_left;
    switch (symptom_of(wait)) {
    case HAS_WRONG_BYTES:
        return long_words(
            "The byte count is wrong: the copies of this phase have brought %d bytes %s than "
            "expect_tx gave. The count must be the bytes, not the elements, of all the copies "
            "that report to this barrier. A tile counts in full even past the tensor's edge, and "
            "a multicast counts in every block that gets it.",
            __builtin_abs(barrier.bytes_left), barrier.bytes_left > 0 ? "fewer" : "more");
    case LACKS_ARRIVALS:
        return long_words("This phase has had %u of its %u arrivals, and no more will come. The "
                          "count in mbarrier.init must be the number of threads that arrive in "
                          "each phase, in all the blocks that do.",
                          arrived, arrivals);
    default:
        return long_words(
            "It waits for the end of a phase of parity %u, in which nothing has arrived. "
            "Is the parity wrong? A wait names the phase whose end it needs: 0 for a "
            "barrier's first use, then 1, then 0 again. So a producer's first wait for an empty "
            "stage gives 1, which passes at once.",
            (unsigned)barrier.parity);
    }
}

static struct long_words other_waits(struct warp *blamed)
{
    struct long_words list = {""};
    const struct trail *listed[MOST_LISTED + 1] = {&blamed->failed_wait.trail};
    size_t count = 1;
    EACH_BLOCK_WITH (block, blamed->block) {
        EACH_WARP_OF (warp, block) {
            const struct failed_wait *const wait = &warp->failed_wait;
            bool is_new = warp->live && wait->instruction && count <= MOST_LISTED;
            for (size_t i = 0; i < count; i++)
                is_new &= memcmp(listed[i], &wait->trail, sizeof wait->trail) != 0;
            if (!is_new)
                continue;
            listed[count++] = &wait->trail;
            list =
                long_words("%s Warp %u waits at %s for %s, with parity %u.", list.text, warp->index,
                           trail_words(warp, wait->trail).text, mbarrier_words(wait->barrier).text,
                           mbarrier_in(wait->barrier).parity);
        }
    }
    return list;
}

void explain_hang(struct block *block)
{
    struct warp *blamed = NULL;
    EACH_BLOCK_WITH (member, block)
        EACH_WARP_OF (warp, member)
            if (warp->live && warp->failed_wait.instruction &&
                (!blamed || is_likelier(&warp->failed_wait, &blamed->failed_wait)))
                blamed = warp;
    if (!blamed || !is_new_fault(site_of_line(blamed, blamed->failed_wait.trail.lines[0]), "hang"))
        return;
    const struct failed_wait *const wait = &blamed->failed_wait;
    blame_trail(block->core->grid, blamed->block->number,
                blamed->index * WARP_SIZE + first_lane(wait->lanes), wait->trail,
                long_words("This thread waits for ever at %s, and a GPU would hang. %s%s",
                           mbarrier_words(wait->barrier).text, cause_of(wait).text,
                           other_waits(blamed).text)
                    .text);
}
