// Two sets of tiles: cp.async fills one while the threads multiply from the other.
//
// Nobody waits for global memory, and each step has one barrier and not two. It takes twice the
// shared memory, and before compute capability 8.0 the copies do not overlap.
#include "overlapped.cuh"

LAUNCHER cudaError_t launch_matmul_double_buffered(product work, cudaStream_t stream)
{
    return launch_padded<float>(launch_overlapped<warp_tiles<128, 128, 16, 8, 8, 4>, 2, 2>, work,
                                FLOATS_IN_VECTOR, stream);
}
