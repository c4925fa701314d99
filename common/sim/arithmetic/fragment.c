/* The shapes of the tensor cores' products, and the fragments that follow from them. */
#include "fragment.h"

#include "base/arena.h"

#include <string.h>

/* A is m by k, and B is k by n. */
static const struct shape {
    const char *name;
    unsigned m, n, k;
} shapes[] = {
    {"m8n8k4", 8, 8, 4},       {"m8n8k16", 8, 8, 16},     {"m8n8k32", 8, 8, 32},
    {"m8n8k128", 8, 8, 128},   {"m16n8k4", 16, 8, 4},     {"m16n8k8", 16, 8, 8},
    {"m16n8k16", 16, 8, 16},   {"m16n8k32", 16, 8, 32},   {"m16n8k64", 16, 8, 64},
    {"m16n8k128", 16, 8, 128}, {"m16n8k256", 16, 8, 256}, {"m16n16k8", 16, 16, 8},
    {"m16n16k16", 16, 16, 16}, {"m32n8k16", 32, 8, 16},   {"m8n32k16", 8, 32, 16},
};

/* The first five are not types anywhere else in PTX, and so come among the modifiers. */
static const struct {
    const char *modifier;
    enum type type;
    unsigned bits;
} elements[] = {
    [E_B1] = {"b1", NO_TYPE, 1},
    [E_U4] = {"u4", NO_TYPE, 4},
    [E_S4] = {"s4", NO_TYPE, 4},
    [E_E4M3] = {"e4m3", NO_TYPE, 8},
    [E_E5M2] = {"e5m2", NO_TYPE, 8},
    [E_U8] = {"", U8, 8},
    [E_S8] = {"", S8, 8},
    [E_S32] = {"", S32, 32},
    [E_F16] = {"", F16, 16},
    [E_BF16] = {"", BF16, 16},
    [E_TF32] = {"", TF32, 32},
    [E_F32] = {"", F32, 32},
    [E_F64] = {"", F64, 64},
};

static unsigned element_of_type(enum type type)
{
    unsigned element = 0;
    while (elements[element].type != type)
        element++;
    return element;
}

/* Types are written in the order D, A, B, C. wmma leaves out A and B if they are f16, and a load
   or a store has just one. */
static unsigned elements_in(const struct form *form)
{
    unsigned found[4] = {E_F16, E_F16}, count = 0;
    for (unsigned i = 0; i < form->modifier_count; i++)
        for (unsigned element = E_B1; element <= E_E5M2; element++)
            if (strcmp(form->modifiers[i], elements[element].modifier) == 0)
                found[count++] = element;
    if (form->type_count < 2)
        return 0x1111 * (count ? found[0] : element_of_type(form->types[0]));
    if (form->type_count == 4) {
        found[MATRIX_A] = element_of_type(form->types[1]);
        found[MATRIX_B] = element_of_type(form->types[2]);
    }
    found[MATRIX_C] = element_of_type(form->types[form->type_count - 1]);
    found[MATRIX_D] = element_of_type(form->types[0]);
    return found[0] | found[1] << 4 | found[2] << 8 | found[3] << 12;
}

union matrix_mode matrix_mode_of(const struct form *form)
{
    union matrix_mode mode = {0};
    unsigned layouts = 0, by_columns = 0;
    for (unsigned i = 0; i < form->modifier_count; i++) {
        const char *const modifier = form->modifiers[i];
        for (unsigned shape = 0; shape < COUNT_OF(shapes); shape++)
            if (strcmp(modifier, shapes[shape].name) == 0)
                mode.shape = shape & 15;
        if (strcmp(modifier, "col") == 0)
            by_columns |= 1U << layouts++;
        else if (strcmp(modifier, "row") == 0)
            layouts++;
    }
    mode.by_columns = by_columns & 3;
    mode.elements = elements_in(form) & 0xFFFF;
    mode.is_wmma = form_is(form, "wmma");
    return mode;
}

struct fragment fragment_of(union matrix_mode mode, enum matrix matrix)
{
    const struct shape *const shape = &shapes[mode.shape];
    struct fragment fragment = {.element = (unsigned)mode.elements >> (4 * matrix) & 15};
    fragment.bits = elements[fragment.element].bits;
    fragment.register_bytes = fragment.bits == 64 ? 8 : 4;

    /* The hardware's products are tall, so a wide one is done as its transpose, B'A' = D'. */
    const bool is_wide = shape->n > shape->m, is_factor = matrix <= MATRIX_B;
    fragment.lines_are_columns = is_factor ? matrix == MATRIX_B : is_wide;
    fragment.is_second_factor = matrix == (is_wide ? MATRIX_A : MATRIX_B);
    fragment.lines = fragment.lines_are_columns ? shape->n : shape->m;
    fragment.length = is_factor ? shape->k : is_wide ? shape->m : shape->n;

    /* Every size is a power of two, and this runs for each instruction, so shifts divide. */
    const unsigned in_lane = fragment.lines * fragment.length / WARP_SIZE;
    const unsigned in_register = 8 * fragment.register_bytes >> __builtin_ctz(fragment.bits);
    fragment.run = is_factor ? in_register : 2;
    fragment.tiles = in_lane >> __builtin_ctz(fragment.run);
    fragment.registers = in_lane >> __builtin_ctz(in_register);
    fragment.written =
        mode.is_wmma && is_factor && fragment.element == E_F16 ? 8 : fragment.registers;
    return fragment;
}

struct corner corner_of(const struct fragment *fragment, unsigned tile)
{
    const unsigned steps = fragment->tiles * TILE_LINES >> __builtin_ctz(fragment->lines);
    const int steps_log = __builtin_ctz(steps);
    if (fragment->is_second_factor || fragment->lines == TILE_LINES)
        return (struct corner){(tile >> steps_log) * TILE_LINES, tile & (steps - 1)};

    /* Tiles come in pairs, one below the other. */
    const unsigned pair = tile / 2;
    return (struct corner){((pair >> steps_log) * 2 + tile % 2) * TILE_LINES, pair & (steps - 1)};
}

bool add_fragment(const struct form *form, unsigned group, struct fragment fragment, bool is_result,
                  struct operation *operation)
{
    if (group >= form->group_count || form->group_sizes[group] != fragment.written)
        return false;
    const enum type type =
        fragment.bits >= 32 && fragment.element != E_TF32 ? elements[fragment.element].type : B32;
    for (unsigned i = 0; i < fragment.written; i++)
        operation->types[operation->result_count + operation->source_count + i] = type;
    *(is_result ? &operation->result_count : &operation->source_count) += fragment.written;
    return true;
}
