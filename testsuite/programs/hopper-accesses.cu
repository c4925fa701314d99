// Atomics on vectors and on 128 bits, and stmatrix: each must get the checks of any other access.
#include "cases.cuh"

#include <stdint.h>

enum { BLOCKS = 64, THREADS = 64, ALL = BLOCKS * THREADS };

// ---- Vectors ----

__global__ void add_both_ways(float4 *sums)
{
    atomicAdd(sums, make_float4(1, 2, 3, 4));
    atomicAdd(&sums->z, 10.0f);
}

CASE(right_vector_sums)
{
    float4 *const sums = zeros<float4>(1);
    add_both_ways<<<BLOCKS, THREADS>>>(sums);
    const float4 got = element(sums, 0);
    assert(got.x == ALL && got.y == 2 * ALL && got.z == 13 * ALL && got.w == 4 * ALL);
}

__global__ void add_vector(float *sums, const float4 *addend)
{
    atomicAdd((float4 *)sums, *addend); // in the kernel
}

CASE(misaligned_vector)
{
    add_vector<<<1, 1>>>(zeros<float>(8) + 2, zeros<float4>(1));
}

CASE(vector_past_the_end)
{
    add_vector<<<1, 1>>>(zeros<float>(7) + 4, zeros<float4>(1));
}

__global__ void add_in_shared()
{
    __shared__ float2 sum;
    sum = make_float2(0, 0);
    atomicAdd(&sum, make_float2(1, 1)); // in the kernel
}

CASE(vector_in_shared_memory)
{
    add_in_shared<<<1, 1>>>();
}

__global__ void add_and_store(float4 *sums)
{
    blockIdx.x ? (void)atomicAdd(sums, make_float4(1, 1, 1, 1))
               : (void)(sums->w = 5); // in the kernel
}

CASE(vector_races_in_last_element)
{
    add_and_store<<<2, 1>>>(zeros<float4>(1));
}

__global__ void branch_on(const float *value)
{
    if (*value > 1) // in the kernel
        printf("large\n");
}

// Only the third element of the addend has no value.
static float *sums_with_one_undefined()
{
    float *const sums = zeros<float>(4), *const addend = garbage<float>(4);
    cudaMemset(addend, 0, 2 * sizeof(float));
    cudaMemset(addend + 3, 0, sizeof(float));
    add_vector<<<1, 1>>>(sums, (float4 *)addend);
    return sums;
}

CASE(right_elements_beside_an_undefined_one)
{
    const float *const sums = sums_with_one_undefined();
    for (int i = 0; i < 4; i++)
        if (i != 2)
            branch_on<<<1, 1>>>(sums + i);
}

CASE(undefined_element)
{
    branch_on<<<1, 1>>>(sums_with_one_undefined() + 2);
}

// ---- 128 bits ----

struct __align__(16) wide
{
    uint64_t low, high;
};

__global__ void count_in_both_halves(wide *counter)
{
    wide seen = {0, 0}, expected;
    do {
        expected = seen;
        seen = atomicCAS(counter, expected, wide{expected.low + 1, expected.high + 3});
    } while (seen.low != expected.low || seen.high != expected.high);
}

CASE(right_wide_counter)
{
    wide *const counter = zeros<wide>(1);
    count_in_both_halves<<<8, THREADS>>>(counter);
    const wide got = element(counter, 0);
    assert(got.low == 8 * THREADS && got.high == 3 * got.low);
}

__global__ void exchange(wide *place, unsigned long long *total)
{
    const uint64_t own = 1 + blockIdx.x * blockDim.x + threadIdx.x;
    const wide old = atomicExch(place, wide{own, 3 * own}); // in the kernel
    assert(old.high == 3 * old.low);
    atomicAdd(total, old.low);
}

CASE(right_wide_exchanges)
{
    wide *const place = zeros<wide>(1);
    unsigned long long *const total = zeros<unsigned long long>(1);
    exchange<<<BLOCKS, THREADS>>>(place, total);
    assert(element(total, 0) + element(place, 0).low == ALL * (ALL + 1) / 2);
}

CASE(misaligned_wide_exchange)
{
    exchange<<<1, 1>>>((wide *)(zeros<uint64_t>(4) + 1), zeros<unsigned long long>(1));
}

// Neighbouring registers of one declaration, moved whole, in quarters, and with a half left out.
__global__ void move_wide(uint32_t *words)
{
    asm volatile("{ .reg .b128 q<3>; .reg .b32 w<4>; .reg .b64 high;\n"
                 "ld.b128 q0, [%0]; mov.b128 q1, q0; mov.b128 {w0, w1, w2, w3}, q1;\n"
                 "mov.b128 q2, {w3, w2, w1, w0}; st.b128 [%0+16], q2;\n"
                 "mov.b128 {_, high}, q0; st.b64 [%0+32], high; }" ::"l"(words)
                 : "memory");
}

CASE(right_wide_moves)
{
    const uint32_t wanted[] = {1, 2, 3, 4, 4, 3, 2, 1, 3, 4};
    uint32_t *const words = garbage<uint32_t>(10);
    cudaMemcpy(words, wanted, 16, cudaMemcpyHostToDevice);
    move_wide<<<1, 1>>>(words);
    for (int i = 0; i < 10; i++)
        assert(element(words, i) == wanted[i]);
}

// ---- stmatrix ----

// Lane l gives elements 2l and 2l + 1 of `from`, and the tile is stored transposed.
__global__ void store_tile(const uint32_t *from, int pitch, int row, int column)
{
    __shared__ __align__(16) uint16_t tile[8 * 64];
    const unsigned address = (unsigned)__cvta_generic_to_shared(&tile[threadIdx.x % 8 * pitch]);
    const uint32_t pair = from[threadIdx.x];
    // clang-format off
    asm volatile("stmatrix.sync.aligned.m8n8.x1.trans.shared.b16 [%0], {%1};" ::"r"(address), "r"(pair) : "memory"); // in the kernel
    // clang-format on
    __syncwarp();
    if (threadIdx.x == 31 && tile[row * pitch + column] == 7) // decides
        printf("seven\n");
}

// Only row 2, column 5 has no value.
static const uint32_t *tile_with_one_undefined()
{
    uint16_t *const elements = garbage<uint16_t>(64);
    cudaMemset(elements, 0, 21 * sizeof *elements);
    cudaMemset(elements + 22, 0, 42 * sizeof *elements);
    return (const uint32_t *)elements;
}

CASE(right_tile_beside_an_undefined_element)
{
    const uint32_t *const from = tile_with_one_undefined();
    for (int i = 0; i < 64; i++)
        if (i != 5 * 8 + 2)
            store_tile<<<1, 32>>>(from, 8, i / 8, i % 8);
}

CASE(undefined_in_tile)
{
    store_tile<<<1, 32>>>(tile_with_one_undefined(), 8, 5, 2);
}

CASE(tile_past_the_end)
{
    store_tile<<<1, 32>>>(zeros<uint32_t>(32), 80, 0, 0);
}

CASE(misaligned_tile)
{
    store_tile<<<1, 32>>>(zeros<uint32_t>(32), 12, 0, 0);
}

CASE(right_tile_with_padding)
{
    store_tile<<<1, 32>>>(zeros<uint32_t>(32), 24, 0, 0);
}

CASE(right_tile_in_the_same_banks)
{
    store_tile<<<1, 32>>>(zeros<uint32_t>(32), 64, 0, 0);
}
