#include "meetings.h"

#include "paths.h"
#include "sim/formulas/modes.h"
#include "stop.h"

/* Huge as any type, where a GPU often gives 0. */
static const uint64_t undefined_value = 0x7EADBEEF;

/* In a loop over all lanes: sets this lane's element, if it is one of `lanes`. */
#define SET_IN(lanes, array, value) \
    ((array)[lane] ^=               \
     ((array)[lane] ^ (value)) & -(__typeof__(*(array)))(truth_in(lanes, lane) & 1))

/* c holds the highest lane that may be read, and the bits that split the warp into segments. */
ALWAYS_INLINE void choose_sources(struct meeting *meeting, lane_mask lanes, unsigned action,
                                  const uint32_t *b, const uint32_t *c)
{
    lane_mask flags = 0;
#pragma omp simd reduction(| : flags)
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        const int step = (int)(b[lane] % WARP_SIZE);
        const int segment = (int)(c[lane] >> 8 & 31);
        const int start = (int)lane & segment;
        const int edge = start | ((int)(c[lane] & 31) & ~segment);
        const int source = action == SHUFFLE_UP     ? (int)lane - step
                           : action == SHUFFLE_DOWN ? (int)lane + step
                           : action == SHUFFLE_XOR  ? (int)lane ^ step
                                                    : start | (step & ~segment);
        const bool in_range = action == SHUFFLE_UP ? source >= edge : source <= edge;
        SET_IN(lanes, meeting->source, in_range ? (uint32_t)source : lane);
        flags |= in_range ? lane_bits[lane] : 0;
    }
    meeting->flag = (meeting->flag & ~lanes) | (flags & lanes);
}

ALWAYS_INLINE void bring_values(struct meeting *meeting, lane_mask lanes, const void *values,
                                unsigned bytes)
{
    if (bytes == 4) { /* NOLINT(*branch-clone): the types differ */
        EACH_LANE (lane)
            SET_IN(lanes, meeting->value, ((const uint32_t *)values)[lane]);
    } else if (bytes == 8) {
        EACH_LANE (lane)
            SET_IN(lanes, meeting->value, ((const uint64_t *)values)[lane]);
    } else {
        const lane_mask votes = *(const lane_mask *)values;
        EACH_LANE (lane)
            SET_IN(lanes, meeting->value, truth_in(votes, lane) & 1);
    }
}

VECTORISED void arrive_at_meeting(struct registers *registers,
                                  const struct instruction *instruction)
{
    struct warp *const warp = warp_of(registers);
    struct meeting *const meeting = &warp->meeting;
    const uint32_t *const masks = OPERAND(uint32_t, instruction->source_count - 1);
    const lane_mask active = registers->active;
    const uint32_t action = instruction->mode;
    lane_mask named = 0;
#pragma omp simd reduction(| : named)
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        named |= masks[lane] & lane_bits[lane];
        SET_IN(active, meeting->mask, masks[lane]);
        SET_IN(active, meeting->action, action);
    }
    EACH_LANE_IN (lane, active & ~named)
        stop_launch(warp, (struct stop){NOT_IN_MASK, instruction, lane, .value = masks[lane]});
    bring_values(meeting, active, OPERAND(void, 0), instruction->operands[0].bytes);
    meeting->waiting |= active;
    if (!is_shuffle(action))
        return;
    /* With the action as a constant, each becomes a few vector instructions. */
    const uint32_t *const b = OPERAND(uint32_t, 1), *const c = OPERAND(uint32_t, 2);
    if (action == SHUFFLE_UP)
        choose_sources(meeting, active, SHUFFLE_UP, b, c);
    else if (action == SHUFFLE_DOWN)
        choose_sources(meeting, active, SHUFFLE_DOWN, b, c);
    else if (action == SHUFFLE_XOR)
        choose_sources(meeting, active, SHUFFLE_XOR, b, c);
    else
        choose_sources(meeting, active, SHUFFLE_INDEX, b, c);
}

VECTORISED void take_meeting_result(struct registers *registers,
                                    const struct instruction *instruction)
{
    const struct meeting *const meeting = &warp_of(registers)->meeting;
    if (instruction->operands[0].bytes) {
        uint32_t *const result = OPERAND(uint32_t, 0);
        EACH_LANE (lane)
            result[lane] = (uint32_t)meeting->result[lane];
    } else {
        lane_mask result = 0;
#pragma omp simd reduction(| : result)
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            result |= meeting->result[lane] ? lane_bits[lane] : 0;
        PREDICATE(0) = result;
    }
    if (instruction->result_count > 1)
        PREDICATE(1) = meeting->flag;
}

void require_whole_warp(struct registers *registers, const struct instruction *instruction)
{
    if (registers->active != ALL_LANES)
        stop_launch(warp_of(registers),
                    (struct stop){
                        RULE_BROKEN, instruction, first_lane(registers->active),
                        .text = words("A tensor-core instruction needs all 32 lanes of a warp, but "
                                      "only %d are here. Give the block a multiple of 32 threads, "
                                      "and let a condition around it depend only on the warp.",
                                      __builtin_popcount(registers->active))
                                    .text});
}

static uint64_t combine(unsigned action, uint64_t so_far, uint64_t value)
{
    switch (action) {
    case VOTE_ALL:
    case REDUCE_AND:
        return so_far & value;
    case VOTE_ANY:
    case REDUCE_OR:
        return so_far | value;
    case REDUCE_ADD:
        return so_far + value;
    case REDUCE_XOR:
        return so_far ^ value;
    case REDUCE_MIN:
        return value < so_far ? value : so_far;
    case REDUCE_MAX:
        return value > so_far ? value : so_far;
    case REDUCE_SIGNED_MIN:
        return (int32_t)value < (int32_t)so_far ? value : so_far;
    default:
        return (int32_t)value > (int32_t)so_far ? value : so_far;
    }
}

VECTORISED static lane_mask lanes_holding(const struct meeting *meeting, lane_mask present,
                                          uint64_t value)
{
    lane_mask same = 0;
#pragma omp simd reduction(| : same)
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        same |= meeting->value[lane] == value ? lane_bits[lane] : 0;
    return same & present;
}

static uint64_t common_result(struct meeting *meeting, lane_mask present, unsigned action)
{
    uint64_t result = meeting->value[first_lane(present)];
    if (action == BALLOT)
        return lanes_holding(meeting, present, 1);
    if (action == ELECT) {
        meeting->flag = (meeting->flag & ~present) | lane_bit(first_lane(present));
        return first_lane(present);
    }
    if (action == VOTE_SAME || action == MATCH_ALL) {
        const bool same = lanes_holding(meeting, present, result) == present;
        meeting->flag = same ? meeting->flag | present : meeting->flag & ~present;
        return same ? present : 0;
    }
    EACH_LANE_IN (lane, present & (present - 1))
        result = combine(action, result, meeting->value[lane]);
    return result;
}

VECTORISED static void give_results(struct meeting *meeting, lane_mask present, unsigned action)
{
    meeting->read_absent &= ~present;
    if (is_shuffle(action) && present == ALL_LANES) {
#pragma GCC unroll 8
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            meeting->result[lane] = meeting->value[meeting->source[lane]];
    } else if (is_shuffle(action)) {
        EACH_LANE_IN (lane, present) {
            const bool took_part = present & lane_bit(meeting->source[lane]);
            meeting->result[lane] =
                took_part ? meeting->value[meeting->source[lane]] : undefined_value;
            meeting->read_absent |= took_part ? 0 : lane_bit(lane);
        }
    } else if (action == MATCH_ANY) {
        EACH_LANE_IN (lane, present)
            meeting->result[lane] = lanes_holding(meeting, present, meeting->value[lane]);
    } else if (action > GATHER_WARP) {
        const uint64_t result = common_result(meeting, present, action);
        EACH_LANE (lane)
            SET_IN(present, meeting->result, result);
    }
}

VECTORISED lane_mask missing_from_meeting(const struct warp *warp, unsigned lane)
{
    const struct meeting *const meeting = &warp->meeting;
    const uint32_t mask = meeting->mask[lane];
    const uint32_t action = meeting->action[lane];
    lane_mask same = 0;
#pragma omp simd reduction(| : same)
    for (unsigned other = 0; other < WARP_SIZE; other++)
        same |= ((meeting->mask[other] == mask) & (meeting->action[other] == action))
                    ? lane_bits[other]
                    : 0;
    return mask & warp->live & ~(same & meeting->waiting);
}

void hold_meetings(struct warp *warp)
{
    struct meeting *const meeting = &warp->meeting;
    for (lane_mask left = meeting->waiting; left;) {
        const unsigned lane = first_lane(left);
        const lane_mask missing = missing_from_meeting(warp, lane);
        const lane_mask present = meeting->mask[lane] & warp->live & ~missing;
        left &= ~present;
        if (missing)
            continue;
        give_results(meeting, present, meeting->action[lane]);
        meeting->waiting &= ~present;
        wake_lanes(warp, present, AT_MEETING);
        observer_of(warp)->lanes_meet(warp, present, meeting->action[lane] <= GATHER_WARP);
    }
}

bool meet_at_once(struct warp *warp, const struct instruction *instruction)
{
    struct meeting *const meeting = &warp->meeting;
    arrive_at_meeting(&warp->registers, instruction);
    bool is_complete = true;
    for (lane_mask left = meeting->waiting; left && is_complete;) {
        const lane_mask present = meeting->mask[first_lane(left)] & warp->live;
        is_complete = !missing_from_meeting(warp, first_lane(left));
        give_results(meeting, present & left, instruction->mode);
        left &= ~present;
    }
    meeting->waiting = 0;
    return is_complete;
}

static int take_action(struct form *form)
{
    static const struct {
        const char *name, *choices;
        int first;
    } families[] = {{"shfl", "up down bfly idx", SHUFFLE_UP},
                    {"vote", "all any uni ballot", VOTE_ALL},
                    {"match", "any all", MATCH_ANY},
                    {"redux", "add and or xor min max", REDUCE_ADD},
                    {"bar", "warp", SYNC_WARP}};
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        const int choice =
            form_is(form, families[i].name) ? form_take_one_of(form, families[i].choices) : -1;
        if (choice >= 0 && form_take(form, "sync"))
            return families[i].first + choice;
    }
    return -1;
}

bool decode_meeting(struct form *form, struct operation *operation)
{
    if (form_is(form, "elect")) {
        *operation = (struct operation){arrive_at_meeting,
                                        ELECT,
                                        USES_MEMORY,
                                        WARP_MEETING,
                                        .result_count = 2,
                                        .source_count = 1,
                                        .types = {B32, PRED, B32}};
        return form->is_for_hopper && form_take(form, "sync");
    }
    int action = take_action(form);
    const enum type type = form->types[0];
    if (action < 0 || (action != SYNC_WARP && (form->type_count != 1 || type_is_float(type) ||
                                               form->group_sizes[0] - 1 > 1)))
        return false;
    if (action >= REDUCE_MIN && type == S32)
        action += REDUCE_SIGNED_MIN - REDUCE_MIN;
    *operation =
        (struct operation){arrive_at_meeting, (uint32_t)action, USES_MEMORY, .kind = WARP_MEETING};

    const bool votes = action >= VOTE_ALL && action <= BALLOT;
    unsigned count = 0;
    if (action != SYNC_WARP) {
        operation->types[count++] = votes && action != BALLOT ? PRED : B32;
        if (form->group_sizes[0] == 2)
            operation->types[count++] = PRED;
        operation->result_count = count;
        operation->types[count++] = votes ? PRED : type_bits(type) == 64 ? B64 : B32;
    }
    for (unsigned i = 0; i < (is_shuffle((unsigned)action) ? 3 : 1); i++)
        operation->types[count++] = B32;
    operation->source_count = count - operation->result_count;
    return true;
}
