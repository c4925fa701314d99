// The main loop of a product, which keeps the arithmetic from ever waiting.
//
// It overlaps at two levels. cp.async fills later stages of shared memory while one is in use. And
// the operands of the next slice of k are loaded into registers while this one's are multiplied,
// even when they are in the next stage.
#ifndef GPULAB_PIPELINE_CUH
#define GPULAB_PIPELINE_CUH

#include "product.h"
#include "tile-copier.cuh"

// `Sums` has load(stage, slice), which returns operands, and multiply(operands). `Stage` has tiles
// a and b, and says how many slices deep they are.
template <int stages, typename Stage, typename Sums, typename CopierA, typename CopierB>
static __device__ void run_pipeline(Stage *ring, Sums &sums, CopierA from_a, CopierB from_b,
                                    int steps)
{
    const auto fetch = [&](Stage &stage) {
        from_a.start(stage.a);
        from_b.start(stage.b);
        close_copy_group();
        from_a.move_right();
        from_b.move_down();
    };
    for (int i = 0; i < stages - 1; i++)
        fetch(ring[i]);
    wait_for_copies_except<stages - 2>();
    __syncthreads();

    int reading = 0, filling = stages - 1;
    auto operands = sums.load(ring[reading], 0);
    for (int step = 0; step < steps; step++) {
#pragma unroll
        for (int slice = 0; slice < Stage::slices; slice++) {
            // One barrier says both that the next stage is full, and that this one is free.
            if (slice == Stage::slices - 1) {
                wait_for_copies_except<stages - 2>();
                __syncthreads();
                filling = reading;
                reading = reading == stages - 1 ? 0 : reading + 1;
            }
            const auto next = sums.load(ring[reading], (slice + 1) % Stage::slices);
            if (slice == 0)
                fetch(ring[filling]); // past the end of k it brings zeros, which are not used
            sums.multiply(operands);
            operands = next;
        }
    }
    wait_for_copies_except<0>();
}

#endif
