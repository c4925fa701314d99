// 8 x 16 sums for each thread and four stages, with smaller tiles for a small product.
//
// A thread then makes 128 multiply-adds for 6 loads. It needs nearly all the 255 registers that a
// thread can have, so an SM holds only 8 warps. They are enough, because none of them ever waits.
#include "overlapped.cuh"
#include "tile-choice.cuh"

static cudaError_t launch_any_tile(product work, cudaStream_t stream)
{
    static const tile_choice choices[] = {
        {128, 256, 1.00, launch_overlapped<warp_tiles<128, 256, 8, 8, 16, 8>, 4, 1>},
        {64, 128, 0.92, launch_overlapped<warp_tiles<64, 128, 16, 8, 8, 4>, 3, 3>},
        {64, 64, 0.86, launch_overlapped<warp_tiles<64, 64, 16, 8, 4, 4>, 3, 4>}};
    return launch_best_tile(choices, work, stream);
}

LAUNCHER cudaError_t launch_matmul_tuned(product work, cudaStream_t stream)
{
    return launch_padded<float>(launch_any_tile, work, FLOATS_IN_VECTOR, stream);
}
