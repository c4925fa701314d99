/* The GPU that the simulator presents. GPULAB_SIM_MACHINE chooses one with something amiss. */
#include "sim.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DRIVER = CUDART_VERSION, SM_COUNT = 4 };

static const struct machine machines[] = {
    {"usual", DRIVER, .memory_mib = 4096, .copy_engines = 2, .bus_bits = 64},
    {"no-driver", 0, .start_error = cudaErrorInsufficientDriver},
    {"old-driver", 11040, .start_error = cudaErrorInsufficientDriver},
    {"no-gpu", DRIVER, .start_error = cudaErrorNoDevice},
    {"no-code", DRIVER, .code_error = cudaErrorNoKernelImageForDevice, .memory_mib = 4096},
    {"new-ptx", DRIVER, .code_error = cudaErrorUnsupportedPtxVersion, .memory_mib = 4096},
    {"2gb", DRIVER, .memory_mib = 2048, .taken_mib = 400, .copy_engines = 2, .bus_bits = 128},
    {"no-pinning", DRIVER, .memory_mib = 4096, .copy_engines = 2, .bus_bits = 64,
     .refuses_pinning = true},
    {"mig", DRIVER, .memory_mib = 4864, .copy_engines = 1, .bus_bits = 32},
    {0}};

const struct machine *machine(void)
{
    static const struct machine *chosen;
    if (chosen)
        return chosen;
    const char *const name = getenv("GPULAB_SIM_MACHINE");
    for (chosen = machines; chosen->name; chosen++)
        if (!name || !*name || strcmp(chosen->name, name) == 0)
            return chosen;
    fprintf(stderr, "simulator: GPULAB_SIM_MACHINE: there is no '%s'; choose from", name);
    for (const struct machine *each = machines; each->name; each++)
        fprintf(stderr, " %s", each->name);
    fputc('\n', stderr);
    _exit(2);
}

/* The limits are those of compute capability 7.5. */
static struct cudaDeviceProp describe(void)
{
    return (struct cudaDeviceProp){.name = "the simulator",
                                   .totalGlobalMem = machine()->memory_mib << 20,
                                   .totalConstMem = 64 << 10,
                                   .sharedMemPerBlock = MOST_SHARED_BYTES,
                                   .sharedMemPerMultiprocessor = 64 << 10,
                                   .major = 7,
                                   .minor = 5,
                                   .multiProcessorCount = SM_COUNT,
                                   .warpSize = WARP_SIZE,
                                   .regsPerBlock = 64 << 10,
                                   .maxThreadsPerBlock = MOST_THREADS,
                                   .maxThreadsPerMultiProcessor = MOST_THREADS,
                                   .maxThreadsDim = {MOST_THREADS, MOST_THREADS, 64},
                                   .maxGridSize = {INT_MAX, 65535, 65535},
                                   .memoryBusWidth = machine()->bus_bits,
                                   .l2CacheSize = 1 << 20,
                                   .asyncEngineCount = machine()->copy_engines,
                                   .concurrentKernels = 1,
                                   .canMapHostMemory = 1,
                                   .unifiedAddressing = 1,
                                   .managedMemory = 1};
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device)
{
    BEGIN_CALL();
    *properties = describe();
    return device == 0 ? cudaSuccess : refuse(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr which, int device)
{
    BEGIN_CALL();
    const struct cudaDeviceProp gpu = describe();
    const int values[] = {[cudaDevAttrMaxThreadsPerBlock] = gpu.maxThreadsPerBlock,
                          [cudaDevAttrMaxBlockDimX] = gpu.maxThreadsDim[0],
                          [cudaDevAttrMaxGridDimX] = gpu.maxGridSize[0],
                          [cudaDevAttrMaxSharedMemoryPerBlock] = MOST_SHARED_BYTES,
                          [cudaDevAttrWarpSize] = gpu.warpSize,
                          [cudaDevAttrClockRate] = 1000000,
                          [cudaDevAttrMultiProcessorCount] = gpu.multiProcessorCount,
                          [cudaDevAttrIntegrated] = gpu.integrated,
                          [cudaDevAttrMemoryClockRate] = 4000000,
                          [cudaDevAttrGlobalMemoryBusWidth] = gpu.memoryBusWidth,
                          [cudaDevAttrL2CacheSize] = gpu.l2CacheSize,
                          [cudaDevAttrMaxThreadsPerMultiProcessor] = MOST_THREADS,
                          [cudaDevAttrAsyncEngineCount] = gpu.asyncEngineCount,
                          [cudaDevAttrComputeCapabilityMajor] = gpu.major,
                          [cudaDevAttrComputeCapabilityMinor] = gpu.minor};
    if ((size_t)which >= sizeof values / sizeof values[0])
        unsupported(call.where, "that device attribute");
    *value = values[which];
    return device == 0 ? cudaSuccess : refuse(cudaErrorInvalidDevice);
}

/* These two answer even when there is no driver. */
cudaError_t cudaDriverGetVersion(int *version)
{
    *version = machine()->driver_version;
    return cudaSuccess;
}

cudaError_t cudaRuntimeGetVersion(int *version)
{
    *version = CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count)
{
    *count = 0;
    BEGIN_CALL();
    *count = 1;
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int *device)
{
    BEGIN_CALL();
    *device = 0;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device)
{
    BEGIN_CALL();
    return device == 0 ? cudaSuccess : refuse(cudaErrorInvalidDevice);
}

cudaError_t cudaSetDeviceFlags(unsigned flags)
{
    BEGIN_CALL();
    (void)flags;
    return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel)
{
    BEGIN_CALL();
    (void)kernel;
    *attributes = (struct cudaFuncAttributes){MOST_THREADS, 75, 75};
    return machine()->code_error ? refuse(machine()->code_error) : cudaSuccess;
}

/* Registers and static shared memory are not counted. */
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int block, size_t shared_bytes)
{
    BEGIN_CALL();
    (void)kernel;
    if (block < 1)
        return refuse(cudaErrorInvalidValue);
    *blocks = MOST_THREADS / WARP_SIZE / ((block + WARP_SIZE - 1) / WARP_SIZE);
    while (*blocks > 16 || (size_t)*blocks * shared_bytes > describe().sharedMemPerMultiprocessor)
        --*blocks;
    return cudaSuccess;
}
