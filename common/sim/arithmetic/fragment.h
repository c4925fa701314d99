/* How a warp holds a matrix for the tensor cores, which work out D = A * B + C.

   A matrix is cut into tiles of 8 lines. Four neighbouring lanes share a line, and each holds a run
   of its elements. In A a line is a row, and in B a column; there a run fills one register. In C
   and D a line is a row, and a run is two elements.

       line 0:  lane 0   lane 1   lane 2   lane 3
       line 1:  lane 4   lane 5   lane 6   lane 7
       ...

   So a register, read from lane 0 to lane 31, is a tile, line by line. What one lane holds of all
   the tiles is its "fragment". The manual defines this for mma. For wmma it promises nothing, but
   a GPU carries out wmma with mma, and the same layout is used here. */
#ifndef GPULAB_SIM_FRAGMENT_H
#define GPULAB_SIM_FRAGMENT_H

#include "syntax.h"

enum { TILE_LINES = 8, LANES_IN_LINE = 4 };

enum element {
    E_B1,
    E_U4,
    E_S4,
    E_E4M3,
    E_E5M2,
    E_U8,
    E_S8,
    E_S32,
    E_F16,
    E_BF16,
    E_TF32,
    E_F32,
    E_F64
};
enum matrix { MATRIX_A, MATRIX_B, MATRIX_C, MATRIX_D };

/* What a matrix instruction keeps in its mode. */
union matrix_mode {
    uint32_t all;
    struct {
        unsigned shape : 4;
        unsigned elements : 16;  /* four bits for each matrix */
        unsigned by_columns : 2; /* a bit for the first .row or .col, and one for the second */
        unsigned matrix : 2;     /* the one that is loaded or stored */
        unsigned rounding : 2, is_xor : 1, saturates : 1, is_wmma : 1;
    };
};

/* Reads the shape, the layouts and the types of a form that has fitted a pattern. */
union matrix_mode matrix_mode_of(const struct form *form);

struct fragment {
    enum element element;
    unsigned bits;          /* of an element */
    unsigned lines, length; /* of the whole matrix */
    unsigned run, tiles;
    unsigned register_bytes, registers;
    unsigned written; /* registers in the instruction: wmma repeats some to make eight */
    bool lines_are_columns, is_second_factor;
};

struct fragment fragment_of(union matrix_mode mode, enum matrix matrix);

/* Where a tile lies: its first line, and how many tiles come before it along the line. */
struct corner {
    unsigned line, step;
};

struct corner corner_of(const struct fragment *fragment, unsigned tile);

/* Adds a fragment to the operation's results or sources, if that group of operands has its size. */
bool add_fragment(const struct form *form, unsigned group, struct fragment fragment, bool is_result,
                  struct operation *operation);

#endif
