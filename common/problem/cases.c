#include "problem/cases.h"

#include "problem/parameters.h"

#include <stdlib.h>

void cases_add(struct cases *cases, struct gpulab_settings settings)
{
    cases->settings = reallocate(cases->settings, cases->count + 1, sizeof *cases->settings);
    cases->settings[cases->count++] = settings;
}

struct cases input_cases(const struct selection *selection)
{
    struct cases cases = {0};
    struct gpulab_settings settings = selection->settings;
    for (size_t i = 0; i < input_count(selection->problem); i++) {
        settings.input = nth_input(selection->problem, i);
        if (!selection->input_given || settings.input == selection->settings.input)
            cases_add(&cases, settings);
    }
    return cases;
}

/* ---- Cases in which every pair of values meets ---- */

/* Each parameter is an axis, and the input distribution is the last. */
enum { MAX_AXES = GPULAB_MAX_PARAMETERS + 1 };

/* All the axes' values stand in one list. Those of an axis are from start[axis] to start[axis + 1],
   and met[a * count + b] says whether values a and b have been in a case together. */
struct pairs {
    size_t axes;
    size_t start[MAX_AXES + 1];
    size_t *values;
    size_t count;
    bool *costly, *met;
};

static void add_value(struct pairs *pairs, size_t value, bool costly)
{
    pairs->values = reallocate(pairs->values, pairs->count + 1, sizeof *pairs->values);
    pairs->costly = reallocate(pairs->costly, pairs->count + 1, sizeof *pairs->costly);
    pairs->values[pairs->count] = value;
    pairs->costly[pairs->count++] = costly;
}

static void add_parameter(struct pairs *pairs, const struct selection *selection, size_t index,
                          size_t costly_size)
{
    const struct gpulab_parameter *const parameter = &selection->problem->parameters[index];
    if (selection->given[index] || all_sizes_given(selection)) {
        add_value(pairs, selection->settings.values[index], false);
        return;
    }
    for (size_t i = 0; i < check_value_count(parameter); i++) {
        const size_t value = nth_check_value(parameter, i);
        add_value(pairs, value, parameter->is_size && value > costly_size);
    }
}

static struct pairs pairs_create(const struct selection *selection, size_t costly_size)
{
    struct pairs pairs = {0};
    for (size_t i = 0; i < parameter_count(selection->problem); i++) {
        add_parameter(&pairs, selection, i, costly_size);
        pairs.start[++pairs.axes] = pairs.count;
    }
    const struct cases inputs = input_cases(selection);
    for (size_t i = 0; i < inputs.count; i++)
        add_value(&pairs, inputs.settings[i].input, false);
    pairs.start[++pairs.axes] = pairs.count;
    free(inputs.settings);
    pairs.met = allocate(pairs.count * pairs.count, sizeof *pairs.met);
    return pairs;
}

static size_t axis_of(const struct pairs *pairs, size_t value)
{
    size_t axis = 0;
    while (value >= pairs->start[axis + 1])
        axis++;
    return axis;
}

/* The axis's value that has not yet met the most of those chosen so far. Ties go to a different one
   in each case, so that values take turns. A costly one is chosen only if there is no other. */
static size_t best_value(const struct pairs *pairs, size_t axis, const size_t chosen[], size_t turn)
{
    const size_t count = pairs->start[axis + 1] - pairs->start[axis];
    size_t best = pairs->start[axis];
    size_t best_score = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t value = pairs->start[axis] + (turn + i) % count;
        size_t score = 1;
        for (size_t other = 0; other < pairs->axes; other++)
            score += chosen[other] != SIZE_MAX && !pairs->met[value * pairs->count + chosen[other]];
        if (!pairs->costly[value] && score > best_score) {
            best = value;
            best_score = score;
        }
    }
    return best;
}

/* Adds a case that has values a and b, which may be the same. */
static void add_case(struct cases *cases, struct pairs *pairs, size_t a, size_t b, uint64_t seed)
{
    size_t chosen[MAX_AXES];
    for (size_t axis = 0; axis < MAX_AXES; axis++)
        chosen[axis] = axis == axis_of(pairs, a) ? a : axis == axis_of(pairs, b) ? b : SIZE_MAX;
    for (size_t axis = 0; axis < pairs->axes; axis++)
        if (chosen[axis] == SIZE_MAX)
            chosen[axis] = best_value(pairs, axis, chosen, cases->count);

    struct gpulab_settings settings = {.seed = seed + cases->count};
    for (size_t axis = 0; axis < pairs->axes; axis++) {
        for (size_t other = 0; other < pairs->axes; other++)
            pairs->met[chosen[axis] * pairs->count + chosen[other]] = true;
        if (axis + 1 < pairs->axes)
            settings.values[axis] = pairs->values[chosen[axis]];
        else
            settings.input = (enum gpulab_distribution)pairs->values[chosen[axis]];
    }
    cases_add(cases, settings);
}

struct cases check_cases(const struct selection *selection, size_t costly_size)
{
    struct cases cases = {0};
    struct pairs pairs = pairs_create(selection, costly_size);
    for (size_t a = 0; a < pairs.count; a++) {
        for (size_t b = pairs.start[axis_of(&pairs, a) + 1]; b < pairs.count; b++)
            if (!pairs.met[a * pairs.count + b] && !pairs.costly[a] && !pairs.costly[b])
                add_case(&cases, &pairs, a, b, selection->settings.seed);
        if (!pairs.met[a * pairs.count + a])
            add_case(&cases, &pairs, a, a, selection->settings.seed);
    }
    free(pairs.met);
    free(pairs.costly);
    free(pairs.values);
    return cases;
}

/* ---- Sweeps ---- */

struct sweep_range whole_range(const struct gpulab_problem *problem, size_t parameter)
{
    const struct gpulab_parameter *const about = &problem->parameters[parameter];
    if (choice_count(about))
        return (struct sweep_range){.parameter = parameter, .to = SIZE_MAX};
    return (struct sweep_range){parameter, .from = parameter_step(about),
                                .to = about->default_value};
}

bool follows_sweep(const struct selection *selection, struct sweep_range range, size_t parameter)
{
    return range.followers >> parameter & 1 && !selection->given[parameter];
}

static void add_point(struct cases *cases, const struct selection *selection,
                      struct sweep_range range, size_t value)
{
    struct gpulab_settings settings = selection->settings;
    for (size_t i = 0; i < parameter_count(selection->problem); i++)
        if (i == range.parameter || follows_sweep(selection, range, i))
            settings.values[i] = value;
    if (parameter_takes(&selection->problem->parameters[range.parameter], value))
        cases_add(cases, settings);
}

struct cases sweep_cases(const struct selection *selection, struct sweep_range range)
{
    const size_t swept = range.parameter;
    const struct gpulab_parameter *const parameter = &selection->problem->parameters[swept];
    const size_t last = selection->given[swept] ? selection->settings.values[swept] : range.to;
    struct cases cases = {0};
    if (choice_count(parameter)) {
        for (size_t i = 0; i < choice_count(parameter); i++)
            if (nth_choice(parameter, i) >= range.from && nth_choice(parameter, i) < last)
                add_point(&cases, selection, range, nth_choice(parameter, i));
    } else {
        for (size_t value = range.from; value < last; value += range.step ? range.step : value) {
            add_point(&cases, selection, range, value);
            if (range.half_steps && value > range.from && value + value / 2 < last)
                add_point(&cases, selection, range, value + value / 2);
        }
    }
    add_point(&cases, selection, range, last);
    return cases;
}
