// A block stays on its SM, and takes one tile after another.
//
// The next tile's operands arrive, and the last one's results leave, while it multiplies. Where
// large tiles would not share out evenly among the SMs, it takes smaller ones.
#include "roles.cuh"
#include "tile-choice.cuh"

static cudaError_t launch_any_tile(product work, cudaStream_t stream)
{
    static const tile_choice choices[] = {{128, 256, 1.00, launch_persistent<roles<2, 256, 4, 1>>},
                                          {128, 192, 0.96, launch_persistent<roles<2, 192, 4, 1>>},
                                          {128, 128, 0.88, launch_persistent<roles<2, 128, 6, 1>>},
                                          {64, 128, 0.75, launch_persistent<roles<1, 128, 8, 1>>}};
    return launch_best_tile(choices, work, stream);
}

LAUNCHER cudaError_t launch_tensor_persistent(product work, cudaStream_t stream)
{
    return launch_padded<half>(launch_any_tile, work, HALVES_IN_VECTOR, stream);
}
