#include "inline.h"

#include "optimise.h"
#include "sim/execute/moves.h"

#include <stdlib.h>

enum { LONGEST_BODY = 200, LONGEST_NATIVE_BODY = 1000, MOST_SLOTS = 32 };

/* A part of a parameter or of the result, which gets a register in place of the stack. */
struct slot {
    size_t at; /* in the callee's part of the stack */
    unsigned bytes;
    struct value value;
};

/* A call, with the stores of its arguments and the loads of its result around it. */
struct passage {
    struct step *first, *call, *last;
    const struct routine *callee;
    struct slot slots[MOST_SLOTS];
    size_t slot_count;
};

static bool is_in_range(struct stack_range range, size_t at)
{
    return at - range.at < range.bytes;
}

/* Where one of the caller's steps is in the callee's part of the stack; SIZE_MAX if it is not. */
static size_t place_for_callee(const struct passage *passage, const struct step *step)
{
    const struct call *const call = passage->call->details;
    const struct function *const callee = &passage->callee->function;
    if (step > passage->call && step->kind == STACK_LOAD && is_in_range(call->result, step->offset))
        return step->offset - call->result.at + callee->result.at;
    for (size_t i = 0;
         step < passage->call && step->kind == STACK_STORE && i < call->argument_count; i++)
        if (is_in_range(call->arguments[i], step->offset))
            return step->offset - call->arguments[i].at + callee->parameters[i].at;
    return SIZE_MAX;
}

/* NULL unless a slot holds the step's bytes, from its start and in a register of the same width. */
static const struct slot *slot_for(const struct passage *passage, const struct step *step,
                                   size_t at)
{
    for (const struct slot *slot = passage->slots; slot < passage->slots + passage->slot_count;
         slot++)
        if (slot->at == at && slot->value.bytes == step->values[0].bytes &&
            (step->kind == STACK_LOAD ? slot->bytes >= step->mode : slot->bytes == step->mode))
            return slot;
    return NULL;
}

static bool add_slot(struct passage *passage, struct steps *steps, const struct step *store,
                     size_t at)
{
    if (slot_for(passage, store, at))
        return true;
    for (size_t i = 0; i < passage->slot_count; i++)
        if (at < passage->slots[i].at + passage->slots[i].bytes &&
            passage->slots[i].at < at + store->mode)
            return false;
    if (passage->slot_count == MOST_SLOTS)
        return false;
    passage->slots[passage->slot_count++] =
        (struct slot){at, store->mode, new_register(steps, store->values[0].bytes)};
    return true;
}

/* Returns whether every load finds just what one store has left. */
static bool find_slots(struct passage *passage, struct steps *steps)
{
    const struct steps *const body = &passage->callee->body;
    bool fits = true;
    for (const struct step *step = passage->first; step < passage->call; step++)
        if (place_for_callee(passage, step) != SIZE_MAX)
            fits &= add_slot(passage, steps, step, place_for_callee(passage, step));
    for (const struct step *step = body->all; step < body->all + body->count; step++)
        if (step->kind == STACK_STORE)
            fits &= add_slot(passage, steps, step, step->offset);
    for (const struct step *step = body->all; step < body->all + body->count; step++)
        fits &= step->kind != STACK_LOAD || slot_for(passage, step, step->offset);
    for (const struct step *step = passage->call + 1; step <= passage->last; step++)
        if (place_for_callee(passage, step) != SIZE_MAX)
            fits &= slot_for(passage, step, place_for_callee(passage, step)) != NULL;
    return fits;
}

/* PTX keeps a call's arguments and its result next to it, with no branch or label in between. */
static bool find_passage(struct steps *steps, struct step *step, struct passage *passage)
{
    const struct call *const call = step->kind == CALL && !step->is_guarded ? step->details : NULL;
    const struct routine *const callee = call ? (const struct routine *)call->function : NULL;
    if (!callee || !callee->body.count)
        return false;
    *passage = (struct passage){step, step, step, .callee = callee};
    while (passage->first > steps->all && !passage->first->is_labelled &&
           passage->first[-1].kind < BRANCH)
        passage->first--;
    while (!passage->last[1].is_labelled && passage->last[1].kind < BRANCH)
        passage->last++;
    return find_slots(passage, steps);
}

static void use_slot(struct steps *steps, struct step *step, const struct slot *slot)
{
    const bool loads = step->kind == STACK_LOAD;
    const struct value own = step->values[0];
    struct step copy = copy_step(own.bytes, step->line);
    copy.is_labelled = step->is_labelled;
    copy.values = pool_take(steps->pool, 3 * sizeof *copy.values);
    copy.values[0] = loads ? own : slot->value;
    copy.values[1] = loads ? slot->value : own;
    *step = copy;
}

/* Its branches get their final targets, marked as such by being above the old count. */
static void add_body(struct steps *steps, const struct passage *passage, size_t old_count)
{
    const struct steps *const body = &passage->callee->body;
    const struct source_line *const user = passage->call->line->user;
    const size_t first_register = steps->register_count, first_step = steps->count;
    steps->register_count += body->register_count;
    for (const struct step *own = body->all; own < body->all + body->count; own++) {
        struct step *const step = add_step(steps, *own, own->values);
        for (unsigned k = 0; k < value_count(step); k++)
            step->values[k].id += step->values[k].is_constant ? 0 : first_register;
        if (user)
            step->line = source_line_at(step->line->in_file, user->in_file, user->caller);
        if (step->kind == STACK_LOAD || step->kind == STACK_STORE)
            use_slot(steps, step, slot_for(passage, own, own->offset));
        step->target = old_count + first_step + (step->kind == RETURN ? body->count : step->target);
        step->kind = step->kind == RETURN ? BRANCH : step->kind;
    }
}

static bool replace_calls(struct steps *steps)
{
    struct steps old = *steps;
    struct passage *passages = NULL, passage;
    size_t count = 0;
    for (struct step *step = old.all; step < old.all + old.count; step++) {
        if (!find_passage(steps, step, &passage))
            continue;
        for (struct step *each = passage.first; each <= passage.last; each++)
            if (place_for_callee(&passage, each) != SIZE_MAX)
                use_slot(steps, each, slot_for(&passage, each, place_for_callee(&passage, each)));
        APPEND(passages, count, passage);
    }
    if (!count)
        return false;

    size_t *const new_index = resize(NULL, old.count, sizeof *new_index);
    steps->all = NULL;
    steps->count = 0;
    for (size_t i = 0, next = 0; i < old.count; i++) {
        new_index[i] = steps->count;
        if (next < count && passages[next].call == &old.all[i])
            add_body(steps, &passages[next++], old.count);
        else
            APPEND(steps->all, steps->count, old.all[i]);
    }
    size_t *const targets = resize(new_index, old.count + steps->count, sizeof *targets);
    for (size_t i = 0; i < steps->count; i++)
        targets[old.count + i] = i;
    move_targets(steps, targets);
    free(targets);
    free(passages);
    free(old.all);
    return true;
}

static bool is_small_and_plain(const struct routine *routine, bool for_native_code)
{
    const struct steps *const steps = &routine->steps;
    bool is_plain = for_native_code ? steps->count <= LONGEST_NATIVE_BODY
                                    : !routine->is_students && steps->count <= LONGEST_BODY;
    for (const struct step *step = steps->all; is_plain && step < steps->all + steps->count;
         step++) {
        const bool uses_stack = step->kind == STACK_LOAD || step->kind == STACK_STORE;
        is_plain = step->kind != CALL && step->kind != BARRIER && step->kind != EXIT &&
                   step->run != local_address && !(uses_stack && step->is_guarded);
    }
    return is_plain;
}

/* Its steps are about to be freed, and a kernel that is translated later may call it too. */
static void keep_body(struct routine *routine)
{
    routine->body = (struct steps){.register_count = routine->steps.register_count,
                                   .pool = &routine->module->ptx->pool};
    for (size_t i = 0; i < routine->steps.count; i++)
        add_step(&routine->body, routine->steps.all[i], routine->steps.all[i].values);
}

void inline_calls(struct routine *routine, bool for_native_code)
{
    if (routine->has_inlined || (routine->module->is_optimised && !for_native_code))
        return;
    routine->has_inlined = true;
    for (size_t i = 0; i < routine->callee_count; i++)
        inline_calls(routine->callees[i], for_native_code);
    if (replace_calls(&routine->steps))
        optimise(&routine->steps, false);
    if (routine->function.is_kernel ? for_native_code
                                    : is_small_and_plain(routine, for_native_code))
        keep_body(routine);
}
