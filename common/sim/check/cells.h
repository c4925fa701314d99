/* What races.h remembers of each piece of memory. */
#ifndef GPULAB_SIM_CELLS_H
#define GPULAB_SIM_CELLS_H

#include "notes.h"

enum { LINE_BYTES = 128 };

struct cell {
    record write, others[2];
};

/* The history of 128 bytes. While whole warps use it in order, one cell serves for all of it: its
   records are those of the first lane. After that there is a cell for each word, or less. */
struct line {
    union {
        struct cell whole;
        struct group {
            record first;
            uint64_t cells[LINE_BYTES / 64];
        } only_group, *groups; /* see packing.h */
    };
    struct cell *cells;
    uint8_t lane_bytes, cell_bytes, group_count;

    /* A bit for each word that nobody has written and two blocks have read. Any write will race
       with one of those, so more reads need no record. Other cores look at this without a lock. */
    _Atomic uint32_t widely_read;
};

/* A later lane's, of a line's one cell. */
static inline struct cell cell_of_lane(struct cell first, record lane)
{
    return (struct cell){first.write ? first.write + lane : 0,
                         {first.others[0] ? first.others[0] + lane : 0,
                          first.others[1] ? first.others[1] + lane : 0}};
}

static inline void **spare_cells(struct core_notes *core, unsigned cell_bytes)
{
    return &core->spare_cells[cell_bytes / 2];
}

static inline void drop_cells(struct core_notes *core, struct line *line)
{
    if (line->cells) {
        *(void **)line->cells = *spare_cells(core, line->cell_bytes);
        *spare_cells(core, line->cell_bytes) = line->cells;
    }
    line->cells = NULL;
}

#endif
