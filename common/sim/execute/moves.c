#include "moves.h"

#include "formula_handlers.h"
#include "observer.h"

/* These become handlers. */
#include "sim/formulas/moves.h"

#include <string.h>

#define HANDLER(name) void name(struct registers *registers, const struct instruction *instruction)

handler *copy_handler(unsigned bytes)
{
    return bytes == 0 ? copy_predicate : bytes == 8 ? copy_64 : copy_32;
}

static inline uint32_t *stack_word(struct registers *registers, size_t offset)
{
    const struct warp *const warp = warp_of(registers);
    return warp->stack[(warp->frame->stack_at + offset) / 4];
}

static inline lane_mask *unwritten_bytes(struct registers *registers, size_t offset)
{
    const struct warp *const warp = warp_of(registers);
    return warp->unwritten + warp->frame->stack_at + offset;
}

static void tell_of_unwritten(struct warp *warp, const struct instruction *instruction)
{
    if (!warp->watching && observer_of(warp)->meets_unwritten)
        observer_of(warp)->meets_unwritten(warp, instruction);
}

HANDLER(declare_variable)
{
    const unsigned bytes = instruction->operands[0].bytes;
    memset(OPERAND(void, 0), GARBAGE_BYTE, bytes ? (size_t)bytes * WARP_SIZE : sizeof(lane_mask));
    tell_of_unwritten(warp_of(registers), instruction);
}

VECTORISED HANDLER(load_from_stack)
{
    if (lanes_without_value(unwritten_bytes(registers, instruction->offset), instruction->mode) &
        registers->active)
        tell_of_unwritten(warp_of(registers), instruction);
    const uint32_t *const low = stack_word(registers, instruction->offset);
    if (instruction->mode == 8) {
        uint64_t *const result = OPERAND(uint64_t, 0);
        EACH_LANE (lane)
            result[lane] = low[lane] | (uint64_t)low[WARP_SIZE + lane] << 32;
    } else {
        uint32_t *const result = OPERAND(uint32_t, 0);
        const unsigned shift = instruction->offset % 4 * 8;
        EACH_LANE (lane)
            result[lane] = low[lane] >> shift;
    }
}

VECTORISED HANDLER(store_to_stack)
{
    uint32_t *const low = stack_word(registers, instruction->offset);
    const lane_mask active = registers->active;
    give_values(unwritten_bytes(registers, instruction->offset), instruction->mode, active);
    if (instruction->mode == 8) {
        const uint64_t *const source = OPERAND(uint64_t, 0);
        uint32_t *const high = low + WARP_SIZE;
        EACH_LANE (lane) {
            const uint32_t changed = active & lane_bits[lane] ? UINT32_MAX : 0;
            low[lane] ^= (low[lane] ^ (uint32_t)source[lane]) & changed;
            high[lane] ^= (high[lane] ^ (uint32_t)(source[lane] >> 32)) & changed;
        }
    } else {
        const uint32_t *const source = OPERAND(uint32_t, 0);
        const unsigned shift = instruction->offset % 4 * 8;
        const uint32_t field = UINT32_MAX >> (32 - 8 * instruction->mode) << shift;
        EACH_LANE (lane)
            low[lane] ^=
                (low[lane] ^ source[lane] << shift) & (active & lane_bits[lane] ? field : 0);
    }
}

VECTORISED HANDLER(load_parameter)
{
    const char *const parameters = warp_of(registers)->block->core->grid->launch->parameters;
    const void *const place = parameters + instruction->offset;
    if (instruction->mode == 8) {
        const uint64_t value = *(const uint64_t *)place;
        uint64_t *const result = OPERAND(uint64_t, 0);
        EACH_LANE (lane)
            result[lane] = value;
    } else {
        const uint32_t value = instruction->mode == 4   ? *(const uint32_t *)place
                               : instruction->mode == 2 ? *(const uint16_t *)place
                                                        : *(const uint8_t *)place;
        uint32_t *const result = OPERAND(uint32_t, 0);
        EACH_LANE (lane)
            result[lane] = value;
    }
}

VECTORISED HANDLER(local_address)
{
    const uint64_t address =
        instruction->offset + ((uint64_t)warp_of(registers)->frame->stack_at << LOCAL_PLACE_BITS);
    uint64_t *const result = OPERAND(uint64_t, 0);
    EACH_LANE (lane)
        result[lane] = address;
}

/* The mode of these two is the number of bits in a piece. */
VECTORISED static HANDLER(pack)
{
    _Alignas(64) uint64_t whole[WARP_SIZE] = {0};
    const uint32_t used = UINT32_MAX >> (32 - instruction->mode);
    for (unsigned i = 0; i < instruction->source_count; i++) {
        const uint32_t *const piece = OPERAND(uint32_t, 1 + i);
        const unsigned shift = i * instruction->mode;
        EACH_LANE (lane)
            whole[lane] |= (uint64_t)(piece[lane] & used) << shift;
    }
    uint64_t *const wide = OPERAND(uint64_t, 0);
    uint32_t *const narrow = OPERAND(uint32_t, 0);
    if (instruction->operands[0].bytes == 8) {
        EACH_LANE (lane)
            wide[lane] = whole[lane];
    } else {
        EACH_LANE (lane)
            narrow[lane] = (uint32_t)whole[lane];
    }
}

VECTORISED HANDLER(unpack)
{
    _Alignas(64) uint64_t whole[WARP_SIZE];
    const unsigned count = instruction->result_count;
    const uint64_t *const wide = OPERAND(uint64_t, count);
    const uint32_t *const narrow = OPERAND(uint32_t, count);
    if (instruction->operands[count].bytes == 8) {
        EACH_LANE (lane)
            whole[lane] = wide[lane];
    } else {
        EACH_LANE (lane)
            whole[lane] = narrow[lane];
    }
    for (unsigned i = 0; i < count; i++) {
        uint32_t *const piece = OPERAND(uint32_t, i);
        const unsigned shift = i * instruction->mode;
        EACH_LANE (lane)
            piece[lane] = (uint32_t)(whole[lane] >> shift);
    }
}

/* The mode is whether the cluster's other blocks count. */
static HANDLER(is_in_space)
{
    const uint64_t *const addresses = OPERAND(uint64_t, 1);
    lane_mask inside = 0;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        if (addresses[lane] >> WINDOW_SHIFT == instruction->offset >> WINDOW_SHIFT &&
            (instruction->mode || !is_mapped_address(addresses[lane])))
            inside |= lane_bit(lane);
    PREDICATE(0) = inside;
}

bool decode_move(struct form *form, struct operation *operation)
{
    if (form_is(form, "isspacep")) {
        *operation = (struct operation){is_in_space, form->names_cluster, .result_count = 1,
                                        .source_count = 1, .types = {PRED, B64}};
        return true;
    }
    const unsigned results = form->group_sizes[0];
    const unsigned pieces = results * form->group_sizes[1];
    if (!form_is(form, "mov") || form->type_count != 1 || (pieces != 2 && pieces != 4) ||
        (results != 1 && results != pieces))
        return false;
    const unsigned bits = type_bits(form->types[0]) / pieces;
    handler *const join = pieces == 4 || bits < 16 ? pack : bits == 32 ? join_32 : join_16;
    *operation = (struct operation){results == 1 ? join : unpack, bits, .result_count = results,
                                    .source_count = form->group_sizes[1]};
    for (unsigned i = 0; i <= pieces; i++)
        operation->types[i] = bits == 32 ? B32 : bits == 16 ? B16 : B8;
    operation->types[results == 1 ? 0 : pieces] = form->types[0];
    return bits >= 8;
}

VECTORISED void restore_lanes(void *values, const void *old, unsigned bytes, lane_mask lanes)
{
    if (bytes == 8) {
        uint64_t *const now = values;
        const uint64_t *const before = old;
        EACH_LANE (lane)
            now[lane] ^= (now[lane] ^ before[lane]) & (lanes & lane_bits[lane] ? 0 : UINT64_MAX);
    } else if (bytes == 4) {
        uint32_t *const now = values;
        const uint32_t *const before = old;
        EACH_LANE (lane)
            now[lane] ^= (now[lane] ^ before[lane]) & (lanes & lane_bits[lane] ? 0 : UINT32_MAX);
    } else {
        lane_mask *const now = values;
        *now = (*now & lanes) | (*(const lane_mask *)old & ~lanes);
    }
}
