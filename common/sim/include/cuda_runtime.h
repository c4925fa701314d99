// CUDA C++ for g++. Like nvcc's header of this name, it is included in every .cu file.
#ifndef GPULAB_SIM_CUDA_RUNTIME_H
#define GPULAB_SIM_CUDA_RUNTIME_H

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define __CUDACC__ 1
#define __global__
#define __device__
#define __host__
#define __constant__
#define __managed__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))

// Always inlined, so that a message can name the caller's line.
#define SIM_INLINE static inline __attribute__((always_inline))

// The library's functions that touch memory unseen, or mean something else in a kernel.
extern "C" {
void *memcpy(void *, const void *, size_t) noexcept __asm__("sim_memcpy");
void *memset(void *, int, size_t) noexcept __asm__("sim_memset");
int memcmp(const void *, const void *, size_t) noexcept __asm__("sim_memcmp");
void *malloc(size_t) noexcept __asm__("sim_malloc");
clock_t clock() noexcept __asm__("sim_clock");
void __assert_fail(const char *, const char *, unsigned, const char *) noexcept
    __asm__("sim_assert_fail");
}

#include "sim/atomics.h"
#include "sim/calls.h"
#include "sim/launch.h"
#include "sim/math.h"
#include "sim/threads.h"
#include "sim/vectors.h"

#endif
