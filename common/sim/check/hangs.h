/* Why threads wait for ever at mbarriers. On a GPU such a kernel simply never ends. */
#ifndef GPULAB_SIM_HANGS_H
#define GPULAB_SIM_HANGS_H

#include "notes.h"

/* Blames the likeliest of the cluster's waits, and lists the others. */
void explain_hang(struct block *block);

#endif
