// llm.c's unfused attention: a product, a softmax and another product.
//
// Each step is as fast as it can be. But every score and every weight goes out to memory and comes
// back, and their number grows as the square of the length.
#include "cublas.cuh"
#include "three-passes.cuh"

#include <cuda_fp16.h>

static __global__ void scores_to_weights(const float *scores, half *weights, attention a)
{
    const size_t query = blockIdx.x % a.queries, start = blockIdx.x * a.keys;
    const size_t seen = a.is_causal && query < a.keys ? query + 1 : a.keys;
    softmax_of_row(scores + start, weights + start, seen);
    for (size_t i = seen + threadIdx.x; i < a.keys; i += block)
        weights[start + i] = __float2half(0);
}

// cuBLAS sees each matrix transposed, so the operands change places.
LAUNCHER cudaError_t launch_attention_unfused(attention_work work, cudaStream_t stream)
{
    const attention &a = work.attention;
    cublasHandle_t handle = nullptr;
    RETURN_IF_ERROR(cublas_on(stream, &handle));
    const int heads = (int)a.heads, queries = (int)a.queries, keys = (int)a.keys,
              width = (int)a.width;
    const long long q_size = a.queries * a.width, k_size = a.keys * a.width,
                    scores_size = a.queries * a.keys;
    float *const scores = (float *)a.scratch;
    half *const weights = (half *)(scores + heads * scores_size);
    const float scale = 1 / sqrtf((float)width), one = 1, zero = 0;

    RETURN_IF_ERROR(as_cuda_error(cublasGemmStridedBatchedEx(
        handle, CUBLAS_OP_T, CUBLAS_OP_N, keys, queries, width, &scale, a.k, CUDA_R_16F, width,
        k_size, a.q, CUDA_R_16F, width, q_size, &zero, scores, CUDA_R_32F, keys, scores_size, heads,
        CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT)));
    scores_to_weights<<<a.heads * a.queries, block, 0, stream>>>(scores, weights, a);
    RETURN_IF_ERROR(cudaGetLastError());
    return as_cuda_error(cublasGemmStridedBatchedEx(
        handle, CUBLAS_OP_N, CUBLAS_OP_N, width, queries, keys, &one, a.v, CUDA_R_16F, width,
        k_size, weights, CUDA_R_16F, keys, scores_size, &zero, a.out, CUDA_R_16F, width, q_size,
        heads, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
}
