// Not a variant: the product in doubles, by which the variants are judged.
#include "product-in-doubles.cuh"
#include "tensor-matmul.h"

#include <cuda_fp16.h>

LAUNCHER cudaError_t launch_tensor_reference(product work, cudaStream_t stream)
{
    return launch_in_doubles<half>(work, stream);
}
