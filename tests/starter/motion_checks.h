/// What every clip of the mannequin must hold to, judged from its joints' positions.
#ifndef AMBLE_TESTS_MOTION_CHECKS_H
#define AMBLE_TESTS_MOTION_CHECKS_H

#include "core/starter/mannequin.h"
#include "support/check.h"

/// A bone's position in the world, at a frame or between two.
Vec3 bone_at(const Take *take, float frame, Bone bone);

/// The least distance between the shins.
float take_shin_gap(const Take *take);

/// Feet stay still when planted and above the floor always, and the root stays under the hips.
void check_footing(const Take *take);

/// The last frame repeats the first, and joints move no more abruptly across the seam than elsewhere.
void check_seam(const Take *take);

#endif
