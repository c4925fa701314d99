// Not a variant: the product in doubles, by which the variants are judged.
#include "matmul.h"
#include "product-in-doubles.cuh"

LAUNCHER cudaError_t launch_matmul_reference(product work, cudaStream_t stream)
{
    return launch_in_doubles<float>(work, stream);
}
