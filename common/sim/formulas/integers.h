/* The low bits of a sum or product depend only on the low bits of its sources, so 16-bit and 32-bit
   types, signed or not, can share a formula. */
#ifndef GPULAB_SIM_FORMULAS_INTEGERS_H
#define GPULAB_SIM_FORMULAS_INTEGERS_H

#include "formula.h"

BINARY(add_32, uint32_t, a + b)
BINARY(add_64, uint64_t, a + b)
BINARY(sub_32, uint32_t, a - b)
BINARY(sub_64, uint64_t, a - b)
BINARY(mul_32, uint32_t, (a * b))
BINARY(mul_64, uint64_t, (a * b))
TERNARY(mad_32, uint32_t, (a * b) + c)
TERNARY(mad_64, uint64_t, (a * b) + c)
UNARY(neg_32, uint32_t, 0 - a)
UNARY(neg_64, uint64_t, 0 - a)
UNARY(abs_32, uint32_t, (int32_t)a < 0 ? 0 - a : a)

BINARY(mul_hi_u32, uint32_t, ((uint64_t)a * b) >> 32)
BINARY(mul_hi_s32, int32_t, ((int64_t)a * b) >> 32)
MIXED(mul_wide_u32, 2, uint64_t, uint32_t, uint32_t, uint32_t, ((uint64_t)a * b))
MIXED(mul_wide_s32, 2, int64_t, int32_t, int32_t, int32_t, ((int64_t)a * b))
MIXED(mad_wide_u32, 3, uint64_t, uint32_t, uint32_t, uint64_t, ((uint64_t)a * b) + c)
MIXED(mad_wide_s32, 3, uint64_t, int32_t, int32_t, uint64_t, (uint64_t)((int64_t)a *b) + c)

BINARY(min_u32, uint32_t, a < b ? a : b)
BINARY(min_s32, int32_t, a < b ? a : b)
BINARY(min_u64, uint64_t, a < b ? a : b)
BINARY(min_s64, int64_t, a < b ? a : b)
BINARY(max_u32, uint32_t, a > b ? a : b)
BINARY(max_s32, int32_t, a > b ? a : b)
BINARY(max_u64, uint64_t, a > b ? a : b)
BINARY(max_s64, int64_t, a > b ? a : b)

/* For dynamic programming: pairs of 16 bits, and .relu, which makes a negative result zero. */
#define PAIRWISE(name, type, expression)                                                 \
    ALWAYS_INLINE uint32_t name##_half(MAYBE_UNUSED uint32_t mode, int32_t a, int32_t b) \
    {                                                                                    \
        return (uint32_t)(expression)&0xFFFF;                                            \
    }                                                                                    \
    BINARY(name, uint32_t,                                                               \
           name##_half(mode, (type)a, (type)b) |                                         \
               name##_half(mode, (type)(a >> 16), (type)(b >> 16)) << 16)

ALWAYS_INLINE int32_t rectified(int32_t value, uint32_t mode)
{
    return mode & RELU && value < 0 ? 0 : value;
}

PAIRWISE(add_16x2, uint16_t, a + b)
PAIRWISE(min_u16x2, uint16_t, a < b ? a : b)
PAIRWISE(max_u16x2, uint16_t, a > b ? a : b)
PAIRWISE(min_s16x2, int16_t, rectified(a < b ? a : b, mode))
PAIRWISE(max_s16x2, int16_t, rectified(a > b ? a : b, mode))
BINARY(min_relu_s32, int32_t, rectified(a < b ? a : b, RELU))
BINARY(max_relu_s32, int32_t, rectified(a > b ? a : b, RELU))

/* The manual leaves open what a division by zero gives. Here quotient and remainder are all ones.
 */
#define UNLESS_BY_ZERO(b, value) ((value) | ((b) == 0 ? UINT32_MAX : 0))

/* Processors cannot divide vectors of integers. But a quotient of 32-bit numbers that is not whole
   is at least 2^-32 of itself from the next whole number, and a double errs by at most 2^-53. */
ALWAYS_INLINE uint32_t unsigned_quotient(uint32_t a, uint32_t b)
{
    return (uint32_t)((double)a / (double)(b + (b == 0)));
}

ALWAYS_INLINE uint32_t signed_quotient(uint32_t a, uint32_t b)
{
    const uint32_t size = unsigned_quotient((int32_t)a < 0 ? 0 - a : a, (int32_t)b < 0 ? 0 - b : b);
    return (int32_t)(a ^ b) < 0 ? 0 - size : size;
}

BINARY(div_u32_by_any, uint32_t, UNLESS_BY_ZERO(b, unsigned_quotient(a, b)))
BINARY(div_s32_by_any, uint32_t, UNLESS_BY_ZERO(b, signed_quotient(a, b)))
BINARY(rem_u32_by_any, uint32_t, UNLESS_BY_ZERO(b, a - b * unsigned_quotient(a, b)))
BINARY(rem_s32_by_any, uint32_t, UNLESS_BY_ZERO(b, a - b * signed_quotient(a, b)))

/* These go a lane at a time, but are common enough (size_t) to have a loop of their own. */
BINARY(div_u64, uint64_t, b == 0 ? UINT64_MAX : a / b)
BINARY(rem_u64, uint64_t, b == 0 ? UINT64_MAX : a % b)

#endif
