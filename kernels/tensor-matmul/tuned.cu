// The best that the card can run, and that this build has.
#include "device.cuh"
#include "tensor-matmul.h"

LAUNCHER cudaError_t launch_tensor_tuned(product work, cudaStream_t stream)
{
    RETURN_IF_ERROR(this_device().error);
    if (this_device().capability == HOPPER && launch_tensor_persistent)
        return launch_tensor_persistent(work, stream);
    return launch_tensor_pipelined(work, stream);
}
