/* Comparing and selecting. */
#include "rounding.h"

/* These become handlers. */
#include "sim/formulas/comparisons.h"

/* eq and ne keep their places when the others have other names, or are not allowed. */
#define UNSIGNED_COMPARISON "#lo|eq|ls|hi|ne|hs"
#define EQUALITY "#-|eq|-|-|ne"

static enum outcome outcome_of(uint64_t a, uint64_t b, enum type type, uint32_t mode)
{
    if (type_is_float(type)) {
        const double x = real_of(a, type, mode), y = real_of(b, type, mode);
        return x < y ? LESS : x == y ? EQUAL : x > y ? GREATER : UNORDERED;
    }
    const int128 x = integer_of(a, type), y = integer_of(b, type);
    return x < y ? LESS : x == y ? EQUAL : GREATER;
}

static bool is_pair(enum type type)
{
    return type == F16X2 || type == BF16X2;
}

/* `shift` is 16 for the second of a pair. */
static bool holds(const struct lane *in, enum type type, unsigned shift)
{
    return choice_in(in->mode) &
           outcome_of(in->a >> shift, in->b >> shift, element_type(type), in->mode);
}

static bool joined_with_c(const struct lane *in, bool outcome)
{
    return apply_logic(logic_in(in->mode), outcome, (uint32_t)in->c);
}

/* The second result is for the opposite comparison, or for the second of a pair. */
ONE_BY_ONE(set_predicates)
{
    const bool first = holds(in, in->type, 0);
    in->second_result = joined_with_c(in, is_pair(in->type) ? holds(in, in->type, 16) : !first);
    return joined_with_c(in, first);
}

/* True is 1.0 in a floating-point result, and all ones in an integer. */
ONE_BY_ONE(set_number)
{
    const enum type compared = type_in(in->mode, 1);
    const struct target target = {element_type(in->type), TO_NEAREST};
    const uint64_t yes = type_is_float(in->type) ? rounded(1, target) : UINT32_MAX;
    const uint64_t first = joined_with_c(in, holds(in, compared, 0)) ? yes : 0;
    if (!is_pair(compared))
        return first;
    return low_bits(first, 16) | (joined_with_c(in, holds(in, compared, 16)) ? yes << 16 : 0);
}

ONE_BY_ONE(select_by_sign)
{
    return outcome_of(in->c, 0, type_in(in->mode, 1), in->mode) & (EQUAL | GREATER) ? in->a : in->b;
}

ONE_BY_ONE(test_property)
{
    const double value = real_of(in->a, in->type, 0);
    const bool subnormal = value != 0 && real_of(in->a, in->type, FLUSH) == 0;
    const bool answers[] = {
        isfinite(value), isinf(value), !isnan(value), isnan(value), isfinite(value) && !subnormal,
        subnormal};
    return answers[choice_in(in->mode) - 1];
}

/* Each comparison may be joined with a further predicate, and setp may have two results. */
#define WITH_LOGIC(pattern, operands, run)       \
    {pattern, operands, run},                    \
    {                                            \
        pattern " and|or|xor", operands "p", run \
    }
#define SETP_ROWS(pattern)                               \
    WITH_LOGIC("setp " pattern, "p=tt", set_predicates), \
        WITH_LOGIC("setp " pattern, "pp=tt", set_predicates)
#define SET_ROWS(pattern) WITH_LOGIC("set " pattern, "t=uu", set_number)
#define ANY_16_TO_64 "b16|b32|b64|f32|f64|" INTEGER_16_TO_64

const struct syntax comparing_forms[] = {
    {"setp " ORDERED_COMPARISON " s32", "p=tt", setp_s32},
    {"setp " ORDERED_COMPARISON " u32", "p=tt", setp_u32},
    {"setp " ORDERED_COMPARISON " s64", "p=tt", setp_s64},
    {"setp " ORDERED_COMPARISON " u64", "p=tt", setp_u64},
    {"setp " ORDERED_COMPARISON " s16", "p=tt", setp_s16},
    {"setp " ORDERED_COMPARISON " u16", "p=tt", setp_u16},
    {"setp " EQUALITY " b16", "p=tt", setp_u16},
    {"setp " EQUALITY " b32", "p=tt", setp_u32},
    {"setp " EQUALITY " b64", "p=tt", setp_u64},
    {"setp " FLOAT_COMPARISON " ftz? f32", "p=tt", setp_f32},
    {"setp " FLOAT_COMPARISON " f64", "p=tt", setp_f64},
    {"selp b16|u16|s16|b32|u32|s32|f32", "t=ttp", selp_32},
    {"selp b64|u64|s64|f64", "t=ttp", selp_64},

    SETP_ROWS(EQUALITY " b16|b32|b64"),
    SETP_ROWS(ORDERED_COMPARISON " " INTEGER_16_TO_64),
    SETP_ROWS(UNSIGNED_COMPARISON " u16|u32|u64"),
    SETP_ROWS(FLOAT_COMPARISON " ftz? f32"),
    SETP_ROWS(FLOAT_COMPARISON " f64"),
    WITH_LOGIC("setp " FLOAT_COMPARISON " ftz? f16", "p=tt", set_predicates),
    WITH_LOGIC("setp " FLOAT_COMPARISON " ftz? f16x2", "pp=tt", set_predicates),

    SET_ROWS(EQUALITY " u32|s32|f16|f32 b16|b32|b64"),
    SET_ROWS(ORDERED_COMPARISON " u32|s32|f16|f32 " INTEGER_16_TO_64),
    SET_ROWS(UNSIGNED_COMPARISON " u32|s32|f16|f32 u16|u32|u64"),
    SET_ROWS(FLOAT_COMPARISON " ftz? u32|s32|f16|f32 f32"),
    SET_ROWS(FLOAT_COMPARISON " u32|s32|f16|f32 f64"),
    SET_ROWS(FLOAT_COMPARISON " ftz? u16|s16|u32|s32|f16 f16"),
    SET_ROWS(FLOAT_COMPARISON " ftz? u32|s32|f16x2 f16x2"),

    {"slct " ANY_16_TO_64 " s32", "t=ttu", select_by_sign},
    {"slct ftz? " ANY_16_TO_64 " f32", "t=ttu", select_by_sign},
    {"testp #finite|infinite|number|notanumber|normal|subnormal f32|f64", "p=t", test_property},
    {0},
};

const struct syntax hopper_comparing_forms[] = {
    WITH_LOGIC("setp " FLOAT_COMPARISON " bf16", "p=tt", set_predicates),
    WITH_LOGIC("setp " FLOAT_COMPARISON " bf16x2", "pp=tt", set_predicates),
    SET_ROWS(EQUALITY " bf16 b16|b32|b64"),
    SET_ROWS(ORDERED_COMPARISON " bf16 " INTEGER_16_TO_64),
    SET_ROWS(UNSIGNED_COMPARISON " bf16 u16|u32|u64"),
    SET_ROWS(FLOAT_COMPARISON " bf16 f16|f32|f64"),
    SET_ROWS(FLOAT_COMPARISON " u16|s16|u32|s32|bf16 bf16"),
    SET_ROWS(FLOAT_COMPARISON " u32|s32|bf16x2 bf16x2"),
    {0},
};
