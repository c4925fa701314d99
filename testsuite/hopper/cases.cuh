// What the cases share. Each prints its name and a digest of all the bytes that it made.
#ifndef GPULAB_HOPPER_CASES_CUH
#define GPULAB_HOPPER_CASES_CUH

#include <cuda.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#define CHECK(call)                                                             \
    do {                                                                        \
        const cudaError_t error = call;                                         \
        if (error) {                                                            \
            printf("%s:%d: %s\n", __func__, __LINE__, cudaGetErrorName(error)); \
            exit(1);                                                            \
        }                                                                       \
    } while (0)

static uint64_t seed;

static inline uint32_t below(uint32_t limit)
{
    seed = seed * 6364136223846793005 + 1442695040888963407;
    return (uint32_t)((seed >> 32) * limit >> 32);
}

// With HOPPER_BYTES=FILE the bytes themselves are kept too, to see where two machines differ.
static inline void print_digest(const char *name, const void *on_device, size_t count)
{
    static FILE *const kept = getenv("HOPPER_BYTES") ? fopen(getenv("HOPPER_BYTES"), "a") : nullptr;
    static unsigned char bytes[1 << 20];
    CHECK(cudaMemcpy(bytes, on_device, count, cudaMemcpyDeviceToHost));
    uint64_t digest = 0xCBF29CE484222325;
    for (size_t i = 0; i < count; i++)
        digest = (digest ^ bytes[i]) * 0x100000001B3;
    printf("%s: %016llx\n", name, (unsigned long long)digest);
    if (kept)
        fprintf(kept, "%s:%zu\n", name, count), fwrite(bytes, 1, count, kept);
}

static inline __device__ uint32_t in_shared(const void *pointer)
{
    return (uint32_t)__cvta_generic_to_shared(pointer);
}

static inline __device__ void fence_and_meet()
{
    asm volatile("fence.proxy.async;" ::: "memory");
    __syncthreads();
}

static inline __device__ void make_barrier(uint64_t *barrier, uint32_t arrivals)
{
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(in_shared(barrier)), "r"(arrivals)
                 : "memory");
}

static inline __device__ void arrive_and_expect(uint64_t *barrier, uint32_t bytes)
{
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(in_shared(barrier)),
                 "r"(bytes)
                 : "memory");
}

static inline __device__ bool is_over(uint64_t *barrier, uint32_t parity)
{
    uint32_t over;
    asm volatile("{.reg .pred p; mbarrier.test_wait.parity.acquire.cluster.shared.b64 p, [%1], %2;"
                 "selp.u32 %0, 1, 0, p;}"
                 : "=r"(over)
                 : "r"(in_shared(barrier)), "r"(parity)
                 : "memory");
    return over;
}

// A case that is wrong must not hang the card.
static inline __device__ void wait_for(uint64_t *barrier, uint32_t parity)
{
    for (int tries = 0; !is_over(barrier, parity); tries++)
        if (tries == 1 << 22)
            __trap();
}

#endif
