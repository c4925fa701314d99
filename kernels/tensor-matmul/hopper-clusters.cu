// Persistent blocks in clusters of two, which share their tiles of b.
//
// Each fetches half of b, and TMA delivers it to both, so L2 sends a third less. In return each
// must wait for the other, so it gains only where L2 is the limit.
#include "roles.cuh"

LAUNCHER cudaError_t launch_tensor_clusters(product work, cudaStream_t stream)
{
    return launch_padded<half>(launch_persistent<roles<2, 256, 4, 2>>, work, HALVES_IN_VECTOR,
                               stream);
}
