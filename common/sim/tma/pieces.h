/* A bulk copy moves pieces of 16 bytes, 32 at a time, as if a warp's lanes did. */
#ifndef GPULAB_SIM_PIECES_H
#define GPULAB_SIM_PIECES_H

#include "sim/execute/observer.h"

enum { PIECE_BYTES = 16, PIECE_WORDS = 4 };

/* Set the fields down to `fill`, and zero the rest. */
struct bulk_copy {
    struct warp *warp;
    const struct instruction *instruction;
    bool is_to_shared;

    /* One for each block that gets the data. The shift leads from the piece's target to that
       block's. */
    unsigned target_count;
    struct background_work targets[LARGEST_CLUSTER];
    uint64_t shifts[LARGEST_CLUSTER];

    int reduction;          /* an atomic's action, or -1 */
    enum type type;         /* of an element. TF32 is rounded on its way to shared memory */
    unsigned element_bytes; /* in which a part of a piece is moved */
    bool flushes;           /* a sum of floats loses its subnormal numbers */
    uint32_t fill;          /* for what lies outside the tensor */

    unsigned count;
    uint64_t from[WARP_SIZE], to[WARP_SIZE];
    uint8_t inside[WARP_SIZE];
};

/* Only the first `inside` bytes are read, and the rest are filled in. */
void add_piece(struct bulk_copy *copy, uint64_t from, uint64_t to, unsigned inside);
void finish_pieces(struct bulk_copy *copy);

#endif
