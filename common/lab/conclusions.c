#include "lab/conclusions.h"

#include "base/text.h"
#include "problem/parameters.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct outcome {
    const struct run *run;
    struct group group;
    char *text;
};

/* Of a plain copy on the same card. A share of the peak bandwidth would not do: one card's memory
   delivers 93% of it, and another's 75%. */
static const double memory_bound_share = 0.9;
static const double link_bound_share = 0.85;

/* Times closer than this ratio are called level. */
static const double level = 1.02;

double outcome_median(const struct outcome *outcome, const char *variant)
{
    const struct measurement *const m = group_find(outcome->group, variant);
    return m ? m->statistics.median : 0;
}

size_t outcome_extra_bytes(const struct outcome *outcome, const char *variant)
{
    const struct measurement *const m = group_find(outcome->group, variant);
    return m ? m->work.extra_bytes : 0;
}

void outcome_say(struct outcome *outcome, const char *format, ...)
{
    char sentence[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    text_append(&outcome->text, " ", "%s", sentence);
}

static double ratio(const struct measurement *slow, const struct measurement *fast)
{
    return slow->statistics.median / fast->statistics.median;
}

/* "3125 GB/s, 93.2% of the peak bandwidth" */
static char *bandwidth_in_words(const struct measurement *m)
{
    char *text = text_of("%s GB/s", figure_label(measurement_gbs(m)).text);
    if (measurement_share(m) > 0)
        text_append(&text, ", ", "%.1f%% of the peak bandwidth", 100 * measurement_share(m));
    if (measurement_share(m) > 1)
        text_append(&text, ", ", "which it can pass because part of the data stays in L2");
    return text;
}

static void compare_with_original(struct outcome *outcome, const struct measurement *best)
{
    const struct measurement *const original = group_find(outcome->group, "original");
    if (!original)
        return;
    const char *const verb = ratio(original, best) < level ? "is already there," : "stops";
    if (measurement_share(original) > 0)
        outcome_say(outcome, "The plain kernel %s at %.1f%%.", verb,
                    100 * measurement_share(original));
    else
        outcome_say(outcome, "The plain kernel %s at %s GB/s.", verb,
                    figure_label(measurement_gbs(original)).text);
}

static void explain_memory(struct outcome *outcome, const struct measurement *best)
{
    const char *const name = best->variant->name;
    if (best->cost.footprint <= outcome->run->gpu->l2_bytes) {
        outcome_say(outcome,
                    "With only %s of data, starting a kernel and waiting for its first loads "
                    "count for more than bandwidth: the fastest variant, %s, takes %s.",
                    bytes_label((double)best->cost.footprint).text, name,
                    time_label(best->statistics.median).text);
        return;
    }
    char *const rate = bandwidth_in_words(best);
    const double copy_gbs = outcome->run->copy_gbs;
    if (copy_gbs <= 0) {
        outcome_say(outcome, "%s moves %s. There was no room to time a plain copy beside it.", name,
                    rate);
    } else if (measurement_gbs(best) < memory_bound_share * copy_gbs) {
        outcome_say(outcome,
                    "Memory bandwidth is not used up: the fastest variant here, %s, moves %s. A "
                    "plain copy on this GPU moves %s GB/s. More data or more bytes in flight would "
                    "narrow the gap.",
                    name, rate, figure_label(copy_gbs).text);
    } else {
        outcome_say(outcome, "Memory bandwidth is the limit: %s moves %s.", name, rate);
        compare_with_original(outcome, best);
        outcome_say(outcome, "A plain copy on this GPU moves %s GB/s.",
                    figure_label(copy_gbs).text);
    }
    free(rate);
}

static void explain_arithmetic(struct outcome *outcome, const struct measurement *best)
{
    const char *const name = best->variant->name;
    const struct label rate = figure_label(measurement_gflops(best));
    const char *const unit = rate_unit(best->cost.precision);
    if (best->ceiling.bound == BOUND_NONE) {
        outcome_say(outcome, "%s does %s %s; the %s peak of this GPU is not known.", name,
                    rate.text, unit, precision_name(best->cost.precision));
        return;
    }
    char *const peak = bound_in_words(BOUND_ARITHMETIC, &best->cost, &best->peaks);
    outcome_say(outcome, "Arithmetic sets the ceiling: %s does %s %s, %.1f%% of %s.", name,
                rate.text, unit, 100 * measurement_share(best), peak);
    if (measurement_share(best) > 1)
        outcome_say(outcome, "It can pass that peak because %s.",
                    best->peaks.gflops_measured ? "a measuring loop falls short of the true one"
                                                : "the GPU may run above its rated clock");
    free(peak);
}

static void explain_link(struct outcome *outcome, const struct measurement *best)
{
    const struct link *const link = &outcome->run->link;
    const struct measurement *const copies = group_fastest(outcome->group, ROLE_CEILING);
    if (copies)
        outcome_say(
            outcome, "%s: the copies alone take %s, and %s takes %.2f times that.",
            measurement_share(best) >= link_bound_share ? "The link is the limit"
                                                        : "The link is idle part of the time",
            time_label(copies->statistics.median).text, best->variant->name, ratio(best, copies));
    if (copies && ratio(copies, best) > 1)
        outcome_say(outcome,
                    "It beats them because their route was not the best use of this host's link.");
    if (link->both > 0)
        outcome_say(outcome,
                    "The link carries %.1f GB/s to the GPU, %.1f back, and %.1f both ways at once.",
                    link->upload, link->download, link->both);
    if (outcome->run->gpu->copy_engines < 2)
        outcome_say(outcome, "This GPU has fewer than two copy engines, so an upload and a "
                             "download cannot overlap.");
}

static void report_energy(struct outcome *outcome, const struct measurement *best)
{
    if (best->joules <= 0)
        return;
    const bool small = best->joules < 1;
    outcome_say(outcome, "One run of %s takes %s %s, with the card drawing %.0f W.",
                best->variant->name, figure_label(best->joules * (small ? 1e3 : 1)).text,
                small ? "mJ" : "J", best->watts);
}

static void compare_with_cpu(struct outcome *outcome, const struct measurement *gpu,
                             const struct measurement *cpu)
{
    const double gain = ratio(cpu, gpu);
    const bool overlap =
        cpu->statistics.low <= gpu->statistics.high && gpu->statistics.low <= cpu->statistics.high;
    if (overlap || (gain < level && 1 / gain < level))
        outcome_say(outcome, "The CPU (%s) is level with the GPU.", cpu->variant->name);
    else
        outcome_say(outcome, "The %s is %.2f times as fast as the %s (%s against %s).",
                    gain > 1 ? "GPU" : "CPU", gain > 1 ? gain : 1 / gain, gain > 1 ? "CPU" : "GPU",
                    (gain > 1 ? gpu : cpu)->variant->name, (gain > 1 ? cpu : gpu)->variant->name);
}

static void explain_experiment(struct outcome *outcome)
{
    const struct experiment *const experiment = outcome->group.first->experiment;
    const struct measurement *const gpu = group_fastest(outcome->group, ROLE_GPU);
    const struct measurement *const cpu = group_fastest(outcome->group, ROLE_CPU);

    if (gpu && experiment->ceiling == CEILING_DEVICE) {
        if (gpu->cost.operations > 0 && gpu->ceiling.bound != BOUND_MEMORY)
            explain_arithmetic(outcome, gpu);
        else
            explain_memory(outcome, gpu);
    }
    if (gpu && experiment->ceiling == CEILING_LINK)
        explain_link(outcome, gpu);
    if (gpu && experiment->conclude)
        experiment->conclude(outcome);
    if (gpu)
        report_energy(outcome, gpu);

    if (gpu && cpu)
        compare_with_cpu(outcome, gpu, cpu);
    else if (cpu && cpu->cost.operations > 0)
        outcome_say(outcome, "Only the CPU ran: %s does %s %s.", cpu->variant->name,
                    figure_label(measurement_gflops(cpu)).text, rate_unit(cpu->cost.precision));
    else if (cpu)
        outcome_say(outcome, "Only the CPU ran: %s moves %s GB/s through its caches and memory.",
                    cpu->variant->name, figure_label(measurement_gbs(cpu)).text);
}

static struct label swept_value(const struct run *run, const struct measurement *m)
{
    return parameter_label(run_swept(run), m->settings.values[run->options.sweep.range.parameter]);
}

static void explain_size_sweep(struct outcome *outcome)
{
    const struct run *const run = outcome->run;
    const struct measurement *smallest = NULL;
    const struct measurement *peak = NULL;
    const struct measurement *ahead_from = NULL;
    bool raced = false;
    for (struct group point = run_group_at(run, outcome->group.first);
         point.first < outcome->group.end; point = run_group_at(run, point.end)) {
        const struct measurement *const gpu = group_fastest(point, ROLE_GPU);
        const struct measurement *const cpu = group_fastest(point, ROLE_CPU);
        if (!gpu)
            continue;
        smallest = smallest ? smallest : gpu;
        peak = peak && measurement_rate(peak) > measurement_rate(gpu) ? peak : gpu;
        if (cpu) {
            raced = true;
            ahead_from = ratio(cpu, gpu) <= 1 ? NULL : ahead_from ? ahead_from : gpu;
        }
    }
    if (!smallest)
        return;
    outcome_say(outcome, "The GPU needs %s even at %s %s, and is fastest at %s, with %s %s.",
                time_label(smallest->statistics.median).text, run_swept(run)->name,
                swept_value(run, smallest).text, swept_value(run, peak).text,
                figure_label(measurement_rate(peak)).text, measurement_unit(peak));
    if (peak->variant->input == ON_DEVICE && peak->ceiling.bound == BOUND_MEMORY &&
        measurement_share(peak) > 1)
        outcome_say(outcome, "That is above the peak bandwidth because the data stays in L2.");
    if (ahead_from)
        outcome_say(outcome, "It is ahead of the CPU from %s %s on.", run_swept(run)->name,
                    swept_value(run, ahead_from).text);
    else if (raced)
        outcome_say(outcome, "At the largest size the CPU is ahead.");
}

static void explain_other_sweep(struct outcome *outcome)
{
    const struct run *const run = outcome->run;
    const struct measurement *const best = group_fastest(outcome->group, ROLE_GPU);
    const struct measurement *worst = best;
    for (const struct measurement *m = outcome->group.first; best && m < outcome->group.end; m++)
        if (m->verdict == VERDICT_OK && m->variant == best->variant && ratio(m, worst) > 1)
            worst = m;
    if (worst == best)
        return;
    const char *const option = run_swept(run)->name;
    outcome_say(outcome,
                "The best point is %s with --%s %s; with --%s %s it takes %.2f times as long.",
                best->variant->name, option, swept_value(run, best).text, option,
                swept_value(run, worst).text, ratio(worst, best));
}

void conclude(struct run *run, struct group all)
{
    const struct experiment *const experiment = all.first->experiment;
    struct outcome outcome = {.run = run, .group = all};
    if (!run->options.sweeping)
        explain_experiment(&outcome);
    else if (run_swept(run)->is_size && experiment->timer != TIMER_CYCLES)
        explain_size_sweep(&outcome);
    else
        explain_other_sweep(&outcome);

    if (!outcome.text)
        return;
    putchar('\n');
    print_paragraph("  ", outcome.text);
    run->conclusions =
        reallocate(run->conclusions, run->conclusion_count + 1, sizeof *run->conclusions);
    run->conclusions[run->conclusion_count++] = (struct conclusion){all.first, outcome.text};
}
