/* Something for a stream or a graph to do: a kernel, a copy, a call of a host function. It does not
   change once it is made, so a graph can queue the same one again and again. */
#ifndef GPULAB_SIM_COMMAND_H
#define GPULAB_SIM_COMMAND_H

#include "api.h"
#include "sim/check/check.h"
#include "span.h"

struct command;
typedef void command_runner(const struct command *command, const struct work *work);

/* Each kind has a structure of its own, which begins with this one. */
struct command {
    enum cudaGraphNodeType type;
    command_runner *run;
    struct words name; /* "kernel fill", "cudaMemcpyAsync" */
    site where;
    struct span reads, writes; /* of memory that the host can reach, if known in advance */
    unsigned device;
    device_set copies_on;                                /* the devices whose memory a copy uses */
    enum { NO_UPLOAD, UPLOAD, UPLOAD_UNDER_WAY } upload; /* the last is from cudaMemcpy */
    bool may_overlap; /* a kernel that may start before the one ahead of it has ended */
    size_t users;
};

/* Zeroed, named after the current call, for the current device, and with one user. */
void *command_create(size_t bytes, enum cudaGraphNodeType type, command_runner *run);

/* These accept NULL. The last user to drop it frees it. */
struct command *command_share(struct command *command);
void command_drop(struct command *command);

#endif
