/* Moving a warp's data. One instruction has 32 addresses, which nearly always lie in one array, so
   that array is found once and the lanes are checked against it together. */
#ifndef GPULAB_SIM_MEMORY_H
#define GPULAB_SIM_MEMORY_H

#include "observer.h"

/* The caller sets the access's instruction, action, ordering, bytes, type, added and values. */
void access_memory(struct warp *warp, struct access *access, lane_mask lanes,
                   const uint64_t addresses[WARP_SIZE]);

/* What a lane's atomic stores, given what was there. */
typedef uint64_t updater(struct registers *registers, const struct access *access, unsigned lane,
                         uint64_t old);

/* The lanes take turns. Each gets what was there before its own. `addends` is NULL, unless
   all that the update does is to add these to words. */
void update_memory(struct warp *warp, struct access *access, const uint64_t addresses[WARP_SIZE],
                   updater *update, const uint32_t *addends, uint64_t old[WARP_SIZE]);

/* Its size is 0 if there is none. */
struct array array_at(struct warp *warp, const struct instruction *instruction, uint64_t address);

/* The same for a vector or a b128: up to 16 bytes, in two halves. A vector is atomic only element
   by element. */
typedef void wide_updater(struct registers *registers, const struct access *access, unsigned lane,
                          const uint64_t old[2], uint64_t new[2]);
void update_wide_memory(struct warp *warp, struct access *access,
                        const uint64_t addresses[WARP_SIZE], wide_updater *update,
                        uint64_t old[WARP_SIZE][2]);

/* Whether an access there would be right. */
bool can_reach(struct warp *warp, const struct instruction *instruction, uint64_t address,
               unsigned bytes);

/* The variable that has this byte of a frame's part of the stack. */
struct array variable_in_frame(const struct frame *frame, size_t at);

/* Up to 8 bytes of what the array holds now, at a lane's address plus `skip`. */
uint64_t peek_memory(const struct warp *warp, const struct access *access, unsigned lane,
                     unsigned skip, unsigned bytes);

/* Whether a lane's store would leave memory as it is. */
bool stores_same_value(const struct warp *warp, const struct access *access, unsigned lane);

/* The generic addresses of operand n. */
static inline void lane_addresses(const struct registers *registers,
                                  const struct instruction *instruction, unsigned n,
                                  uint64_t addresses[WARP_SIZE])
{
    const uint64_t *const base = OPERAND(uint64_t, n);
    const uint64_t offset = instruction->offset;
    EACH_LANE (lane)
        addresses[lane] = base[lane] + offset;
}

/* Takes modifiers such as .volatile and .acquire.gpu. */
unsigned take_ordering(struct form *form);

#endif
