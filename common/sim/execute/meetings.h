/* Shuffles, votes and __syncwarp. Lanes need not arrive together, nor even at the same line: each
   leaves its value and waits, until every lane in its mask has done so or has ended. So each of
   these instructions runs as two, one to arrive and one to take the result. */
#ifndef GPULAB_SIM_MEETINGS_H
#define GPULAB_SIM_MEETINGS_H

#include "form.h"
#include "state.h"

enum meeting_action {
    SYNC_WARP,
    GATHER_WARP, /* for an instruction that needs all 32 lanes at once */
    SHUFFLE_UP,
    SHUFFLE_DOWN,
    SHUFFLE_XOR,
    SHUFFLE_INDEX,
    VOTE_ALL,
    VOTE_ANY,
    VOTE_SAME,
    BALLOT,
    ELECT,
    MATCH_ANY,
    MATCH_ALL,
    REDUCE_ADD,
    REDUCE_AND,
    REDUCE_OR,
    REDUCE_XOR,
    REDUCE_MIN,
    REDUCE_MAX,
    REDUCE_SIGNED_MIN,
    REDUCE_SIGNED_MAX
};

static inline bool is_shuffle(unsigned action)
{
    return action >= SHUFFLE_UP && action <= SHUFFLE_INDEX;
}

decoder decode_meeting;

/* The mode of the first is the action, and its last source is the mask. The second follows a
   barrier that counts, too, and the third a GATHER_WARP. */
handler arrive_at_meeting, take_meeting_result, require_whole_warp;

/* Wakes the lanes whose meetings are complete. */
void hold_meetings(struct warp *warp);

/* For a warp in which no lane waits. If the active lanes need no others, this holds their meetings.
   Otherwise it returns false, and they are as if they had not arrived. */
bool meet_at_once(struct warp *warp, const struct instruction *instruction);

/* The lanes that a waiting lane still waits for. */
lane_mask missing_from_meeting(const struct warp *warp, unsigned lane);

#endif
