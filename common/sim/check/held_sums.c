#include "held_sums.h"

#include "describe.h"
#include "sim/arithmetic/warpgroup_product.h"
#include "sim/execute/load_store.h"
#include "sim/execute/memory.h"
#include "sim/execute/moves.h"

#include <string.h>

/* A token is this NaN, with the number of its slot and of its lane. */
enum { TOKEN = 0x7FA58000, SLOTS = 512, NO_SLOT = SLOTS, MOST_SUMS = 128 };

struct held_sums {
    struct slot {
        const struct trail *trail; /* of its wgmma; NULL while it is free */
        uint32_t group;
    } slots[SLOTS];
    unsigned used, next;
    unsigned taken_over[MOST_SUMS]; /* by the wgmma that is about to run */

    /* A load of a token into a register that lasts, which the wait would make good. That is a
       fault, unless the value only goes on to a wgmma, or back to where it came from. */
    struct early_copy {
        const struct source_line *line;
        const struct trail *product;
        const void *in_register;
        size_t in_stack;
    } copy;

    uint32_t values[SLOTS][WARP_SIZE];
};

static struct held_sums *held_by(const struct warp *warp)
{
    return ((const struct warp_notes *)warp->notes)->held_sums;
}

void forget_held_sums(struct warp *warp)
{
    struct held_sums *const held = held_by(warp);
    if (held)
        memset(held, 0, offsetof(struct held_sums, values));
}

void start_stepping(struct warp *warp)
{
    struct warp_notes *const notes = warp->notes;
    if (!notes->held_sums)
        notes->held_sums = pool_take(&block_notes_of(warp)->core->pool, sizeof *notes->held_sums);
    warp->stepping = EVERY_INSTRUCTION;
}

static inline unsigned slot_in(const struct held_sums *held, const uint32_t *row, lane_mask lanes)
{
    const unsigned first = first_lane(lanes);
    const uint32_t number = row[first] - TOKEN - first;
    if (number & ~((SLOTS - 1U) * WARP_SIZE))
        return NO_SLOT;
    const unsigned last = 31 - (unsigned)__builtin_clz(lanes), slot = number / WARP_SIZE;
    return row[last] - last == row[first] - first && held->slots[slot].trail ? slot : NO_SLOT;
}

static void report(struct warp *warp, const struct source_line *line, const char *verb,
                   const struct trail *product)
{
    thread_fault(warp, first_lane(warp->registers.active), line,
                 "This line %s the sums of the wgmma at %s, which may still be running. Until "
                 "wgmma.commit_group and then wgmma.wait_group, only another wgmma may use them. "
                 "wait_group N leaves the newest N groups running.",
                 verb, trail_words(warp, *product).text);
}

/* The word of the stack that a load or a store uses, if the lanes agree on one; or NULL. */
static const uint32_t *row_in_stack(struct warp *warp, const struct instruction *instruction,
                                    lane_mask lanes)
{
    const struct registers *const registers = &warp->registers;
    if (instruction->kind != MEMORY) {
        const struct stack_range variables = warp->frame->function->variables;
        return instruction->offset - variables.at < variables.bytes
                   ? warp->stack[(warp->frame->stack_at + instruction->offset) / 4]
                   : NULL;
    }
    const uint64_t address =
        OPERAND(uint64_t, instruction->result_count)[first_lane(lanes)] + instruction->offset;
    const size_t at = address >> WINDOW_SHIFT == LOCAL_MEMORY ? place_in_stack(address) : SIZE_MAX;
    return at < warp->stack_bytes ? warp->stack[at / 4] : NULL;
}

static void check_sources(struct warp *warp, const struct instruction *instruction, unsigned end,
                          lane_mask lanes)
{
    const struct registers *const registers = &warp->registers;
    const struct held_sums *const held = held_by(warp);
    for (unsigned n = instruction->result_count; n < end; n++) {
        const unsigned slot = instruction->operands[n].bytes == 4
                                  ? slot_in(held, OPERAND(uint32_t, n), lanes)
                                  : NO_SLOT;
        if (slot != NO_SLOT)
            report(warp, line_in(warp->frame, instruction), "uses", held->slots[slot].trail);
    }
}

static void give_sums_to(struct warp *warp, const struct instruction *instruction)
{
    const struct registers *const registers = &warp->registers;
    struct held_sums *const held = held_by(warp);
    check_sources(warp, instruction, earlier_sum(instruction, 0), ALL_LANES);
    for (unsigned n = 0; n < instruction->result_count; n++) {
        uint32_t *const row = OPERAND(uint32_t, earlier_sum(instruction, n));
        held->taken_over[n] = slot_in(held, row, ALL_LANES);
        if (held->taken_over[n] != NO_SLOT)
            memcpy(row, held->values[held->taken_over[n]], sizeof *held->values);
    }
}

static void check_load(struct warp *warp, const struct instruction *instruction, lane_mask lanes)
{
    struct held_sums *const held = held_by(warp);
    if (held->copy.line || instruction->operands[0].bank != IN_FRAME)
        return;
    const uint32_t *const row = row_in_stack(warp, instruction, lanes);
    const unsigned slot = row ? slot_in(held, row, lanes) : NO_SLOT;
    if (slot != NO_SLOT)
        held->copy = (struct early_copy){line_in(warp->frame, instruction), held->slots[slot].trail,
                                         operand_at(&warp->registers, instruction->operands[0]),
                                         (size_t)(row - *warp->stack)};
}

static bool is_store(const struct instruction *instruction)
{
    return instruction->kind == STACK_STORE ||
           (instruction->kind == MEMORY && is_plain_store(instruction));
}

static void follow_early_copy(struct warp *warp, const struct instruction *instruction,
                              lane_mask lanes)
{
    const struct registers *const registers = &warp->registers;
    struct early_copy *const copy = &held_by(warp)->copy;
    bool is_used = false;
    for (unsigned n = 0; n < instruction->source_count; n++)
        is_used |= OPERAND(void, instruction->result_count + n) == copy->in_register;
    if (!is_used)
        return;
    if (instruction->run == copy_32) {
        copy->in_register = OPERAND(void, 0);
        return;
    }
    if (instruction->run != multiply_in_warpgroup &&
        !(is_store(instruction) &&
          row_in_stack(warp, instruction, lanes) == *warp->stack + copy->in_stack))
        report(warp, copy->line, "reads", copy->product);
    copy->line = NULL;
}

static void check_store(struct warp *warp, const struct instruction *instruction, lane_mask lanes)
{
    const struct registers *const registers = &warp->registers;
    const struct held_sums *const held = held_by(warp);
    const uint32_t *const row = row_in_stack(warp, instruction, lanes);
    if (!row && instruction->kind == MEMORY)
        check_sources(warp, instruction, instruction->source_count, lanes);
    const unsigned slot = row ? slot_in(held, row, lanes) : NO_SLOT;
    if (slot != NO_SLOT &&
        slot_in(held, OPERAND(uint32_t, instruction->source_count - 1), lanes) == NO_SLOT)
        report(warp, line_in(warp->frame, instruction), "overwrites", held->slots[slot].trail);
}

void check_for_tokens(struct warp *warp, const struct instruction *instruction)
{
    const lane_mask lanes = lanes_past_guard(&warp->registers, instruction);
    if (lanes && held_by(warp)->copy.line)
        follow_early_copy(warp, instruction, lanes);
    if (!lanes || instruction->run == copy_32)
        return;
    if (instruction->run == multiply_in_warpgroup)
        give_sums_to(warp, instruction);
    else if (instruction->kind == STACK_LOAD ||
             (instruction->kind == MEMORY && is_plain_load(instruction)))
        check_load(warp, instruction, lanes);
    else if (is_store(instruction))
        check_store(warp, instruction, lanes);
    else
        check_sources(warp, instruction,
                      (unsigned)instruction->result_count + instruction->source_count, lanes);
}

static unsigned free_slot(struct held_sums *held)
{
    if (held->used == SLOTS)
        return NO_SLOT;
    while (held->slots[held->next].trail)
        held->next = (held->next + 1) % SLOTS;
    held->used++;
    return held->next;
}

VECTORISED void hold_sums(struct warp *warp, const struct instruction *product,
                          const struct trail *trail)
{
    struct held_sums *const held = held_by(warp);
    for (unsigned n = 0; n < product->result_count; n++) {
        const unsigned slot =
            held->taken_over[n] != NO_SLOT ? held->taken_over[n] : free_slot(held);
        if (slot == NO_SLOT)
            continue;
        uint32_t *const row = operand_at(&warp->registers, product->operands[n]);
        held->slots[slot] = (struct slot){trail, warp->product_groups};
        memcpy(held->values[slot], row, sizeof *held->values);
        EACH_LANE (lane)
            row[lane] = TOKEN + slot * WARP_SIZE + lane;
    }
}

static bool is_over(const struct warp *warp, const struct slot *slot, uint32_t newest_groups)
{
    return slot->trail && warp->product_groups - slot->group > newest_groups;
}

static void replace_tokens(const struct warp *warp, uint32_t (*rows)[WARP_SIZE], size_t bytes,
                           uint32_t newest_groups)
{
    const struct held_sums *const held = held_by(warp);
    for (size_t i = 0; i < bytes / sizeof *rows; i++) {
        const unsigned slot = slot_in(held, rows[i], ALL_LANES);
        if (slot != NO_SLOT && is_over(warp, &held->slots[slot], newest_groups))
            memcpy(rows[i], held->values[slot], sizeof *rows);
    }
}

void release_sums(struct warp *warp, uint32_t newest_groups)
{
    struct held_sums *const held = held_by(warp);
    if (!held || !held->used)
        return;
    const struct frame *const top = warp->frame;
    replace_tokens(warp, warp->stack, (top->stack_at + top->function->stack_bytes) * WARP_SIZE,
                   newest_groups);
    for (const struct frame *frame = top; frame; frame = frame->caller)
        replace_tokens(warp, (uint32_t(*)[WARP_SIZE])frame->registers,
                       frame->function->register_bytes, newest_groups);
    for (struct slot *slot = held->slots; slot < held->slots + SLOTS; slot++) {
        if (is_over(warp, slot, newest_groups)) {
            slot->trail = NULL;
            held->used--;
        }
    }
    warp->stepping = held->used || held->copy.line ? EVERY_INSTRUCTION : 0;
}
