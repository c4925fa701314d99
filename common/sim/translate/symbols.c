#include "symbols.h"

#include "base/text.h"
#include "ptx/debug.h"
#include "sim/execute/addresses.h"
#include "sim/support/report.h"

#include <stdlib.h>
#include <string.h>

/* The C++ library's. */
char *__cxa_demangle(const char *symbol, char *buffer, size_t *length, int *status); /* NOLINT */

enum { LONGEST_NAME = 100 };

/* In relocatable code, clang puts this and a hash after a static name. */
#define CLANG_SUFFIX "__intern__"

static struct module *modules;
static bool are_optimised, has_places;
static struct routine *due;
static const struct ptx_layout **layouts;
static size_t layout_count;

static struct placed {
    struct module *module;
    struct ptx_variable *variable;
} * placed;
static size_t placed_count, filled_count;

static void choose_text(struct module *module)
{
    if (module->is_optimised == are_optimised || !*module->bundle.optimised)
        return;
    module->is_optimised = are_optimised;
    module->has_switched |= module->ptx != NULL;
    module->ptx = NULL;
}

void add_module(struct module *module)
{
    module->next = modules;
    modules = module;
    choose_text(module);
    const char *const target = strstr(module->bundle.checked, ".target sm_");
    has_places |= target && starts_with(target, ".target sm_90") &&
                  (strstr(target, "wgmma.mma_async") || strstr(target, "async.bulk.tensor"));
}

bool shared_variables_have_places(void)
{
    return has_places;
}

void choose_text_of_modules(bool optimised)
{
    are_optimised = optimised;
    for (struct module *module = modules; module; module = module->next)
        choose_text(module);
}

static const char *module_text(const struct module *module)
{
    return module->is_optimised ? module->bundle.optimised : module->bundle.checked;
}

static void refuse_ptx(const char *why)
{
    refuse_input("%s", why);
}

struct ptx_module *module_ptx(struct module *module)
{
    if (module->ptx)
        return module->ptx;
    module->ptx = ptx_read(module_text(module), refuse_ptx);
    for (const struct ptx_layout *layout = padded_layouts(module->ptx); layout;
         layout = layout->next)
        APPEND(layouts, layout_count, layout);
    return module->ptx;
}

const struct ptx_layout *padded_structure(size_t index)
{
    return index < layout_count ? layouts[index] : NULL;
}

/* Saves reading the modules that cannot have it. */
static bool may_supply(const struct module *other, const struct module *asking, const char *name)
{
    return other->device == asking->device && (other->ptx || strstr(module_text(other), name));
}

static struct routine *routine_in(struct module *module, const char *name, bool from_outside)
{
    struct ptx_function *const source =
        table_find(&module_ptx(module)->functions, name, strlen(name));
    if (!source || !source->body || (from_outside && !source->visible))
        return NULL;
    if (!source->loaded) {
        struct routine *const routine = allocate_zeros(1, sizeof *routine);
        *routine = (struct routine){.function = {source->name, .is_kernel = source->is_kernel,
                                                 .parameter_bytes = source->parameter_bytes},
                                    .module = module,
                                    .source = source,
                                    .next_due = due};
        source->loaded = due = routine;
    }
    return source->loaded;
}

struct routine *routine_named(struct module *module, const char *name)
{
    struct routine *routine = routine_in(module, name, false);
    for (struct module *other = modules; other && !routine; other = other->next)
        if (may_supply(other, module, name))
            routine = routine_in(other, name, true);
    return routine;
}

/* clang 14 registers a static kernel without the suffix that it gave it. */
struct routine *kernel_named(struct module *module, const char *name)
{
    struct routine *routine = routine_named(module, name);
    const size_t length = strlen(name);
    for (const char *at = module_text(module); !routine && (at = strstr(at, name)); at += length) {
        if (!starts_with(at + length, CLANG_SUFFIX))
            continue;
        char *const whole = strndup(at, strcspn(at, "( \t\n"));
        routine = whole ? routine_in(module, whole, false) : NULL;
        free(whole);
    }
    return routine;
}

struct routine *take_due_routine(void)
{
    struct routine *const routine = due;
    due = due ? due->next_due : NULL;
    return routine;
}

struct ptx_variable *variable_named(struct module **module, const char *name)
{
    struct ptx_variable *const own =
        table_find(&module_ptx(*module)->variables, name, strlen(name));
    if (!own || !own->external)
        return own;
    for (struct module *other = modules; other; other = other->next) {
        struct ptx_variable *const found =
            may_supply(other, *module, name)
                ? table_find(&module_ptx(other)->variables, name, strlen(name))
                : NULL;
        if (found && found->visible) {
            *module = other;
            return found;
        }
    }
    return own->space == PTX_SHARED ? own : NULL;
}

/* Where the last name starts, past any return type and namespaces; and where its arguments do. */
static void find_last_name(const char *text, size_t *start, size_t *end)
{
    size_t depth = 0;
    *start = 0;
    *end = strlen(text);
    for (size_t i = 0; text[i]; i++) {
        if (text[i] == '(' && depth == 0)
            *end = i;
        if (strchr("(<{[", text[i])) {
            depth++;
        } else if (strchr(")>}]", text[i])) {
            depth -= depth > 0;
        } else if (depth == 0 && (text[i] == ':' || (text[i] == ' ' && !text[*end]))) {
            *start = i + 1;
            *end = strlen(text);
        }
    }
}

/* In relocatable code, nvcc puts the file's identifier, after its length, before a static name. */
static const char *without_file_identifier(const char *symbol)
{
    static const char prefix[] = "__nv_static_";
    if (!starts_with(symbol, prefix))
        return symbol;
    char *rest = NULL;
    const size_t skipped = strtoul(symbol + strlen(prefix), &rest, 10) + strlen("__");
    return skipped < strlen(rest) ? rest + skipped : symbol;
}

const char *plain_name(const char *symbol)
{
    symbol = without_file_identifier(symbol);
    int status = 0;
    const char *const suffix = strstr(symbol, CLANG_SUFFIX);
    char *const mangled = strndup(symbol, suffix ? (size_t)(suffix - symbol) : strlen(symbol));
    char *const text =
        mangled && starts_with(mangled, "_Z") ? __cxa_demangle(mangled, NULL, NULL, &status) : NULL;
    free(mangled);
    if (!text)
        return symbol;
    size_t start = 0;
    size_t end = 0;
    find_last_name(text, &start, &end);
    text[end] = '\0';
    if (end - start > LONGEST_NAME) /* a library's template arguments fill pages */
        text[start + strcspn(text + start, "<")] = '\0';
    return text + start;
}

static const struct ptx_shape *shape_of(struct module *module, const struct ptx_variable *variable)
{
    const struct source_variable *const known = source_variables(module->ptx, variable->name);
    if (known && known->shape.bytes == variable->bytes)
        return &known->shape;
    struct ptx_shape *const shape = allocate_zeros(1, sizeof *shape);
    *shape = (struct ptx_shape){known ? known->shape.name : plain_name(variable->name),
                                .bytes = variable->bytes};
    return shape;
}

unsigned shared_variable_number(struct module *module, struct ptx_variable *variable)
{
    size_t *const dynamic_alignment = &shared_variables.all[DYNAMIC_SHARED].alignment;
    if (variable->external && variable->alignment > *dynamic_alignment)
        *dynamic_alignment = variable->alignment;
    if (variable->external)
        return DYNAMIC_SHARED;
    if (variable->bytes >= shared_start(0))
        refuse_input("the shared variable %s takes %zu bytes, which is more than any GPU has.",
                     plain_name(variable->name), variable->bytes);
    if (!variable->loaded) {
        unsigned *const number = variable->loaded = resize(NULL, 1, sizeof *number);
        *number = add_shared_variable(
            (struct variable){variable->bytes, 0, shape_of(module, variable), variable->alignment,
                              (size_t)(variable->text - module->ptx->text)});
    }
    return *(unsigned *)variable->loaded;
}

/* A name that the compiler makes up, as for a string, may stand for something else in each text. */
static bool is_same_variable(const struct ptx_variable *a, const struct ptx_variable *b)
{
    return strcmp(a->name, b->name) == 0 && a->bytes == b->bytes &&
           (!(strchr(a->name, '$') || starts_with(a->name, "__unnamed")) ||
            (a->first_value && b->first_value && a->first_bytes == b->first_bytes &&
             memcmp(a->first_value, b->first_value, a->first_bytes) == 0));
}

/* The module's other text may have placed it. And all devices share a managed variable. */
static struct region *placed_elsewhere(const struct module *module,
                                       const struct ptx_variable *variable)
{
    for (size_t i = 0; (module->has_switched || device_count() > 1) && i < placed_count; i++) {
        struct region *const region = placed[i].variable->loaded;
        const bool may_share = region->space == IN_MANAGED
                                   ? placed[i].module->bundle.checked == module->bundle.checked
                                   : placed[i].module == module;
        if (may_share && is_same_variable(placed[i].variable, variable))
            return region;
    }
    return NULL;
}

static struct region *place_variable(struct module *module, struct ptx_variable *variable,
                                     void *storage)
{
    if (!variable->loaded)
        variable->loaded = placed_elsewhere(module, variable);
    if (variable->loaded)
        return variable->loaded;
    const enum space space = variable->managed || storage   ? IN_MANAGED
                             : variable->space == PTX_CONST ? IN_CONSTANT
                                                            : IN_DEVICE;
    struct region *const region = storage ? region_adopt(storage, variable->bytes, NULL)
                                          : region_allocate(variable->bytes, space, NULL);
    if (!region)
        refuse_input("there is no room for the variable %s.", plain_name(variable->name));
    region->space = space;
    region->device = module->device;
    region->starts_defined = true;
    region->variable = shape_of(module, variable);
    APPEND(placed, placed_count, (struct placed){module, variable});
    return variable->loaded = region;
}

static uint64_t referred_address(struct module *module, const char *name)
{
    struct ptx_variable *const variable = variable_named(&module, name);
    if (variable && variable->space != PTX_SHARED)
        return place_variable(module, variable, NULL)->start;
    struct routine *const routine = routine_named(module, name);
    if (!routine)
        return 0; /* such as the stand-in for a pure virtual function */
    routine->address_is_taken = true;
    return function_address(&routine->function);
}

static void fill_variable(struct placed one)
{
    const struct ptx_variable *const variable = one.variable;
    struct region *const region = variable->loaded;
    char *const contents = region_room(region, region->start, variable->bytes);
    memset(contents, 0, variable->bytes);
    if (variable->first_value)
        memcpy(contents, variable->first_value, variable->first_bytes);
    for (size_t i = 0; i < variable->reference_count; i++) {
        const struct ptx_reference reference = variable->references[i];
        const uint64_t bits =
            (referred_address(one.module, reference.name) + (uint64_t)reference.offset) >>
            reference.shift;
        memcpy(contents + reference.at, &bits, reference.bytes);
    }
}

struct region *variable_region(struct module *module, struct ptx_variable *variable, void *storage)
{
    struct region *const region = place_variable(module, variable, storage);
    /* A first value may name other variables, which then join the list. */
    while (filled_count < placed_count)
        fill_variable(placed[filled_count++]);
    return region;
}

void reset_variables(unsigned device)
{
    for (size_t i = 0; i < placed_count; i++)
        if (placed[i].module->device == device)
            fill_variable(placed[i]);
}
