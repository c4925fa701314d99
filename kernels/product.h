/* c = a * b, where a is m x k and b is k x n. All three are stored row by row. The matmul lab's
   elements are floats; tensor-matmul's are halves, with sums in float. */
#ifndef GPULAB_KERNELS_PRODUCT_H
#define GPULAB_KERNELS_PRODUCT_H

#include "launcher.h"

/* Kernels count along a side with an int, and may run a tile past its end. */
enum { LONGEST_SIDE = 1 << 30 };

/* The tolerance for a longer sum would hide a missing term. So there the labs make every input -1
   or 1, and no sum is rounded at all. */
enum { MOST_ROUNDED_TERMS = 1 << 14 };

struct product {
    const void *a, *b; /* all the arrays are aligned to 32 bytes */
    void *c;
    size_t m, n, k; /* from 1 to LONGEST_SIDE */
    void *scratch;  /* holds garbage */
};

typedef cudaError_t product_launcher(struct product work, cudaStream_t stream);

static inline size_t round_up(size_t count, size_t multiple)
{
    return (count + multiple - 1) / multiple * multiple;
}

/* A kernel that needs sides to be multiples of something works on padded copies of the matrices. */
static inline size_t padded_elements(size_t m, size_t n, size_t k, size_t multiple,
                                     size_t m_multiple)
{
    if (m % m_multiple == 0 && n % multiple == 0 && k % multiple == 0)
        return 0;
    m = round_up(m, m_multiple), n = round_up(n, multiple), k = round_up(k, multiple);
    return m * k + k * n + m * n;
}

#endif
