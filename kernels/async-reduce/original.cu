// thrust::reduce, called from the host.
//
// One line does it all, and that is its cost: it allocates scratch memory, launches, copies the
// sum back and frees the scratch. As it returns the value itself, it has to wait for it.
#include "async-reduce.h"

#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/system_error.h>

LAUNCHER cudaError_t thrust_sum(const uint32_t *values, size_t count, uint32_t *sum)
{
    // Thrust reports errors by throwing, and an exception must not pass into C.
    try {
        *sum = thrust::reduce(thrust::device, values, values + count, uint32_t{0});
        return cudaSuccess;
    } catch (const thrust::system_error &error) {
        return (cudaError_t)error.code().value();
    } catch (const std::bad_alloc &) {
        return cudaErrorMemoryAllocation;
    }
}
