/* What the runtime asks of the checks. Its lock is held for every call. */
#ifndef GPULAB_SIM_CHECK_H
#define GPULAB_SIM_CHECK_H

#include "sim/execute/launch.h"
#include "sim/execute/regions.h"

/* Something that uses memory: a kernel, a copy, a memset, a free, or the host between two calls. */
struct work {
    const char *name; /* "kernel fill", "cudaMemcpyAsync"; NULL for the host. It is copied. */
    site where;
    uint64_t number; /* the runtime's own, which it gets back in `follows` */

    /* Whether CUDA promises that this comes after work that has already run. NULL if it always
       does, as for the host. */
    bool (*follows)(const struct work *work, uint64_t earlier);

    /* Whether anything that is still queued need not come after this. Only then is it remembered.
     */
    bool has_rivals;

    struct reach reach;

    /* NULL unless it is a grid that may run beside the kernel that launched it. */
    const struct launch_point *launched_at;

    /* The number of a kernel that it follows only from its griddepcontrol.wait on; or 0. */
    uint64_t overlapped;
};

struct activity {
    uint64_t global_bytes; /* read or written */
    bool looped;
};

/* Runs a kernel with every check on. A fault ends the program. */
struct activity run_checked(const struct launch *launch, const struct work *work);

/* Once the grid that was launched there has run. It accepts NULL. */
void forget_launch_point(const struct launch_point *point);

/* How many blocks of that launch have ended so far. */
uint64_t blocks_checked(void);

/* Each reports any race with other work, and records the access. The bytes
   are within the region. The first returns how many of them were never written. The second is
   called before they change; `values` may be NULL, or else unordered writes of the values that are
   already there are allowed. */
size_t note_read(const struct work *work, struct region *region, uint64_t address, size_t bytes);
void note_write(const struct work *work, struct region *region, uint64_t address, size_t bytes,
                const void *values);

/* For work of which it is not known which bytes it wrote. */
void note_all_written(struct region *region);

/* A fault if any of these bytes was worked out from an undefined value. */
void check_copy_to_host(const struct work *work, struct region *region, uint64_t address,
                        size_t bytes);

/* After note_write, for a copy within the device: the target is as undefined as the source. */
void pass_on_garbage(struct region *target, uint64_t to, struct region *source, uint64_t from,
                     size_t bytes);

/* Whether those that are unwritten would be padding, in an array of some structure. */
bool lacks_only_padding(struct region *region, uint64_t address, size_t bytes);

/* A library's result is undefined if an input is so from its start. The first gives NULL if this
   input is not, and the second follows note_write. */
const struct origin *garbage_for_library(const struct work *work, struct region *region,
                                         uint64_t address, bool is_all_unwritten);
void note_garbage_result(const struct origin *origin, struct region *region, uint64_t address,
                         size_t bytes);

/* Each warns of where the first NaN or infinity was made; see not_finite.h. The first is for bytes
   that reach the host. */
void look_for_not_finite(const char *bytes, size_t count);
void explain_failure(void);

/* For when the queue is empty: all that has run precedes all that will. */
void forget_finished_work(void);

/* Call it before region_free. */
void forget_region(struct region *region);

/* "the device array allocated at mine.cu:3 (256 bytes)", "the constant variable weights (16 bytes)"
 */
struct words region_words(const struct region *region);

/* A fault unless the work's device can reach the region. */
void check_reach(const struct work *work, const struct region *region);

/* A fault unless the work is sure to find it allocated, if a stream or a graph does that. */
void check_allocated_for(const struct work *work, const struct region *region);

/* A fault unless the region lives and holds these bytes. `doing` is "cudaMemcpy writes". */
void check_bounds(const struct region *region, uint64_t address, size_t bytes, const char *doing,
                  site where);

#endif
