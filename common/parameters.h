/* Reading, setting and printing a lab's parameters by their place in its table. */
#ifndef GPULAB_PARAMETERS_H
#define GPULAB_PARAMETERS_H

#include "lab.h"

size_t settings_get(const struct settings *settings, enum parameter_id id);
void settings_set(struct settings *settings, enum parameter_id id, size_t value);

/* A value as the user types it. One that the parameter does not take is a usage error. */
size_t parameter_parse(const struct parameter *parameter, const char *text);
struct label parameter_label(const struct parameter *parameter, size_t value);

/* The option's line in --help. The caller frees it. */
char *parameter_help(const struct parameter *parameter);

/* The nth value that --check tries; the list starts again at its end. */
size_t parameter_awkward(const struct parameter *parameter, size_t n);

/* "--size 1000 --block 256 --seed 1". The caller frees it. */
char *settings_as_options(const struct lab *lab, const struct settings *settings);

#endif
