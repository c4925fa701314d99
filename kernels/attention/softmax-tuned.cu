// A block keeps its row in registers, and reads it only once.
//
// All its loads are in flight together, and there is one exponential for each score. A row that is
// too long for that, or does not start at a multiple of 16 bytes, goes to the online softmax.
#include "online.cuh"
#include "pack.cuh"

typedef pack<float, 16> four_floats;

template <int block, int vectors>
static __global__ void __launch_bounds__(block) softmax_in_registers(softmax s)
{
    const four_floats *const in =
        (const four_floats *)(s.in + blockIdx.x * s.columns) + threadIdx.x;
    four_floats *const out = (four_floats *)(s.out + blockIdx.x * s.columns) + threadIdx.x;
    const int left = (int)s.columns / 4 - (int)threadIdx.x;
    four_floats own[vectors];
#pragma unroll
    for (int i = 0; i < vectors; i++)
        own[i] = i * block < left ? in[i * block]
                                  : four_floats{{-INFINITY, -INFINITY, -INFINITY, -INFINITY}};

    // Each warp works relative to its own maximum, so the block needs only one barrier.
    float maximum = no_score, sum = 0;
#pragma unroll
    for (int i = 0; i < 4 * vectors; i++)
        maximum = fmaxf(maximum, own[i / 4].at[i % 4]);
    maximum = maximum_of_lanes(maximum);
#pragma unroll
    for (int i = 0; i < 4 * vectors; i++) {
        float &value = own[i / 4].at[i % 4];
        value = __expf(value - maximum);
        sum += value;
    }
    const running_sum all = merge_warps<block>({maximum, sum_of_lanes(sum)});

    const float scale = __fdividef(__expf(maximum - all.maximum), all.sum);
#pragma unroll
    for (int i = 0; i < vectors; i++) {
        for (float &value : own[i].at)
            value *= scale;
        if (i * block < left)
            out[i * block] = own[i];
    }
}

template <int block, int vectors>
static cudaError_t launch_in_registers(const softmax &work, cudaStream_t stream)
{
    softmax_in_registers<block, vectors><<<work.rows, block, 0, stream>>>(work);
    return cudaGetLastError();
}

LAUNCHER cudaError_t launch_softmax_tuned(attention_work work, cudaStream_t stream)
{
    const size_t columns = work.softmax.columns;
    if (columns % 4 != 0 || columns > 16384)
        return launch_softmax_online(work, stream);
    const auto launch = columns <= 256    ? launch_in_registers<32, 2>
                        : columns <= 1024 ? launch_in_registers<128, 2>
                        : columns <= 2048 ? launch_in_registers<256, 2>
                        : columns <= 4096 ? launch_in_registers<512, 2>
                                          : launch_in_registers<512, 8>;
    return launch(work.softmax, stream);
}
