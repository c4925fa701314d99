#include "results/cell.h"

#include "base/statistics.h"

#include <math.h>
#include <stdlib.h>

/* However steady its samples, a second run differs from the first by about this much. */
static const double least_noise = 0.005;

/* A run is odd if it is this far from its model's median, and this many times as far as the
   typical run. Fewer than three runs cannot outvote one another. */
static const double odd_ratio = 1.10;
static const double odd_distances = 5;
enum { FEWEST_TO_FIND_ODD = 3 };

static double distance(const struct cell *cell, const struct measurement *m)
{
    return fabs(log(m->median / cell->median));
}

static void set_range(struct cell *cell, double odd_from)
{
    cell->least = cell->most = cell->median;
    FOR_EACH (const struct measurement, m, cell->measurements) {
        if (m->outcome != OUTCOME_OK)
            continue;
        if (!cell->typical || distance(cell, m) < distance(cell, cell->typical))
            cell->typical = m;
        if (distance(cell, m) > odd_from) {
            list_add(&cell->odd, m);
            continue;
        }
        const bool alone = cell->counts[OUTCOME_OK] == 1;
        cell->least = fmin(cell->least, alone && m->low > 0 ? m->low : m->median);
        cell->most = fmax(cell->most, alone ? m->high : m->median);
    }
}

/* The widest of what is known: between the runs, and within the typical one. Its interval alone
   would be too hopeful, since it narrows with every sample while the machine's moods do not. */
static void set_noise(struct cell *cell, struct statistics runs)
{
    const struct measurement *const m = cell->typical;
    const double margin = fmax(least_noise, m->spread / 2);
    cell->low =
        fmin(fmax(runs.low, cell->least), cell->median * fmin(1 - margin, m->low / m->median));
    cell->high =
        fmax(fmin(runs.high, cell->most), cell->median * fmax(1 + margin, m->high / m->median));
}

void cell_summarise(struct cell *cell)
{
    double *const values = allocate(cell->measurements.count, sizeof *values);
    size_t count = 0;
    FOR_EACH (const struct measurement, m, cell->measurements) {
        cell->counts[m->outcome]++;
        if (!cell->worst || m->outcome > cell->worst->outcome)
            cell->worst = m;
        if (m->outcome == OUTCOME_OK)
            values[count++] = m->median;
    }
    if (count > 0) {
        const struct statistics runs = summarise(values, count);
        cell->median = runs.median;
        for (size_t i = 0; i < count; i++)
            values[i] = fabs(log(values[i] / cell->median));
        const double usual = summarise(values, count).median;
        set_range(cell, count < FEWEST_TO_FIND_ODD ? HUGE_VAL
                                                   : fmax(log(odd_ratio), odd_distances * usual));
        set_noise(cell, runs);
    }
    free(values);
}

double gbs_of(double bytes, double ms)
{
    return ms > 0 ? bytes / ms / 1e6 : 0;
}

double cell_gbs(const struct cell *cell)
{
    return cell->typical ? gbs_of(cell->typical->bytes, cell->median) : 0;
}

bool too_close_to_call(const struct cell *a, const struct cell *b)
{
    return a->low <= b->high && b->low <= a->high;
}
