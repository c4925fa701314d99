/* TMA and wgmma use shared memory in the background, and by a path of their own, the async proxy.
   So a barrier among the threads does not wait for them, and they see a thread's writes only after
   a proxy fence. A kernel that has either keeps a history of each 16 bytes of its shared memory. */
#ifndef GPULAB_SIM_BACKGROUND_H
#define GPULAB_SIM_BACKGROUND_H

#include "background_use.h"

void start_background(struct block *block);

/* That of an access with IS_BULK. */
struct background_use *use_behind(struct warp *warp, const struct access *access);

/* NULL if it has had none. */
const struct background_use *latest_product(const struct warp *warp);

/* For every access to shared memory in such a kernel. *history starts as NULL, and is the array's.
 */
struct piece_history;
void check_against_background(struct warp *warp, const struct access *access,
                              struct piece_history **history);
void clear_pieces(struct piece_history *history, const struct shared_array *array);

void see_proxy_fence(struct warp *warp);
void see_wait_for_groups(struct warp *warp, enum background_kind kind, uint32_t newest);
void check_copies_have_left(struct block *block);

#endif
