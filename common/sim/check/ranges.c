/* The checks on copies, and on the host: work that uses a whole range of bytes at once. */
#include "bits.h"
#include "describe.h"
#include "pages.h"
#include "sim/support/report.h"

/* The part of a range that is in one page. */
struct piece {
    struct region *region;
    struct page *page;
    size_t offset, at, bytes; /* the first is in the region, and the second in the page */
};

static struct piece piece_at(struct region *region, size_t offset, size_t end)
{
    const size_t at = offset % PAGE_BYTES;
    return (struct piece){region, page_at(region, offset), offset, at,
                          end - offset < PAGE_BYTES - at ? end - offset : PAGE_BYTES - at};
}

static void report_rival(const struct work *work, struct piece piece, const char *verb,
                         const struct footprint *rival, size_t from)
{
    while (!count_bits(rival->bytes, piece.at + from, 1))
        from++;
    const struct array array = array_of_region(piece.region);
    survivable_fault(work->where, "A race: %s %s %s, which %s", work->name, verb,
                     place_words(&array, piece.offset + from).text, rival_words(work, rival).text);
}

size_t note_read(const struct work *work, struct region *region, uint64_t address, size_t bytes)
{
    const size_t end = address - region->start + bytes;
    size_t unwritten = 0;
    for (size_t offset = end - bytes; offset < end;) {
        const struct piece piece = piece_at(region, offset, end);
        offset += piece.bytes;
        const struct footprint *const rival =
            work->follows ? find_rival(work, piece.page, READ, piece.at, piece.bytes) : NULL;
        if (rival)
            report_rival(work, piece, "reads", rival, 0);
        if (!piece.page->is_all_written)
            unwritten += piece.bytes - count_bits(piece.page->written, piece.at, piece.bytes);
        if (work->has_rivals)
            set_bits(footprint_bytes(work, piece.page, work->where, READ), piece.at, piece.bytes);
        if (work->has_rivals && work->follows)
            drop_covered_footprints(work, piece.page);
    }
    return unwritten;
}

/* Chunks with halos overlap, so two streams upload the same values to the same place. Whichever
   comes first, the outcome is the same, and those bytes then count as older than everything. */
static void excuse_same_values(const struct work *work, struct piece piece, const char *values,
                               uint64_t *own)
{
    for (size_t i = 0; i < piece.bytes; i++) {
        const size_t at = piece.at + i;
        const struct footprint *const rival = find_rival(work, piece.page, WRITE, at, 1);
        if (!rival)
            continue;
        bool was_written = false;
        for (struct footprint *other = piece.page->footprints; other; other = other->next) {
            was_written |= other->kind == WRITE && count_bits(other->bytes, at, 1);
            if (other->kind == WRITE && values &&
                values[i] == piece.region->contents[piece.offset + i])
                other->bytes[at / 64] &= ~((uint64_t)1 << at % 64);
        }
        if (!was_written || !values || values[i] != piece.region->contents[piece.offset + i])
            report_rival(work, piece, "writes", rival, i);
        own[at / 64] &= ~((uint64_t)1 << at % 64);
    }
}

static void clear_range(struct taint_map *taints, size_t start, size_t end)
{
    for (size_t at = next_tainted_byte(taints, start, end); at < end;
         at = next_tainted_byte(taints, at + 1, end))
        set_taint_of_bytes(taints, ANY_LANE, at, 1, (struct taint){0});
}

void note_write(const struct work *work, struct region *region, uint64_t address, size_t bytes,
                const void *values)
{
    const size_t start = address - region->start;
    clear_range(&history_of(region)->taints, start, start + bytes);
    for (size_t offset = start; offset < start + bytes;) {
        const struct piece piece = piece_at(region, offset, start + bytes);
        offset += piece.bytes;
        if (!work->follows && piece.page->is_all_written && work->has_rivals) {
            set_bits(footprint_bytes(work, piece.page, work->where, WRITE), piece.at, piece.bytes);
            continue; /* the host comes here for each element */
        }
        uint64_t own[PAGE_WORDS] = {0};
        set_bits(own, piece.at, piece.bytes);
        mark_page_written(region, piece.offset, own);
        if (find_rival(work, piece.page, WRITE, piece.at, piece.bytes))
            excuse_same_values(work, piece,
                               values ? (const char *)values + (piece.offset - start) : NULL, own);
        if (!work->has_rivals)
            continue;
        uint64_t *const footprint = footprint_bytes(work, piece.page, work->where, WRITE);
        for (size_t word = 0; word < PAGE_WORDS; word++)
            footprint[word] |= own[word];
        drop_covered_footprints(work, piece.page);
    }
}

void note_all_written(struct region *region)
{
    uint64_t all[PAGE_WORDS] = {0};
    set_bits(all, 0, PAGE_BYTES);
    struct region_history *const history = history_of(region);
    clear_range(&history->taints, 0, region->bytes);
    for (size_t offset = 0; history->unwritten_pages && offset < region->bytes;
         offset += PAGE_BYTES)
        mark_page_written(region, offset, all);
}
