/* The forms of each instruction are listed in tables, much as the PTX manual lists them:

       {"add|sub rn|rz|rm|rp? ftz? sat? f32", "t=tt", handler}

   The pattern has a word for the name, for each modifier and for each type. A bar parts choices,
   and a question mark lets a word be left out. The first row that fits is taken, so a common form
   with a fast handler stands above the general one.

   Then come the results, an equals sign and the sources. t, u and v have the instruction's first,
   second and third type; w is twice as wide as t; n is 32 bits, h is 16, p a predicate, c the carry
   and @ an address. */
#ifndef GPULAB_SIM_SYNTAX_H
#define GPULAB_SIM_SYNTAX_H

#include "sim/execute/form.h"
#include "sim/formulas/modes.h"

struct syntax {
    const char *pattern, *operands;
    handler *run;
};

/* Each table ends with a row of zeros. */
extern const struct syntax integer_forms[], bit_forms[], packed_forms[], comparing_forms[],
    floating_forms[], half_forms[], converting_forms[], product_forms[], fragment_forms[],
    tile_forms[];

/* What compute capability 8.6, 8.9 and 9.0 add. Only code for 9.0 may use these. */
extern const struct syntax hopper_integer_forms[], hopper_comparing_forms[],
    hopper_floating_forms[], hopper_half_forms[], hopper_converting_forms[], hopper_product_forms[],
    hopper_tile_forms[];

/* These leave the form as it was if they return false. A pattern fits only if it accounts for
   every modifier and type. */
bool pattern_fits(const char *pattern, struct form *form, uint32_t *mode);
bool decode_from_table(const struct syntax *table, struct form *form, struct operation *operation);

struct operation operation_of(const struct syntax *row, const struct form *form, uint32_t mode);

ALWAYS_INLINE enum type type_in(uint32_t mode, unsigned place)
{
    return (enum type)(mode >> (place * TYPE_BITS) & ((1U << TYPE_BITS) - 1));
}

/* Words that many patterns share. */
#define ANY_ROUNDING "rn|rz|rm|rp"
#define INTEGER_16_TO_64 "u16|s16|u32|s32|u64|s64"

/* In the order of enum outcome's bits. */
#define ORDERED_COMPARISON "#lt|eq|le|gt|ne|ge"
#define FLOAT_COMPARISON ORDERED_COMPARISON "|num|nan|ltu|equ|leu|gtu|neu|geu"

#endif
