/* Integer arithmetic. It wraps around unless .sat is given, and nothing traps, not even a division
   by zero. */
#include "lanes.h"

/* These become handlers. */
#include "sim/formulas/integers.h"

/* Nearly every division is of a positive number by one power of two, which is a shift. */
#define DIVISION(name, expression)                                                       \
    VECTORISED HANDLER(name)                                                             \
    {                                                                                    \
        uint32_t *const results = OPERAND(uint32_t, 0);                                  \
        const uint32_t *const a = OPERAND(uint32_t, 1), *const b = OPERAND(uint32_t, 2); \
        const uint32_t divisor = b[0];                                                   \
        uint32_t doubts = (divisor & (divisor - 1)) | !divisor | divisor >> 31;          \
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)                                \
            doubts |= (b[lane] ^ divisor) | a[lane] >> 31;                               \
        if (doubts) {                                                                    \
            name##_by_any(registers, instruction);                                       \
            return;                                                                      \
        }                                                                                \
        EACH_LANE (lane)                                                                 \
            results[lane] = (expression);                                                \
    }                                                                                    \
    LIST_FORMULA(name, name##_by_any, PLAIN)

DIVISION(div_u32, a[lane] >> __builtin_ctz(divisor))
DIVISION(div_s32, a[lane] >> __builtin_ctz(divisor))
DIVISION(rem_u32, a[lane] & (divisor - 1))
DIVISION(rem_s32, a[lane] & (divisor - 1))

ONE_BY_ONE(divide)
{
    enum { DIV = 1, REM };
    const int128 a = integer_of(in->a, in->type), b = integer_of(in->b, in->type);
    if (b == 0)
        return UINT64_MAX;
    return (uint64_t)(choice_in(in->mode) == DIV ? a / b : a % b);
}

ONE_BY_ONE(add_saturating)
{
    enum { ADD = 1, SUB };
    const int128 a = integer_of(in->a, S32), b = integer_of(in->b, S32);
    return saturate(choice_in(in->mode) == ADD ? a + b : a - b, 32, true);
}

/* The low half or the whole, or with .hi the high half. */
static uint64_t product(const struct lane *in)
{
    const uint128 whole =
        (uint128)integer_of(in->a, in->type) * (uint128)integer_of(in->b, in->type);
    return (uint64_t)(in->mode & HIGH ? whole >> in->bits : whole);
}

/* A missing source is zero, so mul is mad. */
static uint64_t plus_c(const struct lane *in, uint64_t value)
{
    if (in->mode & SATURATE)
        return saturate(integer_of(value, S32) + integer_of(in->c, S32), 32, true);
    return value + in->c;
}

ONE_BY_ONE(multiply)
{
    return plus_c(in, product(in));
}

ONE_BY_ONE(multiply_24)
{
    const bool is_signed = type_is_signed(in->type);
    const int128 whole = extend(in->a, 24, is_signed) * extend(in->b, 24, is_signed);
    return plus_c(in, (uint64_t)(in->mode & HIGH ? whole >> 16 : whole));
}

/* With b and c missing, this is abs. */
ONE_BY_ONE(add_distance)
{
    const int128 difference = integer_of(in->a, in->type) - integer_of(in->b, in->type);
    return in->c + (uint64_t)(difference < 0 ? -difference : difference);
}

ONE_BY_ONE(extreme)
{
    enum { MIN = 1, MAX };
    const bool a_is_less = integer_of(in->a, in->type) < integer_of(in->b, in->type);
    return a_is_less == (choice_in(in->mode) == MIN) ? in->a : in->b;
}

/* Numbers longer than a register are added a word at a time, with a carry from word to word. */
static uint64_t carrying_sum(struct lane *in, uint64_t x, uint64_t y, uint64_t carry)
{
    const uint128 sum = (uint128)low_bits(x, in->bits) + low_bits(y, in->bits) + carry;
    in->second_result = sum >> in->bits;
    return (uint64_t)sum;
}

ONE_BY_ONE(add_with_carry)
{
    return carrying_sum(in, in->a, in->b, in->c);
}

ONE_BY_ONE(mad_with_carry)
{
    return carrying_sum(in, product(in), in->c, in->d);
}

/* A GPU subtracts by adding ~b and 1. So its flag is set when there is no borrow, although the
   manual says the opposite. Only code that mixes the two kinds of instruction can tell. */
ONE_BY_ONE(sub_first_word)
{
    return carrying_sum(in, in->a, ~in->b, 1);
}

ONE_BY_ONE(sub_with_borrow)
{
    return carrying_sum(in, in->a, ~in->b, in->c);
}

#define NARROW "u16|s16|u32|s32"
#define WORDS "u32|s32|u64|s64"

const struct syntax integer_forms[] = {
    {"add " NARROW, "t=tt", add_32},
    {"add u64|s64", "t=tt", add_64},
    {"sub " NARROW, "t=tt", sub_32},
    {"sub u64|s64", "t=tt", sub_64},
    {"#add|sub sat s32", "t=tt", add_saturating},
    {"neg s16|s32", "t=t", neg_32},
    {"neg s64", "t=t", neg_64},
    {"abs s32", "t=t", abs_32},
    {"abs s16|s64", "t=t", add_distance},
    {"sad " INTEGER_16_TO_64, "t=ttt", add_distance},

    {"mul lo " NARROW, "t=tt", mul_32},
    {"mul lo u64|s64", "t=tt", mul_64},
    {"mul hi u32", "t=tt", mul_hi_u32},
    {"mul hi s32", "t=tt", mul_hi_s32},
    {"mul hi u16|s16|u64|s64", "t=tt", multiply},
    {"mul wide u32", "w=tt", mul_wide_u32},
    {"mul wide s32", "w=tt", mul_wide_s32},
    {"mul wide u16|s16", "w=tt", multiply},
    {"mad lo " NARROW, "t=ttt", mad_32},
    {"mad lo u64|s64", "t=ttt", mad_64},
    {"mad hi " INTEGER_16_TO_64, "t=ttt", multiply},
    {"mad hi sat s32", "t=ttt", multiply},
    {"mad wide u32", "w=ttw", mad_wide_u32},
    {"mad wide s32", "w=ttw", mad_wide_s32},
    {"mad wide u16|s16", "w=ttw", multiply},
    {"mul24 lo|hi u32|s32", "t=tt", multiply_24},
    {"mad24 lo|hi u32|s32", "t=ttt", multiply_24},
    {"mad24 hi sat s32", "t=ttt", multiply_24},

    {"div u32", "t=tt", div_u32},
    {"div s32", "t=tt", div_s32},
    {"div u64", "t=tt", div_u64},
    {"rem u32", "t=tt", rem_u32},
    {"rem s32", "t=tt", rem_s32},
    {"rem u64", "t=tt", rem_u64},
    {"#div|rem u16|s16|s64", "t=tt", divide},

    {"min u32", "t=tt", min_u32},
    {"min s32", "t=tt", min_s32},
    {"min u64", "t=tt", min_u64},
    {"min s64", "t=tt", min_s64},
    {"max u32", "t=tt", max_u32},
    {"max s32", "t=tt", max_s32},
    {"max u64", "t=tt", max_u64},
    {"max s64", "t=tt", max_s64},
    {"#min|max u16|s16", "t=tt", extreme},

    {"add cc " WORDS, "tc=tt", add_with_carry},
    {"addc " WORDS, "t=ttc", add_with_carry},
    {"addc cc " WORDS, "tc=ttc", add_with_carry},
    {"sub cc " WORDS, "tc=tt", sub_first_word},
    {"subc " WORDS, "t=ttc", sub_with_borrow},
    {"subc cc " WORDS, "tc=ttc", sub_with_borrow},
    {"mad lo|hi cc " WORDS, "tc=ttt", mad_with_carry},
    {"madc lo|hi " WORDS, "t=tttc", mad_with_carry},
    {"madc lo|hi cc " WORDS, "tc=tttc", mad_with_carry},
    {0},
};

const struct syntax hopper_integer_forms[] = {
    {"add u16x2|s16x2", "n=nn", add_16x2},  {"min u16x2", "n=nn", min_u16x2},
    {"max u16x2", "n=nn", max_u16x2},       {"min relu? s16x2", "n=nn", min_s16x2},
    {"max relu? s16x2", "n=nn", max_s16x2}, {"min relu s32", "t=tt", min_relu_s32},
    {"max relu s32", "t=tt", max_relu_s32}, {0},
};
