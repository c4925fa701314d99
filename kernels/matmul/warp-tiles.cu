// Arrange a warp's threads so that its loads from shared memory are as few as can be.
//
// The arithmetic and the instructions are those of wide.cu. Only which thread has which sums has
// changed. A block still stops at two barriers while its next tiles come from global memory.
#include "warp-tiles.cuh"

#include "in-turns.cuh"

LAUNCHER cudaError_t launch_matmul_warp_tiles(product work, cudaStream_t stream)
{
    return launch_padded<float>(launch_in_turns<warp_tiles<128, 128, 8, 8, 8, 4>>, work,
                                FLOATS_IN_VECTOR, stream);
}
