#include "mbarriers.h"

#include "lane_memory.h"
#include "memory.h"
#include "stop.h"

/* Its bits, from the lowest: two counts, the bytes with their sign, the parity, and one that is set
   only in garbage. */
enum { COUNT_BITS = 20, MOST_COUNT = (1 << COUNT_BITS) - 1, BYTES_AT = 40, PARITY_AT = 61 };

/* Modes. The second source of an arrival is a count, or else bytes. */
enum { ARRIVES_ONCE = 1, EXPECTS = 2, DELIVERS = 4, DROPS_OUT = 8, BY_PARITY = 16 };

static struct mbarrier unpacked(uint64_t bits)
{
    return (struct mbarrier){bits & MOST_COUNT, bits >> COUNT_BITS & MOST_COUNT,
                             (int32_t)(bits >> BYTES_AT & (2 * MOST_COUNT + 1)) - MOST_COUNT,
                             bits >> PARITY_AT & 1, bits >> 63};
}

static uint64_t packed(struct mbarrier barrier)
{
    return barrier.arrivals_left | (uint64_t)barrier.arrivals << COUNT_BITS |
           (uint64_t)(barrier.bytes_left + MOST_COUNT) << BYTES_AT |
           (uint64_t)barrier.parity << PARITY_AT | (uint64_t)barrier.is_garbage << 63;
}

struct mbarrier mbarrier_in(struct mbarrier_place place)
{
    return unpacked(*(const uint64_t *)(place.array->contents + place.offset));
}

static struct mbarrier_place place_of(struct warp *warp, const struct instruction *instruction,
                                      unsigned lane, uint64_t address)
{
    const struct array array = array_at(warp, instruction, address);
    if (array.memory != SHARED_MEMORY)
        misuse(&warp->registers, instruction, lane,
               words("This thread uses an mbarrier that is not in shared memory. Declare it "
                     "__shared__, and give the instruction the kind of address that it names."));
    const struct mbarrier_place place = {array.shared, address - array.start};
    const bool is_inside = array.bytes >= 8 && place.offset <= array.bytes - 8;
    if (!is_inside || address % 8)
        stop_launch(warp,
                    (struct stop){is_inside ? MISALIGNED : OUTSIDE_ARRAY, instruction, lane,
                                  &(struct access){instruction, UPDATE, .bytes = 8, .array = array},
                                  .value = address});
    return place;
}

struct mbarrier_place find_mbarrier(struct warp *warp, const struct instruction *instruction,
                                    unsigned lane, uint64_t address)
{
    const struct mbarrier_place place = place_of(warp, instruction, lane, address);
    if (mbarrier_in(place).is_garbage)
        misuse(&warp->registers, instruction, lane,
               words("This thread uses an mbarrier%s that has not been initialised. One thread "
                     "calls mbarrier.init, and then %s comes before any use.",
                     place.array->block == warp->block ? "" : " of another block",
                     place.array->block == warp->block ? "__syncthreads()" : "cluster.sync()"));
    return place;
}

/* The barrier's own bytes get every check, so that a race with its initialisation is found. */
static void announce_use(struct warp *warp, const struct instruction *instruction,
                         enum action action, lane_mask lanes, uint64_t address)
{
    uint64_t addresses[WARP_SIZE];
    _Alignas(64) uint32_t values[2][WARP_SIZE];
    EACH_LANE (lane)
        addresses[lane] = address;
    struct access access = {instruction, action, STRONG | ON_MBARRIER, 8, .values = values};
    access_memory(warp, &access, lanes, addresses);
}

static struct mbarrier changed(struct warp *warp, const struct instruction *instruction,
                               unsigned lane, struct mbarrier barrier,
                               struct mbarrier_change change)
{
    const int64_t bytes = barrier.bytes_left + change.bytes;
    if (change.arrivals > barrier.arrivals_left && barrier.bytes_left)
        misuse(&warp->registers, instruction, lane,
               words("This thread arrives at an mbarrier whose phase has had all %u of its "
                     "arrivals, but has not ended: its copies have brought %d bytes %s than "
                     "expect_tx gave. Check the byte count, and how many threads arrive.",
                     barrier.arrivals, __builtin_abs(barrier.bytes_left),
                     barrier.bytes_left > 0 ? "fewer" : "more"));
    if (change.arrivals > barrier.arrivals_left)
        misuse(&warp->registers, instruction, lane,
               words("More threads arrive at this barrier than it was made for."));
    if (bytes > MOST_COUNT || bytes < -MOST_COUNT)
        misuse(&warp->registers, instruction, lane,
               words("This thread leaves an mbarrier with over %d bytes to account for, which is "
                     "its limit. Does every thread give the byte count, where one should?",
                     MOST_COUNT));
    barrier.bytes_left = (int32_t)bytes;
    barrier.arrivals_left -= change.arrivals;
    barrier.arrivals -= change.drops_out ? change.arrivals : 0;
    if (!barrier.arrivals_left && !barrier.bytes_left) {
        barrier.arrivals_left = barrier.arrivals;
        barrier.parity = !barrier.parity;
    }
    return barrier;
}

static struct mbarrier change_for_lanes(struct warp *warp, const struct instruction *instruction,
                                        lane_mask lanes, uint64_t address,
                                        struct mbarrier_change change)
{
    const struct mbarrier_place place =
        find_mbarrier(warp, instruction, first_lane(lanes), address);
    announce_use(warp, instruction, UPDATE, lanes, address);
    const struct mbarrier before = mbarrier_in(place);
    const struct mbarrier after = changed(warp, instruction, first_lane(lanes), before, change);
    *(uint64_t *)(place.array->contents + place.offset) = packed(after);
    warp->block->core->changes++;
    TELL_ASYNC(warp->block, mbarrier, warp, lanes, place,
               after.parity != before.parity ? ENDS_PHASE : ARRIVES);
    return before;
}

struct mbarrier change_mbarrier(struct warp *warp, const struct instruction *instruction,
                                unsigned lane, uint64_t address, struct mbarrier_change change)
{
    return change_for_lanes(warp, instruction, lane_bit(lane), address, change);
}

static lane_mask lanes_alike(const uint64_t addresses[WARP_SIZE], lane_mask lanes)
{
    lane_mask same = 0;
    EACH_LANE_IN (lane, lanes)
        same |= addresses[lane] == addresses[first_lane(lanes)] ? lane_bit(lane) : 0;
    return same;
}

static struct mbarrier_change change_of_lane(const struct registers *registers,
                                             const struct instruction *instruction, unsigned lane)
{
    const uint32_t mode = instruction->mode;
    const uint32_t given =
        instruction->source_count > 1 ? OPERAND(uint32_t, instruction->result_count + 1)[lane] : 1;
    if (!(mode & (EXPECTS | DELIVERS)))
        return (struct mbarrier_change){given, .drops_out = mode & DROPS_OUT};
    return (struct mbarrier_change){mode & ARRIVES_ONCE, mode & EXPECTS ? given : -(int64_t)given,
                                    mode & DROPS_OUT};
}

/* A warp's plain arrivals are made as one, if they all fall in one phase and leave no state. */
static void arrive(struct registers *registers, const struct instruction *instruction)
{
    struct warp *const warp = warp_of(registers);
    uint64_t addresses[WARP_SIZE];
    lane_addresses(registers, instruction, instruction->result_count, addresses);
    for (lane_mask left = registers->active, lanes = 0; left; left &= ~lanes) {
        const unsigned first = first_lane(left);
        struct mbarrier_change change = change_of_lane(registers, instruction, first);
        const struct mbarrier barrier =
            mbarrier_in(find_mbarrier(warp, instruction, first, addresses[first]));
        lanes = lane_bit(first);
        EACH_LANE_IN (lane, change.bytes ? 0 : lanes_alike(addresses, left) & ~lanes) {
            const struct mbarrier_change more = change_of_lane(registers, instruction, lane);
            if (more.bytes || more.arrivals != 1 || change.arrivals >= barrier.arrivals_left)
                break;
            change.arrivals++;
            lanes |= lane_bit(lane);
        }
        struct mbarrier before =
            change_for_lanes(warp, instruction, lanes, addresses[first], change);
        EACH_LANE_IN (lane, instruction->result_count ? lanes : 0) {
            const uint32_t arrivals = change_of_lane(registers, instruction, lane).arrivals;
            OPERAND(uint64_t, 0)[lane] = packed(before);
            before.arrivals_left -= arrivals;
        }
    }
}

/* With no count, it is mbarrier.inval. */
static void initialise(struct registers *registers, const struct instruction *instruction)
{
    struct warp *const warp = warp_of(registers);
    uint64_t addresses[WARP_SIZE];
    uint32_t values[2][WARP_SIZE] = {0};
    lane_addresses(registers, instruction, 0, addresses);
    EACH_LANE_IN (lane, registers->active) {
        const bool has_count = instruction->source_count > 1;
        const uint32_t count = has_count ? OPERAND(uint32_t, 1)[lane] : 1;
        if (count < 1 || count > MOST_COUNT)
            misuse(registers, instruction, lane,
                   words("An mbarrier is for 1 to %d arrivals, not %u.", MOST_COUNT, count));
        const struct mbarrier barrier = {
            .arrivals_left = count, .arrivals = count, .is_garbage = !has_count};
        values[0][lane] = (uint32_t)packed(barrier);
        values[1][lane] = (uint32_t)(packed(barrier) >> 32);
        TELL_ASYNC(warp->block, mbarrier, warp, lane_bit(lane),
                   place_of(warp, instruction, lane, addresses[lane]), INITIALISES);
    }
    store_lanes(registers, instruction, registers->active, addresses, 8, values);
}

static void test_phase(struct registers *registers, const struct instruction *instruction)
{
    struct warp *const warp = warp_of(registers);
    uint64_t addresses[WARP_SIZE];
    lane_addresses(registers, instruction, 1, addresses);
    const uint64_t polls = warp->polls;
    lane_mask over = 0;
    for (lane_mask left = registers->active, lanes = 0; left; left &= ~lanes) {
        const unsigned first = first_lane(left);
        lanes = lanes_alike(addresses, left);
        const struct mbarrier_place place =
            find_mbarrier(warp, instruction, first, addresses[first]);
        if (place.array->block != warp->block)
            misuse(registers, instruction, first,
                   words("This thread waits at another block's mbarrier. A thread can arrive at "
                         "any barrier of its cluster, but can wait only at its own block's."));
        announce_use(warp, instruction, LOAD, lanes, addresses[first]);
        EACH_LANE_IN (lane, lanes) {
            const uint32_t awaited = instruction->mode & BY_PARITY
                                         ? OPERAND(uint32_t, 2)[lane] & 1
                                         : unpacked(OPERAND(uint64_t, 2)[lane]).parity;
            over |= awaited != mbarrier_in(place).parity ? lane_bit(lane) : 0;
        }
        if (over & lanes)
            TELL_ASYNC(warp->block, mbarrier, warp, over & lanes, place, PASSES);
        if (over & warp->failed_wait.lanes)
            warp->failed_wait.instruction = NULL;
        if (~over & lanes)
            warp->failed_wait = (struct failed_wait){
                instruction, trail_to(warp->frame, line_in(warp->frame, instruction)), place,
                ~over & lanes};
    }
    if (over == registers->active) /* so a loop that passes one barrier each round is not idle */
        warp->polls = polls;
    PREDICATE(0) = over;
}

static void pending_count(struct registers *registers, const struct instruction *instruction)
{
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        OPERAND(uint32_t, 0)[lane] = unpacked(OPERAND(uint64_t, 1)[lane]).arrivals_left;
}

static struct operation arrival(struct form *form, bool drops_out)
{
    const bool expects = form->is_for_hopper && form_take(form, "expect_tx");
    form_take(form, "noComplete");
    return (struct operation){arrive,
                              (expects ? EXPECTS | ARRIVES_ONCE : 0) | (drops_out ? DROPS_OUT : 0),
                              .result_count = 1, .source_count = form->group_count == 3 ? 2 : 1,
                              .types = {B64, ADDRESS, U32}};
}

/* try_wait may be given a time, and may always return sooner. */
static struct operation test(struct form *form)
{
    const bool by_parity = form_take(form, "parity");
    return (struct operation){test_phase, by_parity ? BY_PARITY : 0, .result_count = 1,
                              .source_count = form->group_count == 4 ? 3 : 2,
                              .types = {PRED, ADDRESS, by_parity ? U32 : B64, U32}};
}

bool decode_mbarrier(struct form *form, struct operation *operation)
{
    enum { ARRIVE, DROP, TEST, INIT, INVALIDATE, PENDING, TRY, EXPECT, COMPLETE };
    if (!form_is(form, "mbarrier"))
        return false;
    take_ordering(form);
    const int action = form_take_one_of(form, "arrive arrive_drop test_wait init inval "
                                              "pending_count try_wait expect_tx complete_tx");
    if (action == ARRIVE || action == DROP)
        *operation = arrival(form, action == DROP);
    else if (action == TEST || action == TRY)
        *operation = test(form);
    else if (action == INIT || action == INVALIDATE)
        *operation = (struct operation){initialise, .source_count = action == INIT ? 2 : 1,
                                        .types = {ADDRESS, U32}};
    else if (action == PENDING)
        *operation = (struct operation){pending_count, .result_count = 1, .source_count = 1,
                                        .types = {U32, B64}};
    else
        *operation = (struct operation){arrive, action == EXPECT ? EXPECTS : DELIVERS,
                                        .source_count = 2, .types = {ADDRESS, U32}};
    operation->effect = USES_MEMORY;
    return action >= 0 && (action < TRY || form->is_for_hopper);
}
