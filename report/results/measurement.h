/* Reading one entry of a lab's measurements. */
#ifndef GPULAB_RESULTS_MEASUREMENT_H
#define GPULAB_RESULTS_MEASUREMENT_H

#include "results/fields.h"
#include "results/run.h"

struct measurement *read_measurement(struct fields *in, const json_t *json,
                                     const struct lab_run *lab);

#endif
