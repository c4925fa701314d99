/* cp.async, which copies from global to shared memory while the thread goes on. */
#ifndef GPULAB_SIM_ASYNC_H
#define GPULAB_SIM_ASYNC_H

#include "form.h"

decoder decode_async;

#endif
