/* The floating-point formats, bit by bit. Each is a sign, an exponent and a fraction:

       f64 1+11+52    f32 1+8+23    tf32 1+8+10    bf16 1+8+7    f16 1+5+10
       e5m2 1+5+2    e4m3 1+4+3

   Nothing here branches, so that it can be used on all lanes at once. */
#ifndef GPULAB_SIM_FORMATS_H
#define GPULAB_SIM_FORMATS_H

#include "formula.h"

#include <math.h>

#define SIGN_32 UINT32_C(0x80000000)
#define SIGN_64 UINT64_C(0x8000000000000000)
#define INFINITY_32 UINT32_C(0x7F800000)

/* A GPU gives the same NaN for every invalid result of 32 or 16 bits. */
#define NAN_32 UINT32_C(0x7FFFFFFF)
#define NAN_16 UINT32_C(0x7FFF)

#define VIEW(name, to, from)               \
    ALWAYS_INLINE to name(from value)      \
    {                                      \
        return SAME_BITS(to, from, value); \
    }
VIEW(float_bits, uint32_t, float)
VIEW(as_float, float, uint32_t)
VIEW(double_bits, uint64_t, double)
VIEW(as_double, double, uint64_t)

ALWAYS_INLINE float canonical(float result)
{
    return isnan(result) ? as_float(NAN_32) : result;
}

/* A NaN of 64 bits keeps the bits of the first of these sources that is one, if any is. A GPU looks
   at an instruction's first source last, except in a division. */
ALWAYS_INLINE double with_nan_from(double result, double a, double b, double c)
{
    const uint64_t quiet = UINT64_C(1) << 51, fresh = UINT64_C(0xFFF8000000000000);
    const double later = isnan(b) ? b : isnan(c) ? c : as_double(fresh);
    const double nan = as_double(double_bits(isnan(a) ? a : later) | quiet);
    return isnan(result) ? nan : result;
}

/* With .ftz, a subnormal number becomes a zero of the same sign. */
ALWAYS_INLINE float flushed(float value, uint32_t mode)
{
    const uint32_t bits = float_bits(value), kept = mode & FLUSH ? SIGN_32 : UINT32_MAX;
    return as_float(bits & INFINITY_32 ? bits : bits & kept);
}

/* What .ftz and .sat do to a result. The second keeps it from 0 to 1, and makes NaN 0. */
ALWAYS_INLINE float finished(float result, uint32_t mode)
{
    const float value = flushed(result, mode);
    const float not_negative = value > 0 ? value : 0;
    const uint32_t clamped = float_bits(not_negative < 1 ? not_negative : 1);
    const uint32_t saturates = mode & SATURATE ? UINT32_MAX : 0;
    return as_float((clamped & saturates) | (float_bits(canonical(value)) & ~saturates));
}

/* These read the low 16 bits. */
ALWAYS_INLINE float bfloat_to_float(uint32_t bits)
{
    return as_float(bits << 16);
}

enum { HALF_SHIFT = 23 - 10, HALF_REBIAS = (127 - 15) << 23, HALF_INFINITY = 0x7C00 };

ALWAYS_INLINE float half_to_float(uint32_t bits)
{
    const int32_t size = (int32_t)(bits & 0x7FFF);
    const uint32_t subnormal = float_bits((float)size * 0x1p-24F);
    const uint32_t normal = ((uint32_t)size << HALF_SHIFT) + HALF_REBIAS;
    const uint32_t finite = size < 0x400 ? subnormal : normal;
    const uint32_t number = (size == HALF_INFINITY ? INFINITY_32 : finite) | (bits << 16 & SIGN_32);
    return as_float(size > HALF_INFINITY ? NAN_32 : number);
}

/* These read the low 8 bits. e5m2 is the upper half of an f16. e4m3 has no infinity, and one NaN.
 */
ALWAYS_INLINE float e5m2_to_float(uint32_t bits)
{
    return half_to_float(bits << 8);
}

ALWAYS_INLINE float e4m3_to_float(uint32_t bits)
{
    const float number = half_to_float((bits & 0x80) << 8 | (bits & 0x7F) << 7) * 0x1p8F;
    return (bits & 0x7F) == 0x7F ? as_float(NAN_32) : number;
}

/* Shifts right, rounding to the nearest, and a tie to the even one. */
ALWAYS_INLINE uint32_t shift_rounding(uint32_t bits, unsigned shift)
{
    return (bits + (1U << (shift - 1)) - 1 + (bits >> shift & 1)) >> shift;
}

ALWAYS_INLINE uint32_t float_to_bfloat(float value)
{
    return isnan(value) ? NAN_16 : shift_rounding(float_bits(value), 16);
}

ALWAYS_INLINE uint32_t float_to_half(float value)
{
    /* Floats just above 0.5 are as far apart as subnormal halves are, so adding 0.5 rounds. */
    const float size = fabsf(value);
    const uint32_t subnormal = float_bits(size + 0.5F) - float_bits(0.5F);
    const uint32_t normal = shift_rounding(float_bits(size) - HALF_REBIAS, HALF_SHIFT);
    const uint32_t finite = size < 0x1p-14F ? subnormal : normal;
    const uint32_t sign = (float_bits(value) & SIGN_32) >> 16;
    return isnan(value) ? NAN_16 : (finite < HALF_INFINITY ? finite : HALF_INFINITY) | sign;
}

/* To the nearest number of 8 bits that is finite. As for a half, a sum rounds a subnormal one. */
ALWAYS_INLINE uint32_t float_to_8_bits(float value, unsigned fraction_bits, float largest)
{
    const uint32_t shift = 23 - fraction_bits, bias = (1U << (6 - fraction_bits)) - 1;
    const uint32_t rebias = (127 - bias) << 23, smallest_normal = rebias + (1U << 23);
    const float size = fabsf(value) < largest ? fabsf(value) : largest;
    const float coarse = as_float(smallest_normal + (shift << 23));
    const uint32_t subnormal = float_bits(size + coarse) - float_bits(coarse);
    const uint32_t normal = shift_rounding(float_bits(size) - rebias, shift);
    const uint32_t finite = size < as_float(smallest_normal) ? subnormal : normal;
    return isnan(value) ? 0x7F : finite | (float_bits(value) & SIGN_32) >> 24;
}

ALWAYS_INLINE uint32_t float_to_e4m3(float value)
{
    return float_to_8_bits(value, 3, 448);
}

ALWAYS_INLINE uint32_t float_to_e5m2(float value)
{
    return float_to_8_bits(value, 2, 57344);
}

/* A fused multiply-add, and the side on which the exact answer lies: 1 if it is farther from zero,
   -1 if it is nearer, and 0 if nothing was lost. Every other rounding follows from these two. */
struct fused {
    float nearest;
    int32_t side;
};

ALWAYS_INLINE struct fused fuse(float a, float b, float c)
{
    /* The product is exact in a double, and Knuth's "two-sum" finds what the sum lost. */
    const double product = (double)a * (double)b, sum = product + (double)c;
    const double part_of_c = sum - product;
    const double lost = (product - (sum - part_of_c)) + ((double)c - part_of_c);
    const float nearest = fmaf(a, b, c);
    const double beyond = ((sum - (double)nearest) + lost) * copysign(1, sum);
    const double side = beyond > 0 ? 1 : beyond < 0 ? -1 : 0;
    return (struct fused){nearest, (int32_t)side};
}

#endif
