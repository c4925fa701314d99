#include "sample.h"

/* A box may cost this many samples, and the first blocks take this part of one. */
enum { COSTLIEST_BOX = 4, FIRST_PART = 4 };

static struct triple box_in(struct triple grid)
{
    return (struct triple){grid.x > 1 ? 2 : 1, grid.y > 1 ? 2 : 1, grid.z > 1 ? 2 : 1};
}

static struct triple boxes_in(struct triple grid)
{
    const struct triple box = box_in(grid);
    return (struct triple){grid.x / box.x, grid.y / box.y, grid.z / box.z};
}

static uint64_t common_factor(uint64_t a, uint64_t b)
{
    return b ? common_factor(b, a % b) : a;
}

/* Steps of the golden ratio spread evenly, however few are taken, and meet no box twice. */
static uint64_t spread_block(struct triple grid, uint64_t n)
{
    const struct triple box = box_in(grid);
    const uint64_t box_count = volume_of(boxes_in(grid));
    uint64_t stride = (uint64_t)((double)box_count * 0.6180339887) + 1;
    while (common_factor(stride, box_count) != 1)
        stride++;
    const struct triple corner =
        place_in(boxes_in(grid), (box_count / 2 + n / volume_of(box) * stride) % box_count);
    const struct triple inside = place_in(box, n % volume_of(box));
    return corner.x * box.x + inside.x +
           grid.x *
               (corner.y * box.y + inside.y + (uint64_t)grid.y * (corner.z * box.z + inside.z));
}

bool sample_is_inner(const struct sampler *sampler, struct triple grid)
{
    return sampler->coverage == SPREAD_BLOCKS &&
           sampler->spread_blocks % volume_of(box_in(grid)) == 0;
}

static bool next_spread(struct sampler *sampler, struct triple grid, uint64_t instructions,
                        uint64_t *number)
{
    const uint64_t box = volume_of(box_in(grid));
    const bool is_enough =
        instructions - sampler->instructions_before_spread >= sampler->budget.sample ||
        sampler->spread_blocks == box * volume_of(boxes_in(grid));
    if (is_enough && sampler->spread_blocks % box == 0)
        return false;
    *number = spread_block(grid, sampler->spread_blocks++);
    return true;
}

bool sample_next(struct sampler *sampler, struct triple grid, uint64_t instructions,
                 bool others_wait, uint64_t *number)
{
    if (sampler->coverage == SPREAD_BLOCKS)
        return next_spread(sampler, grid, instructions, number);
    const struct budget budget = sampler->budget;
    const double done = (double)sampler->first_blocks, blocks = (double)volume_of(grid);
    sampler->blocks_wait |= others_wait;
    if (done > 0 && !others_wait) {
        const double each = (double)instructions / done;
        const bool is_long = each * blocks > (double)budget.whole;
        const double missing = sampler->follows_data ? sampler->missing_share : 0;
        const bool may_spread =
            !sampler->blocks_wait && missing == 0 &&
            each * (double)volume_of(box_in(grid)) <= (double)(COSTLIEST_BOX * budget.sample);
        if (is_long && may_spread && instructions >= budget.sample / FIRST_PART) {
            sampler->coverage = SPREAD_BLOCKS;
            sampler->instructions_before_spread = instructions;
            return next_spread(sampler, grid, instructions, number);
        }
        if ((is_long && instructions >= budget.sample) || done + 1 > blocks * (1 - missing)) {
            sampler->coverage = FIRST_BLOCKS;
            return false;
        }
    }
    *number = sampler->first_blocks++;
    return true;
}

uint64_t sample_limit(struct budget budget)
{
    const uint64_t least = (COSTLIEST_BOX + 2) * budget.sample;
    return budget.whole > least ? budget.whole : least;
}
