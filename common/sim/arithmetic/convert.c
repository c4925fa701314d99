/* cvt, whose first type is the result's. The handlers here take any types and mode, a lane at a
   time. */
#include "rounding.h"
#include "sim/execute/moves.h"

/* These become handlers. */
#include "sim/formulas/conversions.h"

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
    if (to == BF16)
        return (bits >> 48 & 0x8000) | 0x7FC0 | (bits >> 45 & 0x3F);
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
    {"cvt " NARROW " u64|s64", "t=u", narrow_to_32},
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

/* The formats of 8 bits are not among the types, and so come among the modifiers. */
const struct syntax hopper_converting_forms[] = {
    {"cvt " ANY_ROUNDING " bf16 " INTEGER, "t=u", integer_to_real},
    {"cvt " TO_WHOLE " " INTEGER " bf16", "t=u", real_to_integer},
    {"cvt " TO_WHOLE "? bf16 bf16", "t=u", real_to_real},
    {"cvt " ANY_ROUNDING "? bf16 f16", "t=u", real_to_real},
    {"cvt " ANY_ROUNDING "? f16 bf16", "t=u", real_to_real},
    {"cvt " ANY_ROUNDING " bf16 f64", "t=u", real_to_real},
    {"cvt ftz f32 bf16", "t=u", real_to_real},
    {"cvt f64 bf16", "t=u", real_to_real},
    {"cvt rn|rz relu? tf32 f32", "t=u", f32_to_even_tf32},
    {"cvt rn satfinite relu? e4m3x2 f32", "h=tt", f32_to_e4m3x2},
    {"cvt rn satfinite relu? e5m2x2 f32", "h=tt", f32_to_e5m2x2},
    {"cvt rn satfinite relu? e4m3x2 f16x2", "h=t", f16x2_to_e4m3x2},
    {"cvt rn satfinite relu? e5m2x2 f16x2", "h=t", f16x2_to_e5m2x2},
    {"cvt rn relu? f16x2 e4m3x2", "t=h", e4m3x2_to_f16x2},
    {"cvt rn relu? f16x2 e5m2x2", "t=h", e5m2x2_to_f16x2},
    {0},
};
