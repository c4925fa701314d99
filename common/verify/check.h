/* --check: every selected variant at many awkward sizes, verified and never timed. */
#ifndef GPULAB_CHECK_H
#define GPULAB_CHECK_H

#include "run.h"

void check_all(struct run *run);

#endif
