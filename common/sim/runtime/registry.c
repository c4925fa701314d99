#include "registry.h"

#include "base/arena.h"
#include "devices.h"
#include "fast_mode.h"
#include "machine.h"
#include "shadow.h"
#include "sim/profile/profile_file.h"
#include "sim/support/images.h"
#include "watch.h"

#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN(*reserved-identifier,cert-dcl*) */

enum { USUAL_REGISTERS = 32 }; /* when there was no ptxas to count them */

static struct kernel_entry **kernels; /* each is an array, by device */
static size_t kernel_count;

static struct variable_entry {
    const char
        *stand_in; /* NULL for nvcc's __managed__, which the host reaches through `pointer` */
    void **pointer;
    size_t bytes;
    struct module *module;
    const char *symbol;
    struct region *managed; /* NULL unless it is so, and has been placed */
} * variables;
static size_t variable_count;

static bool has_cuda_12_code;

/* ---- Finding the PTX ---- */

struct wrapper {
    uint32_t magic, version;
    const char *contents; /* where NVIDIA's tools put a fat binary, our driver puts a bundle */
};

static unsigned number_after(const char *ptx, const char *words_before)
{
    const char *const found = strstr(ptx, words_before);
    return found ? (unsigned)strtoul(found + strlen(words_before), NULL, 10) : 0;
}

HOOK(struct module *, __cudaRegisterFatBinary, const struct wrapper *wrapper)
{
    static const uint32_t fat_magic = 0xBA55ED50;
    if (memcmp(wrapper->contents, &fat_magic, sizeof fat_magic) == 0)
        refuse_input("a file of this program was compiled for a GPU. Clean the build, and build "
                     "again with gpulab env.");
    const struct ptx_bundle bundle = bundle_at(wrapper->contents);
    lock();
    image_add(wrapper);
    if (is_profiling())
        translate_modules(FOR_COUNTS);
    note_code_for(number_after(bundle.checked, ".target sm_"));
    has_cuda_12_code |=
        bundle_fact(&bundle, FROM_NVCC) && number_after(bundle.checked, ".version ") < 9;
    struct module *const module = module_add(bundle);
    unlock();
    return module;
}

HOOK(void, __cudaRegisterFatBinaryEnd, const struct module *module)
{
    (void)module;
}

/* Work that is still queued runs after this, so the module must stay. */
HOOK(void, __cudaUnregisterFatBinary, const struct module *module)
{
    (void)module;
}

bool built_with_cuda_12(void)
{
    return has_cuda_12_code;
}

/* ---- Kernels ---- */

HOOK(void, __cudaRegisterFunction, struct module *module, const void *stand_in,
     const char *unused_name, const char *symbol)
{
    (void)unused_name;
    struct kernel_entry *const entries = allocate_zeros(device_count(), sizeof *entries);
    for (unsigned device = 0; device < device_count(); device++)
        entries[device] =
            (struct kernel_entry){stand_in, module_on(module, device), .symbol = symbol};
    lock();
    APPEND(kernels, kernel_count, entries);
    unlock();
}

static void count_registers(struct kernel_entry *entry)
{
    const unsigned count = module_fact(entry->module, entry->symbol);
    entry->registers = count ? count : USUAL_REGISTERS;
    entry->knows_registers = count > 0;
}

struct kernel_entry *kernel_for(const void *stand_in, unsigned device)
{
    fast_mode(); /* which decides how it is translated */
    for (size_t i = 0; i < kernel_count; i++) {
        struct kernel_entry *const entry = &kernels[i][device];
        if (entry->stand_in != stand_in)
            continue;
        if (!entry->kernel && (entry->kernel = module_kernel(entry->module, entry->symbol))) {
            const size_t fixed = entry->kernel->shared_bytes;
            count_registers(entry);
            entry->cluster = entry->kernel->cluster;
            entry->allows_large_cluster = false;
            entry->max_dynamic_shared = fixed < USUAL_SHARED_BYTES ? USUAL_SHARED_BYTES - fixed : 0;
            entry->carveout = cudaSharedmemCarveoutDefault;
        }
        if (entry->kernel)
            return entry;
    }
    return NULL;
}

struct kernel_entry *kernel_with_symbol(const char *symbol, unsigned device)
{
    for (size_t i = 0; i < kernel_count; i++)
        if (strcmp(kernels[i]->symbol, symbol) == 0)
            return kernel_for(kernels[i]->stand_in, device);
    return NULL;
}

/* ---- Variables ---- */

/* clang has no managed variables, so our headers say where a file keeps its stand-ins for them. */
static const char *managed_start, *managed_end;

HOOK(void, __gpulabRegisterManaged, const char *start, const char *end)
{
    managed_start = start;
    managed_end = end;
}

HOOK(void, __cudaRegisterVar, struct module *module, char *stand_in, const char *unused_name,
     const char *symbol, int is_extern, size_t bytes)
{
    (void)unused_name, (void)is_extern;
    lock();
    struct variable_entry entry = {stand_in, .bytes = bytes, .module = module, .symbol = symbol};
    if (stand_in >= managed_start && stand_in < managed_end) {
        entry.managed = module_place_variable(module, symbol, stand_in);
        if (entry.managed)
            watch_add_region(entry.managed);
    } else if (image_part_at(stand_in) == PROGRAM_VARIABLES) {
        shadow_watch(stand_in, bytes); /* the host may read a const one */
    }
    APPEND(variables, variable_count, entry);
    unlock();
}

HOOK(void, __cudaRegisterManagedVar, struct module *module, void **pointer, const char *unused_name,
     const char *symbol)
{
    (void)unused_name;
    lock();
    APPEND(variables, variable_count,
           (struct variable_entry){.pointer = pointer, .module = module, .symbol = symbol});
    unlock();
}

static struct region *region_for(const struct variable_entry *entry)
{
    if (entry->managed)
        return entry->managed;
    return module_variable(module_on(entry->module, current_device()->number), entry->symbol);
}

/* Called before the host first uses a __managed__ variable. */
HOOK(char, __cudaInitModule, const struct module *module)
{
    (void)module;
    lock();
    for (size_t i = 0; i < variable_count; i++) {
        struct variable_entry *const entry = &variables[i];
        if (entry->pointer && !entry->managed && (entry->managed = region_for(entry))) {
            *entry->pointer = entry->managed->contents;
            shadow_guard(entry->managed->contents, entry->managed->bytes);
            watch_add_region(entry->managed);
        }
    }
    watch_update();
    unlock();
    return true;
}

/* NOLINTEND(*reserved-identifier,cert-dcl*) */

struct region *variable_for(const void *stand_in)
{
    for (size_t i = 0; stand_in && i < variable_count; i++)
        if ((variables[i].pointer ? *variables[i].pointer : variables[i].stand_in) == stand_in)
            return region_for(&variables[i]);
    return NULL;
}

struct region *variable_behind(const void *address)
{
    for (size_t i = 0; i < variable_count; i++) {
        if ((uintptr_t)address - (uintptr_t)variables[i].stand_in >= variables[i].bytes)
            continue;
        struct region *const region = region_for(&variables[i]);
        return region && region->space != IN_MANAGED ? region : NULL;
    }
    return NULL;
}

void registry_use_optimised_code(void)
{
    translate_modules(FOR_COUNTS);
    for (size_t i = 0; i < kernel_count; i++)
        for (struct kernel_entry *entry = kernels[i]; entry < kernels[i] + device_count(); entry++)
            if (entry->kernel)
                entry->kernel = module_kernel(entry->module, entry->symbol);
}

void registry_reset(unsigned device)
{
    for (size_t i = 0; i < kernel_count; i++)
        kernels[i][device].kernel = NULL; /* so its attributes are set again */
    modules_reset(device);
}
