/* What is known of a value beside its bits: which of them are undefined and why, and which reads
   it was worked out from. Nearly all values have no taint, and then nothing is kept. */
#ifndef GPULAB_SIM_TAINT_H
#define GPULAB_SIM_TAINT_H

#include "sim/execute/state.h"

struct taint {
    uint64_t bits;               /* those that are undefined */
    const struct origin *origin; /* of those */
    uint32_t offset;             /* in the origin's array, if that is below 4 GiB */
    uint32_t marks;              /* see flags.h and aliases.h */
    bool may_be_padding;         /* so far it has only been moved */
};

#define NO_OFFSET UINT32_MAX

/* A row is a register or a word of the stack, with a column for each lane. In other memory it is
   32 neighbouring words. */
struct taint_map {
    struct taint_row {
        lane_mask used;
        struct taint all[WARP_SIZE];
    } * *rows;
    size_t room, rows_in_use;
    struct pool *pool;
};

struct row {
    struct taint_map *map; /* NULL for what can have no taint */
    size_t index;
};

static inline lane_mask tainted_in(struct row row)
{
    return row.map && row.index < row.map->room && row.map->rows[row.index]
               ? row.map->rows[row.index]->used
               : 0;
}

static inline struct taint taint_in(struct row row, unsigned column)
{
    return tainted_in(row) & lane_bit(column) ? row.map->rows[row.index]->all[column]
                                              : (struct taint){0};
}

static inline void clear_taints(struct row row, lane_mask columns)
{
    if (tainted_in(row) & columns)
        row.map->rows_in_use -= !(row.map->rows[row.index]->used &= ~columns);
}

static inline bool is_tainted(struct taint taint)
{
    return taint.bits || taint.marks;
}

static inline uint64_t bits_of_bytes(size_t bytes)
{
    return bytes >= 8 ? UINT64_MAX : ((uint64_t)1 << 8 * bytes) - 1;
}

void set_taint(struct row row, unsigned column, struct taint taint);

void clear_some_rows(struct row first, size_t count, lane_mask columns);
void clear_rows(struct taint_map *map);

/* The bits and marks of both, with the origin of the first that has one. */
struct taint either(struct taint a, struct taint b);

/* Up to 8 bytes of a value, from byte `at` on; and the same, moved up to there. */
struct taint part_of(struct taint whole, unsigned at, unsigned bytes);
struct taint moved_up(struct taint part, unsigned at);

/* The bytes of a thread's stack or, with ANY_LANE, of other memory. There are at most 8. */
enum { ANY_LANE = WARP_SIZE };
bool word_is_tainted(struct taint_map *map, unsigned lane, size_t at);
struct taint taint_of_bytes(struct taint_map *map, unsigned lane, size_t at, unsigned bytes);
void set_taint_of_bytes(struct taint_map *map, unsigned lane, size_t at, unsigned bytes,
                        struct taint taint);

/* In other memory: the first byte from `at` on whose word has a taint, or else `end`. */
size_t next_tainted_byte(struct taint_map *map, size_t at, size_t end);

#endif
