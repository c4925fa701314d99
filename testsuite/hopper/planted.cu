// Lab 12's last kernel, from a copy in which each planted fault waits for its number.
static __managed__ int plant;

#include "tensor-matmul/hopper-clusters.cu"

#include <stdlib.h>

int main(int, char **argv)
{
    plant = atoi(argv[1]);
    const size_t side = 256, depth = 512;
    half *a, *b, *c;
    cudaMalloc(&a, side * depth * sizeof *a);
    cudaMalloc(&b, side * depth * sizeof *b);
    cudaMalloc(&c, side * side * sizeof *c);
    cudaMemset(a, 0, side * depth * sizeof *a);
    cudaMemset(b, 0, side * depth * sizeof *b);
    return launch_tensor_clusters({a, b, c, side, side, depth, nullptr}, 0) ||
           cudaDeviceSynchronize();
}
