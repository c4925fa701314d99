/* A wgmma's sums may not be touched until it is waited for. Unoptimised code moves them about all
   the same, between registers and the stack. So meanwhile they are held back, and each register
   gets a token that says which it stands for. A token may be moved, or given to the next wgmma. The
   wait puts the sums in place of the tokens, wherever those have got to. */
#ifndef GPULAB_SIM_HELD_SUMS_H
#define GPULAB_SIM_HELD_SUMS_H

#include "notes.h"

void forget_held_sums(struct warp *warp);

/* Before a wgmma's gathering; before each instruction from then on; and after the wgmma. */
void start_stepping(struct warp *warp);
void check_for_tokens(struct warp *warp, const struct instruction *instruction);
void hold_sums(struct warp *warp, const struct instruction *product, const struct trail *trail);

void release_sums(struct warp *warp, uint32_t newest_groups);

#endif
