/// Motion matching's debugger: describes the last search, by running it again from what was kept of it.
#ifndef AMBLE_CONTROLLERS_MATCHING_EXPLAIN_H
#define AMBLE_CONTROLLERS_MATCHING_EXPLAIN_H

#include "pose/pose.h"

#include <amble/matching.h>

/// These do the work of <amble/matching.h>, on the controller's setup and state.
bool matching_describe(const void *state, amble_search *out);
bool matching_describe_row(const void *setup, const void *state, uint32_t index, amble_search_row *out);
bool matching_describe_candidate(const void *setup, const void *state, const RigBinding *rig, Pose *spare,
                                 uint32_t index, amble_candidate *out);

#endif
