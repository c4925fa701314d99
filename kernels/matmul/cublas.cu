// cuBLAS, in true float arithmetic and in TF32.
//
// TF32 rounds the inputs to 10 bits of fraction, so that tensor cores can multiply them.
#include "cublas.cuh"

#include "matmul.h"

LAUNCHER cudaError_t launch_matmul_cublas(product work, cudaStream_t stream)
{
    return multiply_with_cublas(work, CUDA_R_32F, CUBLAS_COMPUTE_32F, stream);
}

LAUNCHER cudaError_t launch_matmul_cublas_tf32(product work, cudaStream_t stream)
{
    return multiply_with_cublas(work, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32, stream);
}
