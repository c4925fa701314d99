/* What the program holds for the GPU. The compiler gives each kernel and each device variable a
   stand-in on the host, and adds code that tells us before main() which stands for which. */
#ifndef GPULAB_SIM_REGISTRY_H
#define GPULAB_SIM_REGISTRY_H

#include "sim/translate/program.h"

struct kernel_entry {
    const void *stand_in;
    struct module *module;
    const char *symbol;
    const struct kernel *kernel;
    unsigned registers;        /* for each thread */
    bool knows_registers;      /* or they are a guess */
    size_t max_dynamic_shared; /* which the program may raise */
    int carveout;
    struct triple cluster; /* that every launch has, or zeros */
    bool allows_large_cluster;
};

/* NULL if that is not a kernel's address. Each device has its own attributes for a kernel. */
struct kernel_entry *kernel_for(const void *stand_in, unsigned device);
struct kernel_entry *kernel_with_symbol(const char *symbol, unsigned device);

/* NULL if that is not the address of a __device__, __constant__ or __managed__ variable. It
   is the current device's. */
struct region *variable_for(const void *stand_in);

/* As that, for any byte of a stand-in that is not the variable itself. */
struct region *variable_behind(const void *address);

/* CUDA 13 changed the parameters of some calls, and kept their names. */
bool built_with_cuda_12(void);

void registry_use_optimised_code(void);
void registry_reset(unsigned device);

#endif
