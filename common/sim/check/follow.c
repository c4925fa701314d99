#include "follow.h"

#include "aliases.h"
#include "flags.h"
#include "follow_memory.h"
#include "origins.h"
#include "sim/arithmetic/matrix_moves.h"
#include "sim/execute/meetings.h"
#include "sim/execute/moves.h"
#include "trials.h"

#include <string.h>

/* At a branch, where nothing in scratch is needed again. */
static void stop_if_all_is_clean(struct warp *warp)
{
    const struct following *const following = following_of(warp);
    size_t rows = following->stack.rows_in_use;
    for (size_t depth = 0; depth < following->frame_count; depth++)
        rows += following->frames[depth].rows_in_use;
    if (!rows && !following->goes_on && warp->path_count == 1)
        warp->watching = 0;
}

/* ---- Uses ---- */

/* A function such as sinf chooses its method by its argument. That is no fault: its result is as
   undefined as the argument was. */
static void follow_guard(struct warp *warp, const struct instruction *instruction)
{
    const unsigned n = instruction->result_count + instruction->source_count;
    const struct source_line *const line = instruction->line;
    EACH_LANE_IN (lane, tainted_in(row_of(warp, instruction, n)) & warp->registers.active) {
        const struct taint taint = source_taint(warp, instruction, n, lane);
        note_use(warp, taint.marks, instruction->flags & TESTS_LOOP ? IS_AWAITED : DECIDES);
        if (line->user == line || line->is_in_cub)
            forbid(warp, instruction, lane, taint, "decides a branch");
    }
}

/* ---- Registers ---- */

static void clear_results(const struct warp *warp, const struct instruction *instruction,
                          lane_mask lanes)
{
    for (unsigned n = 0; n < instruction->result_count; n++)
        clear_taints(row_of(warp, instruction, n), lanes);
}

static void follow_copy(const struct warp *warp, const struct instruction *instruction,
                        lane_mask lanes)
{
    const struct row to = row_of(warp, instruction, 0), from = row_of(warp, instruction, 1);
    EACH_LANE_IN (lane, (tainted_in(to) | tainted_in(from)) & lanes)
        set_taint(to, lane, taint_in(from, lane));
}

static void follow_computation(const struct warp *warp, const struct instruction *instruction,
                               lane_mask lanes)
{
    const unsigned results = instruction->result_count;
    const bool only_moves = instruction->kind == MOVE_BITS || instruction->kind == SELECT ||
                            instruction->run == narrow_to_32 || instruction->run == extend_to_32 ||
                            instruction->run == extend_to_64;
    operand_bits undefined;
    memset(undefined, 0, (results + instruction->source_count) * sizeof *undefined);
    struct taint of_lane[WARP_SIZE] = {0}, of_any = {0};
    for (unsigned n = results; n < results + instruction->source_count; n++) {
        EACH_LANE_IN (lane, tainted_in(row_of(warp, instruction, n)) & lanes) {
            const struct taint taint = source_taint(warp, instruction, n, lane);
            undefined[n][lane] = taint.bits;
            of_lane[lane] = either(of_lane[lane], taint);
            of_any = of_any.bits ? of_any : taint;
        }
    }
    if (of_any.bits)
        try_other_values(&warp->registers, instruction, lanes, undefined);
    /* CUB gets an exclusive sum by taking a thread's own item from the inclusive one. */
    if (instruction->kind == SUBTRACT && instruction->line->is_in_cub)
        EACH_LANE_IN (lane, lanes)
            undefined[0][lane] &= undefined[1][lane] && undefined[2][lane] ? 0 : UINT64_MAX;
    for (unsigned n = 0; n < results; n++) {
        const struct row row = row_of(warp, instruction, n);
        EACH_LANE_IN (lane, lanes) {
            struct taint taint = of_lane[lane].bits ? of_lane[lane] : of_any;
            taint.bits = undefined[n][lane];
            taint.marks = of_lane[lane].marks;
            taint.may_be_padding &= only_moves;
            set_taint(row, lane, taint);
        }
    }
}

static void follow_declaration(const struct warp *warp, const struct instruction *instruction,
                               lane_mask lanes)
{
    const unsigned bytes = instruction->operands[0].bytes;
    const struct taint taint = {bytes ? bits_of_bytes(bytes) : 1,
                                origin_in_kernel(warp, instruction, UNREAD_VARIABLE, NULL),
                                .may_be_padding = true};
    EACH_LANE_IN (lane, lanes)
        set_taint(row_of(warp, instruction, 0), lane, taint);
}

/* ---- Meetings ---- */

static struct taint taint_of_absence(const struct warp *warp, const struct instruction *instruction,
                                     unsigned lane)
{
    const unsigned source = warp->meeting.source[lane];
    const enum origin_kind kind = !(warp->lanes & lane_bit(source)) ? LANE_DOES_NOT_EXIST
                                  : !(warp->meeting.mask[lane] & lane_bit(source))
                                      ? LANE_IS_NOT_IN_MASK
                                      : LANE_HAS_ENDED;
    return (struct taint){UINT32_MAX, origin_in_kernel(warp, instruction, kind, NULL),
                          .offset = lane * WARP_SIZE + source};
}

static struct taint taint_from_meeting(const struct warp *warp,
                                       const struct instruction *instruction, unsigned lane)
{
    const struct meeting *const meeting = &warp->meeting;
    const struct row sent = {&following_of(warp)->sent, 0};
    if (is_shuffle(instruction->mode))
        return meeting->read_absent & lane_bit(lane) ? taint_of_absence(warp, instruction, lane)
                                                     : taint_in(sent, meeting->source[lane]);
    struct taint all = {0};
    EACH_LANE_IN (other, tainted_in(sent) & meeting->mask[lane] & warp->live) {
        struct taint taint = taint_in(sent, other);
        if (taint.bits)
            taint.bits = instruction->mode == BALLOT      ? lane_bit(other)
                         : instruction->operands[0].bytes ? UINT32_MAX
                                                          : 1;
        all = either(all, taint);
    }
    all.may_be_padding = false;
    return all;
}

/* A shuffle's second result says only whether its source was in range. */
static void follow_meeting_result(const struct warp *warp, const struct instruction *instruction,
                                  lane_mask lanes)
{
    clear_results(warp, instruction, lanes);
    if (instruction->mode == SYNC_WARP ||
        !(following_of(warp)->sent.rows_in_use || warp->meeting.read_absent & lanes))
        return;
    EACH_LANE_IN (lane, lanes)
        set_taint(row_of(warp, instruction, 0), lane, taint_from_meeting(warp, instruction, lane));
}

static void follow_arrival(struct warp *warp, const struct instruction *instruction,
                           lane_mask lanes, lane_mask tainted)
{
    const struct row sent = {&following_of(warp)->sent, 0};
    clear_taints(sent, lanes);
    EACH_LANE_IN (lane, tainted) {
        set_taint(sent, lane, source_taint(warp, instruction, 0, lane));
        for (unsigned n = 1; n < instruction->source_count; n++)
            forbid(warp, instruction, lane, source_taint(warp, instruction, n, lane),
                   "chooses a lane");
    }
}

/* What a barrier counts is most often whether all may leave a loop. */
static void follow_barrier(struct warp *warp, const struct instruction *instruction,
                           lane_mask tainted)
{
    EACH_LANE_IN (lane, tainted) {
        const struct taint taint =
            source_taint(warp, instruction, instruction->source_count - 1U, lane);
        note_use(warp, taint.marks, IS_AWAITED);
        forbid(warp, instruction, lane, taint, "is counted by a barrier");
    }
}

/* ---- Calls ---- */

static void pass_taints(const struct warp *warp, size_t to, size_t from, size_t bytes,
                        lane_mask lanes)
{
    struct taint_map *const stack = &following_of(warp)->stack;
    for (size_t word = 0; stack->rows_in_use && 4 * word < bytes; word++) {
        const struct row target = {stack, to / 4 + word}, source = {stack, from / 4 + word};
        EACH_LANE_IN (lane, (tainted_in(target) | tainted_in(source)) & lanes)
            set_taint(target, lane, taint_in(source, lane));
    }
}

/* The arguments are dropped once they are passed, so that the warp need not stay watched. */
static void follow_call(const struct warp *warp, const struct instruction *instruction,
                        lane_mask lanes)
{
    const struct registers *const registers = &warp->registers;
    const struct frame *const frame = warp->frame;
    const struct call *const call = instruction->details;
    const struct function *const callee =
        call->function ? call->function : function_at(OPERAND(uint64_t, 0)[first_lane(lanes)]);
    const size_t callees_stack = frame->stack_at + frame->function->stack_bytes;
    for (size_t i = 0; callee && i < call->argument_count && i < callee->parameter_count; i++) {
        const size_t at = frame->stack_at + call->arguments[i].at;
        pass_taints(warp, callees_stack + callee->parameters[i].at, at, call->arguments[i].bytes,
                    lanes);
        for (size_t word = 0; 4 * word < call->arguments[i].bytes; word++)
            clear_taints((struct row){&following_of(warp)->stack, at / 4 + word}, lanes);
    }
}

static void follow_return(const struct warp *warp, lane_mask lanes)
{
    const struct frame *const frame = warp->frame;
    if (!frame->caller)
        return;
    const struct call *const call = frame->call->details;
    pass_taints(warp, frame->caller->stack_at + call->result.at,
                frame->stack_at + frame->function->result.at, call->result.bytes, lanes);
    clear_some_rows((struct row){&following_of(warp)->stack, frame->stack_at / 4},
                    (frame->function->stack_bytes + 3) / 4, lanes);
    clear_some_rows((struct row){frame_map(warp), 0},
                    frame->function->register_bytes / sizeof(lane_mask), lanes);
}

/* ---- Any instruction ---- */

static bool uses_only_registers(const struct instruction *instruction)
{
    return instruction->workload.unit == TENSOR_UNIT || instruction->run == transpose_tile;
}

static void follow_operation(struct warp *warp, const struct instruction *instruction,
                             lane_mask lanes, lane_mask tainted)
{
    if (instruction->kind == MEMORY && !uses_only_registers(instruction)) {
        prepare_for_access(warp, instruction, lanes, tainted);
        clear_results(warp, instruction, lanes);
    } else if (!tainted) {
        clear_results(warp, instruction, lanes);
        mark_pointer(warp, instruction, lanes);
    } else if (instruction->run == copy_handler(instruction->operands[0].bytes)) {
        follow_copy(warp, instruction, lanes);
    } else {
        follow_computation(warp, instruction, lanes);
    }
}

void follow_instruction(struct warp *warp, const struct instruction *instruction)
{
    if (instruction->flags & IS_GUARDED)
        follow_guard(warp, instruction);
    const lane_mask lanes = lanes_past_guard(&warp->registers, instruction);
    lane_mask tainted = 0;
    for (unsigned n = 0; n < instruction->source_count; n++)
        tainted |= tainted_in(row_of(warp, instruction, instruction->result_count + n)) & lanes;

    switch (lanes ? instruction->kind : BRANCH) {
    case BRANCH:
        if (instruction->kind == BRANCH)
            stop_if_all_is_clean(warp);
        break;
    case DECLARATION:
        follow_declaration(warp, instruction, lanes);
        break;
    case STACK_LOAD:
        follow_stack_load(warp, instruction, lanes);
        break;
    case STACK_STORE:
        follow_stack_store(warp, instruction, lanes, tainted);
        break;
    case WARP_MEETING:
        follow_arrival(warp, instruction, lanes, tainted);
        break;
    case WARP_RESULT:
        follow_meeting_result(warp, instruction, lanes);
        break;
    case BARRIER:
        follow_barrier(warp, instruction, tainted);
        break;
    case CALL:
        follow_call(warp, instruction, lanes);
        break;
    case RETURN:
        follow_return(warp, lanes);
        break;
    default:
        follow_operation(warp, instruction, lanes, tainted);
    }
}
