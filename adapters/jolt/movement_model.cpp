#include "movement_model.h"

#include <algorithm>

using namespace JPH;

namespace amble_jolt
{

MovementModel::MovementModel(const amble_archetype *archetype)
    : acceleration_(setting(archetype, "mover.acceleration")),
      friction_(setting(archetype, "mover.friction")), braking_(setting(archetype, "mover.braking")),
      braking_friction_(setting(archetype, "mover.braking_friction")),
      gravity_(setting(archetype, "mover.gravity")),
      fall_speed_limit_(setting(archetype, "mover.fall_speed_limit")),
      air_control_(setting(archetype, "mover.air_control")),
      jump_speed_(setting(archetype, "mover.jump_speed")), jump_hold_(setting(archetype, "mover.jump_hold")),
      jump_buffer_(setting(archetype, "mover.jump_buffer")),
      coyote_time_(setting(archetype, "mover.coyote_time")), air_jumps_(setting(archetype, "mover.air_jumps"))
{
}

// The trapezoid rule for speed' = -braking_friction * speed - braking.
float MovementModel::braked(float speed, float dt) const
{
    const float half = braking_friction_ * dt / 2;
    return std::max((speed * (1 - half) - braking_ * dt) / (1 + half), 0.0f);
}

Vec3 MovementModel::on_ground(Vec3Arg velocity, Vec3Arg wanted, float dt) const
{
    const float speed = velocity.Length();
    const float limit = std::max(wanted.Length(), braked(speed, dt));
    const Vec3 direction = wanted.NormalizedOr(Vec3::sZero());
    if (direction.IsNearZero())
        return limited(velocity, limit);
    const Vec3 swung = direction * speed + (velocity - direction * speed) * std::exp(-friction_ * dt);
    return limited(swung + direction * (acceleration_ * dt), limit);
}

Vec3 MovementModel::in_air(Vec3Arg velocity, Vec3Arg wanted, JumpState &jump, float dt) const
{
    const Vec3 push = wanted.NormalizedOr(Vec3::sZero()) * (acceleration_ * air_control_ * dt);
    const Vec3 drift = limited(flat(velocity) + push, std::max(wanted.Length(), flat(velocity).Length()));
    const float weightless = jump.was_down && velocity.GetY() > 0 ? jump.hold_left : 0;
    jump.hold_left = std::max(weightless - dt, 0.0f);
    const float rise = velocity.GetY() - gravity_ * std::max(dt - weightless, 0.0f);
    return drift + Vec3(0, std::max(rise, std::min(-fall_speed_limit_, velocity.GetY())), 0);
}

float MovementModel::try_jump(JumpState &jump, bool is_down, bool is_grounded, float dt) const
{
    const bool is_pressed = is_down && !jump.was_down;
    const bool is_wanted = is_pressed || jump.buffer_left > 0;
    const bool has_footing = is_grounded || jump.coyote_left > 0;
    jump.was_down = is_down;
    jump.buffer_left = std::max((is_pressed ? jump_buffer_ : jump.buffer_left) - dt, 0.0f);
    jump.coyote_left = is_grounded ? coyote_time_ : std::max(jump.coyote_left - dt, 0.0f);
    jump.air_jumps = is_grounded ? 0 : jump.air_jumps;
    if (!is_wanted || (!has_footing && jump.air_jumps + 1 > air_jumps_))
        return 0;
    jump = {0, 0, jump_hold_, jump.air_jumps + (has_footing ? 0.0f : 1.0f), is_down};
    return jump_speed_;
}

} // namespace amble_jolt
