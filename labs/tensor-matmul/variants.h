/* The host side of each variant. main.c has the table that says which is which. */
#ifndef GPULAB_TENSOR_MATMUL_VARIANTS_H
#define GPULAB_TENSOR_MATMUL_VARIANTS_H

#include "lab/lab.h"
#include "tensor-matmul.h"

typedef product_launcher variant_launcher;

enum { M, N, K };          /* the parameters */
enum { A, B, C, SCRATCH }; /* the arrays */

/* problems.c */
extern const struct gpulab_problem half_problem;
struct product half_product_of(const size_t sizes[], void *const arrays[]);

/* cpu.c */
void run_cpu(const struct work *work);
void run_cpu_threads(const struct work *work);

#endif
