#include "taint.h"

#include <string.h>

enum { ROW_BYTES = 4 * WARP_SIZE };

static struct taint_row *row_to_write(struct row row)
{
    struct taint_map *const map = row.map;
    /* NOLINTNEXTLINE(*NullDereference): what can have no taint is never given one */
    if (row.index >= map->room) {
        const size_t room = 2 * row.index + WARP_SIZE;
        struct taint_row **const rows = pool_take(map->pool, room * sizeof(void *));
        map->rows = map->room ? memcpy(rows, map->rows, map->room * sizeof(void *)) : rows;
        map->room = room;
    }
    if (!map->rows[row.index])
        map->rows[row.index] = pool_take(map->pool, sizeof(struct taint_row));
    return map->rows[row.index];
}

void set_taint(struct row row, unsigned column, struct taint taint)
{
    if (!is_tainted(taint)) {
        clear_taints(row, lane_bit(column));
        return;
    }
    struct taint_row *const kept = row_to_write(row);
    row.map->rows_in_use += !kept->used;
    kept->used |= lane_bit(column);
    kept->all[column] = taint;
}

void clear_some_rows(struct row first, size_t count, lane_mask columns)
{
    const size_t end =
        first.index + count < first.map->room ? first.index + count : first.map->room;
    for (struct row row = first; row.map->rows_in_use && row.index < end; row.index++)
        clear_taints(row, columns);
}

void clear_rows(struct taint_map *map)
{
    clear_some_rows((struct row){map, 0}, map->room, ALL_LANES);
}

struct taint either(struct taint a, struct taint b)
{
    /* What is more than padding is the better one to name. */
    struct taint both = a.bits && !(a.may_be_padding && b.bits && !b.may_be_padding) ? a : b;
    both.bits = a.bits | b.bits;
    both.marks = a.marks | b.marks;
    return both;
}

struct taint part_of(struct taint whole, unsigned at, unsigned bytes)
{
    whole.bits = whole.bits >> 8 * at & bits_of_bytes(bytes);
    return whole;
}

struct taint moved_up(struct taint part, unsigned at)
{
    part.bits <<= 8 * at;
    return part;
}

/* The part of some bytes that is in one word. */
struct piece {
    struct row row;
    unsigned column, at, bytes;
};

static struct piece piece_at(struct taint_map *map, unsigned lane, size_t at, unsigned bytes)
{
    const unsigned room = 4 - at % 4;
    return (struct piece){{map, lane == ANY_LANE ? at / ROW_BYTES : at / 4},
                          lane == ANY_LANE ? at / 4 % WARP_SIZE : lane,
                          at % 4,
                          bytes < room ? bytes : room};
}

bool word_is_tainted(struct taint_map *map, unsigned lane, size_t at)
{
    const struct piece piece = piece_at(map, lane, at, 1);
    return tainted_in(piece.row) & lane_bit(piece.column);
}

struct taint taint_of_bytes(struct taint_map *map, unsigned lane, size_t at, unsigned bytes)
{
    struct taint taint = {0};
    for (unsigned done = 0; map && map->rows_in_use && done < bytes;) {
        const struct piece piece = piece_at(map, lane, at + done, bytes - done);
        const struct taint part = part_of(taint_in(piece.row, piece.column), piece.at, piece.bytes);
        taint = either(taint, moved_up(part, done));
        done += piece.bytes;
    }
    return taint;
}

void set_taint_of_bytes(struct taint_map *map, unsigned lane, size_t at, unsigned bytes,
                        struct taint taint)
{
    for (unsigned done = 0; done < bytes;) {
        const struct piece piece = piece_at(map, lane, at + done, bytes - done);
        struct taint rest = piece.bytes < 4 ? taint_in(piece.row, piece.column) : (struct taint){0};
        rest.bits &= ~(bits_of_bytes(piece.bytes) << 8 * piece.at);
        set_taint(piece.row, piece.column,
                  either(moved_up(part_of(taint, done, piece.bytes), piece.at), rest));
        done += piece.bytes;
    }
}

size_t next_tainted_byte(struct taint_map *map, size_t at, size_t end)
{
    while (map->rows_in_use && at < end && at / ROW_BYTES < map->room) {
        const lane_mask rest = tainted_in((struct row){map, at / ROW_BYTES}) >> at / 4 % WARP_SIZE;
        if (rest & 1)
            return at;
        at = rest ? (at / 4 + first_lane(rest)) * 4 : (at / ROW_BYTES + 1) * ROW_BYTES;
    }
    return end;
}
