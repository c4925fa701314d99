// Hopper's instructions, one to a function, for the programs in this folder.
#ifndef GPULAB_GALLERY_HOPPER_CUH
#define GPULAB_GALLERY_HOPPER_CUH

#include <cuda.h>
#include <cuda_fp16.h>
#include <stdint.h>
#include <stdio.h>

// A tile is 64 x 64 halves, so each of its rows has the 128 bytes that the widest swizzle needs.
enum { SIDE = 64, WARPGROUP = 128 };
struct __align__(1024) tile
{
    half at[SIDE][SIDE];
};

inline __device__ uint32_t in_shared(const void *pointer)
{
    return (uint32_t)__cvta_generic_to_shared(pointer);
}

// ---- mbarriers ----

inline __device__ void make_barrier(uint64_t &barrier, uint32_t arrivals)
{
    asm volatile("mbarrier.init.shared.b64 [%0], %1; fence.proxy.async;" ::"r"(in_shared(&barrier)),
                 "r"(arrivals)
                 : "memory");
}

inline __device__ void arrive(uint64_t &barrier)
{
    asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(in_shared(&barrier)) : "memory");
}

inline __device__ void arrive_and_expect(uint64_t &barrier, uint32_t bytes)
{
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(in_shared(&barrier)),
                 "r"(bytes)
                 : "memory");
}

inline __device__ void wait(uint64_t &barrier, uint32_t parity)
{
    asm volatile("{.reg .pred over; again: mbarrier.try_wait.parity.shared.b64 over, [%0], %1;"
                 "@!over bra again;}" ::"r"(in_shared(&barrier)),
                 "r"(parity)
                 : "memory");
}

// ---- TMA ----

// Describes a column of `count` tiles in device memory. Every element of tile n is n + 1.
inline CUtensorMap numbered_tiles(int count, CUtensorMapSwizzle swizzle)
{
    static tile *on_device;
    cudaMalloc(&on_device, count * sizeof(tile));
    for (int n = 0; n < count; n++) {
        static half numbers[SIDE * SIDE];
        for (half &number : numbers)
            number = (float)(n + 1);
        cudaMemcpy(on_device + n, numbers, sizeof numbers, cudaMemcpyHostToDevice);
    }
    void *encode;
#if CUDART_VERSION >= 12050
    cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &encode, 12000, 0, nullptr);
#else
    cudaGetDriverEntryPoint("cuTensorMapEncodeTiled", &encode, 0, nullptr);
#endif
    const cuuint64_t sizes[] = {SIDE, (cuuint64_t)count * SIDE}, pitch[] = {SIDE * sizeof(half)};
    const cuuint32_t box[] = {SIDE, SIDE}, steps[] = {1, 1};
    CUtensorMap map;
    ((decltype(&cuTensorMapEncodeTiled))encode)(
        &map, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, 2, on_device, sizes, pitch, box, steps,
        CU_TENSOR_MAP_INTERLEAVE_NONE, swizzle, CU_TENSOR_MAP_L2_PROMOTION_NONE,
        CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    return map;
}

inline __device__ void load_tile(tile &to, const CUtensorMap &map, int n, uint64_t &landed)
{
    asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes "
                 "[%0], [%1, {0, %2}], [%3];" ::"r"(in_shared(&to)),
                 "l"(&map), "r"(n * SIDE), "r"(in_shared(&landed))
                 : "memory");
}

inline __device__ void proxy_fence()
{
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

// ---- wgmma ----

// Starts to add a product to the sums: the tile's first 16 columns, times the same of its first 8
// rows, turned. The descriptor says that the tile has the 128-byte swizzle.
inline __device__ void start_product(float (&sums)[4], const tile &both)
{
    const uint64_t swizzle_128 = 1ULL << 62, to_next_8_rows = 8 * sizeof *both.at / 16;
    const uint64_t descriptor =
        swizzle_128 | to_next_8_rows << 32 | in_shared(&both) % (1 << 18) / 16;
    asm volatile(
        "wgmma.fence.sync.aligned;"
        "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0, %1, %2, %3}, %4, %4, 1, 1, 1, 0, 0;"
        "wgmma.commit_group.sync.aligned;"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "l"(descriptor)
        : "memory");
}

// Naming the sums keeps the compiler from moving their use ahead of the wait.
inline __device__ void wait_for_product(float (&sums)[4])
{
    asm volatile("wgmma.wait_group.sync.aligned 0;"
                 : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])::"memory");
}

// ---- The host ----

static __device__ float results[WARPGROUP];

static void print_last_result()
{
    float last;
    cudaMemcpyFromSymbol(&last, results, sizeof last, sizeof results - sizeof last);
    printf("%g\n", last);
}

#endif
