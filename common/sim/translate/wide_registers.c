#include "wide_registers.h"

#include <string.h>

static bool is_wide(const struct ptx_operand *operand)
{
    return operand->kind == PTX_REGISTER && operand->variable->bytes == 16 && !operand->bracket;
}

/* The lower half keeps the register's number. */
static struct ptx_operand half_of(const struct lowering *lowering, struct ptx_operand operand,
                                  bool is_upper)
{
    if (!is_wide(&operand))
        return operand;
    struct ptx_variable *const whole = operand.variable;
    if (!whole->loaded) {
        struct ptx_variable *const upper = whole->loaded =
            pool_take(&lowering->routine->module->ptx->pool, sizeof *upper);
        *upper = (struct ptx_variable){whole->name, .space = PTX_REG, .bytes = 8,
                                       .place = lowering->steps->register_count};
        lowering->steps->register_count += whole->range ? whole->range : 1;
    }
    operand.variable = whole->loaded;
    operand.value += is_upper ? operand.variable->place - whole->place : 0;
    return operand;
}

size_t split_wide_registers(const struct lowering *lowering, struct ptx_statement parts[2])
{
    const struct ptx_statement *const statement = lowering->statement;
    const struct form *const form = &lowering->opcode.form;
    const char *const type = form->type_count ? NULL : strstr(statement->opcode, ".b128");
    const bool moves = form_is(form, "mov"), updates = form_is(form, "atom");
    if (!type ||
        !(moves || updates || form_is(form, "ld") || form_is(form, "ldu") || form_is(form, "st")))
        return 0;

    struct pool *const pool = &lowering->routine->module->ptx->pool;
    const struct words opcode =
        words("%.*s%s%s", (int)(type - statement->opcode), statement->opcode,
              updates ? ".b128"
              : moves ? ".b64"
                      : ".v2.b64",
              type + strlen(".b128"));
    for (unsigned i = 0; i < 2; i++) {
        parts[i] = *statement;
        parts[i].opcode = pool_text(pool, opcode.text, strlen(opcode.text));
        parts[i].operands = pool_take(pool, 2 * statement->operand_count * sizeof *parts->operands);
        parts[i].operand_count = 0;
    }
    bool has_wide = false;
    unsigned place = 0; /* in its group */
    for (size_t i = 0; i < statement->operand_count; i++) {
        const struct ptx_operand *const operand = &statement->operands[i];
        const unsigned group_size = form->group_sizes[operand->group];
        const bool is_whole = is_wide(operand) || (operand->kind == PTX_SINK && group_size == 1);
        if (moves && !is_whole && group_size == 1)
            return 0; /* a constant of 128 bits */
        has_wide |= is_wide(operand);
        for (unsigned half = 0; half <= is_whole; half++) {
            struct ptx_statement *const part = &parts[moves && (half || 2 * place >= group_size)];
            part->operands[part->operand_count++] = half_of(lowering, *operand, half);
        }
        place = place + 1 < group_size ? place + 1 : 0;
    }
    return has_wide ? 1 + moves : 0;
}
