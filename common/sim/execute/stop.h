/* Ending a launch early.

   Several cores give the same results as one only while blocks keep to themselves, and nothing goes
   wrong. At the first sign of either, the launch is abandoned, to be run again on one core. So the
   output and the first fault never depend on how many there are. */
#ifndef GPULAB_SIM_STOP_H
#define GPULAB_SIM_STOP_H

#include "observer.h"

_Noreturn void abandon_launch(struct core *core);

/* Returns only if the launch has one core, or its cores may interfere. */
void need_one_core(struct core *core);

/* The warp's frame must be the one in which the instruction is. */
_Noreturn void stop_launch(struct warp *warp, struct stop stop);

/* The same for a fault after which the other lanes could go on, if the observer lets them. */
void refuse_access(struct warp *warp, struct stop stop);

/* An instruction that the simulator lacks, which its details name. Its mode is why. */
handler run_unsupported;
enum lack { NOT_SIMULATED, ONLY_ON_HOPPER };

#endif
