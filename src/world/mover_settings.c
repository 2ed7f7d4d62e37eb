#include "world/mover_settings.h"

#define FIELD(name) offsetof(MoverSettings, name)

const Setting mover_setting_table[] = {
    {"speed.walk", FIELD(walk_speed), 1.4f, 0, 50, "m/s", "Top speed at a walk."},
    {"speed.run", FIELD(run_speed), 3.5f, 0, 50, "m/s", "Top speed at a run."},
    {"speed.sprint", FIELD(sprint_speed), 5.5f, 0, 50, "m/s", "Top speed at a sprint."},
    {"speed.walk_sideways", FIELD(walk_limits[0]), 0, 0, 50, "m/s",
     "A limit on a walk or a crouch that strafes sideways, which is gone by the diagonals; 0 is none."},
    {"speed.walk_backward", FIELD(walk_limits[1]), 0, 0, 50, "m/s", "The same going backward."},
    {"speed.run_sideways", FIELD(run_limits[0]), 0, 0, 50, "m/s", "The same for a run or a sprint, sideways."},
    {"speed.run_backward", FIELD(run_limits[1]), 0, 0, 50, "m/s", "And backward."},
    {"mover.crouch_pace", FIELD(crouch_pace), 1, 0, 1, "", "Top speed crouched, as a share of speed.walk."},
    {"mover.acceleration", FIELD(acceleration), 8, 0.1f, 200, "m/s^2", "Push along the stick."},
    {"mover.friction", FIELD(friction), 5, 0, 30, "1/s", "How fast the velocity swings toward the stick."},
    {"mover.braking", FIELD(braking), 5, 0.1f, 200, "m/s^2",
     "Steady slowing with no stick, or above top speed."},
    {"mover.braking_friction", FIELD(braking_friction), 2, 0, 30, "1/s",
     "Further slowing in proportion to speed."},
    {"mover.radius", FIELD(radius), 0.3f, 0.05f, 5, "m", "The capsule's radius."},
    {"mover.height", FIELD(height), 1.8f, 0.1f, 30, "m", "The capsule's height, standing."},
    {"mover.crouched_height", FIELD(crouched_height), 1.2f, 0.1f, 30, "m", "The capsule's height, crouched."},
    {"mover.step_height", FIELD(step_height), 0.45f, 0, 5, "m", "The tallest step to walk up or down."},
    {"mover.slope_limit", FIELD(slope_limit), 45, 10, 80, "degrees", "The steepest ground to stand on."},
    {"mover.gravity", FIELD(gravity), 9.8f, 0.1f, 100, "m/s^2", "Downward acceleration in the air."},
    {"mover.fall_speed_limit", FIELD(fall_speed_limit), 50, 1, 200, "m/s", "The fastest fall."},
    {"mover.jump_speed", FIELD(jump_speed), 4.2f, 0, 50, "m/s", "Upward speed at take-off; 0 forbids jumps."},
    {"mover.jump_hold", FIELD(jump_hold), 0, 0, 2, "s",
     "How long a held jump button keeps gravity off, for a higher jump."},
    {"mover.air_control", FIELD(air_control), 0.25f, 0, 1, "",
     "The share of mover.acceleration that works in the air."},
    {0},
};
