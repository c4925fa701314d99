// A ring of buffers in shared memory, which TMA fills and warps empty, kept in step by mbarriers.
//
// An mbarrier counts down the arrivals and the bytes that it expects. Then it flips its phase, 0 or
// 1, and starts again. So a waiter names the phase whose end it waits for.
#ifndef GPULAB_HOPPER_RING_CUH
#define GPULAB_HOPPER_RING_CUH

#include "async-copy.cuh"
#include "warp.cuh"

struct mbarrier {
    uint64_t state;

    // A barrier must come between this and any use.
    __device__ void init(unsigned arrivals)
    {
        asm volatile("mbarrier.init.shared.b64 [%0], %1;\n"
                     "fence.mbarrier_init.release.cluster;" ::"r"(shared_address(this)),
                     "r"(arrivals)
                     : "memory");
    }

    __device__ void arrive()
    {
        asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(shared_address(this)) : "memory");
    }

    __device__ void arrive_and_expect(unsigned bytes)
    {
        asm volatile(
            "mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(shared_address(this)),
            "r"(bytes)
            : "memory");
    }

    // Arrives at this same barrier in any block of the cluster.
    __device__ void arrive_in(unsigned block_rank)
    {
        asm volatile(
            "{\n.reg .b32 there;\n"
            "mapa.shared::cluster.u32 there, %0, %1;\n"
            "mbarrier.arrive.shared::cluster.b64 _, [there];\n}" ::"r"(shared_address(this)),
            "r"(block_rank)
            : "memory");
    }

    __device__ void wait(unsigned phase)
    {
        asm volatile("{\n.reg .pred is_over;\n"
                     "again: mbarrier.try_wait.parity.shared.b64 is_over, [%0], %1;\n"
                     "@!is_over bra again;\n}" ::"r"(shared_address(this)),
                     "r"(phase)
                     : "memory");
    }
};

// Turns are counted from 0, and go round the slots again and again.
template <unsigned slots> struct ring {
    mbarrier full[slots], empty[slots];

    __device__ void init(unsigned readers)
    {
        for (unsigned slot = 0; slot < slots; slot++) {
            full[slot].init(1);
            empty[slot].init(readers);
        }
    }

    // Returns the barrier to which the copies must report. A new barrier takes the phase before its
    // first as over, so the first round does not wait.
    __device__ mbarrier &wait_to_fill(unsigned turn, unsigned bytes)
    {
        empty[turn % slots].wait((turn / slots + 1) % 2);
        full[turn % slots].arrive_and_expect(bytes);
        return full[turn % slots];
    }

    __device__ void wait_to_read(unsigned turn)
    {
        full[turn % slots].wait(turn / slots % 2);
    }

    // Each warp is one reader, and calls this when it has done with the slot. In a cluster whose
    // blocks fill one another's slots, it is a reader of each.
    template <unsigned cluster = 1> __device__ void release(unsigned turn)
    {
        const unsigned lane = threadIdx.x % warp_size;
        if (cluster == 1 && lane == 0)
            empty[turn % slots].arrive();
        if (cluster > 1 && lane < cluster)
            empty[turn % slots].arrive_in(lane);
    }
};

#endif
