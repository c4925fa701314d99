/* The common instructions on half and bfloat16, worked out in floats. Each formula does both halves
   of the register, which is what the x2 types ask for, and does no harm to the others.

   Rounding twice, to a float and then to 16 bits, could go wrong where the first makes a tie that
   was not there. It cannot for a sum or product of halves, as a float has twice their digits and
   two more. It can for a fused multiply-add. */
#ifndef GPULAB_SIM_FORMULAS_HALVES_H
#define GPULAB_SIM_FORMULAS_HALVES_H

#include "formats.h"

/* A result that is not exact gets an odd last digit, so that it never looks like a tie. */
ALWAYS_INLINE float fma_to_odd(float a, float b, float c)
{
    const struct fused fused = fuse(a, b, c);
    const uint32_t bits = float_bits(fused.nearest);
    return as_float(bits & 1 ? bits : bits + (uint32_t)fused.side);
}

ALWAYS_INLINE uint32_t half_sum(uint32_t a, uint32_t b)
{
    return float_to_half(half_to_float(a) + half_to_float(b));
}

ALWAYS_INLINE uint32_t half_product(uint32_t a, uint32_t b)
{
    return float_to_half(half_to_float(a) * half_to_float(b));
}

ALWAYS_INLINE uint32_t half_fma(uint32_t a, uint32_t b, uint32_t c)
{
    return float_to_half(fma_to_odd(half_to_float(a), half_to_float(b), half_to_float(c)));
}

ALWAYS_INLINE uint32_t bfloat_sum(uint32_t a, uint32_t b)
{
    return float_to_bfloat(bfloat_to_float(a) + bfloat_to_float(b));
}

ALWAYS_INLINE uint32_t bfloat_product(uint32_t a, uint32_t b)
{
    return float_to_bfloat(bfloat_to_float(a) * bfloat_to_float(b));
}

ALWAYS_INLINE uint32_t bfloat_fma(uint32_t a, uint32_t b, uint32_t c)
{
    return float_to_bfloat(fma_to_odd(bfloat_to_float(a), bfloat_to_float(b), bfloat_to_float(c)));
}

BINARY(add_f16, uint32_t, half_sum(a, b) | half_sum(a >> 16, b >> 16) << 16)
BINARY(sub_f16, uint32_t, half_sum(a, b ^ 0x8000) | half_sum(a >> 16, b >> 16 ^ 0x8000) << 16)
BINARY(mul_f16, uint32_t, half_product(a, b) | half_product(a >> 16, b >> 16) << 16)
TERNARY(fma_f16, uint32_t, half_fma(a, b, c) | half_fma(a >> 16, b >> 16, c >> 16) << 16)
BINARY(add_bf16, uint32_t, bfloat_sum(a, b) | bfloat_sum(a >> 16, b >> 16) << 16)
BINARY(sub_bf16, uint32_t, bfloat_sum(a, b ^ 0x8000) | bfloat_sum(a >> 16, b >> 16 ^ 0x8000) << 16)
BINARY(mul_bf16, uint32_t, bfloat_product(a, b) | bfloat_product(a >> 16, b >> 16) << 16)
TERNARY(fma_bf16, uint32_t, bfloat_fma(a, b, c) | bfloat_fma(a >> 16, b >> 16, c >> 16) << 16)

#endif
