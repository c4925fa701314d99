/* A launcher is the C function through which a lab starts a kernel. It returns the launch's own
   error; what goes wrong later, on the GPU, comes out of the next call that waits. */
#ifndef GPULAB_LAUNCHER_H
#define GPULAB_LAUNCHER_H

#include <cuda_runtime_api.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Weak: in a build that lacks the kernel the launcher's address is null, and its variant is
   skipped. */
#ifdef __cplusplus
#define LAUNCHER extern "C" __attribute__((weak))
#else
#define LAUNCHER __attribute__((weak))
#endif

/* The compute capability, 9.0, of the only GPUs that can run the files named hopper-*.cu. */
enum { HOPPER = 90 };

/* For a launcher of several steps: hands the first error to its caller. */
#define RETURN_IF_ERROR(call)              \
    do {                                   \
        const cudaError_t failed = (call); \
        if (failed != cudaSuccess)         \
            return failed;                 \
    } while (0)

/* Enough blocks to cover `count` items, the last one perhaps only partly used. */
static inline unsigned blocks_for(size_t count, size_t items_per_block)
{
    return (unsigned)((count + items_per_block - 1) / items_per_block);
}

#endif
