/* The checks on a kernel's use of global memory. Each page that a launch touches gets a visit,
   which holds the history that races.h needs, and is dropped when the launch ends. */
#ifndef GPULAB_SIM_GLOBAL_H
#define GPULAB_SIM_GLOBAL_H

#include "memory_facts.h"

/* The first comes before the second, and fills in the facts. */
void look_at_global(struct warp *warp, const struct access *access, struct memory_facts *facts);
void check_global_access(struct warp *warp, const struct access *access);

/* Passes on to the pages what later work needs to know. */
void keep_visits(const struct launch_notes *launch, const struct core_notes *core);

/* Leaves memory as it was before a launch that was abandoned. */
void undo_visits(const struct core_notes *core);

void see_wait_for_earlier_grid(struct warp *warp);

#endif
