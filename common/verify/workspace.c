#include "verify/workspace.h"

#include <stdio.h>
#include <string.h>

size_t problem_array_count(const struct problem *problem)
{
    size_t count = 0;
    while (count < MAX_ARRAYS && problem->arrays[count].name)
        count++;
    return count;
}

size_t array_bytes(const struct array *array)
{
    return array->count * element_size(array->type);
}

size_t problem_traffic(const struct problem *problem)
{
    size_t bytes = 0;
    for (size_t i = 0; i < problem_array_count(problem); i++) {
        const struct array *const array = &problem->arrays[i];
        if (array->use != ARRAY_NOTES)
            bytes += array_bytes(array) * (array->use == ARRAY_UPDATED ? 2 : 1);
    }
    return bytes;
}

static bool is_read(const struct array *array)
{
    return array->use == ARRAY_INPUT || array->use == ARRAY_UPDATED;
}

static bool is_result(const struct array *array)
{
    return array->use == ARRAY_OUTPUT || array->use == ARRAY_UPDATED;
}

enum place array_home(const struct array *array, const struct variant *variant)
{
    return is_read(array) ? variant->input : variant->output;
}

size_t array_master_bytes(const struct array *array)
{
    return (is_read(array) ? array_bytes(array) : 0) + (is_result(array) ? array_bytes(array) : 0);
}

bool array_needs_copy(const struct array *array, const struct variant *variant, enum place place)
{
    if (place == ON_DEVICE)
        return variant->role != ROLE_CPU;
    if (place == IN_PAGEABLE && array->use == ARRAY_INPUT)
        return false; /* the initial array serves, which saves the most memory where it is least */
    return place == array_home(array, variant);
}

/* Guards read as a sizeable negative number, a different one for each array, so a stray read
   spoils the result and a stray write of anything computed from them changes the guard. */
static bool create(const struct workspace *workspace, struct buffer *buffer, size_t i,
                   enum place place)
{
    return buffer->data || buffer_create(buffer, place, array_bytes(&workspace->problem.arrays[i]),
                                         workspace->guard_bytes, (unsigned char)(0xC1 + i));
}

void workspace_prepare(struct workspace *workspace, const struct lab *lab,
                       const struct settings *settings, bool guards)
{
    const struct problem problem = lab->problem(settings);
    for (size_t i = 0; i < workspace->array_count; i++)
        if (array_bytes(&problem.arrays[i]) != array_bytes(&workspace->problem.arrays[i]))
            workspace_destroy(workspace);
    workspace->problem = problem;
    workspace->array_count = problem_array_count(&problem);
    workspace->guard_bytes = guards ? GUARD_BYTES : 0;
    memset(workspace->verified, 0, sizeof workspace->verified);

    void *arrays[MAX_ARRAYS] = {NULL};
    for (size_t i = 0; i < workspace->array_count; i++) {
        const struct array *const array = &problem.arrays[i];
        if (is_read(array)) {
            create(workspace, &workspace->initial[i], i, IN_PAGEABLE);
            buffer_paint_guards(&workspace->initial[i]);
            arrays[i] = workspace->initial[i].data;
            fill_random(array->type, arrays[i], array->count, settings->seed, i);
        }
    }
    if (lab->shape_inputs)
        lab->shape_inputs(settings, arrays);

    for (size_t i = 0; i < workspace->array_count; i++) {
        if (problem.arrays[i].use == ARRAY_INPUT)
            workspace->checksums[i] = buffer_checksum(&workspace->initial[i]);
        if (!is_result(&problem.arrays[i]))
            continue;
        create(workspace, &workspace->expected[i], i, IN_PAGEABLE);
        if (is_read(&problem.arrays[i]))
            buffer_load(&workspace->expected[i], arrays[i]);
        arrays[i] = workspace->expected[i].data;
    }
    lab->reference(settings, arrays);
}

void workspace_destroy(struct workspace *workspace)
{
    for (size_t i = 0; i < workspace->array_count; i++) {
        buffer_destroy(&workspace->initial[i]);
        buffer_destroy(&workspace->expected[i]);
        for (enum place place = 0; place < PLACE_COUNT; place++)
            buffer_destroy(&workspace->copies[place][i]);
    }
    workspace->array_count = 0;
}

bool workspace_lend(struct workspace *workspace, const struct variant *variant, struct work *work)
{
    for (size_t i = 0; i < workspace->array_count; i++) {
        const struct array *const array = &workspace->problem.arrays[i];
        if (array_home(array, variant) == IN_PAGEABLE)
            work->host[i] = workspace->initial[i].data;
        for (enum place place = 0; place < PLACE_COUNT; place++) {
            if (!array_needs_copy(array, variant, place))
                continue;
            if (!create(workspace, &workspace->copies[place][i], i, place))
                return false;
            (place == ON_DEVICE ? work->device : work->host)[i] = workspace->copies[place][i].data;
        }
    }
    return true;
}

/* What a copy holds before the run; NULL for poison. A ceiling computes nothing, so it is handed
   the right answer on the device and has only to bring it home. */
static const void *before_run(const struct workspace *workspace, const struct variant *variant,
                              size_t i, enum place place)
{
    if (place == array_home(&workspace->problem.arrays[i], variant))
        return workspace->initial[i].data;
    return variant->role == ROLE_CEILING ? workspace->expected[i].data : NULL;
}

/* What a copy must hold after the run; NULL if that is the variant's own business. */
static const void *after_run(const struct workspace *workspace, const struct variant *variant,
                             size_t i, enum place place)
{
    const struct array *const array = &workspace->problem.arrays[i];
    if (place != array_home(array, variant) && variant->role != ROLE_CEILING)
        return NULL;
    return array->use == ARRAY_INPUT ? workspace->initial[i].data : workspace->expected[i].data;
}

void workspace_reset(struct workspace *workspace, const struct variant *variant)
{
    for (size_t i = 0; i < workspace->array_count; i++) {
        for (enum place place = 0; place < PLACE_COUNT; place++) {
            if (!array_needs_copy(&workspace->problem.arrays[i], variant, place))
                continue;
            const void *const contents = before_run(workspace, variant, i, place);
            if (!contents)
                buffer_poison(&workspace->copies[place][i]);
            else if (!workspace->verified[place][i])
                buffer_load(&workspace->copies[place][i], contents);
            workspace->verified[place][i] = false;
        }
    }
    if (variant->role != ROLE_CPU)
        CUDA_CHECK(cudaDeviceSynchronize());
}

static bool verify_copy(struct workspace *workspace, const struct variant *variant, size_t i,
                        enum place place, char *reason)
{
    const struct array *const array = &workspace->problem.arrays[i];
    const struct buffer *const copy = &workspace->copies[place][i];
    const void *const contents = after_run(workspace, variant, i, place);
    if (contents && !buffer_matches(copy, array, contents, reason)) {
        const size_t length = strlen(reason);
        if (array->use == ARRAY_INPUT)
            snprintf(reason + length, MESSAGE_SIZE - length, "; %s is an input", array->name);
        return false;
    }
    if (!buffer_guards_intact(copy, array, reason))
        return false;
    workspace->verified[place][i] =
        array->use == ARRAY_INPUT && place == array_home(array, variant);
    return true;
}

/* An input in pageable memory is lent as it is, so there is no second copy to compare it with. */
static bool verify_lent_inputs(const struct workspace *workspace, char *reason)
{
    for (size_t i = 0; i < workspace->array_count; i++) {
        const struct array *const array = &workspace->problem.arrays[i];
        if (array->use != ARRAY_INPUT)
            continue;
        if (!buffer_guards_intact(&workspace->initial[i], array, reason))
            return false;
        if (buffer_checksum(&workspace->initial[i]) != workspace->checksums[i]) {
            snprintf(reason, MESSAGE_SIZE, "%s was changed; %s is an input", array->name,
                     array->name);
            return false;
        }
    }
    return true;
}

bool workspace_verify(struct workspace *workspace, const struct variant *variant, char *reason)
{
    /* The host's copies come first, last array first. Reading the device would wait for work that
       the variant forgot to wait for, and reading the inputs would give that work time to end. */
    for (enum place place = 0; place < PLACE_COUNT; place++) {
        if (place == ON_DEVICE && variant->role != ROLE_CPU)
            CUDA_CHECK(cudaDeviceSynchronize());
        for (size_t i = workspace->array_count; i-- > 0;)
            if (array_needs_copy(&workspace->problem.arrays[i], variant, place) &&
                !verify_copy(workspace, variant, i, place, reason))
                return false;
    }
    return variant->input != IN_PAGEABLE || verify_lent_inputs(workspace, reason);
}
