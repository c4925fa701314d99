#include "atom.h"

#include "arithmetic.h"
#include "lanes.h"
#include "sim/execute/lane_memory.h"
#include "sim/execute/load_store.h"
#include "sim/execute/memory.h"

/* In the mode, above the ordering. The last is the number of elements, less 1. */
enum { TYPE_SHIFT = 8, ACTION_SHIFT = 16, LENGTH_SHIFT = 24 };

static inline uint64_t source_in_lane(const struct registers *registers,
                                      const struct access *access, unsigned source, unsigned lane)
{
    const struct instruction *const instruction = access->instruction;
    const unsigned n = instruction->result_count + source;
    if (access->bytes == 8)
        return OPERAND(uint64_t, n)[lane];
    return OPERAND(uint32_t, n)[lane] & UINT32_MAX >> (32 - 8 * access->bytes);
}

static uint64_t new_value(struct registers *registers, const struct access *access, unsigned lane,
                          uint64_t old)
{
    return atomic_result((int)(access->instruction->mode >> ACTION_SHIFT), access->type, old,
                         source_in_lane(registers, access, 1, lane),
                         access->ordering & COMPARES ? source_in_lane(registers, access, 2, lane)
                                                     : 0,
                         access->array.memory == SHARED_MEMORY);
}

VECTORISED static void run_atom(struct registers *registers, const struct instruction *instruction)
{
    uint64_t addresses[WARP_SIZE];
    _Alignas(64) uint64_t old[WARP_SIZE];
    EACH_LANE (lane)
        old[lane] = 0;
    lane_addresses(registers, instruction, instruction->result_count, addresses);
    const enum type type = (enum type)(uint8_t)(instruction->mode >> TYPE_SHIFT);
    struct access access = {instruction, UPDATE, (uint8_t)instruction->mode, type_bits(type) / 8,
                            .type = type};
    const bool counts = adds_words((int)(instruction->mode >> ACTION_SHIFT), type);
    update_memory(warp_of(registers), &access, addresses, new_value,
                  counts ? OPERAND(uint32_t, instruction->result_count + 1) : NULL, old);
    uint64_t *const wide = OPERAND(uint64_t, 0);
    uint32_t *const narrow = OPERAND(uint32_t, 0);
    if (instruction->result_count && access.bytes == 8) {
        EACH_LANE (lane)
            wide[lane] = old[lane];
    } else if (instruction->result_count) {
        EACH_LANE (lane)
            narrow[lane] = (uint32_t)old[lane];
    }
}

/* ---- Vectors, and b128, whose halves are two elements of 64 bits ---- */

static unsigned length_of(const struct instruction *instruction)
{
    return (instruction->mode >> LENGTH_SHIFT) + 1;
}

static uint64_t element_in(const uint64_t halves[2], unsigned i, unsigned bits)
{
    return low_bits(halves[i * bits / 64] >> i * bits % 64, bits);
}

static void new_elements(struct registers *registers, const struct access *access, unsigned lane,
                         const uint64_t old[2], uint64_t new[2])
{
    const struct instruction *const instruction = access->instruction;
    const unsigned first = instruction->result_count + 1U, bits = type_bits(access->type);
    if (bits == 64) {
        const bool compares = access->ordering & COMPARES;
        const bool stays = compares && (old[0] != OPERAND(uint64_t, first)[lane] ||
                                        old[1] != OPERAND(uint64_t, first + 1)[lane]);
        for (unsigned i = 0; i < 2; i++)
            new[i] = stays ? old[i] : OPERAND(uint64_t, first + 2 * compares + i)[lane];
        return;
    }
    if (access->array.memory == SHARED_MEMORY)
        misuse(registers, instruction, lane,
               words("An atomic function on a vector, such as a float4, needs global memory, but "
                     "this is shared memory. Update each element on its own."));
    const int action = (uint8_t)(instruction->mode >> ACTION_SHIFT);
    new[0] = new[1] = 0;
    for (unsigned i = 0, at = 0; i < length_of(instruction); i++, at += bits) {
        const uint64_t b = low_bits(OPERAND(uint32_t, first + i)[lane], bits);
        const uint64_t result =
            atomic_result(action, access->type, element_in(old, i, bits), b, 0, false);
        new[at / 64] |= result << at % 64;
    }
}

static void run_wide_atom(struct registers *registers, const struct instruction *instruction)
{
    uint64_t addresses[WARP_SIZE], old[WARP_SIZE][2] = {0};
    lane_addresses(registers, instruction, instruction->result_count, addresses);
    const enum type type = (enum type)(uint8_t)(instruction->mode >> TYPE_SHIFT);
    const unsigned bits = type_bits(type);
    struct access access = {instruction, UPDATE, (uint8_t)instruction->mode,
                            length_of(instruction) * bits / 8, .type = type};
    update_wide_memory(warp_of(registers), &access, addresses, new_elements, old);
    for (unsigned i = 0; i < instruction->result_count; i++) {
        for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
            if (bits == 64)
                OPERAND(uint64_t, i)[lane] = old[lane][i];
            else
                OPERAND(uint32_t, i)[lane] = (uint32_t)element_in(old[lane], i, bits);
        }
    }
}

/* ---- The forms ---- */

static bool has_modifier(const struct form *form, const char *modifier)
{
    struct form copy = *form;
    return form_take(&copy, modifier);
}

bool atomic_commutes(struct form form)
{
    return (form_is(&form, "atom") || form_is(&form, "red")) && !type_is_float(form.types[0]) &&
           !(take_ordering(&form) & (ACQUIRES | RELEASES | BLOCK_SCOPE)) &&
           form_take_one_of(&form, "add min max and or xor") >= 0;
}

/* Which types and lengths ptxas takes. Floating point has min and max only in vectors. */
static bool has_length(const struct form *form, unsigned length)
{
    const enum type type = form->types[0];
    if (length == 1)
        return type_bits(type) >= 16 && (!type_is_float(type) || has_modifier(form, "add"));
    return form->is_for_hopper && length * type_bits(type) <= 128 &&
           (type == F32 || (type_is_float(type) && has_modifier(form, "noftz")));
}

bool decode_atom(struct form *form, struct operation *operation)
{
    if (!form_is(form, "atom") && !form_is(form, "red"))
        return false;
    const bool compares = has_modifier(form, "cas"), exchanges = has_modifier(form, "exch");
    unsigned length = 1U << (form_take_one_of(form, "v2 v4 v8") + 1);
    if (form->is_for_hopper && (compares || exchanges) && length == 1 && form->type_count == 0 &&
        form_take(form, "b128")) {
        form->types[form->type_count++] = B64; /* it has been taken apart */
        length = 2;
    } else if (form->type_count != 1 || !has_length(form, length)) {
        return false;
    }
    const enum type type = form->types[0];
    const unsigned ordering =
        take_ordering(form) | STRONG | (compares ? COMPARES : 0) | (exchanges ? OVERWRITES : 0);
    const bool has_policy = take_cache_hints(form);
    const int action = decode_atomic_action(form);
    if (action < 0)
        return false;
    *operation =
        (struct operation){length == 1 ? run_atom : run_wide_atom,
                           ordering | type << TYPE_SHIFT | (unsigned)action << ACTION_SHIFT |
                               (length - 1) << LENGTH_SHIFT,
                           USES_MEMORY, .result_count = form_is(form, "atom") ? length : 0};
    unsigned count = operation->result_count + 1 + (compares ? 2 : 1) * length;
    for (unsigned i = 0; i < count; i++)
        operation->types[i] = i == operation->result_count ? ADDRESS : type;
    if (has_policy)
        operation->types[count++] = B64;
    operation->source_count = count - operation->result_count;
    return true;
}
