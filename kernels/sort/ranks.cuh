// A key's digit, and its place among the keys of its warp that have the same one.
#ifndef GPULAB_SORT_RANKS_CUH
#define GPULAB_SORT_RANKS_CUH

#include "warp.cuh"

constexpr unsigned digit_bits = 8, digits = 1 << digit_bits, digit_passes = 32 / digit_bits;

static __device__ inline unsigned digit_of(uint32_t key, unsigned pass_number)
{
    return key >> (pass_number * digit_bits) & (digits - 1);
}

// The same in one instruction. The compiler does not see that it is the same, so it works a digit
// out again where it would else keep it in a register, from the counting to the placing.
static __device__ inline unsigned byte_of(uint32_t key, unsigned pass_number)
{
    return __byte_perm(key, 0, 0x4440 + pass_number);
}

// The lanes that differ from this one in whether `bit` is 0. It is in PTX because the compiler
// makes twice the instructions of the same thing in C, and they are most of a pass.
static __device__ inline unsigned lanes_unlike(unsigned bit)
{
    unsigned lanes;
    asm volatile("{\n.reg .pred is_set;\n"
                 "setp.ne.u32 is_set, %1, 0;\n"
                 "vote.sync.ballot.b32 %0, is_set, 0xFFFFFFFF;\n"
                 "@is_set not.b32 %0, %0;\n}"
                 : "=r"(lanes)
                 : "r"(bit));
    return lanes;
}

// The lanes whose digit is the same as this one's: those that differ in none of its bits.
static __device__ inline unsigned lanes_with(unsigned digit)
{
    unsigned others = 0;
#pragma unroll
    for (unsigned bit = 0; bit < digit_bits; bit++)
        others |= lanes_unlike(digit & 1 << bit);
    return ~others;
}

// Lanes with one digit get the next free places in their order, which an atomic does not promise.
static __device__ inline unsigned take_place(uint32_t (&next_free)[digits], unsigned digit)
{
    const unsigned peers = lanes_with(digit), lane = threadIdx.x % warp_size;
    const unsigned place = next_free[digit] + __popc(peers & ((1U << lane) - 1));
    __syncwarp();
    if (peers >> lane == 1) // the last of them
        next_free[digit] = place + 1;
    __syncwarp();
    return place;
}

// A pass must keep the order that the lower digits have made. If the warp's first and last keys
// agree in those, all its keys do, and there is no order to keep. Where they are the same key
// the answer is no, as the atomics would all collide.
template <unsigned each>
static __device__ bool is_order_free(const uint32_t (&keys)[each], unsigned pass_number)
{
    const uint32_t differences = __shfl_sync(whole_warp, keys[0], 0) ^
                                 __shfl_sync(whole_warp, keys[each - 1], warp_size - 1);
    return differences != 0 && differences % (1U << pass_number * digit_bits) == 0;
}

#endif
