#include "warp.h"

#include "barriers.h"
#include "calls.h"
#include "meetings.h"
#include "moves.h"
#include "observer.h"
#include "paths.h"

/* A round of a loop that only waits counts for more time, so that whoever is waited for soon runs.
 */
enum { POLL_TIME = 8 };

/* Handlers write all 32 lanes. That does no harm in scratch, which no other path uses. */
VECTORISED static void run_for_some_lanes(struct registers *registers,
                                          const struct instruction *instruction)
{
    struct lanes {
        _Alignas(64) uint32_t words[WARP_SIZE];
    } old[MAX_OPERANDS][2];
    for (unsigned i = 0; i < instruction->result_count; i++) {
        const unsigned bytes = instruction->operands[i].bytes;
        if (bytes == 0)
            old[i][0].words[0] = PREDICATE(i);
        for (unsigned half = 0; half < bytes / 4; half++)
            old[i][half] = OPERAND(struct lanes, i)[half];
    }
    instruction->run(registers, instruction);
    for (unsigned i = 0; i < instruction->result_count; i++)
        restore_lanes(OPERAND(void, i), old[i], instruction->operands[i].bytes, registers->active);
}

void run_carefully(struct registers *registers, const struct instruction *instruction)
{
    const lane_mask lanes = registers->active;
    registers->active = lanes_past_guard(registers, instruction);
    if (registers->active && registers->active != ALL_LANES &&
        instruction->flags & KEEPS_OTHER_LANES)
        run_for_some_lanes(registers, instruction);
    else if (registers->active)
        instruction->run(registers, instruction);
    registers->active = lanes;
}

bool is_spinning(struct warp *warp)
{
    if (!warp->polls)
        return false;
    const bool same = warp->polls == warp->last_polls;
    warp->last_polls = warp->polls;
    warp->polls = 0;
    first_in_cluster(warp->block)->repeats.polled = true;
    warp->block->time_left -= POLL_TIME;
    return same;
}

static void end_threads(struct warp *warp, struct path *path)
{
    leave_frames(warp, path);
    warp->live &= ~path->lanes;
    remove_path(warp, path);
    hold_meetings(warp); /* which need not wait for them now */
}

static void run_control(struct warp *warp, struct path *path, const struct instruction *instruction)
{
    warp->registers.active = path->lanes;
    switch (instruction->kind) {
    case CALL:
        warp->block->time_left--;
        call_function(warp, path, instruction);
        break;
    case BARRIER:
        instruction->run(&warp->registers, instruction);
        path->state = AT_BARRIER;
        break;
    case WARP_MEETING:
        instruction->run(&warp->registers, instruction);
        path->state = AT_MEETING;
        hold_meetings(warp);
        break;
    case GATHERING:
        instruction->run(&warp->registers, instruction);
        path->state = AT_GATHERING;
        break;
    default:
        if (instruction->kind == RETURN && path->frame->caller)
            return_from_function(warp, path);
        else
            end_threads(warp, path);
    }
}

/* Returns where the path goes on, or NULL if the warp must choose again. */
static inline const struct instruction *run_branch(struct warp *warp, struct path *path,
                                                   const struct instruction *branch, int64_t until)
{
    const lane_mask taken = lanes_past_guard(&warp->registers, branch);
    if (branch->details)
        note_skipped_barriers(warp, branch, taken);
    if (!taken)
        return branch + 1;
    const bool loops = branch->target <= branch;
    warp->block->core->has_looped |= loops;
    const bool spins = loops && is_spinning(warp);
    const bool late = loops && --warp->block->time_left < until;
    if (taken == path->lanes && warp->path_count == 1 && !spins && !late)
        return branch->target;

    path->next = branch + 1;
    path = split_path(warp, path, taken);
    path->next = branch->target;
    if (spins || (late && warp->has_polled))
        path->state = YIELDED;
    return NULL;
}

static void run_path(struct warp *warp, struct path *path, int64_t until)
{
    struct registers *const registers = &warp->registers;
    warp->frame = path->frame;
    registers->banks[IN_FRAME] = path->frame->registers;
    registers->active = path->lanes;

    /* Most instructions have none of these flags, and are simply run. */
    const unsigned needs_care = IS_CONTROL | IS_GUARDED | warp->stepping |
                                (path->lanes != path->frame->lanes ? KEEPS_OTHER_LANES : 0) |
                                (warp->path_count > 1 ? IS_LABELLED : 0);
    const struct instruction *const first = path->next;
    for (const struct instruction *next = first; next;) {
        for (; !(next->flags & (needs_care | warp->watching)); next++)
            next->run(registers, next);

        if (next->flags & needs_care & IS_LABELLED && next != first) {
            path->next = next;
            return;
        }
        if (warp->watching)
            observer_of(warp)->instruction(warp, next);
        if (warp->stepping)
            observer_of(warp)->async->step(warp, next);
        if (next->kind == BRANCH) {
            next = run_branch(warp, path, next, until);
        } else if (!(next->flags & IS_CONTROL)) {
            run_carefully(registers, next++);
        } else {
            const lane_mask lanes = lanes_past_guard(registers, next);
            path->next = next + 1;
            if (lanes)
                run_control(warp, split_path(warp, path, lanes), next);
            return;
        }
    }
}

enum turn_end run_warp(struct warp *warp)
{
    const int64_t until = warp->block->time_left - warp->block->warp_time;
    warp->has_polled = false;
    warp->failed_wait.instruction = NULL;
    for (struct path *path = choose_path(warp); path; path = choose_path(warp)) {
        if (warp->block->time_left < until)
            return OUT_OF_TIME;
        run_path(warp, path, until);
    }
    bool yielded = false;
    for (struct path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
        yielded |= path->state == YIELDED;
        path->state = path->state == YIELDED ? RUNS : path->state;
    }
    return !yielded ? BLOCKED : warp->block->time_left < until ? OUT_OF_TIME : SPINNING;
}
