#include "lower_product.h"

#include "sim/arithmetic/warpgroup_product.h"
#include "sim/execute/gatherings.h"

#include <stdio.h>
#include <string.h>

enum { MOST_SUMS = 128, MOST_LEFT = 4 };

/* The types are the last three words that are types, in the order D, A, B. */
static bool read_name(const char *opcode, union product_mode *mode, unsigned *depth)
{
    unsigned columns = 0, count = 0, types[3];
    for (const char *dot = strchr(opcode, '.'); dot; dot = strchr(dot + 1, '.')) {
        const struct words word = words("%.*s", (int)strcspn(dot + 1, "."), dot + 1);
        struct form form = {.modifiers = {word.text}, .modifier_count = 1};
        const int type = form_take_one_of(&form, PRODUCT_TYPES);
        if (type >= 0 && count < 3)
            types[count++] = (unsigned)type;
        else if (form_take(&form, "satfinite"))
            mode->saturates = true;
        else if (form_take_one_of(&form, "mma_async sync aligned") < 0 &&
                 sscanf(word.text, "m64n%uk%u", &columns, depth) != 2)
            return false;
    }
    if (count < 3 || columns < 8 || columns > MOST_COLUMNS || columns % 8 || types[1] > OF_U8 ||
        types[2] > OF_U8 || (types[0] > OF_F16 && types[0] < OF_F32))
        return false;
    mode->columns = columns & 511;
    mode->sums = types[0] & 15;
    mode->left = types[1] & 15;
    mode->right = types[2] & 15;
    return true;
}

/* They are A's and B's signs, and then whether each that is in shared memory is turned. */
static void read_numbers(const struct ptx_operand *numbers, size_t count, union product_mode *mode)
{
    mode->negates = count >= 2 && (numbers[0].value == 1) != (numbers[1].value == 1);
    mode->turns_left = count == 4 && numbers[2].value;
    mode->turns_right = count >= 3 && numbers[count - 1].value;
}

bool lower_product(const struct lowering *lowering)
{
    const struct ptx_statement *const statement = lowering->statement;
    struct form form = lowering->opcode.form;
    union product_mode mode = {0};
    unsigned depth = 0;
    if (!form_is(&form, "wgmma") || !form.is_for_hopper || !form_take(&form, "mma_async") ||
        !read_name(statement->opcode, &mode, &depth))
        return false;
    const unsigned sums = mode.columns / (mode.sums == OF_F16 ? 4U : 2U),
                   left = form.group_sizes[1];
    if (form.group_count < 4 || form.group_sizes[0] != sums || (left != 1 && left != MOST_LEFT))
        wrong_statement(lowering, words("needs %u sums, then A, B and whether to add", sums).text);
    const struct ptx_operand *const rest = &statement->operands[sums + left];
    mode.has_left = left > 1;
    read_numbers(rest + 2, form.group_count - 4, &mode);

    gather_warp(lowering);
    add_guarded(lowering, (struct step){gather_warpgroup, .kind = GATHERING}, NULL);
    struct value values[2 * MOST_SUMS + LEFT_SOURCE + MOST_LEFT];
    struct value *const sources = &values[sums];
    sources[RIGHT_SOURCE] = source_value(lowering, &rest[0], B64);
    sources[ADDS_SOURCE] = source_value(lowering, &rest[1], PRED);
    for (unsigned i = 0; i < left; i++)
        sources[LEFT_SOURCE + i] =
            source_value(lowering, &statement->operands[sums + i], mode.has_left ? B32 : B64);
    for (unsigned i = 0; i < sums; i++)
        values[i] = sources[LEFT_SOURCE + left + i] =
            result_value(lowering, &statement->operands[i], B32);
    const struct workload workload = {(uint16_t)(mode.columns * depth), .unit = WARPGROUP_UNIT};
    add_guarded(lowering,
                (struct step){multiply_in_warpgroup, mode.all, .kind = MEMORY,
                              .is_in_background = true, .result_count = sums,
                              .source_count = LEFT_SOURCE + left + sums, .workload = workload},
                values);
    return true;
}
