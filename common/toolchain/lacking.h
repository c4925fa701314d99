/* Tells code that is right, but needs what is not here, from code that is wrong. Only a name that
   is known to be CUDA's counts, so that a slip of the pen stays an ordinary error. */
#ifndef GPULAB_TOOLCHAIN_LACKING_H
#define GPULAB_TOOLCHAIN_LACKING_H

#include "toolchain/job.h"

/* Gives it status 77, and a last message that says what needs a GPU. */
void needs_gpu(struct compiled *compiled, const char *source, const char *what);

/* Each of these does the same, and returns true, if it finds a lack. */
bool lacks_header(struct compiled *compiled, const char *source);
bool launches_from_kernel(struct compiled *compiled, const char *source);
bool uses_name_that_we_lack(struct compiled *compiled, const char *source);

/* Whether a compiler's errors name something that only compute capability 9.0 has. */
bool names_hopper(const char *messages);

/* Some systems put the toolkit's headers among their own, where clang finds them. They do not work
   with ours. */
bool reads_toolkit_header(struct compiled *compiled, const char *source);

#endif
