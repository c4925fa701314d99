#include "parameters.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Around a vector, a warp and a block; then primes that need many blocks, and many chunks. */
const size_t awkward_sizes[] = {1,   2,    3,    5,    31,    32,     33,      255,
                                257, 1023, 1025, 4099, 65537, 300007, 3000017, 0};
const size_t awkward_blocks[] = {1024, 33, 256, 7, 0};

size_t settings_get(const struct settings *settings, enum parameter_id id)
{
    return id == PARAMETER_SIZE    ? settings->size
           : id == PARAMETER_BLOCK ? settings->block
                                   : settings->own;
}

void settings_set(struct settings *settings, enum parameter_id id, size_t value)
{
    if (id == PARAMETER_SIZE)
        settings->size = value;
    else if (id == PARAMETER_BLOCK)
        settings->block = (unsigned)value;
    else
        settings->own = value;
}

struct label parameter_label(const struct parameter *parameter, size_t value)
{
    struct label label;
    if (parameter->words)
        snprintf(label.text, sizeof label.text, "%s", parameter->words[value - 1]);
    else
        snprintf(label.text, sizeof label.text, "%zu", value);
    return label;
}

static char *list_choices(const struct parameter *parameter)
{
    char *list = NULL;
    for (const size_t *choice = parameter->choices; *choice; choice++)
        text_append(&list, choice[1] ? ", " : " or ", "%s",
                    parameter_label(parameter, *choice).text);
    return list;
}

size_t parameter_parse(const struct parameter *parameter, const char *text)
{
    char option[64];
    snprintf(option, sizeof option, "--%s", parameter->name);
    if (!parameter->choices)
        return parse_count(option, text, 1, parameter->most);

    const size_t number = parameter->words ? 0 : parse_count(option, text, 0, SIZE_MAX);
    for (const size_t *choice = parameter->choices; *choice; choice++)
        if (*choice == number || strcmp(parameter_label(parameter, *choice).text, text) == 0)
            return *choice;
    fail(STATUS_USAGE, "%s: '%s' is not one of %s", option, text, list_choices(parameter));
}

char *parameter_help(const struct parameter *parameter)
{
    char *help = text_of("%s", parameter->help);
    if (parameter->choices) {
        char *const choices = list_choices(parameter);
        text_append(&help, ": ", "%s", choices);
        free(choices);
    }
    text_append(&help, " ", "(default %s)", parameter_label(parameter, parameter->usual).text);
    return help;
}

size_t parameter_awkward(const struct parameter *parameter, size_t n)
{
    const size_t *const values = parameter->awkward ? parameter->awkward : parameter->choices;
    size_t count = 0;
    while (values && values[count])
        count++;
    return count ? values[n % count] : parameter->usual;
}

char *settings_as_options(const struct lab *lab, const struct settings *settings)
{
    char *options = NULL;
    for (enum parameter_id id = 0; id < PARAMETER_COUNT && lab->parameters[id].name; id++)
        text_append(&options, " ", "--%s %s", lab->parameters[id].name,
                    parameter_label(&lab->parameters[id], settings_get(settings, id)).text);
    text_append(&options, " ", "--seed %" PRIu64, settings->seed);
    return options;
}
