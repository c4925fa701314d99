/* Distributed shared memory: the addresses by which a block reaches the others of its cluster. And
   where variables lie in one block's shared memory. */
#ifndef GPULAB_SIM_CLUSTERS_H
#define GPULAB_SIM_CLUSTERS_H

#include "form.h"
#include "state.h"

/* What mapa does, to a generic address. */
uint64_t address_in_rank(struct warp *warp, const struct instruction *instruction, unsigned lane,
                         uint64_t address, uint32_t rank);

/* Gives the address of the variable that its mode numbers, with that place. */
handler placed_address;

/* The way back, to a generic address; or 0 if no variable is there. */
uint64_t address_of_place(const struct launch *launch, uint32_t place);

decoder decode_cluster_address;

#endif
