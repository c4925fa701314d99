/* The tensor cores: mma and wmma.mma. */
#ifndef GPULAB_SIM_MATRIX_PRODUCT_H
#define GPULAB_SIM_MATRIX_PRODUCT_H

#include "sim/execute/form.h"
#include "sim/formulas/formats.h"

decoder decode_matrix_product;

/* How a tensor core keeps a sum, for wgmma too: a float is cut off and not rounded. */
ALWAYS_INLINE float cut_to_float(double sum)
{
    return canonical((float)as_double(double_bits(sum) >> (52 - 23) << (52 - 23)));
}

ALWAYS_INLINE uint32_t whole_sum(double sum, bool saturates)
{
    const double most = saturates ? INT32_MAX : (double)INFINITY, least = -most - 1;
    return (uint32_t)(int64_t)(sum > most ? most : sum < least ? least : sum);
}

#endif
