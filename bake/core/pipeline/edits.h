/// Carrying out a manifest's plan for one clip, and recording what it left to be found.
#ifndef AMBLE_CORE_PIPELINE_EDITS_H
#define AMBLE_CORE_PIPELINE_EDITS_H

#include "core/pipeline/manifest.h"

/// A copy of the planned part of an animation's take, under the plan's name.
bool edits_cut(Arena *arena, const Take *whole, const ClipPlan *plan, Take *take, amble_error *error);

/// Gives a take the plan's curves, markers, events, sections and reference pose, once its length is settled.
bool edits_label(Arena *arena, const ClipPlan *plan, Take *take, amble_error *error);

/// The frames of an analysed take, `first` to `last` inclusive, as a take with no roles that shares its
/// poses.
Take take_slice(Arena *arena, const Take *take, int first, int last);

/// Lays the plan's tags over those of the analysed take.
void edits_tag(const ClipPlan *plan, Take *take);

/// Replaces the plan's tags with edits that give the take's.
void edits_record_tags(Arena *arena, ClipPlan *plan, const Take *take);

/// The game's own tags that the plan gives each frame of its take.
uint32_t *edits_frame_game_tags(Arena *arena, const ClipPlan *plan, const Take *take);

/// Those that it gives all of the frames that it cuts from an animation.
uint32_t edits_game_tags(const ClipPlan *plan, const Take *whole);

#endif
