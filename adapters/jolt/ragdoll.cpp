// Amble's ragdoll as Jolt's bodies, swing-twist constraints and motors.
#include "convert.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

using namespace JPH;

namespace amble_jolt
{
namespace
{

/// Solver iterations for the ragdoll's island. With Jolt's own 10 and 2, a light hand cannot hold a heavy
/// trunk in a step of 1/60 s.
constexpr uint VELOCITY_STEPS = 30;
constexpr uint POSITION_STEPS = 6;

/// Jolt turns off a motor that has no stiffness, and its damping with it. In N m for each radian.
constexpr float LEAST_STIFFNESS = 1e-4f;

constexpr float SHORTEST_STEP = 1e-5f;      ///< Seconds.
constexpr float LONGEST_LOOK_AHEAD = 0.25f; ///< The most seconds that amble_ragdoll_kinematic takes.
constexpr float SHORTEST_CYLINDER = 1e-4f;  ///< Metres.
constexpr float ROUNDING = 1e-4f;           ///< Metres.

/// The subgroup of the character's other colliders, which no body of its ragdoll touches.
constexpr CollisionGroup::SubGroupID OTHER_COLLIDER = AMBLE_RAGDOLL_MAX_BODIES;

/// Which of one ragdoll's bodies collide. The filter itself tells ragdolls apart, so no group ID is used up.
class PartFilter final : public GroupFilter
{
  public:
    bool CanCollide(const CollisionGroup &first, const CollisionGroup &second) const override
    {
        if (first.GetGroupFilter() != second.GetGroupFilter())
            return true;
        const CollisionGroup::SubGroupID a = first.GetSubGroupID();
        const CollisionGroup::SubGroupID b = second.GetSubGroupID();
        return a != OTHER_COLLIDER && b != OTHER_COLLIDER && !((ignores[a] >> b | ignores[b] >> a) & 1);
    }

    uint32_t ignores[AMBLE_RAGDOLL_MAX_BODIES] = {};
};

/// The capsule need not be centred on the body's origin, which must remain the centre of mass.
Ref<Shape> make_shape(const amble_ragdoll_body &part)
{
    const Vec3 line = load_vector(part.ends[1]) - load_vector(part.ends[0]);
    const Vec3 middle = load_vector(part.ends[0]) + line / 2;
    const Quat rotation = Quat::sFromTo(Vec3::sAxisY(), line.NormalizedOr(Vec3::sAxisY()));
    const Ref<Shape> capsule = new CapsuleShape(std::max(line.Length(), SHORTEST_CYLINDER) / 2, part.radius);
    const Ref<Shape> placed = new RotatedTranslatedShape(middle, rotation, capsule);
    return new OffsetCenterOfMassShape(placed, -middle);
}

BodyCreationSettings describe_body(const amble_ragdoll_body &part, const amble_ragdoll_state &state,
                                   const RagdollSettings &settings)
{
    BodyCreationSettings body(make_shape(part).GetPtr(), load_point(state.frame.position),
                              load_rotation(state.frame.rotation), EMotionType::Dynamic, settings.layer);
    body.mOverrideMassProperties = EOverrideMassProperties::MassAndInertiaProvided;
    body.mMassPropertiesOverride.mMass = part.mass;
    body.mMassPropertiesOverride.mInertia = Mat44::sScale(load_vector(part.inertia));
    body.mLinearVelocity = load_vector(state.velocity);
    body.mAngularVelocity = load_vector(state.spin);
    body.mMaxLinearVelocity = std::max(body.mMaxLinearVelocity, 2 * body.mLinearVelocity.Length());
    body.mMaxAngularVelocity = std::max(body.mMaxAngularVelocity, 1.01f * body.mAngularVelocity.Length());
    body.mLinearDamping = 0; // Or a body that falls in a train would be left behind.
    body.mMotionQuality = EMotionQuality::LinearCast;
    body.mAllowSleeping = false; // The motors' targets change, which would not wake it.
    body.mFriction = settings.friction;
    body.mUserData = settings.user_data;
    return body;
}

/// Jolt's twist axis is X and its plane axis is Z, so its constraint space is Amble's joint frame.
Ref<SwingTwistConstraint> make_joint(const amble_ragdoll_body &part, Body &parent, Body &body)
{
    const Quat axes = load_rotation(part.parent_axes);
    SwingTwistConstraintSettings joint;
    joint.mSpace = EConstraintSpace::LocalToBodyCOM;
    joint.mPosition1 = RVec3(load_vector(part.parent_anchor));
    joint.mTwistAxis1 = axes * Vec3::sAxisX();
    joint.mPlaneAxis1 = axes * Vec3::sAxisZ();
    joint.mPosition2 = RVec3(load_vector(part.anchor));
    joint.mTwistAxis2 = Vec3::sAxisX();
    joint.mPlaneAxis2 = Vec3::sAxisZ();
    joint.mSwingType = ESwingType::Pyramid;
    joint.mTwistMinAngle = -part.limits[0];
    joint.mTwistMaxAngle = part.limits[0];
    joint.mPlaneHalfConeAngle = part.limits[1];
    joint.mNormalHalfConeAngle = part.limits[2];
    joint.mNumVelocityStepsOverride = VELOCITY_STEPS;
    joint.mNumPositionStepsOverride = POSITION_STEPS;
    return new SwingTwistConstraint(parent, body, joint);
}

/// Scales the system's gravity to `mover.gravity`, so that going limp does not change a jump.
float gravity_factor(const PhysicsSystem &system, const amble_archetype *archetype)
{
    const float gravity = system.GetGravity().Length();
    return gravity > 0 ? setting(archetype, "mover.gravity") / gravity : 1;
}

} // namespace

Ragdoll::Ragdoll(Collision &collision, const RagdollSettings &settings)
    : collision_(collision), settings_(settings)
{
}

Ragdoll::~Ragdoll()
{
    remove();
}

const BodyIDVector &Ragdoll::bodies() const
{
    return bodies_;
}

bool Ragdoll::add(const amble_archetype *archetype, const amble_character *character)
{
    PhysicsSystem &system = collision_.system();
    BodyInterface &world = system.GetBodyInterface();
    const Ref<PartFilter> filter = new PartFilter;
    for (const BodyID &collider : collision_.own_bodies()) {
        if (world.GetCollisionGroup(collider).GetGroupFilter())
            continue; // The game's own group decides.
        world.SetCollisionGroup(collider,
                                CollisionGroup(filter, CollisionGroup::cInvalidGroup, OTHER_COLLIDER));
        grouped_.push_back(collider);
    }

    Body *made[AMBLE_RAGDOLL_MAX_BODIES];
    auto part = sized<amble_ragdoll_body>();
    auto state = sized<amble_ragdoll_state>();
    for (uint32_t i = 0; amble_ragdoll_describe(archetype, i, &part); i++) {
        amble_ragdoll_read(archetype, character, i, &state);
        filter->ignores[i] = part.ignores;
        BodyCreationSettings body = describe_body(part, state, settings_);
        body.mCollisionGroup = CollisionGroup(filter, CollisionGroup::cInvalidGroup, i);
        body.mGravityFactor = gravity_factor(system, archetype);
        made[i] = world.CreateBody(body);
        if (!made[i])
            return false;
        world.AddBody(made[i]->GetID(), EActivation::Activate);
        bodies_.push_back(made[i]->GetID());
        collision_.add_own_body(made[i]->GetID());
        if (part.parent < 0) {
            written_pelvis_ = body.mPosition;
            continue;
        }
        joints_.push_back(make_joint(part, *made[part.parent], *made[i]));
        system.AddConstraint(joints_.back());
    }
    return true;
}

void Ragdoll::remove()
{
    BodyInterface &world = collision_.system().GetBodyInterface();
    for (SwingTwistConstraint *joint : joints_)
        collision_.system().RemoveConstraint(joint);
    joints_.clear();
    for (const BodyID &body : bodies_) {
        collision_.remove_own_body(body);
        world.RemoveBody(body);
        world.DestroyBody(body);
    }
    bodies_.clear();
    for (const BodyID &collider : grouped_)
        world.SetCollisionGroup(collider, CollisionGroup());
    grouped_.clear();
}

/// Whether the character holds some other pelvis than the one that was last written, as after a rewind.
bool Ragdoll::was_restored(const amble_archetype *archetype, const amble_character *character) const
{
    auto pelvis = sized<amble_ragdoll_state>();
    return bodies_.empty() || !amble_ragdoll_read(archetype, character, 0, &pelvis) ||
           !load_point(pelvis.frame.position).IsClose(written_pelvis_, Square(ROUNDING));
}

void Ragdoll::set_motors(const amble_archetype *archetype, const amble_character *character)
{
    auto motor = sized<amble_ragdoll_motor>();
    for (uint32_t i = 0; i < joints_.size() && amble_ragdoll_drive(archetype, character, i + 1, &motor);
         i++) {
        SwingTwistConstraint &joint = *joints_[i];
        const SpringSettings spring(ESpringMode::StiffnessAndDamping,
                                    std::max(motor.stiffness, LEAST_STIFFNESS), motor.damping);
        joint.GetSwingMotorSettings().mSpringSettings = spring;
        joint.GetTwistMotorSettings().mSpringSettings = spring;
        joint.SetSwingMotorState(EMotorState::Position);
        joint.SetTwistMotorState(EMotorState::Position);
        joint.SetTargetOrientationCS(load_rotation(motor.target));
    }
}

/// The bodies of a powered ragdoll that the animation still has are kinematic.
void Ragdoll::follow_animation(const amble_context &context, const amble_character *character)
{
    BodyInterface &world = collision_.system().GetBodyInterface();
    const bool has_time = context.dt > SHORTEST_STEP && std::isfinite(context.dt);
    const float dt = has_time ? std::min(context.dt, LONGEST_LOOK_AHEAD) : 0;
    auto target = sized<amble_ragdoll_state>();
    for (uint32_t i = 0; i < bodies_.size(); i++) {
        const bool is_kinematic = amble_ragdoll_kinematic(context.archetype, character, i, dt, &target);
        const EMotionType motion = is_kinematic ? EMotionType::Kinematic : EMotionType::Dynamic;
        if (world.GetMotionType(bodies_[i]) != motion)
            world.SetMotionType(bodies_[i], motion, EActivation::Activate);
        if (is_kinematic && has_time)
            world.MoveKinematic(bodies_[i], load_point(target.frame.position),
                                load_rotation(target.frame.rotation), context.dt);
    }
}

bool Ragdoll::before_step(const amble_context &context, const amble_character *character, amble_error *error)
{
    const uint32_t phase = amble_ragdoll_phase(character);
    if (phase == AMBLE_RAGDOLL_OFF) {
        if (!bodies_.empty())
            remove();
        return true;
    }
    if (phase == AMBLE_RAGDOLL_START || was_restored(context.archetype, character)) {
        remove();
        if (!add(context.archetype, character)) {
            remove();
            if (error)
                std::snprintf(error->message, sizeof error->message,
                              "the physics system has no room for a ragdoll: its limit is %u bodies",
                              collision_.system().GetMaxBodies());
            return false;
        }
    }
    set_motors(context.archetype, character);
    follow_animation(context, character);
    return true;
}

void Ragdoll::after_step(const amble_context &context, amble_character *character)
{
    for (uint32_t i = 0; i < bodies_.size(); i++) {
        const BodyLockRead lock(collision_.system().GetBodyLockInterface(), bodies_[i]);
        if (!lock.Succeeded())
            continue;
        const Body &body = lock.GetBody();
        auto state = sized<amble_ragdoll_state>();
        state.frame = frame_of(body);
        store_vector(state.velocity, body.GetLinearVelocity());
        store_vector(state.spin, body.GetAngularVelocity());
        amble_ragdoll_write(context.archetype, character, i, &state);
        if (i == 0)
            written_pelvis_ = body.GetPosition();
    }
}

} // namespace amble_jolt
