#include "problem/fit.h"

#include "base/host.h"
#include "problem/parameters.h"
#include "problem/task.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* For thread stacks, staging buffers, libraries' scratch memory and lazily loaded kernels. */
enum { RESERVE_BYTES = 192 << 20 };

static size_t less(size_t bytes, size_t reserved)
{
    return bytes > reserved ? bytes - reserved : 0;
}

struct room room_available(size_t device_bytes)
{
    const size_t host = host_memory_available();
    return (struct room){less(host, host / 16 + RESERVE_BYTES), less(device_bytes, RESERVE_BYTES)};
}

bool work_fits(const struct fitting *fitting, const struct gpulab_problem *problem,
               const struct gpulab_settings *settings, char *reason)
{
    struct gpulab_task task = task_describe(problem, settings);
    const struct room needed = fitting->needs(&task, fitting->context);
    task_free(&task);
    const struct room room = fitting->room;
    const bool device_short = needed.device > room.device;
    if (!device_short && needed.host <= room.host)
        return true;
    const size_t wanted = device_short ? needed.device : needed.host;
    snprintf(reason, MESSAGE_SIZE, "needs %s%s of %s memory, and only %s can be had",
             wanted >= MOST_ELEMENTS ? "at least " : "", bytes_label((double)wanted).text,
             device_short ? "GPU" : "host",
             bytes_label((double)(device_short ? room.device : room.host)).text);
    return false;
}

/* Halving, not the largest size that fits, so that like machines arrive at like sizes. Returns
   whether the work fits in the end. */
static bool halve_until_it_fits(const struct fitting *fitting, struct selection *selection,
                                bool also_given)
{
    const struct gpulab_problem *const problem = selection->problem;
    char ignored[MESSAGE_SIZE];
    while (!work_fits(fitting, problem, &selection->settings, ignored)) {
        bool halved = false;
        for (size_t i = 0; i < parameter_count(problem); i++) {
            const struct gpulab_parameter *const parameter = &problem->parameters[i];
            const size_t step = parameter_step(parameter);
            const size_t half = selection->settings.values[i] / 2 / step * step;
            if (parameter->is_size && !choice_count(parameter) && half > 0 &&
                (also_given || !selection->given[i])) {
                selection->settings.values[i] = half;
                halved = true;
            }
        }
        if (!halved)
            return false;
    }
    return true;
}

/* A single size is named by its number alone: the "1000" of "--size 1000". */
static const char *briefly(const char *options)
{
    const char *const space = strchr(options, ' ');
    return space && space == strrchr(options, ' ') ? space + 1 : options;
}

char *fit_sizes(const struct fitting *fitting, struct selection *selection, const char *argument)
{
    const struct gpulab_problem *const problem = selection->problem;
    char shortfall[MESSAGE_SIZE];
    if (work_fits(fitting, problem, &selection->settings, shortfall))
        return NULL;

    char *const asked = sizes_as_options(problem, &selection->settings);
    struct selection smaller = *selection;
    if (halve_until_it_fits(fitting, selection, false)) {
        char *const fitted = sizes_as_options(problem, &selection->settings);
        char *const warning = text_of(
            "The default size, %s, %s, so this run uses %s. Compare it only with runs at %s.",
            briefly(asked), shortfall, briefly(fitted), fitted);
        free(fitted);
        free(asked);
        return warning;
    }
    if (!halve_until_it_fits(fitting, &smaller, true))
        fail(STATUS_SYSTEM, "this work %s. Close other programs, or ask for less.", shortfall);
    fail(STATUS_SYSTEM, "%s %s. Try %s, or close other programs.",
         argument ? text_of("%s %s", argument, briefly(asked)) : asked, shortfall,
         briefly(sizes_as_options(problem, &smaller.settings)));
}
