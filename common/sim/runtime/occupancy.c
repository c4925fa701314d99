#include "occupancy.h"

#include "cluster_limits.h"
#include "devices.h"
#include "entry.h"
#include "machine.h"

/* An SM has four parts, each with its own registers, and hands them to a warp 256 at a time. */
enum { WARP_THREADS = 32, SM_PARTS = 4, REGISTER_UNIT = 256 };

static size_t round_up(size_t value, size_t unit)
{
    return (value + unit - 1) / unit * unit;
}

static unsigned smaller(size_t a, size_t b)
{
    return (unsigned)(a < b ? a : b);
}

cudaError_t find_kernel(struct kernel_entry **entry, const void *stand_in)
{
    const cudaError_t error = machine()->code_error;
    if (error)
        return refuse(error);
    *entry = kernel_for(stand_in, current_device()->number);
    return *entry ? cudaSuccess : refuse(cudaErrorInvalidDeviceFunction);
}

static size_t warps_that_fit(const struct kernel_entry *entry)
{
    const size_t registers = entry->registers ? entry->registers : 1;
    return REGISTERS_PER_SM / SM_PARTS / round_up(registers * WARP_THREADS, REGISTER_UNIT) *
           SM_PARTS;
}

unsigned threads_that_fit(const struct kernel_entry *entry)
{
    return smaller(warps_that_fit(entry) * WARP_THREADS, MAX_BLOCK_THREADS);
}

static unsigned largest_block(const struct kernel_entry *entry)
{
    const unsigned bound = entry->kernel->max_threads;
    return smaller(threads_that_fit(entry), bound ? bound : MAX_BLOCK_THREADS);
}

size_t most_shared_bytes(void)
{
    return architecture()->shared_bytes - architecture()->reserved_shared_bytes;
}

struct residency residency_of(const struct architecture *sm, const struct kernel_entry *entry,
                              unsigned threads, size_t dynamic_shared)
{
    const size_t warps = round_up(threads, WARP_THREADS) / WARP_THREADS;
    const size_t shared = round_up(
        entry->kernel->shared_bytes + dynamic_shared + sm->reserved_shared_bytes, sm->shared_unit);
    return (struct residency){.by_threads = (unsigned)(sm->threads / WARP_THREADS / warps),
                              .by_registers = (unsigned)(warps_that_fit(entry) / warps),
                              .by_shared_memory =
                                  (unsigned)(sm->shared_bytes / (shared ? shared : 1)),
                              .by_blocks = sm->blocks,
                              .registers = entry->knows_registers ? entry->registers : 0,
                              .most_warps = sm->threads / WARP_THREADS};
}

unsigned blocks_per_sm(const struct kernel_entry *entry, unsigned threads, size_t dynamic_shared)
{
    if (threads > largest_block(entry) || dynamic_shared > entry->max_dynamic_shared)
        return 0;
    const struct residency room = residency_of(architecture(), entry, threads, dynamic_shared);
    return resident_blocks(&room);
}

static cudaError_t count_blocks(int *blocks, const void *kernel, int threads, size_t shared_bytes)
{
    struct kernel_entry *entry = NULL;
    TRY(find_kernel(&entry, kernel));
    REQUIRE(blocks && threads > 0);
    *blocks = (int)blocks_per_sm(entry, (unsigned)threads, shared_bytes);
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int threads, size_t shared_bytes)
{
    BEGIN_CALL();
    return count_blocks(blocks, kernel, threads, shared_bytes);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                                   int threads, size_t shared_bytes,
                                                                   unsigned flags)
{
    BEGIN_CALL();
    (void)flags;
    return count_blocks(blocks, kernel, threads, shared_bytes);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *shared_bytes, const void *kernel,
                                                      int blocks, int threads)
{
    BEGIN_CALL();
    struct kernel_entry *entry = NULL;
    TRY(find_kernel(&entry, kernel));
    REQUIRE(shared_bytes && blocks > 0 && threads > 0 &&
            blocks_per_sm(entry, (unsigned)threads, 0) >= (unsigned)blocks);
    const struct architecture *const sm = architecture();
    const size_t share = sm->shared_bytes / (size_t)blocks / sm->shared_unit * sm->shared_unit;
    *shared_bytes = smaller(share - sm->reserved_shared_bytes - entry->kernel->shared_bytes,
                            entry->max_dynamic_shared);
    return cudaSuccess;
}

static unsigned room_for_blocks(const struct kernel_entry *entry, const cudaLaunchConfig_t *config)
{
    const dim3 block = config->blockDim;
    return sm_count() * blocks_per_sm(entry, block.x * block.y * block.z, config->dynamicSmemBytes);
}

/* A real card's SMs come in groups of unequal sizes, and so it may hold a few clusters less. */
HOOK(cudaError_t, cudaOccupancyMaxActiveClusters, int *clusters, const void *kernel,
     const cudaLaunchConfig_t *config)
{
    BEGIN_CALL();
    struct kernel_entry *entry = NULL;
    TRY(find_kernel(&entry, kernel));
    REQUIRE(clusters && config && config->blockDim.x && config->blockDim.y && config->blockDim.z);
    const struct cluster_choice cluster =
        choose_cluster(entry, cluster_in(config), config->gridDim);
    if (cluster.error || !cluster.is_named)
        return refuse(cudaErrorInvalidClusterSize);
    const unsigned blocks = room_for_blocks(entry, config),
                   size = (unsigned)volume_of(cluster.shape);
    *clusters = (int)(blocks > size ? blocks / size : blocks > 0);
    return cudaSuccess;
}

HOOK(cudaError_t, cudaOccupancyMaxPotentialClusterSize, int *blocks, const void *kernel,
     const cudaLaunchConfig_t *config)
{
    BEGIN_CALL();
    struct kernel_entry *entry = NULL;
    TRY(find_kernel(&entry, kernel));
    REQUIRE(blocks && config);
    *blocks = (int)(volume_of(entry->cluster) ? volume_of(entry->cluster) : largest_cluster(entry));
    return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel)
{
    BEGIN_CALL();
    struct kernel_entry *entry = NULL;
    TRY(find_kernel(&entry, kernel));
    REQUIRE(attributes);
    *attributes =
        (struct cudaFuncAttributes){.sharedSizeBytes = entry->kernel->shared_bytes,
                                    .localSizeBytes = entry->kernel->local_bytes,
                                    .maxThreadsPerBlock = (int)largest_block(entry),
                                    .numRegs = (int)entry->registers,
                                    .ptxVersion = (int)entry->kernel->capability,
                                    .binaryVersion = (int)capability(),
                                    .maxDynamicSharedSizeBytes = (int)entry->max_dynamic_shared,
                                    .preferredShmemCarveout = entry->carveout,
                                    .clusterDimMustBeSet = entry->kernel->needs_cluster,
                                    .requiredClusterWidth = (int)entry->cluster.x,
                                    .requiredClusterHeight = (int)entry->cluster.y,
                                    .requiredClusterDepth = (int)entry->cluster.z,
                                    .nonPortableClusterSizeAllowed = entry->allows_large_cluster};
    return cudaSuccess;
}

cudaError_t cudaFuncGetName(const char **name, const void *kernel)
{
    BEGIN_CALL();
    struct kernel_entry *entry = NULL;
    TRY(find_kernel(&entry, kernel));
    REQUIRE(name);
    *name = entry->symbol;
    return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute which, int value)
{
    BEGIN_CALL();
    struct kernel_entry *entry = NULL;
    TRY(find_kernel(&entry, kernel));
    if (which == cudaFuncAttributeMaxDynamicSharedMemorySize) {
        REQUIRE(value >= 0 && (size_t)value + entry->kernel->shared_bytes <= most_shared_bytes());
        entry->max_dynamic_shared = (size_t)value;
    } else if (which >= cudaFuncAttributeRequiredClusterWidth &&
               which <= cudaFuncAttributeRequiredClusterDepth) {
        unsigned *const sizes[] = {&entry->cluster.x, &entry->cluster.y, &entry->cluster.z};
        REQUIRE(value >= 0);
        *sizes[which - cudaFuncAttributeRequiredClusterWidth] = (unsigned)value;
    } else if (which == cudaFuncAttributeNonPortableClusterSizeAllowed) {
        entry->allows_large_cluster = value;
    } else if (which != cudaFuncAttributeClusterSchedulingPolicyPreference) {
        REQUIRE(which == cudaFuncAttributePreferredSharedMemoryCarveout &&
                value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared);
        entry->carveout = value;
    }
    return cudaSuccess;
}

/* These two are hints about speed alone. */
cudaError_t cudaFuncSetCacheConfig(const void *kernel, enum cudaFuncCache preference)
{
    BEGIN_CALL();
    struct kernel_entry *entry = NULL;
    REQUIRE(preference <= cudaFuncCachePreferEqual);
    return find_kernel(&entry, kernel);
}

cudaError_t cudaFuncSetSharedMemConfig(const void *kernel, enum cudaSharedMemConfig banks)
{
    BEGIN_CALL();
    struct kernel_entry *entry = NULL;
    REQUIRE(banks <= cudaSharedMemBankSizeEightByte);
    return find_kernel(&entry, kernel);
}
