/* The checks on shared memory. Between one barrier and the next, most kernels only read an array,
   or write each byte once, or use only atomics. None of those can race. So the accesses are just
   listed, and looked at only if one of another kind follows. In a cluster, a block's barrier is not
   the end of that, and so nothing is listed. */
#ifndef GPULAB_SIM_SHARED_H
#define GPULAB_SIM_SHARED_H

#include "memory_facts.h"

/* The first comes before the second, and fills in the facts. */
void look_at_shared(const struct access *access, struct memory_facts *facts);
void check_shared_access(struct warp *warp, const struct access *access);

struct taint_map *taints_of_shared(const struct shared_array *array);

#endif
