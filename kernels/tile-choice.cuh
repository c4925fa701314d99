// Choosing a product's tile. A large one does more arithmetic for each byte, but fewer of them may
// leave SMs idle: the SM with the most tiles decides the time.
#ifndef GPULAB_TILE_CHOICE_CUH
#define GPULAB_TILE_CHOICE_CUH

#include "device.cuh"
#include "product.h"
#include "tiles.cuh"

struct tile_choice {
    unsigned rows, columns;
    double speed; // on a full GPU, as a share of the best tile's
    product_launcher *launch;
};

template <size_t count>
cudaError_t launch_best_tile(const tile_choice (&choices)[count], const product &work,
                             cudaStream_t stream)
{
    RETURN_IF_ERROR(this_device().error);
    const auto time_of = [&](const tile_choice &choice) {
        const unsigned tiles = block_count(tiles_for(work.m, work.n, choice.rows, choice.columns));
        return (double)blocks_for(tiles, this_device().sm_count) * choice.rows * choice.columns /
               choice.speed;
    };
    const tile_choice *best = choices;
    for (const tile_choice &choice : choices)
        best = time_of(choice) < time_of(*best) ? &choice : best;
    return best->launch(work, stream);
}

#endif
