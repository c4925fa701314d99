#include "program.h"

#include "analyse.h"
#include "assemble.h"
#include "declare.h"
#include "hoist.h"
#include "inline.h"
#include "lower.h"
#include "optimise.h"
#include "sim/execute/addresses.h"
#include "sim/execute/device_library.h"
#include "workload.h"

#include <stdlib.h>

static uint64_t visit;
static enum code_use code_use;

/* What any function that is called through a pointer may do, as CuTe's wgmma is. */
static struct function by_pointer;

struct module *module_add(struct ptx_bundle bundle)
{
    struct module *const copies = allocate_zeros(device_count(), sizeof *copies);
    for (unsigned device = 0; device < device_count(); device++) {
        copies[device] = (struct module){bundle, device, .ptx = NULL};
        add_module(&copies[device]);
    }
    return copies;
}

struct module *module_on(struct module *module, unsigned device)
{
    return module - module->device + device;
}

unsigned module_fact(const struct module *module, const char *key)
{
    return bundle_fact(&module->bundle, key);
}

void translate_modules(enum code_use use)
{
    code_use = use;
    choose_text_of_modules(use != FOR_CHECKS);
}

static void inherit_hopper_work(struct function *caller, const struct function *callee)
{
    caller->has_gathering |= callee->has_gathering;
    caller->has_background_work |= callee->has_background_work;
}

/* Works out, from the calls, who has a barrier and who may come to call itself. */
static void follow_calls(struct routine *routine)
{
    struct function *const function = &routine->function;
    function->may_recurse |= routine->is_being_visited || routine->address_is_taken;
    if (routine->last_visit == visit || function->code)
        return;
    routine->last_visit = visit;
    routine->is_being_visited = true;
    for (size_t i = 0; i < routine->steps.count; i++) {
        function->has_barrier |= routine->steps.all[i].kind == BARRIER;
        function->has_gathering |= routine->steps.all[i].kind == GATHERING;
        function->has_background_work |= routine->steps.all[i].is_in_background;
    }
    for (size_t i = 0; i < routine->callee_count; i++) {
        follow_calls(routine->callees[i]);
        const struct function *const callee = &routine->callees[i]->function;
        function->has_barrier |= callee->has_barrier;
        inherit_hopper_work(function, callee);
    }
    if (code_use == FOR_SPEED)
        find_need_for_one_core(routine);
    routine->is_being_visited = false;
}

/* Lowering a function makes those that it names due as well. */
static void translate_what_is_due(void)
{
    const char *const trace = getenv("GPULAB_SIM_TRACE");
    struct pool pool = {0};
    struct routine **routines = NULL;
    size_t count = 0;
    for (struct routine *routine = take_due_routine(); routine; routine = take_due_routine()) {
        lower(routine, &pool);
        if (routine->is_students && !routine->module->is_optimised)
            declare_variables(routine);
        optimise(&routine->steps, trace && *trace);
        APPEND(routines, count, routine);
    }
    for (size_t i = 0; i < count && !(trace && *trace); i++)
        inline_calls(routines[i], code_use == FOR_SPEED);
    for (size_t i = 0; i < count && !(trace && *trace); i++)
        if (!routines[i]->module->is_optimised)
            hoist_out_of_loops(&routines[i]->steps);
    visit++;
    for (size_t i = 0; i < count; i++) {
        follow_calls(routines[i]);
        if (routines[i]->address_is_taken)
            inherit_hopper_work(&by_pointer, &routines[i]->function);
        find_volatile_waits(routines[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (code_use != FOR_SPEED)
            find_skipped_barriers(routines[i]);
        find_loop_tests(&routines[i]->steps);
        find_waits(&routines[i]->steps);
        assemble(routines[i]);
        free(routines[i]->steps.all);
        routines[i]->steps = (struct steps){0};
    }
    free(routines);
    pool_free(&pool);
}

static void add_up_memory(struct routine *routine, struct kernel *kernel, bool *counted)
{
    if (routine->last_visit == visit)
        return;
    routine->last_visit = visit;
    kernel->local_bytes += routine->function.array_bytes;
    for (size_t i = 0; i < routine->shared_count; i++) {
        const unsigned number = routine->shared_variables[i];
        kernel->shared_bytes += counted[number] ? 0 : shared_variables.all[number].bytes;
        counted[number] = true;
    }
    for (size_t i = 0; i < routine->callee_count; i++)
        add_up_memory(routine->callees[i], kernel, counted);
}

static int compare_declarations(const void *a, const void *b)
{
    const size_t first =
        shared_variables.all[((const struct shared_place *)a)->variable].declared_at;
    const size_t second =
        shared_variables.all[((const struct shared_place *)b)->variable].declared_at;
    return (first > second) - (first < second);
}

/* As ptxas lays them out: after what CUDA reserves, in order, and the dynamic memory last. */
static void place_shared_variables(struct kernel *kernel, const bool *is_used)
{
    struct shared_place *places = NULL;
    for (unsigned number = 0; number < shared_variables.count; number++)
        if (is_used[number])
            APPEND(places, kernel->place_count, (struct shared_place){.variable = number});
    if (!places)
        return;
    qsort(places, kernel->place_count, sizeof *places, compare_declarations);
    size_t end = RESERVED_SHARED_BYTES;
    for (size_t i = 0; i < kernel->place_count; i++) {
        const struct variable *const variable = &shared_variables.all[places[i].variable];
        const size_t unit = variable->alignment ? variable->alignment : 1;
        places[i].place = (uint32_t)((end + unit - 1) / unit * unit);
        end = places[i].place + variable->bytes;
    }
    kernel->places = places;
}

static struct kernel *describe_kernel(struct routine *routine)
{
    const struct ptx_function *const source = routine->source;
    struct kernel_parameter *const parameters =
        resize(NULL, source->parameter_count, sizeof *parameters);
    for (size_t i = 0; i < source->parameter_count; i++)
        parameters[i] =
            (struct kernel_parameter){source->parameters[i]->place, source->parameters[i]->bytes};
    struct kernel *const kernel = resize(NULL, 1, sizeof *kernel);
    *kernel =
        (struct kernel){.name = plain_name(source->name),
                        .symbol = source->name,
                        .parameters = parameters,
                        .parameter_count = source->parameter_count,
                        .parameter_bytes = source->parameter_bytes,
                        .max_threads = source->max_threads,
                        .capability = routine->module->ptx->capability,
                        .function = &routine->function,
                        .cluster = {source->cluster[0], source->cluster[1], source->cluster[2]},
                        .largest_cluster = source->largest_cluster,
                        .needs_cluster = source->needs_cluster};
    routine->function.restricted = module_fact(routine->module, restricted_key(source->name).text);
    inherit_hopper_work(&routine->function, &by_pointer);
    bool counted[MAX_SHARED_VARIABLES] = {0};
    visit++;
    add_up_memory(routine, kernel, counted);
    if (shared_variables_have_places())
        place_shared_variables(kernel, counted);
    return kernel;
}

const struct kernel *module_kernel(struct module *module, const char *symbol)
{
    struct routine *const routine = kernel_named(module, symbol);
    if (!routine || !routine->source->is_kernel)
        return NULL;
    translate_what_is_due();
    return routine->kernel ? routine->kernel : (routine->kernel = describe_kernel(routine));
}

struct region *module_place_variable(struct module *module, const char *symbol, void *storage)
{
    struct ptx_variable *const variable = variable_named(&module, symbol);
    return variable && variable->space != PTX_SHARED ? variable_region(module, variable, storage)
                                                     : NULL;
}

/* Its first value may be a function's address, which a kernel may be given next. */
struct region *module_variable(struct module *module, const char *symbol)
{
    return module_place_variable(module, symbol, NULL);
}

void modules_reset(unsigned device)
{
    reset_variables(device);
    empty_device_heap(device);
}
