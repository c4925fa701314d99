// Who a thread is, and how it meets the others of its block and its warp.
#ifndef GPULAB_SIM_THREADS_H
#define GPULAB_SIM_THREADS_H

#include "vectors.h"

// The scheduler sets these each time that it lets a thread run.
extern "C" const uint3 threadIdx, blockIdx;
extern "C" const dim3 blockDim, gridDim;
constexpr int warpSize = 32;

// clang-format off
SIM_INLINE void __syncthreads() { sim_barrier(false); }
SIM_INLINE int __syncthreads_count(int predicate) { return sim_barrier(predicate); }
SIM_INLINE int __syncthreads_or(int predicate) { return sim_barrier(predicate) != 0; }
SIM_INLINE int __syncthreads_and(int predicate) { return sim_barrier(!predicate) == 0; }
SIM_INLINE void __threadfence() { sim_fence(); }
SIM_INLINE void __threadfence_block() { sim_fence(); }
SIM_INLINE void __threadfence_system() { sim_fence(); }

SIM_INLINE void __syncwarp(unsigned mask = ~0U) { sim_warp(SIM_SYNC, mask, 0, 0); }
SIM_INLINE unsigned __activemask() { return sim_warp(SIM_ACTIVE_MASK, ~0U, 0, 0); }
SIM_INLINE unsigned __ballot_sync(unsigned mask, int vote) { return sim_warp(SIM_BALLOT, mask, vote, 0); }
SIM_INLINE int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
SIM_INLINE int __all_sync(unsigned mask, int vote) { return __ballot_sync(mask, !vote) == 0; }
// clang-format on

#define SIM_REDUCE(name, call)                              \
    SIM_INLINE int name(unsigned mask, int value)           \
    {                                                       \
        return sim_warp(call, mask, value, 0);              \
    }                                                       \
    SIM_INLINE unsigned name(unsigned mask, unsigned value) \
    {                                                       \
        return sim_warp(call, mask, value, 0);              \
    }
SIM_REDUCE(__reduce_add_sync, SIM_ADD)
SIM_REDUCE(__reduce_min_sync, SIM_MIN)
SIM_REDUCE(__reduce_max_sync, SIM_MAX)

namespace sim
{

template <typename Value> union bits_of {
    int64_t bits;
    decltype(+Value()) value; // promoted, as CUDA's overloads do it
};

template <typename Value> SIM_INLINE auto shuffle(unsigned mask, Value value, unsigned source)
{
    bits_of<Value> both = {0};
    both.value = value;
    both.bits = sim_warp(SIM_SHUFFLE, mask, both.bits, source);
    return both.value;
}

} // namespace sim

// `width` cuts the warp into groups. A lane that would read beyond its group keeps its own value.
template <typename Value>
SIM_INLINE auto __shfl_sync(unsigned mask, Value value, int source, int width = warpSize)
{
    return sim::shuffle(mask, value, (sim_lane() & -width) | (source & (width - 1)));
}

template <typename Value>
SIM_INLINE auto __shfl_up_sync(unsigned mask, Value value, unsigned by, int width = warpSize)
{
    const unsigned lane = sim_lane();
    by %= warpSize;
    return sim::shuffle(mask, value, lane % width >= by ? lane - by : lane);
}

template <typename Value>
SIM_INLINE auto __shfl_down_sync(unsigned mask, Value value, unsigned by, int width = warpSize)
{
    const unsigned lane = sim_lane();
    by %= warpSize;
    return sim::shuffle(mask, value, lane % width + by < (unsigned)width ? lane + by : lane);
}

// This one may read an earlier group, but not a later one.
template <typename Value>
SIM_INLINE auto __shfl_xor_sync(unsigned mask, Value value, int flipped, int width = warpSize)
{
    const unsigned lane = sim_lane();
    const unsigned source = (lane ^ flipped) % warpSize;
    return sim::shuffle(mask, value, source / width <= lane / width ? source : lane);
}

template <typename Value> SIM_INLINE unsigned __match_any_sync(unsigned mask, Value value)
{
    sim::bits_of<Value> both = {0};
    both.value = value;
    return sim_warp(SIM_MATCH, mask, both.bits, 0);
}

#endif
