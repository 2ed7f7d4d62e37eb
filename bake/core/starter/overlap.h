/// Overlap and follow-through for keyed clips: the chest, the head and the free arms hang on damped springs,
/// so each reaches its key a little after the part that carries it, goes past it and settles. They also sag
/// as the hips are driven up, and float as the hips fall.
#ifndef AMBLE_CORE_STARTER_OVERLAP_H
#define AMBLE_CORE_STARTER_OVERLAP_H

#include "core/starter/control_pose.h"

/// Edits the frames of a clip that does not loop. The hips, the feet, a hand that is on its target, and the
/// first and last frames stay exactly as they are.
void overlap_apply(ControlPose *frames, int count, float rate);

#endif
