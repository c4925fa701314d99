/* The speed of the link between host and GPU. */
#ifndef GPULAB_LINK_H
#define GPULAB_LINK_H

#include "run.h"

/* All zeros if the system will not pin the memory for it. */
struct link link_measure(void);

#endif
