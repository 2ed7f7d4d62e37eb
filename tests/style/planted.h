/// Measuring the feet of an analysed take.
#ifndef AMBLE_TESTS_STYLE_PLANTED_H
#define AMBLE_TESTS_STYLE_PLANTED_H

#include "rig/person.h"

/// The furthest, in metres, that a foot gets from where it was put down while its contact says that it is
/// planted. Whichever of its ankle and its ball moves less counts, since a foot rolls. The frame at each end
/// of a contact is left out, since the true touch-down and lift-off lie between frames.
float planted_drift(Arena *arena, const Take *take);

#endif
