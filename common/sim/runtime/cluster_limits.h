/* Which clusters a kernel may be launched with. The kernel, its attributes or the launch says. */
#ifndef GPULAB_SIM_CLUSTER_LIMITS_H
#define GPULAB_SIM_CLUSTER_LIMITS_H

#include "api.h"
#include "registry.h"

struct cluster_choice {
    struct triple shape;
    bool is_named;
    cudaError_t error;
    struct words why;
};

/* `asked` is the launch's, or zeros. */
struct cluster_choice choose_cluster(const struct kernel_entry *entry, dim3 asked, dim3 grid);

unsigned largest_cluster(const struct kernel_entry *entry);

/* The launch's attribute, or zeros. */
dim3 cluster_in(const cudaLaunchConfig_t *config);

#endif
