// Kernels of varied patterns and widths, whose counters and times the script `record` keeps.
//
// Usage: counted            lists them
//        counted small      launches each once, with a few blocks, and prints its occupancy
//        counted times      prints each one's median time at full size, in milliseconds
//        counted NAME       launches that one at full size
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr unsigned rounds = 64; // of the kernels that repeat their work

static __device__ unsigned own_index()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}

// ---- Global memory ----

template <typename T, unsigned stride, unsigned start = 0>
__global__ void gather(const void *in, void *out)
{
    ((T *)out)[own_index()] = ((const T *)in)[start + own_index() * stride];
}

template <typename T, unsigned stride, unsigned start = 0>
__global__ void scatter(const void *in, void *out)
{
    ((T *)out)[start + own_index() * stride] = ((const T *)in)[own_index()];
}

__global__ void random_gather(const void *in, void *out)
{
    const unsigned mixed = own_index() * 2654435761U;
    ((float *)out)[own_index()] = ((const float *)in)[(mixed ^ mixed >> 15) % (1U << 26)];
}

template <unsigned one_in> __global__ void some_lanes(const void *in, void *out)
{
    if (threadIdx.x % one_in == 0)
        ((float *)out)[own_index()] = ((const float *)in)[own_index()];
}

// All blocks read the same MiB, which stays in L2.
__global__ void reread(const void *in, void *out)
{
    float sum = 0;
    for (unsigned i = 0; i < rounds; i++)
        sum += ((const float *)in)[(own_index() + i * 4096) % (1U << 18)];
    ((float *)out)[own_index()] = sum;
}

// ---- Shared memory ----

// A lane reads element lane / together % period * stride, and then those a multiple of 32 further.
template <typename T, unsigned stride, unsigned together = 1, unsigned period = 32>
__global__ void read_banks(const void *in, void *out)
{
    constexpr unsigned count = 8192 / sizeof(T);
    __shared__ T tile[count];
    const T own = ((const T *)in)[own_index()];
    for (unsigned i = threadIdx.x; i < count; i += blockDim.x)
        tile[i] = own;
    __syncthreads();
    const unsigned first = threadIdx.x % 32 / together % period * stride;
    unsigned bits = 0;
#pragma unroll 8
    for (unsigned i = 0; i < rounds; i++) {
        const T value = tile[(first + 32 * i) % count];
        unsigned words[(sizeof(T) + 3) / 4] = {};
        memcpy(words, &value, sizeof value);
        for (const unsigned word : words)
            bits += word;
    }
    ((unsigned *)out)[own_index()] = bits;
}

template <typename T, unsigned stride> __global__ void write_banks(const void *in, void *out)
{
    __shared__ T tile[32 * stride];
    if (threadIdx.x < 32)
        tile[threadIdx.x * stride] = ((const T *)in)[own_index()];
    __syncthreads();
    ((T *)out)[own_index()] = tile[0];
}

// ptxas merges four neighbouring loads of `left` into one.
template <unsigned side> __global__ void tiled_product(const void *in, void *out)
{
    __shared__ float left[side][side], right[side][side];
    const unsigned x = threadIdx.x % side, y = threadIdx.x / side;
    float sum = 0;
    for (unsigned step = 0; step < 16; step++) {
        left[y][x] = ((const float *)in)[(blockIdx.x % 16 * side + y) * 512 + step * side + x];
        right[y][x] = ((const float *)in)[(step * side + y) * 512 + blockIdx.x % 16 * side + x];
        __syncthreads();
        for (unsigned k = 0; k < side; k++)
            sum += left[y][k] * right[k][x];
        __syncthreads();
    }
    ((float *)out)[own_index()] = sum;
}

// ---- Arithmetic ----

template <typename T, unsigned chains> __global__ void multiply_add(const void *in, void *out)
{
    const T factor = ((const T *)in)[own_index()];
    T values[chains];
    for (unsigned j = 0; j < chains; j++)
        values[j] = (T)j;
#pragma unroll 16
    for (unsigned i = 0; i < 4 * rounds; i++)
        for (T &value : values)
            value = value * factor + factor;
    T sum = 0;
    for (const T value : values)
        sum += value;
    ((T *)out)[own_index()] = sum;
}

__global__ void divide(const void *in, void *out)
{
    unsigned value = own_index();
    const unsigned divisor = ((const unsigned *)in)[own_index()] + 3;
    for (unsigned i = 0; i < rounds; i++)
        value += value / (divisor + i);
    ((unsigned *)out)[own_index()] = value;
}

__global__ void shuffle(const void *in, void *out)
{
    float value = ((const float *)in)[own_index()];
    for (unsigned i = 0; i < 2 * rounds; i++)
        value += __shfl_xor_sync(0xFFFFFFFF, value, i % 32);
    ((float *)out)[own_index()] = value;
}

struct kernel {
    const char *name;
    void (*function)(const void *in, void *out);
    unsigned log_threads; // at full size
    unsigned block = 256, dynamic_shared = 0;
};

static const kernel kernels[] = {
    {"copy-1", gather<char, 1>, 26},
    {"copy-2", gather<short, 1>, 26},
    {"copy-4", gather<float, 1>, 26},
    {"copy-8", gather<double, 1>, 25},
    {"copy-16", gather<float4, 1>, 24},
    {"copy-12", gather<float3, 1>, 24},
    {"copy-in-warps", gather<float, 1>, 24, 32},
    {"copy-in-48s", gather<float, 1>, 24, 48},
    {"copy-crowded", gather<float, 1>, 24, 128, 48000},
    {"read-shifted", gather<float, 1, 1>, 26},
    {"read-16-shifted", gather<float4, 1, 1>, 24},
    {"read-same", gather<float, 0>, 26},
    {"read-stride-2", gather<float, 2>, 25},
    {"read-stride-8", gather<float, 8>, 23},
    {"read-stride-33", gather<float, 33>, 21},
    {"read-8-stride-3", gather<double, 3>, 23},
    {"read-random", random_gather, 23},
    {"read-again", reread, 22},
    {"write-shifted", scatter<float, 1, 1>, 26},
    {"write-stride-2", scatter<float, 2>, 25},
    {"write-1-stride-5", scatter<char, 5>, 25},
    {"every-other-lane", some_lanes<2>, 26},
    {"one-lane", some_lanes<32>, 26},
    {"banks-1", read_banks<char, 1>, 22},
    {"banks-2-stride-32", read_banks<short, 32>, 20},
    {"banks-4", read_banks<float, 1>, 22},
    {"banks-4-stride-2", read_banks<float, 2>, 22},
    {"banks-4-stride-12", read_banks<float, 12>, 22},
    {"banks-4-stride-32", read_banks<float, 32>, 20},
    {"banks-4-stride-33", read_banks<float, 33>, 22},
    {"banks-4-in-eights", read_banks<float, 32, 8>, 22},
    {"banks-8", read_banks<double, 1>, 22},
    {"banks-8-stride-2", read_banks<double, 2>, 22},
    {"banks-8-in-pairs", read_banks<double, 1, 2>, 22},
    {"banks-8-period-2", read_banks<double, 1, 1, 2>, 22},
    {"banks-8-period-16", read_banks<double, 1, 1, 16>, 22},
    {"banks-16", read_banks<float4, 1>, 22},
    {"banks-16-stride-2", read_banks<float4, 2>, 21},
    {"banks-16-same", read_banks<float4, 1, 32>, 22},
    {"banks-16-in-pairs", read_banks<float4, 1, 2>, 22},
    {"banks-16-in-eights", read_banks<float4, 1, 8>, 22},
    {"banks-16-period-2", read_banks<float4, 1, 1, 2>, 22},
    {"banks-16-period-4", read_banks<float4, 1, 1, 4>, 22},
    {"banks-16-period-8", read_banks<float4, 1, 1, 8>, 22},
    {"banks-16-pairs-of-8", read_banks<float4, 1, 2, 8>, 22},
    {"store-banks-4-stride-8", write_banks<float, 8>, 24},
    {"store-banks-8", write_banks<double, 1>, 24},
    {"store-banks-16-stride-4", write_banks<float4, 4>, 24},
    {"product-16", tiled_product<16>, 22},
    {"product-32", tiled_product<32>, 22, 1024},
    {"floats-in-a-chain", multiply_add<float, 1>, 23},
    {"floats-in-40-chains", multiply_add<float, 40>, 20, 320},
    {"doubles", multiply_add<double, 4>, 22},
    {"integers", multiply_add<unsigned, 4>, 22},
    {"divisions", divide, 22},
    {"shuffles", shuffle, 22},
};

static void check(cudaError_t error)
{
    if (error != cudaSuccess) {
        fprintf(stderr, "counted: %s\n", cudaGetErrorString(error));
        exit(3);
    }
}

static void *zeros(size_t bytes)
{
    void *array = nullptr;
    check(cudaMalloc(&array, bytes));
    check(cudaMemset(array, 0, bytes));
    return array;
}

static void launch(const kernel &k, bool is_small)
{
    static const size_t bytes = is_small ? 257 << 20 : 288 << 20;
    static void *const in = zeros(bytes), *const out = zeros(is_small ? 1 << 20 : bytes);
    const unsigned blocks = is_small ? 3 : (1U << k.log_threads) / k.block;
    k.function<<<blocks, k.block, k.dynamic_shared>>>(in, out);
    check(cudaGetLastError());
}

static int by_size(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

// The launch before the first event keeps the GPU busy while the timed one is queued.
static float median_ms(const kernel &k)
{
    cudaEvent_t start, stop;
    check(cudaEventCreate(&start));
    check(cudaEventCreate(&stop));
    float times[9];
    for (float &ms : times) {
        launch(k, false);
        check(cudaEventRecord(start));
        launch(k, false);
        check(cudaEventRecord(stop));
        check(cudaEventSynchronize(stop));
        check(cudaEventElapsedTime(&ms, start, stop));
    }
    qsort(times, 9, sizeof *times, by_size);
    return times[4];
}

int main(int argc, char **argv)
{
    for (const kernel &k : kernels) {
        if (argc < 2) {
            puts(k.name);
        } else if (strcmp(argv[1], "small") == 0) {
            int blocks = 0;
            check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, k.function, (int)k.block,
                                                                k.dynamic_shared));
            printf("%s %d\n", k.name, blocks);
            launch(k, true);
        } else if (strcmp(argv[1], "times") == 0) {
            printf("%s %.5f\n", k.name, median_ms(k));
        } else if (strcmp(argv[1], k.name) == 0) {
            launch(k, false);
        }
    }
    check(cudaDeviceSynchronize());
}
