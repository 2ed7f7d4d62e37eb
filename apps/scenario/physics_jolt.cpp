// Scenarios on Jolt, through adapters/jolt.
#include "scenario/jolt_world.h"
#include "scenario/physics.h"

#include <convert.h>

#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>

#include <cstdio>
#include <optional>

using namespace JPH;
using namespace amble_jolt;

namespace
{

constexpr uint MAX_BODIES = 1 << 16;

struct JoltPhysics : Physics {
    JoltWorld jolt{MAX_BODIES};
    Collision collision{jolt.system, JoltWorld::collision_settings()};
    Ragdoll ragdoll{collision, {JoltWorld::RAGDOLL}};
    std::optional<Mover> mover = std::nullopt; ///< It is made in the first tick, when the settings are known.
};

JoltPhysics &self(Physics *physics)
{
    return *static_cast<JoltPhysics *>(physics);
}

bool was_added(BodyID body, amble_error *error)
{
    if (body.IsInvalid() && error)
        std::snprintf(error->message, sizeof error->message, "Jolt's world holds at most %u bodies",
                      MAX_BODIES);
    return !body.IsInvalid();
}

uint32_t add_body(Physics *physics, amble_error *error)
{
    JoltWorld &jolt = self(physics).jolt;
    const BodyID body = jolt.add(new EmptyShape, RVec3::sZero(), Quat::sIdentity(), EMotionType::Kinematic);
    return was_added(body, error)
               ? body_number(BodyLockRead(jolt.system.GetBodyLockInterface(), body).GetBody())
               : 0;
}

/// A scenario's body has one box.
bool add_box(Physics *physics, const amble_box *box, amble_error *error)
{
    JoltWorld &jolt = self(physics).jolt;
    const Ref<Shape> shape = JoltWorld::box(load_vector(box->extent));
    const Vec3 center = load_vector(box->center);
    const Quat rotation = load_rotation(box->rotation);
    if (box->body == 0)
        return was_added(
            jolt.add(shape, RVec3(center), rotation, EMotionType::Static, JoltWorld::LEVEL, box->surface),
            error);
    BodyInterface &bodies = jolt.system.GetBodyInterface();
    bodies.SetShape(body_id(box->body), new RotatedTranslatedShape(center, rotation, shape), false,
                    EActivation::Activate);
    bodies.SetUserData(body_id(box->body), box->surface);
    return true;
}

const amble_collision *build(Physics *physics, amble_error *)
{
    self(physics).jolt.system.OptimizeBroadPhase();
    return self(physics).collision.callbacks();
}

void move_body(Physics *physics, uint32_t body, const amble_frame *frame, float dt)
{
    BodyInterface &bodies = self(physics).jolt.system.GetBodyInterface();
    const RVec3 position = load_point(frame->position);
    const Quat rotation = load_rotation(frame->rotation);
    if (dt > 0)
        bodies.MoveKinematic(body_id(body), position, rotation, dt);
    else
        bodies.SetPositionRotationAndVelocity(body_id(body), position, rotation, Vec3::sZero(),
                                              Vec3::sZero());
}

void step(Physics *physics, const amble_context *context, amble_character *character)
{
    self(physics).ragdoll.before_step(*context, character);
    self(physics).jolt.step(context->dt);
    self(physics).ragdoll.after_step(*context, character);
}

void tick(Physics *, const amble_context *context, amble_character *character, const amble_input *input,
          const amble_pose *pose)
{
    amble_tick(context, character, input, pose);
}

void tick_with_jolts_character(Physics *physics, const amble_context *context, amble_character *character,
                               const amble_input *input, const amble_pose *pose)
{
    std::optional<Mover> &mover = self(physics).mover;
    if (!mover)
        mover.emplace(self(physics).collision, context->archetype, character);
    mover->move(*context, character, *input, self(physics).jolt.temporaries);
    amble_animate(context, character);
    amble_evaluate(context, character, pose);
}

void destroy(Physics *physics)
{
    delete &self(physics);
}

} // namespace

Physics *jolt_physics_create(bool has_floor, amble_error *)
{
    auto *physics = new JoltPhysics{{nullptr, add_body, add_box, build, move_body, step, tick, destroy}};
    if (has_floor)
        physics->jolt.add_floor();
    return physics;
}

Physics *jolt_character_physics_create(bool has_floor, amble_error *error)
{
    Physics *physics = jolt_physics_create(has_floor, error);
    physics->tick = tick_with_jolts_character;
    return physics;
}
