/* Fragments to and from memory, and between lanes: wmma.load, wmma.store, ldmatrix, stmatrix
   and movmatrix. */
#ifndef GPULAB_SIM_MATRIX_MOVES_H
#define GPULAB_SIM_MATRIX_MOVES_H

#include "sim/execute/form.h"

decoder decode_matrix_move;

/* movmatrix, the one of them that uses no memory. */
handler transpose_tile;

/* stmatrix */
handler store_tiles;

#endif
