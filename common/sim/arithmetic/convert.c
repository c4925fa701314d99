/* cvt, whose first type is the result's. Where C leaves a conversion undefined, PTX does not: a
   floating-point number that is too large for an integer becomes the largest integer. */
#include "formats.h"
#include "rounding.h"

/* ---- The common forms, on all lanes at once ---- */

UNARY(copy_32, uint32_t, a)
UNARY(copy_64, uint64_t, a)
CONVERSION(low_word, uint32_t, uint64_t, a)
UNARY(u8_to_32, uint32_t, a & 0xFF)
UNARY(s8_to_32, uint32_t, (int32_t)(a << 24) >> 24)
UNARY(u16_to_32, uint32_t, a & 0xFFFF)
UNARY(s16_to_32, uint32_t, (int32_t)(a << 16) >> 16)
CONVERSION(u8_to_64, uint64_t, uint32_t, a & 0xFF)
CONVERSION(s8_to_64, int64_t, uint32_t, (int32_t)(a << 24) >> 24)
CONVERSION(u16_to_64, uint64_t, uint32_t, a & 0xFFFF)
CONVERSION(s16_to_64, int64_t, uint32_t, (int32_t)(a << 16) >> 16)
CONVERSION(u32_to_64, uint64_t, uint32_t, a)
CONVERSION(s32_to_64, int64_t, int32_t, a)

CONVERSION(u16_to_f32, float, int32_t, a & 0xFFFF)
CONVERSION(u32_to_f32, float, uint32_t, a)
CONVERSION(s32_to_f32, float, int32_t, a)
CONVERSION(u64_to_f32, float, uint64_t, a)
CONVERSION(s64_to_f32, float, int64_t, a)
CONVERSION(u32_to_f64, double, uint32_t, a)
CONVERSION(s32_to_f64, double, int32_t, a)
CONVERSION(u64_to_f64, double, uint64_t, a)
CONVERSION(s64_to_f64, double, int64_t, a)

/* A double holds both ends of these ranges exactly. A NaN becomes the lower end. */
ALWAYS_INLINE double within(double value, double least, double most)
{
    const double not_too_low = value > least ? value : least;
    return not_too_low < most ? not_too_low : most;
}

#define NAN_TO_ZERO(a) (isnan(a) ? 0 : (a))
CONVERSION(f32_to_u32, uint32_t, float, within((double)a, 0, UINT32_MAX))
CONVERSION(f32_to_s32, int32_t, float, within((double)NAN_TO_ZERO(a), INT32_MIN, INT32_MAX))
CONVERSION(f32_to_nearest_s32, int32_t, float,
           within((double)rintf(NAN_TO_ZERO(a)), INT32_MIN, INT32_MAX))
CONVERSION(f64_to_s32, int32_t, double, within(a, INT32_MIN, INT32_MAX))

UNARY(limit_f32, float, finished(a, mode))
UNARY(rint_f32, float, canonical(rintf(a)))
UNARY(trunc_f32, float, canonical(truncf(a)))
UNARY(floor_f32, float, canonical(floorf(a)))
UNARY(ceil_f32, float, canonical(ceilf(a)))

CONVERSION(f32_to_f64, double, float, a)
CONVERSION(f64_to_f32, float, double, a)
CONVERSION(f16_to_f32, float, uint32_t, half_to_float(a))
CONVERSION(bf16_to_f32, float, uint32_t, bfloat_to_float(a))
CONVERSION(f32_to_f16, uint32_t, float, float_to_half(a))
CONVERSION(f32_to_bf16, uint32_t, float, float_to_bfloat(a))
BINARY(f32_to_f16x2, uint32_t, float_to_half(as_float(a)) << 16 | float_to_half(as_float(b)))
BINARY(f32_to_bf16x2, uint32_t, float_to_bfloat(as_float(a)) << 16 | float_to_bfloat(as_float(b)))

/* tf32 is a float whose last 13 bits are zero. A tie goes away from zero. */
ALWAYS_INLINE uint32_t nearest_tf32(uint32_t bits, uint32_t mode)
{
    const uint32_t last_place = 1U << 13, step_back = mode & STAY_FINITE ? last_place : 0;
    const uint32_t nudged = isfinite(as_float(bits)) ? bits + last_place / 2 : bits;
    const uint32_t cut = nudged & (0 - last_place);
    return isfinite(as_float(cut)) ? cut : cut - step_back;
}

UNARY(f32_to_tf32, uint32_t, nearest_tf32(a, mode))

/* ---- Any types and mode, a lane at a time ---- */

ONE_BY_ONE(integer_to_integer)
{
    return saturate(integer_of(in->a, type_in(in->mode, 1)), in->bits, type_is_signed(in->type));
}

ONE_BY_ONE(integer_to_real)
{
    const struct target target = {in->type, rounding_in(in->mode)};
    return limited(rounded_integer(integer_of(in->a, type_in(in->mode, 1)), target), in->type,
                   in->mode);
}

/* In cvt, .ftz touches only f32. A GPU flushes a source with an instruction of its own, which also
   loses the bits of a NaN, and leaves that out where the result is a half. */
static uint32_t mode_for(enum type type, uint32_t mode)
{
    return type == F32 ? mode : mode & ~(uint32_t)FLUSH;
}

static double source_value(uint64_t bits, uint32_t mode)
{
    static double (*const to_whole[])(double) = {
        [TO_NEAREST] = rint, [TO_ZERO] = trunc, [DOWNWARD] = floor, [UPWARD] = ceil};
    const enum type type = type_in(mode, 1);
    if (mode_for(type, mode) & FLUSH && type_in(mode, 0) != F16)
        bits = float_bits(finished(as_float((uint32_t)bits), FLUSH));
    const double value = real_of(bits, type, 0);
    return mode & INTEGRAL ? with_nan_from(to_whole[rounding_in(mode)](value), value, 0, 0) : value;
}

ONE_BY_ONE(real_to_integer)
{
    const double value = source_value(in->a, in->mode);
    if (isnan(value))
        return in->bits == 64 || type_in(in->mode, 1) == F64 ? UINT64_C(1) << (in->bits - 1) : 0;
    return saturate((int128)within(value, -0x1p64, 0x1p64), in->bits, type_is_signed(in->type));
}

/* To or from a double, a NaN keeps its sign and the top of its fraction, and becomes quiet. */
static uint64_t converted_nan(uint64_t bits, enum type to)
{
    if (to == F32)
        return float_bits((float)as_double(bits));
    if (to == F16)
        return (bits >> 48 & 0x8000) | 0x7E00 | (bits >> 42 & 0x1FF);
    return (bits & 0x8000) << 48 | UINT64_C(0x7FF8) << 48 | (bits & 0x1FF) << 42;
}

static uint64_t converted_real(uint64_t bits, enum type type, uint32_t mode)
{
    const enum type from = type_in(mode, 1);
    const double value = source_value(bits, mode);
    const bool keeps_nan = isnan(value) && (type == F64 ? from == F16 : from == F64);
    const uint64_t result = keeps_nan ? converted_nan(bits, type)
                                      : rounded(value, (struct target){type, rounding_in(mode)});
    return limited(result, type, mode_for(type, mode));
}

ONE_BY_ONE(real_to_real)
{
    return converted_real(in->a, in->type, in->mode);
}

ONE_BY_ONE(reals_to_pair)
{
    const enum type type = element_type(in->type);
    return converted_real(in->a, type, in->mode) << 16 | converted_real(in->b, type, in->mode);
}

#define INTEGER "u8|s8|" INTEGER_16_TO_64
#define NARROW "u8|s8|u16|s16|u32|s32"
#define TO_WHOLE "rni|rzi|rmi|rpi"

const struct syntax converting_forms[] = {
    {"cvt u64|s64 u32", "t=u", u32_to_64},
    {"cvt u64|s64 s32", "t=u", s32_to_64},
    {"cvt u64|s64 u16", "t=u", u16_to_64},
    {"cvt u64|s64 s16", "t=u", s16_to_64},
    {"cvt u64|s64 u8", "t=u", u8_to_64},
    {"cvt u64|s64 s8", "t=u", s8_to_64},
    {"cvt u64|s64 u64|s64", "t=u", copy_64},
    {"cvt " NARROW " u64|s64", "t=u", low_word},
    {"cvt " NARROW " u32|s32", "t=u", copy_32},
    {"cvt " NARROW " u16", "t=u", u16_to_32},
    {"cvt " NARROW " s16", "t=u", s16_to_32},
    {"cvt " NARROW " u8", "t=u", u8_to_32},
    {"cvt " NARROW " s8", "t=u", s8_to_32},

    /* .sat is allowed only where some value would not fit. */
    {"cvt sat u8 s8|" INTEGER_16_TO_64, "t=u", integer_to_integer},
    {"cvt sat s8 u8|" INTEGER_16_TO_64, "t=u", integer_to_integer},
    {"cvt sat u16 s8|s16|u32|s32|u64|s64", "t=u", integer_to_integer},
    {"cvt sat s16 u16|u32|s32|u64|s64", "t=u", integer_to_integer},
    {"cvt sat u32 s8|s16|s32|u64|s64", "t=u", integer_to_integer},
    {"cvt sat s32 u32|u64|s64", "t=u", integer_to_integer},
    {"cvt sat u64 s8|s16|s32|s64", "t=u", integer_to_integer},
    {"cvt sat s64 u64", "t=u", integer_to_integer},

    {"cvt rn f32 u16", "t=u", u16_to_f32},
    {"cvt rn f32 u32", "t=u", u32_to_f32},
    {"cvt rn f32 s32", "t=u", s32_to_f32},
    {"cvt rn f32 u64", "t=u", u64_to_f32},
    {"cvt rn f32 s64", "t=u", s64_to_f32},
    {"cvt rn f64 u32", "t=u", u32_to_f64},
    {"cvt rn f64 s32", "t=u", s32_to_f64},
    {"cvt rn f64 u64", "t=u", u64_to_f64},
    {"cvt rn f64 s64", "t=u", s64_to_f64},
    {"cvt " ANY_ROUNDING " ftz? sat? f32 " INTEGER, "t=u", integer_to_real},
    {"cvt " ANY_ROUNDING " sat? f16|f64 " INTEGER, "t=u", integer_to_real},

    {"cvt rzi ftz? u32 f32", "t=u", f32_to_u32},
    {"cvt rzi ftz? s32 f32", "t=u", f32_to_s32},
    {"cvt rni ftz? s32 f32", "t=u", f32_to_nearest_s32},
    {"cvt rzi s32 f64", "t=u", f64_to_s32},
    {"cvt " TO_WHOLE " ftz? sat? " INTEGER " f32", "t=u", real_to_integer},
    {"cvt " TO_WHOLE " sat? " INTEGER " f16|f64", "t=u", real_to_integer},

    {"cvt f32 f32", "t=u", copy_32},
    {"cvt ftz? sat? f32 f32", "t=u", limit_f32},
    {"cvt rni f32 f32", "t=u", rint_f32},
    {"cvt rzi f32 f32", "t=u", trunc_f32},
    {"cvt rmi f32 f32", "t=u", floor_f32},
    {"cvt rpi f32 f32", "t=u", ceil_f32},
    {"cvt " TO_WHOLE " ftz? sat? f32 f32", "t=u", real_to_real},
    {"cvt " TO_WHOLE "? sat? f16 f16", "t=u", real_to_real},
    {"cvt " TO_WHOLE "? sat? f64 f64", "t=u", real_to_real},

    {"cvt f64 f32", "t=u", f32_to_f64},
    {"cvt f32 f16", "t=u", f16_to_f32},
    {"cvt f32 bf16", "t=u", bf16_to_f32},
    {"cvt ftz? sat? f64 f32", "t=u", real_to_real},
    {"cvt ftz? sat? f32 f16", "t=u", real_to_real},
    {"cvt sat? f64 f16", "t=u", real_to_real},

    {"cvt rn f32 f64", "t=u", f64_to_f32},
    {"cvt rn f16 f32", "t=u", f32_to_f16},
    {"cvt rn bf16 f32", "t=u", f32_to_bf16},
    {"cvt rn f16x2 f32", "t=uu", f32_to_f16x2},
    {"cvt rn bf16x2 f32", "t=uu", f32_to_bf16x2},
    {"cvt rna satfinite? tf32 f32", "t=u", f32_to_tf32},
    {"cvt " ANY_ROUNDING " ftz? sat? f32 f64", "t=u", real_to_real},
    {"cvt " ANY_ROUNDING " ftz? sat? f16 f32", "t=u", real_to_real},
    {"cvt " ANY_ROUNDING " sat? f16 f64", "t=u", real_to_real},
    {"cvt " ANY_ROUNDING " ftz? bf16 f32", "t=u", real_to_real},
    {"cvt rn|rz relu? satfinite? f16|bf16 f32", "t=u", real_to_real},
    {"cvt rn|rz relu? satfinite? f16x2|bf16x2 f32", "t=uu", reals_to_pair},
    {0},
};
