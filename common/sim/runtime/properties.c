#include "properties.h"

#include "base/arena.h"
#include "devices.h"
#include "entry.h"
#include "machine.h"
#include "occupancy.h"
#include "tally.h"

#include <limits.h>
#include <string.h>

/* At this clock each bit of the bus carries 1 GB/s, so a card's peak bandwidth comes out right. */
enum { MEMORY_CLOCK_KHZ = 4000000 };

static int clock_khz(void)
{
    return 1000 * (presented_card() ? (int)presented_card()->boost_mhz : 1000);
}

static int double_precision_ratio(void)
{
    return capability() >= 80 ? 2 : 32;
}

/* What is left out is 0: the simulator does not have it. */
static struct cudaDeviceProp describe(int device)
{
    const struct architecture *const sm = architecture();
    const struct card_model *const card = presented_card();
    const bool can_keep_in_l2 = capability() >= 80;
    return (struct cudaDeviceProp){
        .name = "the simulator",
        .uuid.bytes = {(char)device},
        .pciBusID = device,
        .totalGlobalMem = machine()->memory_mib << 20,
        .totalConstMem = 64 << 10,
        .major = (int)capability() / 10,
        .minor = (int)capability() % 10,
        .multiProcessorCount = (int)sm_count(),
        .warpSize = 32,

        .maxThreadsPerBlock = MAX_BLOCK_THREADS,
        .maxThreadsDim = {MAX_BLOCK_THREADS, MAX_BLOCK_THREADS, MAX_BLOCK_DEPTH},
        .maxGridSize = {INT_MAX, MAX_GRID_HEIGHT, MAX_GRID_HEIGHT},
        .maxThreadsPerMultiProcessor = (int)sm->threads,
        .maxBlocksPerMultiProcessor = (int)sm->blocks,
        .regsPerBlock = REGISTERS_PER_SM,
        .regsPerMultiprocessor = REGISTERS_PER_SM,
        .sharedMemPerBlock = USUAL_SHARED_BYTES,
        .sharedMemPerBlockOptin = most_shared_bytes(),
        .sharedMemPerMultiprocessor = sm->shared_bytes,
        .reservedSharedMemPerBlock = sm->reserved_shared_bytes,

        .memPitch = INT_MAX,
        .textureAlignment = TEXTURE_ALIGNMENT,
        .texturePitchAlignment = TEXTURE_PITCH_ALIGNMENT,
        .maxTexture1D = 131072,
        .maxTexture2D = {131072, 65536},
        .maxTexture2DLinear = {131072, 65000, 2097120},
        .maxTexture2DGather = {32768, 32768},
        .maxTexture3D = {16384, 16384, 16384},
        .maxTexture1DLayered = {32768, 2048},
        .maxTexture2DLayered = {32768, 32768, 2048},

        .memoryBusWidth = card ? (int)card->memory_gbs : machine()->bus_bits,
        .l2CacheSize = (card ? (int)card->l2_mib : 1) << 20,
        .persistingL2CacheMaxSize = can_keep_in_l2 ? 3 << 18 : 0,
        .accessPolicyMaxWindowSize = can_keep_in_l2 ? 127 << 20 : 0,
        .asyncEngineCount = machine()->copy_engines,

        .canMapHostMemory = true,
        .canUseHostPointerForRegisteredMem = true,
        .clusterLaunch = capability() >= 90,
        .computePreemptionSupported = true,
        .concurrentKernels = true,
        .concurrentManagedAccess = true,
        .cooperativeLaunch = true,
        .globalL1CacheSupported = true,
        .hostRegisterSupported = true,
        .localL1CacheSupported = true,
        .managedMemory = true,
        .memoryPoolsSupported = true,
        .streamPrioritiesSupported = true,
        .unifiedAddressing = true};
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device)
{
    BEGIN_CALL();
    REQUIRE_DEVICE(device);
    REQUIRE(properties);
    *properties = describe(device);
    tally.asked_sm_count = true;
    return cudaSuccess;
}

/* ---- CUDA 12's structure has eight more numbers among the others, and a longer end ---- */

enum { CUDA_12_BYTES = 1032 };

#define AT(member) offsetof(struct cudaDeviceProp, member)

HOOK(cudaError_t, cudaGetDeviceProperties_v2, char *properties, int device)
{
    /* Each run of members that the two share, where it starts in CUDA 12's, and the numbers that
       only CUDA 12 has. */
    static const struct run {
        size_t first, end, offset;
    } runs[] = {{AT(name), AT(multiProcessorCount), 0},
                {AT(multiProcessorCount), AT(integrated), 388},
                {AT(integrated), AT(maxTexture1D), 396},
                {AT(maxTexture1D), AT(maxTexture2D), 408},
                {AT(maxTexture2D), AT(memoryBusWidth), 420},
                {AT(memoryBusWidth), AT(sharedMemPerMultiprocessor), 612},
                {AT(sharedMemPerMultiprocessor), AT(pageableMemoryAccess), 640},
                {AT(pageableMemoryAccess), AT(sharedMemPerBlockOptin), 672},
                {AT(sharedMemPerBlockOptin), AT(deviceNumaConfig), 696}};
    const struct extra {
        size_t offset;
        int value;
    } extras[] = {
        {348, clock_khz()},              /* clockRate */
        {384, true},                     /* deviceOverlap */
        {416, LINEAR_TEXTURE_WIDTH},     /* maxTexture1DLinear */
        {608, MEMORY_CLOCK_KHZ},         /* memoryClockRate */
        {668, double_precision_ratio()}, /* singleToDoublePrecisionPerfRatio */
    };

    BEGIN_CALL_AS("cudaGetDeviceProperties", NULL);
    REQUIRE_DEVICE(device);
    REQUIRE(properties);
    const struct cudaDeviceProp gpu = describe(device);
    tally.asked_sm_count = true;
    memset(properties, 0, CUDA_12_BYTES);
    for (const struct run *run = runs; run < runs + COUNT_OF(runs); run++)
        memcpy(properties + run->offset, (const char *)&gpu + run->first, run->end - run->first);
    for (const struct extra *extra = extras; extra < extras + COUNT_OF(extras); extra++)
        memcpy(properties + extra->offset, &extra->value, sizeof extra->value);
    return cudaSuccess;
}

/* ---- The same, one number at a time ---- */

enum { ATTRIBUTE_COUNT = 160 };

int device_attribute(unsigned which, int device)
{
    const struct cudaDeviceProp gpu = describe(device);
    const int values[ATTRIBUTE_COUNT] = {
        [cudaDevAttrMaxThreadsPerBlock] = gpu.maxThreadsPerBlock,
        [cudaDevAttrMaxBlockDimX] = gpu.maxThreadsDim[0],
        [cudaDevAttrMaxBlockDimY] = gpu.maxThreadsDim[1],
        [cudaDevAttrMaxBlockDimZ] = gpu.maxThreadsDim[2],
        [cudaDevAttrMaxGridDimX] = gpu.maxGridSize[0],
        [cudaDevAttrMaxGridDimY] = gpu.maxGridSize[1],
        [cudaDevAttrMaxGridDimZ] = gpu.maxGridSize[2],
        [cudaDevAttrMaxSharedMemoryPerBlock] = (int)gpu.sharedMemPerBlock,
        [cudaDevAttrTotalConstantMemory] = (int)gpu.totalConstMem,
        [cudaDevAttrWarpSize] = gpu.warpSize,
        [cudaDevAttrMaxPitch] = (int)gpu.memPitch,
        [cudaDevAttrMaxRegistersPerBlock] = gpu.regsPerBlock,
        [cudaDevAttrClockRate] = clock_khz(),
        [cudaDevAttrTextureAlignment] = (int)gpu.textureAlignment,
        [cudaDevAttrGpuOverlap] = true,
        [cudaDevAttrMultiProcessorCount] = gpu.multiProcessorCount,
        [cudaDevAttrCanMapHostMemory] = gpu.canMapHostMemory,
        [cudaDevAttrMaxTexture1DWidth] = gpu.maxTexture1D,
        [cudaDevAttrMaxTexture2DWidth] = gpu.maxTexture2D[0],
        [cudaDevAttrMaxTexture2DHeight] = gpu.maxTexture2D[1],
        [cudaDevAttrMaxTexture3DWidth] = gpu.maxTexture3D[0],
        [cudaDevAttrMaxTexture3DHeight] = gpu.maxTexture3D[1],
        [cudaDevAttrMaxTexture3DDepth] = gpu.maxTexture3D[2],
        [cudaDevAttrMaxTexture1DLayeredWidth] = gpu.maxTexture1DLayered[0],
        [cudaDevAttrMaxTexture1DLayeredLayers] = gpu.maxTexture1DLayered[1],
        [cudaDevAttrMaxTexture2DLayeredWidth] = gpu.maxTexture2DLayered[0],
        [cudaDevAttrMaxTexture2DLayeredHeight] = gpu.maxTexture2DLayered[1],
        [cudaDevAttrMaxTexture2DLayeredLayers] = gpu.maxTexture2DLayered[2],
        [cudaDevAttrMaxTexture2DGatherWidth] = gpu.maxTexture2DGather[0],
        [cudaDevAttrMaxTexture2DGatherHeight] = gpu.maxTexture2DGather[1],
        [cudaDevAttrMaxTexture1DLinearWidth] = LINEAR_TEXTURE_WIDTH,
        [cudaDevAttrMaxTexture2DLinearWidth] = gpu.maxTexture2DLinear[0],
        [cudaDevAttrMaxTexture2DLinearHeight] = gpu.maxTexture2DLinear[1],
        [cudaDevAttrMaxTexture2DLinearPitch] = gpu.maxTexture2DLinear[2],
        [cudaDevAttrTexturePitchAlignment] = (int)gpu.texturePitchAlignment,
        [cudaDevAttrConcurrentKernels] = gpu.concurrentKernels,
        [cudaDevAttrPciBusId] = gpu.pciBusID,
        [cudaDevAttrMemoryClockRate] = MEMORY_CLOCK_KHZ,
        [cudaDevAttrGlobalMemoryBusWidth] = gpu.memoryBusWidth,
        [cudaDevAttrL2CacheSize] = gpu.l2CacheSize,
        [cudaDevAttrMaxThreadsPerMultiProcessor] = gpu.maxThreadsPerMultiProcessor,
        [cudaDevAttrAsyncEngineCount] = gpu.asyncEngineCount,
        [cudaDevAttrUnifiedAddressing] = gpu.unifiedAddressing,
        [cudaDevAttrComputeCapabilityMajor] = gpu.major,
        [cudaDevAttrComputeCapabilityMinor] = gpu.minor,
        [cudaDevAttrStreamPrioritiesSupported] = gpu.streamPrioritiesSupported,
        [cudaDevAttrGlobalL1CacheSupported] = gpu.globalL1CacheSupported,
        [cudaDevAttrLocalL1CacheSupported] = gpu.localL1CacheSupported,
        [cudaDevAttrMaxSharedMemoryPerMultiprocessor] = (int)gpu.sharedMemPerMultiprocessor,
        [cudaDevAttrMaxRegistersPerMultiprocessor] = gpu.regsPerMultiprocessor,
        [cudaDevAttrManagedMemory] = gpu.managedMemory,
        [cudaDevAttrSingleToDoublePrecisionPerfRatio] = double_precision_ratio(),
        [cudaDevAttrConcurrentManagedAccess] = gpu.concurrentManagedAccess,
        [cudaDevAttrComputePreemptionSupported] = gpu.computePreemptionSupported,
        [cudaDevAttrCanUseHostPointerForRegisteredMem] = gpu.canUseHostPointerForRegisteredMem,
        [cudaDevAttrCooperativeLaunch] = gpu.cooperativeLaunch,
        [cudaDevAttrMaxSharedMemoryPerBlockOptin] = (int)gpu.sharedMemPerBlockOptin,
        [cudaDevAttrHostRegisterSupported] = gpu.hostRegisterSupported,
        [cudaDevAttrMaxBlocksPerMultiprocessor] = gpu.maxBlocksPerMultiProcessor,
        [cudaDevAttrMaxPersistingL2CacheSize] = gpu.persistingL2CacheMaxSize,
        [cudaDevAttrMaxAccessPolicyWindowSize] = gpu.accessPolicyMaxWindowSize,
        [cudaDevAttrReservedSharedMemoryPerBlock] = (int)gpu.reservedSharedMemPerBlock,
        [cudaDevAttrClusterLaunch] = gpu.clusterLaunch,
        [cudaDevAttrMemoryPoolsSupported] = gpu.memoryPoolsSupported};
    tally.asked_sm_count |= which == cudaDevAttrMultiProcessorCount;
    return which < ATTRIBUTE_COUNT ? values[which] : 0;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr which, int device)
{
    BEGIN_CALL();
    REQUIRE_DEVICE(device);
    REQUIRE(value && which > 0 && (int)which < ATTRIBUTE_COUNT);
    *value = device_attribute(which, device);
    return cudaSuccess;
}
