/* The product of product.h, in halves, with sums in float. */
#ifndef GPULAB_KERNELS_TENSOR_MATMUL_H
#define GPULAB_KERNELS_TENSOR_MATMUL_H

#include "product.h"

/* Copies of 16 bytes need n and k to be multiples of the first. The wmma variant needs all three
   sides to be multiples of the second. */
enum { HALVES_IN_VECTOR = 8, FRAGMENT_SIDE = 16 };

LAUNCHER product_launcher launch_tensor_wmma;
LAUNCHER product_launcher launch_tensor_original;
LAUNCHER product_launcher launch_tensor_mma;
LAUNCHER product_launcher launch_tensor_pipelined;
LAUNCHER product_launcher launch_tensor_cublas;
LAUNCHER product_launcher launch_tensor_tuned;

/* These need compute capability 9.0, exactly. */
LAUNCHER product_launcher launch_tensor_tma;
LAUNCHER product_launcher launch_tensor_wgmma;
LAUNCHER product_launcher launch_tensor_specialised;
LAUNCHER product_launcher launch_tensor_clusters;
LAUNCHER product_launcher launch_tensor_persistent;

LAUNCHER product_launcher launch_tensor_reference; /* its c has doubles */

#endif
