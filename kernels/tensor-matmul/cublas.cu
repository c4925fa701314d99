// cuBLAS, with halves in and out, and sums in float.
#include "cublas.cuh"

#include "tensor-matmul.h"

LAUNCHER cudaError_t launch_tensor_cublas(product work, cudaStream_t stream)
{
    return multiply_with_cublas(work, CUDA_R_16F, CUBLAS_COMPUTE_32F, stream);
}
