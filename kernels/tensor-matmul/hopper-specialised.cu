// Warps with different jobs: a producer fetches, and two consumers multiply.
//
// The consumers start a step before the last has ended, and TMA stores their results. But a block
// has one tile, so its tensor cores idle while the ring first fills, and while the results leave.
#include "roles.cuh"

typedef roles<2, 256, 4, 1> two_consumers;

static cudaError_t launch_block_for_each_tile(product work, cudaStream_t stream)
{
    return launch_on_tiles<two_consumers::tiles>(multiply_in_roles<two_consumers>,
                                                 two_consumers::block, sizeof(two_consumers), work,
                                                 stream);
}

LAUNCHER cudaError_t launch_tensor_specialised(product work, cudaStream_t stream)
{
    return launch_padded<half>(launch_block_for_each_tile, work, HALVES_IN_VECTOR, stream);
}
