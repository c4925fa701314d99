/* The device code that measuring needs. Declared weak: without a toolkit the addresses are null. */
#ifndef GPULAB_INSTRUMENTS_H
#define GPULAB_INSTRUMENTS_H

#include <cuda_runtime_api.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define INSTRUMENT __attribute__((weak))

/* Runs a kernel, and tells which architecture's code that was and whether it was built with -G. */
INSTRUMENT cudaError_t instruments_probe(int *architecture, bool *debug);

/* Keeps the stream busy for a number of SM clock cycles. */
INSTRUMENT cudaError_t instruments_hold(long long cycles, cudaStream_t stream);

/* Pushes everything else out of L2 by walking `scratch`, of which it writes `written_share` and
   reads the rest. */
INSTRUMENT cudaError_t instruments_flush(void *scratch, size_t bytes, double written_share,
                                         cudaStream_t stream);

/* Both ends are aligned to 16 bytes, and the GPU can reach them. An unused one has no bytes. */
enum { MOST_TRANSFERS = 4 };
struct transfer {
    void *to;
    const void *from;
    size_t bytes;
};
struct transfers {
    struct transfer each[MOST_TRANSFERS];
};

/* Makes them all side by side, with the loads and stores of that many blocks. */
INSTRUMENT cudaError_t instruments_move(struct transfers transfers, unsigned blocks,
                                        cudaStream_t stream);

/* A number that any change to the bytes changes too, except by a chance of one in 2^64. They must
   be aligned to 8. It waits for the result. */
INSTRUMENT cudaError_t instruments_fingerprint(const void *data, size_t bytes,
                                               unsigned long long *fingerprint);

/* A named range on Nsight's timeline. */
INSTRUMENT void instruments_begin_range(const char *name);
INSTRUMENT void instruments_end_range(void);

#ifdef __cplusplus
}
#endif

#endif
