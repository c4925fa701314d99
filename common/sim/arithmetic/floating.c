/* Floating-point arithmetic. The handlers here take any format and mode, a lane at a time. */
#include "rounding.h"

/* These become handlers. */
#include "sim/formulas/floats.h"

struct reals {
    double a, b, c;
    struct target target;
    uint32_t mode;
};

static uint64_t div_any_of(struct reals x);

/* A pair such as f16x2 is two numbers, each worked out as if it were alone. */
static uint64_t on_reals(const struct lane *in, uint64_t function(struct reals x))
{
    const enum type type = element_type(in->type);
    uint64_t results = 0;
    for (unsigned shift = 0; shift < in->bits; shift += type_bits(type)) {
        const struct reals x = {real_of(in->a >> shift, type, in->mode),
                                real_of(in->b >> shift, type, in->mode),
                                real_of(in->c >> shift, type, in->mode),
                                {type, rounding_in(in->mode)},
                                in->mode};
        uint64_t bits = function(x);
        if (type == F64)
            bits =
                double_bits(function == div_any_of ? with_nan_from(as_double(bits), x.a, x.b, 0)
                                                   : with_nan_from(as_double(bits), x.b, x.c, x.a));
        results |= limited(bits, type, in->mode) << shift;
    }
    return results;
}

#define GENERAL(name, expression)             \
    static uint64_t name##_of(struct reals x) \
    {                                         \
        return expression;                    \
    }                                         \
    ONE_BY_ONE(name)                          \
    {                                         \
        return on_reals(in, name##_of);       \
    }

static double unless_nan_is_kept(struct reals x, double result)
{
    return x.mode & KEEP_NAN && isunordered(x.a, x.b) ? (double)NAN : result;
}

/* .ftz rounds as if exponents had no lower limit, and then flushes. So it may flush what a
   subnormal number's coarser places would round up to the smallest normal one. Twice the result
   shows that. */
static uint64_t unless_tiny(struct reals x, uint64_t result, uint64_t doubled)
{
    const double smallest = x.target.type == F16 ? 0x1p-14 : 0x1p-126;
    const double twice = real_of(doubled, x.target.type, 0);
    return x.mode & FLUSH && fabs(twice) < 2 * smallest ? rounded(copysign(0, twice), x.target)
                                                        : result;
}

#define OR_FLUSHED(operation, ...) \
    unless_tiny(x, operation(x.a, __VA_ARGS__, x.target), operation(2 * x.a, __VA_ARGS__, x.target))

GENERAL(add_any, rounded_fma(x.a, 1, x.b, x.target))
GENERAL(sub_any, rounded_fma(x.a, 1, -x.b, x.target))
GENERAL(mul_any, OR_FLUSHED(rounded_product, x.b))
GENERAL(fma_any, unless_tiny(x, rounded_fma(x.a, x.b, x.c, x.target),
                             rounded_fma(2 * x.a, x.b, 2 * x.c, x.target)))
GENERAL(div_any, OR_FLUSHED(rounded_quotient, x.b))
GENERAL(rcp_any, rounded_quotient(1, x.a, x.target))
GENERAL(sqrt_any, rounded_root(x.a, x.target))
GENERAL(abs_any, rounded(fabs(x.a), x.target))
GENERAL(neg_any, rounded(-x.a, x.target))
GENERAL(min_any, rounded(unless_nan_is_kept(x, least(x.a, x.b)), x.target))
GENERAL(max_any, rounded(unless_nan_is_kept(x, most(x.a, x.b)), x.target))
GENERAL(rsqrt_any, rounded(1 / sqrt(x.a), x.target))
GENERAL(ex2_any, rounded(exp2(x.a), x.target))
GENERAL(tanh_any, rounded(tanh(x.a), x.target))

/* .xorsign.abs compares the sizes, and gives the result the sign of a * b. */
ONE_BY_ONE(extreme_size)
{
    enum { MIN = 1, MAX };
    const enum type type = element_type(in->type);
    const uint64_t sign = UINT64_C(1) << (type_bits(type) - 1);
    const uint64_t signs = type == in->type ? sign : sign | sign << 16;
    struct lane sizes = *in;
    sizes.a &= ~signs;
    sizes.b &= ~signs;
    uint64_t result = on_reals(&sizes, choice_in(in->mode) == MIN ? min_any_of : max_any_of);
    for (unsigned shift = 0; shift < in->bits; shift += type_bits(type))
        if (!isnan(real_of(result >> shift, type, 0)))
            result |= (in->a ^ in->b) & sign << shift;
    return result;
}

/* A tensor copy can fill what is out of bounds with this NaN. With .oob, such a factor of either
   sign makes the whole result zero. */
ONE_BY_ONE(fma_in_bounds)
{
    enum { FILLING = 0x7FF7 };
    uint64_t result = on_reals(in, fma_any_of);
    for (unsigned shift = 0; shift < in->bits; shift += 16)
        if ((in->a >> shift & 0x7FFF) == FILLING || (in->b >> shift & 0x7FFF) == FILLING)
            result &= ~(UINT64_C(0xFFFF) << shift);
    return result;
}

/* A first guess, from and to the upper word alone, which a program then improves. */
ONE_BY_ONE(guess_f64)
{
    enum { RCP = 1, RSQRT };
    const uint64_t upper = UINT64_C(0xFFFFFFFF00000000);
    const double a = real_of(in->a & upper, F64, FLUSH);
    const double guess = 1 / (choice_in(in->mode) == RCP ? a : sqrt(a));
    return isnan(guess) ? upper & ~SIGN_64 : limited(double_bits(guess), F64, FLUSH) & upper;
}

const struct syntax floating_forms[] = {
    {"add rn? f32", "t=tt", add_f32},
    {"sub rn? f32", "t=tt", sub_f32},
    {"mul rn? f32", "t=tt", mul_f32},
    {"fma|mad rn f32", "t=ttt", fma_f32},
    {"add " ANY_ROUNDING "? ftz? sat? f32", "t=tt", add_any_f32},
    {"sub " ANY_ROUNDING "? ftz? sat? f32", "t=tt", sub_any_f32},
    {"mul " ANY_ROUNDING "? ftz? sat? f32", "t=tt", mul_any_f32},
    {"fma|mad " ANY_ROUNDING " ftz? sat? f32", "t=ttt", fma_any_f32},
    {"div rn|full ftz? f32", "t=tt", div_f32},
    {"div approx ftz? f32", "t=tt", div_approx_f32},
    {"div rz|rm|rp ftz? f32", "t=tt", div_any},
    {"rcp rn|approx ftz? f32", "t=t", rcp_f32},
    {"rcp rz|rm|rp ftz? f32", "t=t", rcp_any},
    {"sqrt rn|approx ftz? f32", "t=t", sqrt_f32},
    {"sqrt rz|rm|rp ftz? f32", "t=t", sqrt_any},
    {"rsqrt approx ftz? f32", "t=t", rsqrt_f32},
    {"abs ftz? f32", "t=t", abs_f32},
    {"neg ftz? f32", "t=t", neg_f32},
    {"copysign f32", "t=tt", copysign_f32},
    {"min ftz? f32", "t=tt", min_f32},
    {"max ftz? f32", "t=tt", max_f32},
    {"sin approx ftz? f32", "t=t", sin_f32},
    {"cos approx ftz? f32", "t=t", cos_f32},
    {"lg2 approx ftz? f32", "t=t", lg2_f32},
    {"ex2 approx ftz? f32", "t=t", ex2_f32},
    {"tanh approx f32", "t=t", tanh_any},

    {"add rn? f64", "t=tt", add_f64},
    {"sub rn? f64", "t=tt", sub_f64},
    {"mul rn? f64", "t=tt", mul_f64},
    {"fma|mad rn f64", "t=ttt", fma_f64},
    {"div rn f64", "t=tt", div_f64},
    {"rcp rn f64", "t=t", rcp_f64},
    {"sqrt rn f64", "t=t", sqrt_f64},
    {"add rz|rm|rp f64", "t=tt", add_any},
    {"sub rz|rm|rp f64", "t=tt", sub_any},
    {"mul rz|rm|rp f64", "t=tt", mul_any},
    {"fma|mad rz|rm|rp f64", "t=ttt", fma_any},
    {"div rz|rm|rp f64", "t=tt", div_any},
    {"rcp rz|rm|rp f64", "t=t", rcp_any},
    {"sqrt rz|rm|rp f64", "t=t", sqrt_any},
    {"rsqrt approx f64", "t=t", rsqrt_any},
    {"#rcp|rsqrt approx ftz f64", "t=t", guess_f64},
    {"abs f64", "t=t", abs_f64},
    {"neg f64", "t=t", neg_f64},
    {"copysign f64", "t=tt", copysign_f64},
    {"min f64", "t=tt", min_f64},
    {"max f64", "t=tt", max_f64},

    /* The commonest of these are in half.c. For bf16, compute capability 8.0 adds and multiplies
       with fma. */
    {"add rn? ftz? sat? f16|f16x2", "t=tt", add_any},
    {"sub rn? ftz? sat? f16|f16x2", "t=tt", sub_any},
    {"mul rn? ftz? sat? f16|f16x2", "t=tt", mul_any},
    {"fma rn ftz? sat|relu? f16|f16x2", "t=ttt", fma_any},
    {"fma rn relu bf16|bf16x2", "t=ttt", fma_any},
    {"abs ftz? f16|f16x2", "t=t", abs_any},
    {"abs bf16|bf16x2", "t=t", abs_any},
    {"neg ftz? f16|f16x2", "t=t", neg_any},
    {"neg bf16|bf16x2", "t=t", neg_any},
    {"min ftz? NaN? f16|f16x2|f32", "t=tt", min_any},
    {"min NaN? bf16|bf16x2", "t=tt", min_any},
    {"max ftz? NaN? f16|f16x2|f32", "t=tt", max_any},
    {"max NaN? bf16|bf16x2", "t=tt", max_any},
    {"ex2 approx f16|f16x2", "t=t", ex2_any},
    {"tanh approx f16|f16x2", "t=t", tanh_any},
    {0},
};

const struct syntax hopper_floating_forms[] = {
    {"fma rn oob sat|relu? f16|f16x2", "t=ttt", fma_in_bounds},
    {"fma rn oob relu? bf16|bf16x2", "t=ttt", fma_in_bounds},
    {"#min|max ftz? NaN? xorsign abs f16|f16x2|f32", "t=tt", extreme_size},
    {"#min|max NaN? xorsign abs bf16|bf16x2", "t=tt", extreme_size},
    {"ex2 approx ftz bf16|bf16x2", "t=t", ex2_any},
    {"tanh approx bf16|bf16x2", "t=t", tanh_any},
    {0},
};
