/// How the stick, friction, braking and gravity change a velocity, by the rules that Amble's predictions
/// assume. docs/world.md gives them under "The mover".
#ifndef AMBLE_JOLT_MOVEMENT_MODEL_H
#define AMBLE_JOLT_MOVEMENT_MODEL_H

#include "convert.h"

namespace amble_jolt
{

inline JPH::Vec3 flat(JPH::Vec3Arg v)
{
    return {v.GetX(), 0, v.GetZ()};
}

inline JPH::Vec3 limited(JPH::Vec3Arg v, float longest)
{
    const float length = v.Length();
    return length > longest ? v * (longest / length) : v;
}

/// What the jump button has left behind. Times are the seconds that are left.
struct JumpState {
    float buffer_left = 0;
    float coyote_left = 0;
    float hold_left = 0;
    float air_jumps = 0; ///< How many it has made since it was on the ground.
    uint32_t was_down = 0;
};

/// The archetype's `mover.` settings of the same names, in metres and seconds.
class MovementModel
{
  public:
    explicit MovementModel(const amble_archetype *archetype);

    /// The horizontal velocity after `dt`, which is at most a sixtieth of a second.
    JPH::Vec3 on_ground(JPH::Vec3Arg velocity, JPH::Vec3Arg wanted, float dt) const;

    /// The whole velocity after `dt`. It uses up the jump's hold.
    JPH::Vec3 in_air(JPH::Vec3Arg velocity, JPH::Vec3Arg wanted, JumpState &jump, float dt) const;

    /// The upward speed to take off at, or 0 for no jump. Call it once in each move.
    float try_jump(JumpState &jump, bool is_down, bool is_grounded, float dt) const;

  private:
    float braked(float speed, float dt) const;

    float acceleration_, friction_, braking_, braking_friction_;
    float gravity_, fall_speed_limit_, air_control_;
    float jump_speed_, jump_hold_, jump_buffer_, coyote_time_, air_jumps_;
};

} // namespace amble_jolt

#endif
