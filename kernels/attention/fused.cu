// All three steps in one kernel, by the online softmax.
//
// A score is used as soon as it is made, and never stored. So the method needs no memory of its
// own, and a causal block skips the keys that it cannot see. Without tensor cores, it is slower for
// all that.
#include "fused.cuh"

LAUNCHER cudaError_t launch_attention_fused(attention_work work, cudaStream_t stream)
{
    return launch_fused<float, half>(work.attention, stream);
}
