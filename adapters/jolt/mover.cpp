// One move of Jolt's character: what Amble asks for, what the capsule makes of it, and the report back.
#include "capsule.h"

#include <amble/montage.h>
#include <amble/movement.h>
#include <amble/traversal.h>

#include <Jolt/Physics/StateRecorder.h>

#include <algorithm>
#include <cmath>

using namespace JPH;

namespace amble_jolt
{
namespace
{

constexpr float STEP_RATE = 60;   ///< A move is cut into steps, with at least this many a second.
constexpr float LONGEST_MOVE = 2; ///< Seconds. Time beyond it is dropped, as by amble_move.

/// Jolt does not move its character in a step much shorter than this, in seconds.
constexpr float SHORTEST_MOVE = 2e-4f;

/// The stick is blocked once walls leave less than this fraction of it, as Amble takes it to be.
constexpr float BLOCKED_BELOW = 0.25f;

/// A capsule that slides along a wall leans on it at this speed, in m/s, so that Jolt goes on reporting it.
constexpr float LEANING_SPEED = 0.1f;

/// What Amble asks of one move.
struct Request {
    amble_movement movement = sized<amble_movement>();
    amble_montage_state montage = sized<amble_montage_state>(); ///< Zero unless it has root motion.

    Request(const amble_archetype *archetype, const amble_character *character)
    {
        amble_character_movement(archetype, character, &movement);
        if (!amble_montage_read(archetype, character, AMBLE_SLOT_FULL_BODY, &montage) || !montage.root_motion)
            montage = {};
    }

    /// A knock-back works beside it.
    Vec3 root_motion() const
    {
        return load_vector(montage.velocity) + load_vector(movement.knock);
    }
};

/// The capsule's motion within a move.
struct Motion {
    Vec3 velocity;      ///< Relative to `base_velocity`.
    Vec3 base_velocity; ///< Of the ground, or in the air of the ground that was left.
    bool is_grounded;
};

/// How a body has carried a point through the last physics step.
struct Carry {
    Vec3 displacement = Vec3::sZero();
    Vec3 velocity = Vec3::sZero();
    float yaw = 0;
    uint32_t number = 0;
};

Carry carry_of(const PhysicsSystem &system, BodyID id, RVec3Arg point, float dt)
{
    const BodyLockRead lock(system.GetBodyLockInterface(), id);
    if (!lock.SucceededAndIsInBroadPhase() || lock.GetBody().IsStatic())
        return {};
    const Body &body = lock.GetBody();
    const Vec3 travel = body.GetLinearVelocity() * dt;
    const Vec3 turn = body.GetAngularVelocity() * dt;
    const Vec3 arm = Vec3(point - body.GetCenterOfMassPosition()) + travel;
    const Quat rotation = Quat::sRotation(turn.NormalizedOr(Vec3::sAxisY()), turn.Length());
    return {travel + (rotation * arm - arm), body.GetPointVelocity(point), turn.GetY(), body_number(body)};
}

} // namespace

struct Mover::Parts {
    Collision &collision;
    Capsule capsule;
    MovementModel model;
    float turn_half_life;
    JumpState jump;

    Carry carry_by(BodyID body) const;
    void take_off(Motion &motion, const Request &request, bool jump_is_down, float dt);
    void walk(Motion &motion, const Request &request, float dt, TempAllocator &allocator);
    void fly(Motion &motion, const Request &request, float dt, TempAllocator &allocator);
    float turn(float yaw, const Request &request, const amble_input &input, bool is_grounded, float dt) const;
    Vec3 along_walls(Vec3Arg wanted) const;
};

/// A body's number, and its velocity at the capsule.
Carry Mover::Parts::carry_by(BodyID body) const
{
    return carry_of(collision.system(), body, capsule.character().GetPosition(), 0);
}

Vec3 Mover::Parts::along_walls(Vec3Arg wanted) const
{
    const Vec3 along = flat(capsule.deflect(wanted));
    return along.Length() < BLOCKED_BELOW * wanted.Length() ? Vec3::sZero() : along;
}

/// Answers the jump button, and root motion that leaps. A launch is in the character's motion already.
void Mover::Parts::take_off(Motion &motion, const Request &request, bool jump_is_down, float dt)
{
    if (!load_vector(request.movement.launch).IsNearZero())
        jump.coyote_left = jump.hold_left = 0;
    const float jump_speed = model.try_jump(jump, jump_is_down, motion.is_grounded, dt);
    if (request.montage.airborne) {
        motion.is_grounded &= request.montage.velocity[1] <= 0;
    } else if (jump_speed > 0) {
        motion.velocity.SetY(std::max(motion.velocity.GetY(), jump_speed));
        motion.is_grounded = false;
    }
}

void Mover::Parts::walk(Motion &motion, const Request &request, float dt, TempAllocator &allocator)
{
    const bool is_exact = request.montage.root_motion || request.movement.is_exact;
    const Vec3 wanted =
        flat(request.montage.root_motion ? request.root_motion() : load_vector(request.movement.velocity));
    const Vec3 next = is_exact ? wanted : model.on_ground(motion.velocity, along_walls(wanted), dt);
    const Vec3 mean =
        is_exact ? wanted : (motion.velocity + next) / 2 - capsule.obstruction(wanted) * LEANING_SPEED;
    motion.is_grounded = capsule.walk(mean, dt, allocator);
    motion.velocity = flat(capsule.deflect(next));
    if (motion.is_grounded)
        motion.base_velocity = carry_by(capsule.character().GetGroundBodyID()).velocity;
}

void Mover::Parts::fly(Motion &motion, const Request &request, float dt, TempAllocator &allocator)
{
    const Vec3 before = request.montage.airborne ? request.root_motion() : motion.velocity;
    const Vec3 next = request.montage.airborne
                          ? before
                          : model.in_air(before, load_vector(request.movement.velocity), jump, dt);
    motion.is_grounded = capsule.fly((before + next) / 2, dt, allocator);
    const Vec3 in_world = motion.base_velocity + next;
    if (motion.is_grounded) {
        motion.base_velocity = carry_by(capsule.character().GetGroundBodyID()).velocity;
        motion.velocity = flat(in_world - motion.base_velocity);
    } else {
        const Vec3 surface = carry_by(capsule.touched()).velocity;
        motion.velocity = surface + capsule.deflect(in_world - surface) - motion.base_velocity;
    }
}

float Mover::Parts::turn(float yaw, const Request &request, const amble_input &input, bool is_grounded,
                         float dt) const
{
    if (request.montage.root_motion)
        return yaw + request.montage.turn_rate * dt;
    if (request.movement.holds_yaw)
        return request.movement.yaw;
    if (input.facing != AMBLE_FACING_MOVEMENT)
        return std::isfinite(input.view_yaw) ? input.view_yaw : yaw;
    // Along a wall it faces the way that it slides, and pressed against one it faces the wall.
    const Vec3 wanted = load_vector(request.movement.velocity);
    const Vec3 along = is_grounded ? along_walls(wanted) : wanted;
    const Vec3 heading = along.IsNearZero() ? wanted : along;
    if (heading.IsNearZero())
        return yaw;
    const float angle = CenterAngleAroundZero(std::atan2(heading.GetX(), heading.GetZ()) - yaw);
    return yaw + angle * (turn_half_life > 0 ? 1 - std::exp2(-dt / turn_half_life) : 1);
}

static amble_motion read_motion(const amble_character *character)
{
    auto motion = sized<amble_motion>();
    amble_character_motion(character, &motion);
    return motion;
}

Mover::Mover(Collision &collision, const amble_archetype *archetype, const amble_character *character,
             const MoverSettings &settings)
    : parts_(new Parts{collision,
                       {collision, archetype, load_point(read_motion(character).position), settings},
                       MovementModel(archetype),
                       settings.turn_half_life,
                       {}})
{
}

Mover::~Mover() = default;

void Mover::read_settings(const amble_archetype *archetype)
{
    parts_->model = MovementModel(archetype);
    parts_->capsule.read_settings(archetype);
}

CharacterVirtual &Mover::character()
{
    return parts_->capsule.character();
}

void Mover::move(const amble_context &context, amble_character *character, const amble_input &input,
                 TempAllocator &allocator)
{
    Capsule &capsule = parts_->capsule;
    const bool jump_is_down = input.buttons & AMBLE_BUTTON_JUMP;
    const bool has_acted = amble_act(&context, character, &input);
    amble_motion report = read_motion(character);
    const RVec3 start = load_point(report.position);
    if (has_acted) {
        capsule.place(start, report.crouched, allocator);
        parts_->jump = {0, 0, 0, 0, jump_is_down};
        return;
    }
    // An action's mode shows a tick before it takes the capsule. On the ground the velocity is level.
    if (report.mode != AMBLE_MODE_GROUND && report.mode != AMBLE_MODE_AIR)
        report.mode = report.velocity[1] == 0 ? AMBLE_MODE_GROUND : AMBLE_MODE_AIR;
    if (!std::isfinite(context.dt) || context.dt < SHORTEST_MOVE) {
        amble_follow(&context, character, &input, &report);
        return;
    }

    const float dt = std::min(context.dt, LONGEST_MOVE);
    const Request request(context.archetype, character);
    const Carry carry = carry_of(parts_->collision.system(), body_id(report.ground_body), start, dt);
    Motion motion = {load_vector(report.velocity), carry.velocity, report.mode != AMBLE_MODE_AIR};
    if (!motion.is_grounded) {
        float base_velocity[3];
        amble_character_base_velocity(character, base_velocity);
        motion.base_velocity = load_vector(base_velocity);
        motion.velocity -= motion.base_velocity;
    }
    parts_->take_off(motion, request, jump_is_down, dt);
    capsule.place(motion.is_grounded ? start + carry.displacement : start, report.crouched, allocator);
    // A flight keeps pace with the base that it left, so that a jump in a train is the same as in a room.
    if (!motion.is_grounded && !capsule.try_carry(motion.base_velocity * dt, allocator))
        motion = {motion.velocity + motion.base_velocity, Vec3::sZero(), false};
    capsule.crouch(input.buttons & AMBLE_BUTTON_CROUCH, allocator);

    const int steps = 1 + int(dt * STEP_RATE * 0.999f);
    for (int i = 0; i < steps; i++) {
        if (motion.is_grounded)
            parts_->walk(motion, request, dt / float(steps), allocator);
        else
            parts_->fly(motion, request, dt / float(steps), allocator);
    }

    store_point(report.position, capsule.character().GetPosition());
    store_vector(report.velocity,
                 motion.is_grounded ? motion.velocity : motion.velocity + motion.base_velocity);
    report.mode = motion.is_grounded ? AMBLE_MODE_GROUND : AMBLE_MODE_AIR;
    report.yaw = parts_->turn(report.yaw + carry.yaw, request, input, motion.is_grounded, dt);
    report.ground_body =
        motion.is_grounded ? parts_->carry_by(capsule.character().GetGroundBodyID()).number : 0;
    report.crouched = capsule.is_crouched();
    amble_follow(&context, character, &input, &report);
}

void Mover::save(StateRecorder &recorder) const
{
    parts_->capsule.save(recorder);
    recorder.Write(parts_->jump);
}

void Mover::restore(StateRecorder &recorder)
{
    parts_->capsule.restore(recorder);
    recorder.Read(parts_->jump);
}

} // namespace amble_jolt
