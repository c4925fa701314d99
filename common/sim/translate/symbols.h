/* What a name in the PTX stands for: a variable, which gets its memory when it is first named, or a
   function, which is then due to be translated. A module's own names come first. */
#ifndef GPULAB_SIM_SYMBOLS_H
#define GPULAB_SIM_SYMBOLS_H

#include "ptx/bundle.h"
#include "ptx/module.h"
#include "sim/execute/regions.h"
#include "steps.h"

struct module {
    struct ptx_bundle bundle;
    unsigned device;
    bool is_optimised;      /* which of the bundle's two texts it runs */
    bool has_switched;      /* from one that it had already read */
    struct ptx_module *ptx; /* NULL until it is needed */
    struct module *next;
};

/* A function, with what is needed to translate it. */
struct routine {
    struct function function; /* first, so that a call leads back here */
    struct module *module;
    struct ptx_function *source;
    struct steps steps;
    struct steps body; /* a lasting copy, for its callers or for native code; see inline.h */
    struct routine **callees;
    unsigned *shared_variables;
    size_t callee_count, shared_count;
    bool is_students;        /* any of its lines is */
    bool has_wait, may_poll; /* see analyse.h */
    bool address_is_taken, has_inlined, is_being_visited;
    uint64_t last_visit;
    struct routine *next_due;
    struct kernel *kernel;
};

void add_module(struct module *module);
void choose_text_of_modules(bool optimised);
struct ptx_module *module_ptx(struct module *module);

/* Both are NULL if nothing defines the name. The second may change *module to the one that does. */
struct routine *routine_named(struct module *module, const char *name);
struct routine *kernel_named(struct module *module,
                             const char *name); /* as the host registers it */
struct ptx_variable *variable_named(struct module **module, const char *name);

/* The structures with padding, of the modules that have been read; NULL after the last. */
const struct ptx_layout *padded_structure(size_t index);

/* The next that has been named and not yet returned from here, or NULL. */
struct routine *take_due_routine(void);

bool shared_variables_have_places(void); /* see launch.h */
unsigned shared_variable_number(struct module *module, struct ptx_variable *variable);

/* With `storage`, the variable is managed, and lives there. */
struct region *variable_region(struct module *module, struct ptx_variable *variable, void *storage);
void reset_variables(unsigned device);

/* "transpose<32>", for _Z9transposeILi32EEvPf. */
const char *plain_name(const char *symbol);

#endif
