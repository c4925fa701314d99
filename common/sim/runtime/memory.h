/* The arrays that the program has allocated, and how much of each GPU's memory they leave. */
#ifndef GPULAB_SIM_MEMORY_H
#define GPULAB_SIM_MEMORY_H

#include "devices.h"
#include "sim/execute/regions.h"

struct allocation {
    struct region *region;
    unsigned flags;
    struct CUmemPoolHandle_st *pool; /* NULL unless it is from cudaMallocAsync */
};

/* Gives a null pointer for 0 bytes. */
cudaError_t allocate(void **pointer, size_t bytes, enum space space, struct device *device,
                     unsigned flags);

/* A fault unless the pointer is the start of an array in that space, which lives. Managed memory
   counts as device memory. `maker` is the call that allocates there. */
struct allocation *allocation_to_free(const void *pointer, enum space space, const char *maker);

void release(struct region *region, site where, const char *call_name);
void release_everything(unsigned device);

size_t bytes_from_pool(const struct CUmemPoolHandle_st *pool);

#endif
