/* Runs every form in a list, on a GPU or in the simulator, whichever it was built for.

     conformance record         writes the results, in short
     conformance compare        checks the results against such a record, read from standard input
     conformance compare STEP   does that for one batch of forms in STEP
     conformance multiply       checks the tensor cores' results against plain loops
     conformance show PREFIX    writes every case of the forms whose names start so
     conformance fold STEP      writes PTX that lets ptxas check about one case in STEP

   A record has a line for each form: its name, the results of the first cases, and for an exact
   form a digest of each eighth of all the cases. CONFORMANCE_SEED gives other random operands. */
#include "fold.h"
#include "operands.h"
#include "products.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PARTS = 8, PART = CASES / PARTS };

/* Approximate results cannot be digested. For a matrix, two warps' worth keeps the record small. */
static size_t cases_kept(const struct form *form)
{
    return !form->allowed_error ? CHOSEN_CASES : form->values == FRACTIONS ? 2 * LANES : CASES;
}

static unsigned slots_kept(const struct form *form)
{
    return form->values == EDGE_VALUES ? form->result_slots : 1;
}

static uint64_t digest(struct batch batch, const struct form *form, size_t part)
{
    uint64_t hash = 1;
    for (size_t n = part * PART; n < (part + 1) * PART; n++) {
        for (unsigned slot = 0; slot < form->result_slots; slot++) {
            hash = (hash ^ *cell_of(batch, form, slot, n)) * 0x9E3779B97F4A7C15;
            hash ^= hash >> 29;
        }
    }
    return hash >> 32;
}

static void record(struct batch batch, const struct form *form)
{
    printf("%s", form->name);
    for (size_t n = 0; n < cases_kept(form); n++)
        for (unsigned slot = 0; slot < slots_kept(form); slot++)
            printf(" %" PRIx64, *cell_of(batch, form, slot, n));
    for (size_t part = 0; part < PARTS && !form->allowed_error; part++)
        printf(" %" PRIx64, digest(batch, form, part));
    printf("\n");
}

static void show_case(struct batch batch, const struct form *form, size_t n)
{
    printf("%s case %zu:", form->name, n);
    for (unsigned slot = 0; slot < form->slots; slot++)
        printf("%s %" PRIx64, slot == form->result_slots ? " from" : "",
               *cell_of(batch, form, slot, n));
}

static bool is_near(const struct form *form, const struct kind *kind, double a, uint64_t ours,
                    uint64_t theirs)
{
    const double x = value_of(ours, kind), y = value_of(theirs, kind);
    if (isnan(x) || isnan(y) || x == y)
        return isnan(x) == isnan(y);

    /* Two results may lie on either side of the largest number, or of the point where .ftz acts. */
    const uint64_t unit = UINT64_C(1) << kind->fraction_bits;
    const double largest = value_of((UINT64_C(1) << (kind->bits - 1)) - unit - 1, kind);
    const double near_x = fmax(-largest, fmin(x, largest)),
                 near_y = fmax(-largest, fmin(y, largest));
    const double smallest = value_of(unit, kind);
    if (strstr(form->name, ".ftz") && (x == 0 || y == 0) && fabs(x - y) <= smallest * (1 + 0x1p-18))
        return true;

    /* The bound is from the true answer, and our own rounding adds half a last place. */
    const double size = fmax(fabs(near_x), fabs(near_y));
    const double ulp = ldexp(1, ilogb(fmax(size, smallest)) - (int)kind->fraction_bits);
    return fabs(near_x - near_y) <= form->allowed_error(a, size, ulp) + ulp / 2;
}

static bool agrees(struct batch batch, const struct form *form, unsigned slot, size_t n,
                   uint64_t theirs)
{
    const uint64_t ours = *cell_of(batch, form, slot, n);
    if (!form->allowed_error)
        return ours == theirs;
    const struct kind *const kind = kind_of(form, slot);
    const uint64_t a = *cell_of(batch, form, form->result_slots, n);
    for (unsigned shift = 0; shift < 64; shift += kind->bits)
        if (!is_near(form, kind, value_of(a >> shift, kind), ours >> shift, theirs >> shift))
            return false;
    return true;
}

_Noreturn static void refuse_record(const struct form *form)
{
    fprintf(stderr,
            "conformance: the record does not fit the list of forms, at %s. Record it again.\n",
            form->name ? form->name : "its end");
    exit(2);
}

static uint64_t read_number(const struct form *form)
{
    uint64_t number;
    if (scanf("%" SCNx64, &number) != 1)
        refuse_record(form);
    return number;
}

/* Tells of the form's first difference. */
static bool compare(struct batch batch, const struct form *form)
{
    char name[200];
    if (scanf("%199s", name) != 1 || strcmp(name, form->name) != 0)
        refuse_record(form);
    bool same = true;
    for (size_t n = 0; n < cases_kept(form); n++) {
        for (unsigned slot = 0; slot < slots_kept(form); slot++) {
            const uint64_t theirs = read_number(form);
            if (same && !agrees(batch, form, slot, n, theirs)) {
                show_case(batch, form, n);
                printf(", but the record has %" PRIx64 "\n", theirs);
                same = false;
            }
        }
    }
    for (size_t part = 0; part < PARTS && !form->allowed_error; part++) {
        if (read_number(form) != digest(batch, form, part) && same) {
            printf("%s differs among cases %zu to %zu\n", name, part * PART, (part + 1) * PART - 1);
            same = false;
        }
    }
    return same;
}

enum mode { RECORD, COMPARE, MULTIPLY, SHOW, FOLD, NO_MODE };

struct job {
    enum mode mode;
    const char *argument;
    uint64_t seed;
    size_t step, forms, differences;
};

static bool is_wanted(const struct job *job, const struct form *form)
{
    if (job->mode == FOLD)
        return can_fold(form);
    if (job->mode == COMPARE)
        return form->batch % job->step == 0;
    if (job->mode == MULTIPLY)
        return strstr(form->name, "mma.");
    return job->mode != SHOW || strncmp(form->name, job->argument, strlen(job->argument)) == 0;
}

static void use_results(struct job *job, struct batch batch, const struct form *form)
{
    job->forms++;
    if (job->mode == RECORD)
        record(batch, form);
    if (job->mode == COMPARE)
        job->differences += !compare(batch, form);
    if (job->mode == MULTIPLY)
        job->differences += !product_is_right(batch, form);
    if (job->mode == FOLD)
        write_folding_kernel(batch, form, job->step);
    for (size_t n = 0; n < CASES && job->mode == SHOW; n++) {
        show_case(batch, form, n);
        printf("\n");
    }
}

/* Returns the first form of the next batch. */
static const struct form *do_batch(struct job *job, const struct form *first)
{
    const struct form *end = first;
    bool any_is_wanted = false;
    for (; end->name && end->batch == first->batch; end++)
        any_is_wanted |= is_wanted(job, end);
    for (const struct form *form = first; form < end && job->mode == COMPARE; form++)
        if (!any_is_wanted && scanf(" %*[^\n]") == EOF)
            refuse_record(form);
    if (!any_is_wanted)
        return end;
    struct batch batch = {.slots = end[-1].first_slot + end[-1].slots};
    batch.cells = calloc(batch.slots * CASES, sizeof *batch.cells);
    if (!batch.cells) {
        perror("conformance");
        exit(3);
    }
    for (const struct form *form = first; form < end; form++)
        make_operands(batch, form, job->seed);
    run_batch(first->batch, batch);
    for (const struct form *form = first; form < end; form++)
        if (is_wanted(job, form))
            use_results(job, batch, form);
    free(batch.cells);
    return end;
}

int main(int argc, char **argv)
{
    static const char *const modes[] = {"record", "compare", "multiply", "show", "fold"};
    const char *const seed = getenv("CONFORMANCE_SEED");
    struct job job = {RECORD, argc > 2 ? argv[2] : "1", seed ? strtoull(seed, NULL, 10) : 1,
                      .forms = 0};
    job.step = strtoul(job.argument, NULL, 10);
    while (job.mode < NO_MODE && (argc < 2 || strcmp(argv[1], modes[job.mode]) != 0))
        job.mode++;
    const bool has_argument = job.mode >= SHOW || (job.mode == COMPARE && argc > 2);
    if (job.mode == NO_MODE || argc != 2 + has_argument || (job.mode != SHOW && job.step == 0)) {
        fprintf(
            stderr,
            "usage: conformance record | compare [STEP] | multiply | show PREFIX | fold STEP\n");
        return 2;
    }

    char other[256] = "plain loops";
    if (job.mode == RECORD)
        printf("%" PRIu64 " %s\n", job.seed, card_name());
    if (job.mode == COMPARE && scanf("%" SCNu64 " %255[^\n]", &job.seed, other) != 2)
        refuse_record(forms);
    if (job.mode == FOLD)
        begin_folding();

    const struct form *form = forms;
    while (form->name)
        form = do_batch(&job, form);

    if (job.mode == COMPARE && scanf("%1s", (char[2]){0}) == 1)
        refuse_record(form);
    if (job.mode == COMPARE || job.mode == MULTIPLY)
        printf("%zu of %zu forms differ from %s\n", job.differences, job.forms, other);
    return fflush(stdout) != 0 || ferror(stdout) ? 3 : job.differences > 0;
}
