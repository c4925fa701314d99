/* What a compiled .cu file calls in the simulator, beside CUDA's own functions. */
#ifndef GPULAB_SIM_ENTRY_H
#define GPULAB_SIM_ENTRY_H

#include <cuda_runtime_api.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct uint3 {
    unsigned x, y, z;
} uint3;

struct sim_launch {
    const char *name;
    uint3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
    void (*run_thread)(void *arguments);
    void (*free_arguments)(void *arguments);
    void *arguments;
    size_t argument_bytes;
};

SIM_CALL cudaError_t sim_launch(const struct sim_launch *launch);
SIM_CALL void sim_check_argument(const char *kernel, const volatile void *pointer);

/* The memory of a __shared__ variable; with 0 bytes, that of the extern ones. */
SIM_CALL void *sim_shared(const char *name, size_t bytes);

/* Waits for the whole block, and returns how many of its threads passed true. */
SIM_CALL int sim_barrier(bool predicate);
SIM_CALL void sim_fence(void);

enum sim_warp_call {
    SIM_SYNC,
    SIM_SHUFFLE,
    SIM_BALLOT,
    SIM_MATCH,
    SIM_ADD,
    SIM_MIN,
    SIM_MAX,
    SIM_ACTIVE_MASK
};

/* Waits for the lanes in `mask` to make the same call, and returns this lane's result. */
SIM_CALL int64_t sim_warp(enum sim_warp_call call, unsigned mask, int64_t value, unsigned source);
SIM_CALL unsigned sim_lane(void);

/* The two halves of an atomic operation. No other thread runs between them. */
SIM_CALL void sim_atomic_load(const void *address, void *value, size_t bytes, bool needs_value);
SIM_CALL void sim_atomic_store(void *address, const void *value, size_t bytes);

/* Makes a __device__ or __constant__ variable known, so that it can be copied to and from. */
SIM_CALL void *sim_symbol(const volatile void *variable, size_t bytes);

SIM_CALL long long clock64(void);

#endif
