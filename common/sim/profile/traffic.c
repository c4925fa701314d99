#include "traffic.h"

#include <math.h>

/* A cache line has four sectors, and L2 reads them from DRAM in pairs. */
enum { LINE_SHIFT = 2, LINE_SECTORS = 1 << LINE_SHIFT, PAIR_BYTES = 2 * SECTOR_BYTES };

/* A sector's word holds these, and above them the last block that read it. */
enum { WAS_READ = 1, WAS_WRITTEN = 2, READER_SHIFT = 2 };

struct flow {
    uint64_t sectors, dram_bytes, inner_dram_bytes;
};

struct updated_line {
    uint64_t passes;
    uint32_t blocks, last_block;
    bool holds_floats;
    struct updated_line *next;
};

struct array_traffic {
    struct region *region;
    uint32_t *sectors;
    struct updated_line *lines; /* NULL until the first atomic */
    struct flow read, written;
    uint64_t stored_bytes;
    bool holds_data; /* and not only flags and sums, which are volatile or atomic */
    struct array_traffic *next;
};

/* With a few to spare, as an array need not start or end where a sector does. */
static size_t sectors_in(const struct region *region)
{
    return region->bytes / SECTOR_BYTES + 4;
}

static struct array_traffic *array_for(struct traffic *traffic, struct region *region)
{
    if (traffic->last_used && traffic->last_used->region == region)
        return traffic->last_used;
    void **const slot = table_slot(&traffic->by_address, &region->start, sizeof region->start);
    if (!*slot) {
        struct array_traffic *const array = pool_take(&traffic->pool, sizeof *array);
        const size_t sectors = sectors_in(region);
        *array = (struct array_traffic){
            region, pool_take(&traffic->pool, sectors * sizeof(uint32_t)), .next = traffic->arrays};
        *slot = traffic->arrays = array;
    }
    return traffic->last_used = *slot;
}

static void add_flow(struct flow *flow, struct visitor visitor, unsigned dram_bytes)
{
    flow->sectors++;
    flow->dram_bytes += dram_bytes;
    flow->inner_dram_bytes += visitor.is_inner ? dram_bytes : 0;
}

static enum level read_sector(struct array_traffic *array, struct visitor visitor, uint64_t sector)
{
    const uint32_t before = array->sectors[sector];
    const uint32_t reader = visitor.serial << READER_SHIFT | WAS_READ;
    if ((before & ~(uint32_t)WAS_WRITTEN) == reader)
        return FROM_L1;
    array->sectors[sector] = reader | (before & WAS_WRITTEN);
    if (before & WAS_READ)
        return FROM_L2;
    const bool in_l2 = before || array->sectors[sector ^ 1] & WAS_READ;
    add_flow(&array->read, visitor, in_l2 ? 0 : PAIR_BYTES);
    return in_l2 ? FROM_L2 : FROM_DRAM;
}

void add_collisions(struct traffic *traffic, const struct access *access, struct visitor visitor,
                    uint64_t sector, unsigned passes)
{
    struct array_traffic *const array = array_for(traffic, access->array.region);
    if (!array->lines) {
        const size_t lines = (sectors_in(array->region) >> LINE_SHIFT) + 1;
        array->lines = pool_take(&traffic->pool, lines * sizeof *array->lines);
    }
    struct updated_line *const line = &array->lines[sector >> LINE_SHIFT];
    if (!line->blocks) {
        line->next = traffic->updated;
        traffic->updated = line;
    }
    line->passes += passes;
    line->holds_floats |= type_is_float(access->type);
    line->blocks += line->last_block != visitor.serial;
    line->last_block = visitor.serial;
}

static unsigned count_lines(const uint64_t sectors[], unsigned count)
{
    unsigned lines = 0;
    for (unsigned i = 0; i < count; i++)
        lines += i == 0 || sectors[i] >> LINE_SHIFT != sectors[i - 1] >> LINE_SHIFT;
    return lines;
}

enum level touch_sectors(struct traffic *traffic, const struct access *access,
                         struct visitor visitor, const uint64_t sectors[], unsigned count)
{
    struct array_traffic *const array = array_for(traffic, access->array.region);
    const bool passes_l1 = access->action != LOAD || access->ordering & (STRONG | IS_BULK);
    array->holds_data |= access->action != UPDATE && !(access->ordering & STRONG);
    array->stored_bytes +=
        access->action == LOAD ? 0 : (uint64_t)lane_count(access->lanes) * access->bytes;
    const unsigned lines = count_lines(sectors, count);
    traffic->l1_lines += access->ordering & IS_BULK ? 0 : lines;
    /* L2 takes as long over a store to part of a line as over one to all of it. */
    traffic->l2_sectors += access->action == STORE ? LINE_SECTORS * lines : 0;

    /* What an orderly access shares, such as a halo, it shares with blocks that run at about the
       same time, even if they are not next to it in the grid. So L2 still has it. */
    visitor.is_inner &= lines >= WARP_SIZE / 2 || access->instruction->workload.follows_data;
    const uint64_t before = traffic->l2_sectors;
    enum level slowest = FROM_L1;
    for (unsigned i = 0; i < count; i++) {
        const uint64_t sector = sectors[i];
        enum level level = access->action == LOAD ? read_sector(array, visitor, sector) : FROM_L2;
        level = level == FROM_L1 && passes_l1 ? FROM_L2 : level;
        traffic->l2_sectors += level != FROM_L1 && access->action != STORE;
        slowest = level > slowest ? level : slowest;
        if (access->action != LOAD && !(array->sectors[sector] & WAS_WRITTEN)) {
            array->sectors[sector] |= WAS_WRITTEN;
            add_flow(&array->written, visitor, (access->action == UPDATE ? 2 : 1) * SECTOR_BYTES);
        }
        if (access->action == UPDATE)
            add_collisions(traffic, access, visitor, sector, 1);
    }
    /* An H100 feeds TMA faster than it does loads, and so TMA's reads count for half. */
    if (access->ordering & IS_BULK)
        traffic->l2_sectors -= (traffic->l2_sectors - before) / 2;
    return slowest;
}

double least_share_touched(const struct traffic *traffic, double blocks)
{
    enum { FEW_SECTORS = 16 }; /* such as a flag or a sum in a larger array, besides one a block */
    double least = 1;
    for (const struct array_traffic *array = traffic->arrays; array; array = array->next) {
        const double sectors = fmax((double)array->read.sectors, (double)array->written.sectors);
        if (array->holds_data && sectors > FEW_SECTORS + blocks)
            least = fmin(least, sectors * SECTOR_BYTES / (double)array->region->bytes);
    }
    return least;
}

void mark_missing(const struct traffic *traffic, double share)
{
    for (const struct array_traffic *array = traffic->arrays; array; array = array->next)
        if (array->written.sectors)
            array->region->missing_share = fmax(array->region->missing_share, share);
}

/* Blocks that were not run may use the same sectors, so no array counts for more than its size. */
static double distinct_bytes(const struct flow *flow, double array_bytes, struct scaling scaling)
{
    const double counted = (double)flow->sectors * SECTOR_BYTES;
    return fmax(counted, fmin(counted * scaling.all, array_bytes));
}

/* An array that L2 cannot hold may come from DRAM many times, as in a random gather. What a block
   adds to its neighbours' sectors shows that. */
static double dram_bytes(const struct flow *flow, double array_bytes, struct scaling scaling,
                         const struct card_model *card)
{
    const double once =
        fmax((double)flow->dram_bytes, fmin((double)flow->dram_bytes * scaling.all, array_bytes));
    const double again = (double)flow->inner_dram_bytes * scaling.inner;
    return array_bytes > card->l2_mib * 1048576.0 ? fmax(once, again) : once;
}

/* DRAM takes only whole sectors. So L2 must read one first, if much of it is never stored to. */
static bool fills_sectors(const struct array_traffic *array)
{
    return array->read.sectors || 2 * array->stored_bytes > array->written.sectors * SECTOR_BYTES;
}

double add_traffic(struct demand *demand, const struct traffic *traffic, struct scaling scaling,
                   const struct card_model *card, unsigned device)
{
    double distinct = 0;
    for (const struct array_traffic *array = traffic->arrays; array; array = array->next) {
        const double size = (double)array->region->bytes;
        const double read = distinct_bytes(&array->read, size, scaling);
        const double written = distinct_bytes(&array->written, size, scaling);
        distinct += read + written;
        if (array->region->space == IN_PINNED || array->region->space == IN_REGISTERED ||
            is_on_other_device(array->region, device)) {
            demand->link_bytes += read + written;
            continue;
        }
        demand->footprint_bytes += fmin(read + written, size);
        demand->dram_bytes +=
            dram_bytes(&array->read, size, scaling, card) +
            (fills_sectors(array) ? 1 : 2) * dram_bytes(&array->written, size, scaling, card);
    }
    demand->l2_bytes = (double)traffic->l2_sectors * SECTOR_BYTES * scaling.all;
    demand->wavefronts += (double)traffic->l1_lines * scaling.all;

    /* A line that most of the counted blocks update is taken to be one that the others do. */
    for (const struct updated_line *line = traffic->updated; line; line = line->next) {
        double *const most =
            line->holds_floats ? &demand->float_atomics_on_one_line : &demand->atomics_on_one_line;
        *most = fmax(*most,
                     (double)line->passes * (2 * line->blocks > scaling.blocks ? scaling.all : 1));
    }
    return distinct;
}

void traffic_clear(struct traffic *traffic)
{
    table_free(&traffic->by_address);
    pool_free(&traffic->pool);
    *traffic = (struct traffic){0};
}
