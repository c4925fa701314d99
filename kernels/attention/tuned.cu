// The best that the card can run, that this build has, and that takes the head's width.
#include "attention.h"
#include "device.cuh"

LAUNCHER cudaError_t launch_attention_tuned(attention_work work, cudaStream_t stream)
{
    RETURN_IF_ERROR(this_device().error);
    if (work.attention.width % HALVES_IN_VECTOR != 0)
        return launch_attention_fused(work, stream);
    if (this_device().capability == HOPPER && launch_attention_hopper)
        return launch_attention_hopper(work, stream);
    return launch_attention_tensor_cores(work, stream);
}
