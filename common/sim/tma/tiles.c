#include "tiles.h"

#include "sim/execute/lane_memory.h"
#include "sim/execute/memory.h"
#include "sim/execute/tensor_map.h"

enum { TILE_ALIGNMENT = 128, NAN_FILL = 0x7FF77FF7 };

static _Noreturn void refuse(const struct bulk_copy *copy, struct words why)
{
    misuse(&copy->warp->registers, copy->instruction, copy->targets->lane, why);
}

static struct tensor_map read_map(const struct bulk_copy *copy, uint64_t address)
{
    if (address >> WINDOW_SHIFT == LOCAL_MEMORY || address >> WINDOW_SHIFT == SHARED_MEMORY)
        refuse(copy, words("This copy's tensor map is in the %s memory, which TMA cannot read. "
                           "Declare the kernel's parameter const __grid_constant__ CUtensorMap, "
                           "and pass it on by its address or by reference.",
                           address >> WINDOW_SHIFT == LOCAL_MEMORY ? "thread's own" : "shared"));
    if (address % TENSOR_MAP_ALIGNMENT)
        refuse(copy, words("This copy's tensor map is not at a multiple of %d bytes.",
                           TENSOR_MAP_ALIGNMENT));
    const unsigned lane = copy->targets->lane;
    union {
        struct tensor_map map;
        uint32_t words[TENSOR_MAP_BYTES / 4];
    } read;
    for (unsigned at = 0; at < TENSOR_MAP_BYTES; at += PIECE_BYTES) {
        uint64_t addresses[WARP_SIZE] = {0};
        uint32_t values[PIECE_WORDS][WARP_SIZE] = {0};
        addresses[lane] = address + at;
        load_lanes(&copy->warp->registers, copy->instruction, lane_bit(lane), addresses,
                   PIECE_BYTES, values);
        for (unsigned word = 0; word < PIECE_WORDS; word++)
            read.words[at / 4 + word] = values[word][lane];
    }
    if (read.map.mark != TENSOR_MAP_MARK)
        refuse(copy,
               words("This copy is given something that is not a tensor map. Did "
                     "cuTensorMapEncodeTiled return an error? Is this the map's own address?"));
    return read.map;
}

/* A GPU ends the kernel for each of these, with an illegal instruction or a misaligned address. */
static void check_tile(const struct bulk_copy *copy, const struct tensor_map *map, struct tile tile)
{
    if (tile.rank != map->rank)
        refuse(copy, words("This copy gives %u coordinate%s, but its tensor map has %u dimensions.",
                           tile.rank, tile.rank == 1 ? "" : "s", map->rank));
    if (tile.in_shared % TILE_ALIGNMENT)
        refuse(copy,
               words("Misaligned: a tensor copy's tile must start at a multiple of %d bytes "
                     "of shared memory, and this one is %u past one. Declare it "
                     "__align__(%d). Dynamic shared memory needs that too, as it follows "
                     "the static variables.",
                     TILE_ALIGNMENT, (unsigned)(tile.in_shared % TILE_ALIGNMENT), TILE_ALIGNMENT));
    if ((int64_t)tile.corner[0] * map->element_bytes % PIECE_BYTES)
        refuse(copy, words("Misaligned: this tile starts at element %d of a row, but TMA needs a "
                           "multiple of 16 bytes, which is %d elements. The first coordinate is "
                           "the column.",
                           tile.corner[0], PIECE_BYTES / map->element_bytes));
    for (unsigned axis = 0; axis < tile.rank && !copy->is_to_shared; axis++)
        if (tile.corner[axis] < 0)
            refuse(copy, words("This copy to global memory has the coordinate %d. Only a copy to "
                               "shared memory may start before the tensor does.",
                               tile.corner[axis]));
}

static unsigned rows_along(const struct tensor_map *map, unsigned axis)
{
    return (map->box[axis] + map->steps[axis] - 1U) / map->steps[axis];
}

/* Returns false if the box's nth row lies outside the tensor. */
static bool find_row(const struct tensor_map *map, const int32_t *corner, unsigned n,
                     uint64_t *start)
{
    bool is_inside = true;
    *start = map->start;
    for (unsigned axis = 1; axis < map->rank; n /= rows_along(map, axis++)) {
        const uint64_t index =
            (uint64_t)(corner[axis] + (int64_t)(n % rows_along(map, axis)) * map->steps[axis]);
        is_inside &= index < map->sizes[axis];
        *start += index * map->strides[axis];
    }
    return is_inside;
}

uint64_t add_tile(struct bulk_copy *copy, struct tile tile)
{
    const struct tensor_map map = read_map(copy, tile.map);
    check_tile(copy, &map, tile);
    copy->type = (enum type)map.type;
    copy->element_bytes = map.element_bytes;
    copy->flushes = map.flushes;
    copy->fill = map.fills_with_nan ? NAN_FILL : 0;
    for (unsigned i = 0; i < copy->target_count; i++)
        copy->targets[i].swizzle = map.swizzle;

    unsigned rows = 1;
    for (unsigned axis = 1; axis < map.rank; axis++)
        rows *= rows_along(&map, axis);
    const unsigned row_bytes = map.box[0] * map.element_bytes;
    const unsigned pitch = row_bytes > map.swizzle ? row_bytes : map.swizzle;
    const int64_t first = (int64_t)tile.corner[0] * map.element_bytes;
    const int64_t end = (int64_t)map.sizes[0] * map.element_bytes;
    for (unsigned row = 0; row < rows; row++) {
        uint64_t start = 0;
        const bool has_row = find_row(&map, tile.corner, row, &start);
        for (unsigned at = 0; at < row_bytes; at += PIECE_BYTES) {
            const int64_t left = has_row && first + at >= 0 ? end - first - at : 0;
            const unsigned inside = left <= 0            ? 0
                                    : left < PIECE_BYTES ? (unsigned)left
                                                         : PIECE_BYTES;
            const uint64_t global = start + (uint64_t)(first + at);
            const uint64_t shared =
                swizzled(tile.in_shared + (uint64_t)row * pitch + at, map.swizzle);
            if (copy->is_to_shared)
                add_piece(copy, global, shared, inside);
            else if (inside) /* an H100 stores a whole piece, even past the end of its row */
                add_piece(copy, shared, global, PIECE_BYTES);
        }
    }
    return (uint64_t)rows * row_bytes;
}
