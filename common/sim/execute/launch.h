/* One run of a kernel. The runtime has already checked its limits. */
#ifndef GPULAB_SIM_LAUNCH_H
#define GPULAB_SIM_LAUNCH_H

#include "reach.h"
#include "sim/support/site.h"

#include <stddef.h>
#include <stdint.h>

struct triple {
    unsigned x, y, z;
};

static inline uint64_t volume_of(struct triple extent)
{
    return (uint64_t)extent.x * extent.y * extent.z;
}

struct kernel {
    const char *name;   /* as in the source: "transpose<32>" */
    const char *symbol; /* as in the PTX */
    const struct kernel_parameter {
        size_t offset, bytes;
    } * parameters;
    size_t parameter_count, parameter_bytes;
    size_t shared_bytes, local_bytes; /* static; those of the functions that it calls too */
    unsigned max_threads;             /* from __launch_bounds__, or 0 */
    unsigned capability;              /* 75, 80 or 90 */
    struct function *function;

    /* Swizzles and wgmma's descriptors depend on where a variable lies in an SM's shared memory. In
       a program that has them, that place is added to each variable's address. */
    const struct shared_place {
        unsigned variable;
        uint32_t place;
    } * places;
    size_t place_count;

    struct triple cluster;    /* from __cluster_dims__, or zeros */
    unsigned largest_cluster; /* from __launch_bounds__, or 0 */
    bool needs_cluster;
};

/* 0 unless the kernel has places. */
static inline uint32_t shared_place(const struct kernel *kernel, unsigned variable)
{
    for (size_t i = 0; i < kernel->place_count; i++)
        if (kernel->places[i].variable == variable)
            return kernel->places[i].place;
    return 0;
}

struct launch {
    const struct kernel *kernel;
    struct triple grid, block, cluster;
    bool names_cluster; /* or else that has one block */
    size_t dynamic_shared_bytes;
    const void *parameters; /* laid out as kernel->parameters says */
    bool cooperative;
    unsigned sm_count, blocks_per_sm; /* their product can be resident at once */
    size_t stack_bytes, heap_bytes;   /* cudaLimitStackSize and cudaLimitMallocHeapSize */
    uint64_t seed;                    /* decides the order of blocks and of warps */
    bool starts_at_0;                 /* with block 0, as programs most often count on */
    struct reach reach;
    bool has_peer_kernel; /* one is queued on another device, and might run meanwhile */
    int (*attribute)(unsigned which, int device); /* as cudaDeviceGetAttribute gives it */
    site where;
};

static inline struct triple grid_of_clusters(const struct launch *launch)
{
    return (struct triple){launch->grid.x / launch->cluster.x, launch->grid.y / launch->cluster.y,
                           launch->grid.z / launch->cluster.z};
}

/* The nth, counting along x first. */
static inline struct triple place_in(struct triple extent, uint64_t n)
{
    return (struct triple){(unsigned)(n % extent.x), (unsigned)(n / extent.x % extent.y),
                           (unsigned)(n / extent.x / extent.y)};
}

#endif
