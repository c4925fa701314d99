#include "plan.h"

#include "arrange.h"
#include "sim/execute/moves.h"
#include "sim/translate/assemble.h"

enum { MOST_STEPS = 20000 };

static unsigned lanes_in(unsigned threads, bool is_whole_block)
{
    const unsigned lanes = threads & -threads;
    return is_whole_block || lanes > WARP_SIZE ? WARP_SIZE : lanes;
}

struct block_form form_of_block(struct triple block)
{
    return (struct block_form){lanes_in(block.x, block.y * block.z == 1),
                               lanes_in(block.x * block.y, block.z == 1)};
}

static const struct routine *routine_of(const struct kernel *kernel)
{
    return (const struct routine *)kernel->function;
}

size_t steps_to_compile(const struct kernel *kernel)
{
    const size_t count = routine_of(kernel)->body.count;
    return count <= MOST_STEPS && !kernel->function->has_gathering ? count : 0;
}

/* A formula has one result, so each half gets a step. */
static void add_halves(struct steps *steps, struct step step)
{
    const struct value *const values = step.values;
    const bool is_wide = values[2].bytes == 8;
    step.result_count = 1;
    step.run = is_wide ? upper_32 : upper_16;
    add_step(steps, step, (struct value[]){values[1], values[2]});
    step.run = is_wide ? narrow_to_32 : copy_32;
    add_step(steps, step, (struct value[]){values[0], values[2]});
}

static void copy_steps(struct steps *steps, const struct steps *body)
{
    size_t *const new_index = pool_take(steps->pool, body->count * sizeof *new_index);
    steps->register_count = body->register_count;
    for (size_t i = 0; i < body->count; i++) {
        const struct step *const step = &body->all[i];
        new_index[i] = steps->count;
        if (step->run == unpack && step->result_count == 2 && step->mode >= 16 && !step->is_guarded)
            add_halves(steps, *step);
        else
            add_step(steps, *step, step->values);
    }
    move_targets(steps, new_index);
}

/* The interpreter may take over at these, after other warps have used the scratch area. A label
   keeps their sources out of it. */
static void label_waits_and_calls(struct steps *steps)
{
    for (struct step *step = steps->all; step < steps->all + steps->count; step++)
        step->is_labelled |= step->kind == CALL || step->kind >= BARRIER;
}

/* Returns whether it found any more. */
static bool spread_shown_nans(const struct plan *plan)
{
    bool grew = false;
    for (size_t i = plan->steps.count; i-- > 0;) {
        const struct step *const step = &plan->steps.all[i];
        const enum formula_kind kind =
            plan->flow.methods[i] == BY_FORMULA ? formula_for(step->run)->kind : PLAIN;
        const bool passes_on = step->role == COPIES || kind == SELECTION;
        if (passes_on ? !plan->shows_nan[step->values[0].id]
                      : kind == ARITHMETIC || kind == COMPARISON_OF_REALS)
            continue;
        for (unsigned k = step->result_count; k < value_count(step); k++) {
            if (!step->values[k].is_constant && !plan->shows_nan[step->values[k].id])
                grew = plan->shows_nan[step->values[k].id] = true;
        }
    }
    return grew;
}

static void describe_for_interpreter(struct plan *plan, size_t i)
{
    const struct step *const step = &plan->steps.all[i];
    const uint64_t *const kept = plan->flow.stretches[plan->flow.stretch_of[i]].kept;
    struct interpreted_step *const facts = &plan->interpreted[i];
    facts->needs_care = step->is_guarded;
    for (unsigned k = 0; k < value_count(step); k++) {
        const struct value value = step->values[k];
        const struct operand operand = plan->function.code[i].operands[k];
        const bool is_scalar = !value.is_constant && !varies(&plan->flow, value);
        if (k >= step->result_count) {
            facts->scalar_sources |= (uint64_t)is_scalar << k;
            continue;
        }
        facts->scalar_results |= (uint64_t)is_scalar << k;
        facts->needs_care |= is_in(kept, value.id);
        if (is_scalar && operand.bank == IN_FRAME)
            APPEND(plan->scalars, plan->scalar_count, operand);
    }
}

struct plan *make_plan(const struct kernel *kernel, struct block_form form)
{
    struct plan *const plan = allocate_zeros(1, sizeof *plan);
    plan->steps.pool = &plan->pool;
    copy_steps(&plan->steps, &routine_of(kernel)->body);
    arrange(&plan->steps);
    label_waits_and_calls(&plan->steps);

    struct routine routine = *routine_of(kernel);
    routine.steps = plan->steps;
    assemble(&routine);
    plan->function = routine.function;

    plan->flow = find_flow(&plan->steps, form);
    plan->guesses = guess_slopes(&plan->flow);
    plan->shows_nan = pool_take(&plan->pool, plan->steps.register_count);
    while (spread_shown_nans(plan))
        continue;
    plan->interpreted = pool_take(&plan->pool, plan->steps.count * sizeof *plan->interpreted);
    for (size_t i = 0; i < plan->steps.count; i++)
        describe_for_interpreter(plan, i);
    return plan;
}
