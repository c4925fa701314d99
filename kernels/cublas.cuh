// One cuBLAS handle for a lab, since making one takes many milliseconds.
#ifndef GPULAB_CUBLAS_CUH
#define GPULAB_CUBLAS_CUH

#include "product.h"

#include <cublas_v2.h>
#include <stdio.h>

// A launcher returns CUDA's kind of error, so cuBLAS's own words are printed here.
inline cudaError_t as_cuda_error(cublasStatus_t status)
{
    if (status == CUBLAS_STATUS_SUCCESS)
        return cudaSuccess;
    fprintf(stderr, "cuBLAS says: %s\n", cublasGetStatusString(status));
    return status == CUBLAS_STATUS_ALLOC_FAILED ? cudaErrorMemoryAllocation : cudaErrorUnknown;
}

// Sums stay in float, as ours do, even where cuBLAS splits k among blocks.
inline cublasStatus_t create_cublas(cublasHandle_t *handle)
{
    const cublasStatus_t created = cublasCreate(handle);
    return created != CUBLAS_STATUS_SUCCESS
               ? created
               : cublasSetMathMode(*handle, CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION);
}

// The handle has a workspace of the size that NVIDIA recommends for the card.
inline cudaError_t cublas_on(cudaStream_t stream, cublasHandle_t *handle)
{
    static cublasHandle_t kept;
    static const cublasStatus_t created = create_cublas(&kept);
    *handle = kept;
    return as_cuda_error(created == CUBLAS_STATUS_SUCCESS ? cublasSetStream(kept, stream)
                                                          : created);
}

// cuBLAS stores matrices column by column, so it sees each of ours transposed. It is therefore
// asked for the transpose of c, which is that of b times that of a.
inline cudaError_t multiply_with_cublas(const product &p, cudaDataType elements,
                                        cublasComputeType_t arithmetic, cudaStream_t stream)
{
    cublasHandle_t handle = nullptr;
    RETURN_IF_ERROR(cublas_on(stream, &handle));
    const float alpha = 1, beta = 0;
    const int m = (int)p.m, n = (int)p.n, k = (int)p.k;
    return as_cuda_error(cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &alpha, p.b,
                                      elements, n, p.a, elements, k, &beta, p.c, elements, n,
                                      arithmetic, CUBLAS_GEMM_DEFAULT));
}

#endif
