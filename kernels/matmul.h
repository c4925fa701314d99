/* The product of product.h, in floats. */
#ifndef GPULAB_KERNELS_MATMUL_H
#define GPULAB_KERNELS_MATMUL_H

#include "product.h"

/* Loads of 16 bytes need n and k to be multiples of this. */
enum { FLOATS_IN_VECTOR = 4 };

LAUNCHER product_launcher launch_matmul_naive;
LAUNCHER product_launcher launch_matmul_coalesced;
LAUNCHER product_launcher launch_matmul_original;
LAUNCHER product_launcher launch_matmul_register_tiles;
LAUNCHER product_launcher launch_matmul_wide;
LAUNCHER product_launcher launch_matmul_warp_tiles;
LAUNCHER product_launcher launch_matmul_double_buffered;
LAUNCHER product_launcher launch_matmul_cublas;
LAUNCHER product_launcher launch_matmul_tuned;

LAUNCHER product_launcher launch_matmul_cublas_tf32;
LAUNCHER product_launcher launch_matmul_reference; /* its c has doubles */

#endif
