/* What a CUtensorMap holds here. NVIDIA does not say what its own 128 bytes mean. */
#ifndef GPULAB_SIM_TENSOR_MAP_H
#define GPULAB_SIM_TENSOR_MAP_H

#include <stdbool.h>
#include <stdint.h>

enum { MOST_AXES = 5, TENSOR_MAP_BYTES = 128, TENSOR_MAP_ALIGNMENT = 64 };
enum { TENSOR_MAP_MARK = 0x70614D54, NO_SWIZZLE = 16 };

/* The first axis is the one whose elements lie side by side. */
struct tensor_map {
    uint32_t mark;
    uint8_t rank, element_bytes;
    uint8_t type;    /* an enum type */
    uint8_t swizzle; /* in bytes */
    uint64_t start;
    uint64_t sizes[MOST_AXES], strides[MOST_AXES]; /* in elements, and in bytes */
    uint16_t box[MOST_AXES];
    uint8_t steps[MOST_AXES];
    bool fills_with_nan, flushes;
};
_Static_assert(sizeof(struct tensor_map) <= TENSOR_MAP_BYTES, "a tensor map outgrew its room");

/* Pieces of 16 bytes change places within each `swizzle` bytes, by the number of their line of 128
   bytes. The number comes from the address, and not from the place in the tile. */
static inline uint64_t swizzled(uint64_t address, unsigned swizzle)
{
    return address ^ (address >> 3 & (swizzle - NO_SWIZZLE));
}

#endif
