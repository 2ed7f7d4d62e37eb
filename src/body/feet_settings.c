#include "body/feet.h"

#define FIELD(name) offsetof(FeetSettings, name)

const Setting feet_setting_table[] = {
    {"feet.enabled", FIELD(enabled), 1, 0, 1, "", "0 shows the legs as they are animated."},
    {"feet.lock", FIELD(lock), 1, 0, 1, "", "0 lets planted feet slide, but still fits them to the ground."},
    {"feet.lock_time", FIELD(lock_time), 0.04f, 0.005f, 0.5f, "s", "How long a foot takes to grip."},
    {"feet.release_half_life", FIELD(release_half_life), 0.06f, 0.01f, 1, "s",
     "How fast a lifted foot returns to its animated path."},
    {"feet.clearance", FIELD(clearance), 0.03f, 0, 0.2f, "m", "The least gap under a swinging foot."},
    {"feet.step_distance", FIELD(step_distance), 0.08f, 0.01f, 1, "m",
     "How far out of place a foot may be, on coming to rest, before it takes a step."},
    {"feet.step_time", FIELD(step_time), 0.3f, 0.1f, 1, "s", "How long such a step takes."},
    {"feet.step_lift", FIELD(step_lift), 0.03f, 0, 0.3f, "m", "How much higher than the clearance it goes."},
    {"feet.shift_limit", FIELD(max_lock_offset), 0.4f, 0.05f, 1, "m",
     "How far out of place a foot can be held."},
    {"feet.twist_limit", FIELD(twist_limit), 40, 0, 90, "degrees",
     "How far a foot can be held from its animated yaw."},
    {"feet.slope_alignment", FIELD(slope_alignment), 1, 0, 1, "", "How far soles tilt to match the ground."},
    {"feet.look_ahead", FIELD(look_ahead), 0.07f, 0, 0.3f, "s",
     "How early a swinging foot rises for a step."},
    {"feet.pelvis_half_life", FIELD(pelvis_half_life), 0.07f, 0.01f, 1, "s",
     "How fast the pelvis sinks and rises to keep the feet in reach."},
    {"feet.pelvis_drop", FIELD(pelvis_drop), 0.5f, 0, 1, "m", "The most that it sinks."},
    {0},
};
