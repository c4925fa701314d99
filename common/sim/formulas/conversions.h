/* The common forms of cvt. Where C leaves a conversion undefined, PTX does not: a floating-point
   number that is too large for an integer becomes the largest integer. */
#ifndef GPULAB_SIM_FORMULAS_CONVERSIONS_H
#define GPULAB_SIM_FORMULAS_CONVERSIONS_H

#include "formats.h"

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

ALWAYS_INLINE float after_relu(float value, uint32_t mode)
{
    return mode & RELU && value <= 0 ? 0 : value;
}

/* Here a tie goes to the even one, or .rz cuts the digits off. */
ALWAYS_INLINE uint32_t rounded_tf32(float value, uint32_t mode)
{
    const uint32_t bits = float_bits(after_relu(value, mode));
    const uint32_t kept = rounding_in(mode) == TO_ZERO ? bits >> 13 : shift_rounding(bits, 13);
    return (isnan(value) ? NAN_32 >> 13 : kept) << 13;
}

CONVERSION(f32_to_even_tf32, uint32_t, float, rounded_tf32(a, mode))

/* The formats of 8 bits are converted two at a time. */
#define PAIR_OF(convert, bits, upper, lower) \
    (convert(after_relu(upper, mode)) << (bits) | convert(after_relu(lower, mode)))
#define EIGHT_BIT_CONVERSIONS(format)                                                              \
    BINARY(f32_to_##format##x2, uint32_t, PAIR_OF(float_to_##format, 8, as_float(a), as_float(b))) \
    UNARY(f16x2_to_##format##x2, uint32_t,                                                         \
          PAIR_OF(float_to_##format, 8, half_to_float(a >> 16), half_to_float(a)))                 \
    UNARY(format##x2_to_f16x2, uint32_t,                                                           \
          PAIR_OF(float_to_half, 16, format##_to_float(a >> 8), format##_to_float(a)))

EIGHT_BIT_CONVERSIONS(e4m3)
EIGHT_BIT_CONVERSIONS(e5m2)

#endif
