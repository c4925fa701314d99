/* The machines that stand out: a laptop on its battery, a card in a narrow slot, a shared GPU. */
#include "render/page.h"

#include <math.h>

static double distance(double speed)
{
    return fabs(log(speed));
}

static void note(struct list *oddities, struct oddity found)
{
    FOR_EACH (struct oddity, known, *oddities) {
        if (known->run != found.run)
            continue;
        if (distance(found.speed) > distance(known->speed))
            *known = found;
        return;
    }
    struct oddity *const kept = keep(sizeof *kept);
    *kept = found;
    list_add(oddities, kept);
}

static int furthest_first(const void *left, const void *right)
{
    const struct oddity *const a = *(const struct oddity *const *)left;
    const struct oddity *const b = *(const struct oddity *const *)right;
    const int order = ORDER(distance(b->speed), distance(a->speed));
    return order ? order : ORDER(a->run->fingerprint, b->run->fingerprint);
}

struct list find_oddities(const struct study *study)
{
    struct list oddities = {0};
    const struct list columns = scoreboard_columns(study);
    FOR_EACH (const struct panel, column, columns) {
        FOR_EACH (const struct entry, entry, column->entries) {
            const struct series *const best = entry_fastest(entry, ROLE_GPU);
            if (best)
                FOR_EACH (const struct measurement, m, only_cell(best)->odd)
                    note(&oddities,
                         (struct oddity){m->lab->run, column, only_cell(best)->median / m->median});
        }
    }
    list_sort(&oddities, furthest_first);
    return oddities;
}

const char *oddity_text(const struct oddity *oddity)
{
    return keep_text("%s the usual speed of %s in the %s", ratio_text(oddity->speed),
                     oddity->run->device->name, column_name(oddity->column));
}
