#include "capsule.h"

#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/StateRecorder.h>

#include <algorithm>

using namespace JPH;

/// The four arguments by which each of CharacterVirtual's calls is told what to collide with.
#define FILTERS                                                                           \
    collision_.broad_phase_filter(), collision_.layer_filter(), collision_.body_filter(), \
        collision_.shape_filter()

namespace amble_jolt
{
namespace
{

/// Jolt keeps its shape this far from everything, in metres, so the shape is that much thinner than the
/// capsule.
constexpr float PADDING = 0.02f;

/// How far the capsule may be inside something and still stand up, in metres.
constexpr float HEADROOM_TOLERANCE = 0.004f;

/// A walk that loses this fraction of its way may have met a step.
constexpr float LEAST_LOSS = 0.02f;

/// A sweep for the ground is this much thinner than the capsule, in metres, so that walls do not stop it. It
/// ends that far short of the surface, whose normal counts as having at least this y.
constexpr float SKIN = 0.002f;
constexpr float LEAST_SLANT = 0.05f;

constexpr float DOWN[3] = {0, -1, 0};
constexpr float ROUNDING = 1e-3f; ///< Metres.

/// The capsule falls once its axis is this fraction of its radius past the edge of a drop, as Amble predicts.
constexpr float LEDGE_OVERHANG = 0.8f;

/// The surface on top of an edge is looked for this far past it, and from this far above, in metres. Jolt
/// rounds a box's edges off by its convex radius, which is 0.05 unless the game sets it.
constexpr float EDGE_INSET = 0.01f;
constexpr float EDGE_ROUNDING = 0.1f;

/// A surface whose normal has a lower y than this is overhead, and the capsule ducks under it.
constexpr float OVERHEAD_NORMAL_Y = -0.5f;

/// A steep contact is a wall if the capsule got less than this fraction of the way that it went into it.
/// Otherwise it is a step that was climbed, or something that gave way.
constexpr float WALL_PROGRESS = 0.25f;

/// Normals whose dot product is above this belong to one surface.
constexpr float SAME_SURFACE = 0.999f;

constexpr float SLIDING_SPEED = 1e-4f; ///< m/s. A velocity that heads into a surface by less is along it.

/// Its origin is at its bottom.
Ref<Shape> make_shape(float radius, float height)
{
    const float half_cylinder = std::max(height / 2 - radius, 1e-4f);
    return new RotatedTranslatedShape(Vec3(0, half_cylinder + radius - PADDING, 0), Quat::sIdentity(),
                                      new CapsuleShape(half_cylinder, radius - PADDING));
}

bool is_touching(const CharacterVirtual::Contact &contact)
{
    return contact.mHadCollision && !contact.mWasDiscarded;
}

} // namespace

void MoverListener::OnAdjustBodyVelocity(const CharacterVirtual *character, const Body &body, Vec3 &velocity,
                                         Vec3 &spin)
{
    // Any other dynamic body keeps its velocity, which Jolt needs to work out how hard to push it.
    if (body.IsKinematic() || body.GetID() == character->GetGroundBodyID())
        velocity = spin = Vec3::sZero();
}

Capsule::Capsule(Collision &collision, const amble_archetype *archetype, RVec3Arg position,
                 const MoverSettings &settings)
    : collision_(collision)
{
    CharacterVirtualSettings character;
    character.mShape = make_shape(setting(archetype, "mover.radius"), setting(archetype, "mover.height"));
    character.mInnerBodyShape = settings.has_body ? character.mShape : nullptr;
    character.mInnerBodyLayer = settings.body_layer;
    character.mCharacterPadding = PADDING;
    character.mMass = settings.mass;
    character.mMaxStrength = settings.strength;
    character.mEnhancedInternalEdgeRemoval = true;
    character_ = new CharacterVirtual(&character, position, Quat::sIdentity(), settings.user_data,
                                      &collision.system());
    character_->SetListener(&listener_);
    if (!character_->GetInnerBodyID().IsInvalid())
        collision.add_own_body(character_->GetInnerBodyID());
    read_settings(archetype);
}

Capsule::~Capsule()
{
    collision_.remove_own_body(character_->GetInnerBodyID());
}

// The next `place` puts the new shape to use.
void Capsule::read_settings(const amble_archetype *archetype)
{
    const float height = setting(archetype, "mover.height");
    radius_ = setting(archetype, "mover.radius");
    step_height_ = setting(archetype, "mover.step_height");
    gravity_ = setting(archetype, "mover.gravity");
    standing_ = make_shape(radius_, height);
    crouching_ = make_shape(radius_, std::min(setting(archetype, "mover.crouched_height"), height));
    // The margin lets a ramp that is built at exactly the limit count as ground.
    character_->SetMaxSlopeAngle(DegreesToRadians(setting(archetype, "mover.slope_limit") + 0.01f));
}

bool Capsule::set_shape(const Shape *shape, float deepest, TempAllocator &allocator)
{
    if (shape == character_->GetShape() || !character_->SetShape(shape, deepest, FILTERS, allocator))
        return false;
    if (!character_->GetInnerBodyID().IsInvalid())
        character_->SetInnerBodyShape(shape);
    return true;
}

void Capsule::place(RVec3Arg position, bool crouched, TempAllocator &allocator)
{
    if (!set_shape(crouched ? crouching_ : standing_, FLT_MAX, allocator) &&
        position == character_->GetPosition())
        return;
    character_->SetPosition(position);
    character_->RefreshContacts(FILTERS, allocator);
}

void Capsule::crouch(bool wanted, TempAllocator &allocator)
{
    bool crouches = wanted;
    for (const CharacterVirtual::Contact &contact : character_->GetActiveContacts())
        crouches |= is_touching(contact) && contact.mMotionTypeB == EMotionType::Kinematic &&
                    contact.mContactNormal.GetY() < OVERHEAD_NORMAL_Y &&
                    contact.mDistance < -HEADROOM_TOLERANCE;
    set_shape(crouches ? crouching_ : standing_, crouches ? FLT_MAX : HEADROOM_TOLERANCE, allocator);
}

/// The capsule where it is, thinner by a skin all round.
amble_capsule Capsule::core() const
{
    const float height = character_->GetShape()->GetLocalBounds().GetSize().GetY() + 2 * PADDING;
    amble_capsule core = {{}, radius_ - SKIN, height - 2 * SKIN};
    store_point(core.bottom, character_->GetPosition() + Vec3(0, SKIN, 0));
    return core;
}

bool Capsule::try_carry(Vec3Arg displacement, TempAllocator &allocator)
{
    if (displacement.IsNearZero())
        return true;
    const amble_collision &world = *collision_.callbacks();
    const amble_capsule shape = core();
    float direction[3];
    store_vector(direction, displacement.Normalized());
    auto hit = sized<amble_hit>();
    if (world.sweep_body(world.user, 0, &shape, direction, displacement.Length(), &hit))
        return false;
    place(character_->GetPosition() + displacement, is_crouched(), allocator);
    return true;
}

bool Capsule::is_crouched() const
{
    return character_->GetShape() == crouching_;
}

/// The height of ground to stand on that is within a depth below a point.
std::optional<Real> Capsule::ground_below(RVec3Arg point, float depth) const
{
    const amble_collision &world = *collision_.callbacks();
    double origin[3];
    store_point(origin, point);
    auto hit = sized<amble_hit>();
    if (!world.ray(world.user, origin, DOWN, depth, &hit) ||
        character_->IsSlopeTooSteep(load_vector(hit.normal)))
        return std::nullopt;
    return Real(hit.point[1]);
}

/// The height of what it stands on, if it stands. On an edge Jolt takes the normal of either face, so the
/// surfaces on top and below are looked at instead.
std::optional<Real> Capsule::support() const
{
    bool jolt_has_edge = false;
    std::optional<Real> height;
    for (const CharacterVirtual::Contact &contact : character_->GetActiveContacts()) {
        if (!is_touching(contact) || contact.mContactNormal.GetY() <= 0)
            continue;
        if (!character_->IsSlopeTooSteep(contact.mContactNormal))
            return contact.mPosition.GetY();
        jolt_has_edge |= !character_->IsSlopeTooSteep(contact.mSurfaceNormal);
        const Vec3 outward = -flat(contact.mContactNormal);
        const Vec3 to_top = outward.NormalizedOr(Vec3::sZero()) * EDGE_INSET + Vec3(0, EDGE_ROUNDING, 0);
        const std::optional<Real> top = ground_below(contact.mPosition + to_top, EDGE_ROUNDING + PADDING);
        if (top && (outward.Length() < LEDGE_OVERHANG ||
                    ground_below(character_->GetPosition() + Vec3(0, PADDING, 0), step_height_ + PADDING)))
            height = top;
    }
    const bool is_wedged =
        !jolt_has_edge && character_->GetGroundState() == CharacterBase::EGroundState::OnGround;
    return !height && is_wedged ? character_->GetPosition().GetY() : height;
}

/// The upward speed that keeps a horizontal velocity on the ground. Without it, Jolt slows down on a rise.
float Capsule::slope_rise(Vec3Arg velocity) const
{
    float rise = 0;
    for (const CharacterVirtual::Contact &contact : character_->GetActiveContacts())
        if (is_touching(contact) && !character_->IsSlopeTooSteep(contact.mContactNormal))
            rise = std::max(rise, -velocity.Dot(contact.mContactNormal) / contact.mContactNormal.GetY());
    return rise;
}

void Capsule::add_obstacle(Vec3Arg normal)
{
    const auto is_same = [normal](Vec3Arg known) { return known.Dot(normal) > SAME_SURFACE; };
    if (obstacles_.size() < obstacles_.capacity() &&
        std::none_of(obstacles_.begin(), obstacles_.end(), is_same))
        obstacles_.push_back(normal);
}

void Capsule::slide(Vec3Arg velocity, float dt, float gravity, TempAllocator &allocator)
{
    character_->SetLinearVelocity(velocity);
    character_->Update(dt, Vec3(0, -gravity, 0), FILTERS, allocator);
}

/// Lowers it onto ground that is within a depth. If there is none, it stays where it is. Jolt's StickToFloor
/// sweeps without the padding, and so can sink that into the edge of a step.
std::optional<Real> Capsule::snap(float depth, TempAllocator &allocator)
{
    const amble_collision &world = *collision_.callbacks();
    const RVec3 aloft = character_->GetPosition();
    const amble_capsule shape = core();
    auto hit = sized<amble_hit>();
    if (!world.sweep(world.user, &shape, DOWN, depth + 2 * SKIN, &hit))
        return std::nullopt;
    const float drop = std::max(hit.distance - SKIN / std::max(hit.normal[1], LEAST_SLANT), 0.0f);
    character_->SetPosition(aloft - Vec3(0, drop, 0));
    character_->RefreshContacts(FILTERS, allocator);
    const std::optional<Real> ground = support();
    if (!ground)
        place(aloft, is_crouched(), allocator);
    return ground;
}

/// Makes a walk again from its start, up, along and down, and keeps that if it gets further. Jolt's
/// WalkStairs is not tried at every edge, and climbs any edge that the capsule's round bottom can reach.
bool Capsule::step_up(RVec3Arg start, Real ground, Vec3Arg velocity, float dt, TempAllocator &allocator)
{
    const RVec3 stopped = character_->GetPosition();
    place(start, is_crouched(), allocator);
    slide(Vec3(0, step_height_ / dt, 0), dt, 0, allocator);
    const float rise = float(character_->GetPosition().GetY() - start.GetY());
    slide(velocity, dt, 0, allocator);
    const std::optional<Real> top = snap(rise, allocator);
    const float gain = Vec3(character_->GetPosition() - stopped).Dot(velocity) / velocity.LengthSq();
    if (top && *top - ground <= step_height_ + ROUNDING && gain > LEAST_LOSS * dt)
        return true;
    place(stopped, is_crouched(), allocator);
    return false;
}

bool Capsule::walk(Vec3Arg velocity, float dt, TempAllocator &allocator)
{
    const RVec3 start = character_->GetPosition();
    const Real ground = support().value_or(start.GetY());
    character_->StartTrackingContactChanges();
    slide(velocity + Vec3(0, slope_rise(velocity), 0), dt, gravity_, allocator);
    const float progress = Vec3(character_->GetPosition() - start).Dot(velocity) / dt;
    const bool is_hindered = progress < (1 - LEAST_LOSS) * velocity.LengthSq();
    const bool stands = (is_hindered && step_up(start, ground, velocity, dt, allocator)) ||
                        snap(step_height_, allocator).has_value();
    character_->FinishTrackingContactChanges();

    const Vec3 achieved = Vec3(character_->GetPosition() - start) / dt;
    obstacles_.clear();
    for (const CharacterVirtual::Contact &contact : character_->GetActiveContacts()) {
        const Vec3 normal = flat(contact.mContactNormal).NormalizedOr(Vec3::sZero());
        const float approach = -velocity.Dot(normal);
        if (is_touching(contact) && character_->IsSlopeTooSteep(contact.mContactNormal) &&
            contact.mMotionTypeB != EMotionType::Dynamic && approach > 0 &&
            -achieved.Dot(normal) < WALL_PROGRESS * approach)
            add_obstacle(normal);
    }
    return stands;
}

bool Capsule::fly(Vec3Arg velocity, float dt, TempAllocator &allocator)
{
    slide(velocity, dt, gravity_, allocator);
    obstacles_.clear();
    touched_ = BodyID();
    const bool meets_ground = velocity.GetY() <= 0 || slope_rise(flat(velocity)) > velocity.GetY();
    if (meets_ground && support())
        return true;
    // A steep face is a wall to a capsule that rises, or it could be jumped up.
    for (const CharacterVirtual::Contact &contact : character_->GetActiveContacts()) {
        const Vec3 normal = contact.mContactNormal;
        if (!is_touching(contact) || velocity.Dot(normal) >= 0)
            continue;
        add_obstacle(normal.GetY() > 0 && velocity.GetY() > 0 ? flat(normal).NormalizedOr(normal) : normal);
        touched_ = contact.mBodyB;
    }
    return false;
}

Vec3 Capsule::deflect(Vec3Arg velocity) const
{
    Vec3 left = velocity;
    for (const Vec3 &normal : obstacles_)
        left -= normal * std::min(left.Dot(normal), 0.0f);
    const auto blocks = [&left](Vec3Arg normal) { return left.Dot(normal) < -SLIDING_SPEED; };
    if (std::none_of(obstacles_.begin(), obstacles_.end(), blocks))
        return left;
    const Vec3 crease = obstacles_[0].Cross(obstacles_[1]).NormalizedOr(Vec3::sZero());
    return crease * crease.Dot(velocity);
}

Vec3 Capsule::obstruction(Vec3Arg velocity) const
{
    return (deflect(velocity) - velocity).NormalizedOr(Vec3::sZero());
}

void Capsule::save(StateRecorder &recorder) const
{
    character_->SaveState(recorder);
    recorder.Write(is_crouched());
    recorder.Write(obstacles_.size());
    for (const Vec3 &normal : obstacles_)
        recorder.Write(normal);
}

void Capsule::restore(StateRecorder &recorder)
{
    // A recorder that validates compares what it reads with what is there, so each value starts as it is now.
    character_->RestoreState(recorder);
    bool crouched = is_crouched();
    recorder.Read(crouched);
    TempAllocatorMalloc unused; // A change of shape that is forced makes no query.
    set_shape(crouched ? crouching_ : standing_, FLT_MAX, unused);
    character_->SetPosition(character_->GetPosition()); // Brings the inner body along.
    uint count = obstacles_.size();
    recorder.Read(count);
    obstacles_.resize(std::min(count, obstacles_.capacity()));
    for (Vec3 &normal : obstacles_)
        recorder.Read(normal);
}

} // namespace amble_jolt
