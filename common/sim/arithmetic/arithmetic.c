/* Finds an instruction among the tables. */
#include "arithmetic.h"

#include "base/arena.h"
#include "matrix_moves.h"
#include "matrix_product.h"
#include "syntax.h"

bool decode_arithmetic(struct form *form, struct operation *operation)
{
    static const struct syntax *const tables[] = {integer_forms,   bit_forms,  converting_forms,
                                                  comparing_forms, half_forms, floating_forms,
                                                  packed_forms};
    static const struct syntax *const hopper_tables[] = {
        hopper_integer_forms, hopper_converting_forms, hopper_comparing_forms, hopper_half_forms,
        hopper_floating_forms};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        if (decode_from_table(tables[i], form, operation))
            return true;
    for (size_t i = 0; form->is_for_hopper && i < COUNT_OF(hopper_tables); i++)
        if (decode_from_table(hopper_tables[i], form, operation))
            return true;
    return decode_matrix_product(form, operation) || decode_matrix_move(form, operation);
}
