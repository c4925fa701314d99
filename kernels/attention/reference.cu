// Not a variant: attention in doubles, by which the variants are judged at sizes too large for a
// CPU.
#include "fused.cuh"

LAUNCHER cudaError_t launch_attention_reference(attention_work work, cudaStream_t stream)
{
    return launch_fused<double, double>(work.attention, stream);
}
