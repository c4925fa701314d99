#include "cluster_limits.h"

#include "sim/execute/addresses.h"

enum { LARGEST_PORTABLE_CLUSTER = 8 };

unsigned largest_cluster(const struct kernel_entry *entry)
{
    const unsigned most = entry->allows_large_cluster ? LARGEST_CLUSTER : LARGEST_PORTABLE_CLUSTER;
    const unsigned bound = entry->kernel->largest_cluster;
    return bound && bound < most ? bound : most;
}

dim3 cluster_in(const cudaLaunchConfig_t *config)
{
    for (unsigned i = 0; i < config->numAttrs; i++) {
        const cudaLaunchAttributeValue *const value = &config->attrs[i].val;
        if (config->attrs[i].id == cudaLaunchAttributeClusterDimension)
            return (dim3){value->clusterDim.x, value->clusterDim.y, value->clusterDim.z};
    }
    return (dim3){0};
}

static struct cluster_choice refusal(struct words why)
{
    return (struct cluster_choice){.error = cudaErrorInvalidClusterSize, .why = why};
}

struct cluster_choice choose_cluster(const struct kernel_entry *entry, dim3 asked, dim3 grid)
{
    const struct triple own = entry->cluster, given = {asked.x, asked.y, asked.z};
    const bool is_given = given.x || given.y || given.z, is_named = is_given || volume_of(own);
    const struct triple shape = is_given ? given : is_named ? own : (struct triple){1, 1, 1};
    const struct words sizes = words("(%u,%u,%u)", shape.x, shape.y, shape.z);
    if (!is_named && entry->kernel->needs_cluster)
        return refusal(
            words("its __cluster_dims__ leaves the size to the launch, which gives none"));
    if (is_given && volume_of(own) && (own.x != given.x || own.y != given.y || own.z != given.z))
        return refusal(words("the launch asks for clusters of %s, but the kernel's are (%u,%u,%u)",
                             sizes.text, own.x, own.y, own.z));
    if (!volume_of(shape) || grid.x % shape.x || grid.y % shape.y || grid.z % shape.z)
        return refusal(words("the grid counts blocks, and must be a whole number of clusters of %s",
                             sizes.text));
    if (volume_of(shape) > largest_cluster(entry))
        return refusal(words("a cluster of %s is too large, as this kernel's can have at most %u "
                             "blocks. cudaFuncAttributeNonPortableClusterSizeAllowed allows %d",
                             sizes.text, largest_cluster(entry), LARGEST_CLUSTER));
    return (struct cluster_choice){shape, .is_named = is_named};
}
