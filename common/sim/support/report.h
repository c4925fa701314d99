/* Messages. Each says where in the source, what happened, and what usually fixes it. */
#ifndef GPULAB_SIM_REPORT_H
#define GPULAB_SIM_REPORT_H

#include "site.h"

#include <stdint.h>

/* Once for each place. */
PRINTF_LIKE(2, 3) void warn(site where, const char *format, ...);

/* Its two halves. `who` is "kernel k, block (0,0,0), thread (3,0,0)", or NULL. */
bool is_new_warning(site where);
void warn_in_thread(site where, const char *who, const char *message);

/* Ends the program. */
PRINTF_LIKE(2, 3) _Noreturn void fault(site where, const char *format, ...);

/* So does this, unless GPULAB_SIM_KEEP_GOING is set. Then each kind is reported once for each
   place, and the status comes from end_if_any_fault(). */
PRINTF_LIKE(2, 3) void survivable_fault(site where, const char *format, ...);

/* Its two halves. */
bool is_new_fault(site where, const char *kind);
void blame(site where, const char *who, const char *message);

void end_if_any_fault(void);

/* `what` names an instruction or a call that the simulator lacks. */
_Noreturn void unsupported(site where, const char *what);

/* The same for what only code from nvcc may use. */
_Noreturn void needs_toolkit(site where, const char *what);

/* Prints one line, and ends the program with the status for bad input. */
PRINTF_LIKE(1, 2) _Noreturn void refuse_input(const char *format, ...);

uint64_t number_from_environment(const char *variable, uint64_t if_unset);

#endif
