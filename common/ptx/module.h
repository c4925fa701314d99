/* PTX, as it was written: variables, functions and their statements. Nothing here knows what an
   instruction means. */
#ifndef GPULAB_PTX_MODULE_H
#define GPULAB_PTX_MODULE_H

#include "base/hash_table.h"

#include <stdbool.h>

/* doc/simulator.md states these. */
enum {
    PTX_MAX_TEXT_BYTES = 1 << 30,
    PTX_MAX_VARIABLE_BYTES = 1 << 30,
    PTX_MAX_FRAME_BYTES = 512 << 10,
    PTX_MAX_REGISTERS = 1 << 20,
    PTX_MAX_DECLARATIONS = 4096, /* in sight at one place in a function */
    PTX_MAX_OPERANDS = 4096,
    PTX_MAX_NESTING = 64,
    PTX_MAX_RANK = 6
};

enum ptx_space { PTX_REG, PTX_PARAM, PTX_LOCAL, PTX_SHARED, PTX_CONST, PTX_GLOBAL };

/* A structure or a union in which some bytes may belong to no member. */
struct ptx_layout {
    size_t bytes, unused_bytes;
    bool *is_unused;
    const struct ptx_layout *next; /* in its module */
};

/* A variable as the source declared it, such as float tile[32][33]. */
struct ptx_shape {
    const char *name;
    size_t bytes, element_bytes;
    unsigned rank; /* 0 if it is no array */
    size_t extents[PTX_MAX_RANK];
    bool is_of_numbers;              /* or of pointers */
    const struct ptx_layout *layout; /* of its elements, if they have one */
};

/* A part of a first value that is the address of a variable or a function, or one byte of it. */
struct ptx_reference {
    size_t at;
    unsigned bytes, shift;
    const char *name;
    int64_t offset;
};

struct ptx_variable {
    const char *name;
    const char *text; /* where it is declared */
    enum ptx_space space;
    size_t bytes, alignment; /* a predicate has 0 bytes */
    bool visible, external, managed;

    /* A kernel's parameter: its place among them. Any other parameter or local variable: its place
       in the function's frame. A register: its number. */
    size_t place;
    size_t range; /* the 5 of %r<5>, which declares %r0 to %r4 */
    bool of_kernel;

    unsigned char *first_value; /* zeros follow it */
    size_t first_bytes;
    struct ptx_reference *references;
    size_t reference_count;

    void *loaded; /* for whoever runs the module */
};

enum ptx_operand_kind {
    PTX_REGISTER,
    PTX_VARIABLE, /* declared in the function */
    PTX_NAME,     /* a special register, or something of the module's */
    PTX_LABEL,
    PTX_INTEGER,
    PTX_FLOAT,
    PTX_DOUBLE,
    PTX_SINK /* _ */
};

struct ptx_operand {
    enum ptx_operand_kind kind;
    unsigned group; /* counts the commas between operands; {a, b} is one group */
    char bracket;   /* the one that it stands in, or 0 */
    bool negated;
    const char *name;
    struct ptx_variable *variable; /* a register's declaration too */
    uint64_t value; /* a register's number, a label's statement, or a constant's bits */
    int64_t offset; /* the 8 of [a+8] */
};

struct ptx_line {
    const char *path; /* NULL if it is not known */
    unsigned number;
};

struct ptx_statement {
    const char *opcode; /* "ld.global.f32" */
    struct ptx_operand *operands, *guard;
    size_t operand_count;
    struct ptx_line line, user_line; /* the second is where a library's function was inlined */
    const char *text;

    /* The calls that it was inlined by, from the outermost on. Only unoptimised code for Hopper
       has them: its instructions are nearly always wrapped, and so their own lines say little. */
    const struct ptx_line *callers;
    size_t caller_count;
};

struct ptx_function {
    const char *name;
    bool is_kernel, visible;
    struct ptx_variable **results, **parameters;
    size_t result_count, parameter_count, parameter_bytes;
    unsigned max_threads, cluster[3], largest_cluster; /* each is 0 if it is not given */
    bool needs_cluster;
    const char *body; /* NULL if it is only declared */

    /* From ptx_read_body. */
    struct ptx_statement *statements;
    size_t statement_count, register_count, frame_bytes;

    void *loaded;
};

/* Is told what is wrong with the text, and must not return. */
typedef void ptx_refusal(const char *why);

struct ptx_module {
    ptx_refusal *refuse;
    const char *text;
    size_t length;
    unsigned capability;
    struct hash_table variables, functions, files;
    struct ptx_function **all_functions;
    size_t function_count;
    struct ptx_debug *debug;
    struct pool pool;
};

/* Leaves the bodies unread: a library brings many more functions than a program calls. */
struct ptx_module *ptx_read(const char *text, ptx_refusal *refuse);

#endif
