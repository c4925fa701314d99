#include "lab/listing.h"

#include "base/text.h"
#include "lab/run.h"
#include "problem/ceiling.h"
#include "problem/parameters.h"

#include <stdio.h>

static void print_entry(const char *name, const char *explanation)
{
    char lead[64];
    snprintf(lead, sizeof lead, "  %-15s ", name);
    print_paragraph(lead, explanation);
}

void print_listing(const struct lab *lab)
{
    for (const struct experiment *experiment = lab->experiments; experiment->name; experiment++) {
        printf("--experiment %s: %s\n", experiment->name, experiment->title);
        for (const struct variant *variant = lab->variants; variant->name; variant++)
            if (takes_part(lab, experiment, variant->experiments))
                print_entry(variant->name, variant->summary);
        putchar('\n');
    }
    if (lab->sweeps)
        puts("--sweep");
    for (const struct sweep *sweep = lab->sweeps; sweep && sweep->variants; sweep++)
        print_entry(lab->problem.parameters[sweep->range.parameter].name, sweep->explanation);
}

/* Which of the device's two peaks is the limit depends on the card, so each measurement names its
 * own. */
static enum bound likely_bound(const struct lab *lab, const struct experiment *experiment)
{
    if (experiment->ceiling != CEILING_DEVICE)
        return experiment->ceiling == CEILING_LINK ? BOUND_LINK : BOUND_NONE;
    const struct gpulab_settings settings = default_settings(problem_of(lab, experiment));
    struct gpulab_task task = task_describe(problem_of(lab, experiment), &settings);
    const bool has_operations = task.operations > 0;
    task_free(&task);
    return has_operations ? BOUND_ARITHMETIC : BOUND_MEMORY;
}

json_t *value_json(const struct gpulab_parameter *parameter, size_t value)
{
    return parameter->words ? json_string(parameter->words[value])
                            : json_integer((json_int_t)value);
}

static json_t *parameters_json(const struct gpulab_problem *problem)
{
    json_t *const parameters = json_array();
    for (size_t i = 0; i < parameter_count(problem); i++) {
        const struct gpulab_parameter *const parameter = &problem->parameters[i];
        json_t *const values = json_array();
        for (size_t n = 0; n < check_value_count(parameter); n++)
            json_array_append_new(values, value_json(parameter, nth_check_value(parameter, n)));
        json_array_append_new(parameters,
                              json_pack("{s:s, s:o, s:b, s:o}", "name", parameter->name, "default",
                                        value_json(parameter, parameter->default_value), "is_size",
                                        parameter->is_size, "check_values", values));
    }
    return parameters;
}

static json_t *variant_json(const struct variant *variant)
{
    json_t *const largest =
        variant->largest_size ? json_integer((json_int_t)variant->largest_size) : NULL;
    return json_pack("{s:s, s:s, s:s, s:o*}", "name", variant->name, "role",
                     role_names[variant->role], "summary", variant->summary, "largest_size",
                     largest);
}

static json_t *experiment_json(const struct lab *lab, const struct experiment *experiment)
{
    json_t *const variants = json_array();
    for (const struct variant *variant = lab->variants; variant->name; variant++)
        if (takes_part(lab, experiment, variant->experiments))
            json_array_append_new(variants, variant_json(variant));
    return json_pack("{s:s, s:s, s:s, s:s*, s:s, s:b, s:o}", "name", experiment->name, "title",
                     experiment->title, "explanation", experiment->explanation, "ceiling",
                     bound_names[likely_bound(lab, experiment)], "chart",
                     experiment->ceiling == CEILING_NONE ? "times" : "rates", "headline",
                     experiment->headline, "variants", variants);
}

json_t *listing_json(const struct lab *lab)
{
    json_t *const experiments = json_array();
    for (const struct experiment *experiment = lab->experiments; experiment->name; experiment++)
        json_array_append_new(experiments, experiment_json(lab, experiment));

    json_t *const sweeps = json_array();
    for (const struct sweep *sweep = lab->sweeps; sweep && sweep->variants; sweep++)
        json_array_append_new(sweeps,
                              json_pack("{s:s, s:s}", "parameter",
                                        lab->problem.parameters[sweep->range.parameter].name,
                                        "explanation", sweep->explanation));

    return json_pack("{s:s, s:s, s:s, s:i, s:o, s:o, s:o}", "name", lab->name, "title", lab->title,
                     "question", lab->question, "order", lab->order, "parameters",
                     parameters_json(&lab->problem), "experiments", experiments, "sweeps", sweeps);
}
