/// Amble in a game's own JPH::PhysicsSystem: collision, the ragdoll, and Jolt's character as the mover. It
/// uses only Amble's public headers.
///
/// Make one of each class that you need for each character. Each borrows what it is given, which must outlive
/// it. None may be used during PhysicsSystem::Update. Jolt's world must be in Amble's axes and units.
#ifndef AMBLE_JOLT_H
#define AMBLE_JOLT_H

#include <amble/ragdoll.h>

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <memory>

namespace amble_jolt
{

// Collision

/// Amble's number for a body, as in hits, events and warps. It is 0 for a static one.
uint32_t body_number(const JPH::Body &body);

/// The body that a number stands for. The ID is invalid for 0.
JPH::BodyID body_id(uint32_t number);

struct CollisionSettings {
    /// The character meets whatever a body in this layer would. Sensors are always left out.
    JPH::ObjectLayer layer = 0;

    /// Each of these two, if given, takes the place of the layer's own filter.
    const JPH::BroadPhaseLayerFilter *broad_phase_filter = nullptr;
    const JPH::ObjectLayerFilter *layer_filter = nullptr;

    /// These two, if given, leave out more.
    const JPH::BodyFilter *body_filter = nullptr;
    const JPH::ShapeFilter *shape_filter = nullptr;

    /// The surface type of what was hit, which footsteps carry. The body is locked. With none, every type is
    /// 0.
    uint32_t (*surface)(const JPH::Body &body, const JPH::SubShapeID &part) = nullptr;
};

/// One character's view of a physics system. Queries only read, so characters may tick on several threads.
/// They take Jolt's read locks, and do not allocate.
class Collision : JPH::BodyFilter
{
  public:
    explicit Collision(JPH::PhysicsSystem &system, const CollisionSettings &settings = {});

    /// For amble_context.collision. It lives as long as this object.
    const amble_collision *callbacks() const;

    /// Leaves out a collider that your game has given this character, or stops doing so. The bodies of its
    /// Ragdoll and its Mover are left out already.
    void add_own_body(JPH::BodyID body);
    void remove_own_body(JPH::BodyID body);
    const JPH::BodyIDVector &own_bodies() const;

    // For queries of your own that should see the same world.
    JPH::PhysicsSystem &system() const;
    const JPH::BroadPhaseLayerFilter &broad_phase_filter() const;
    const JPH::ObjectLayerFilter &layer_filter() const;
    const JPH::BodyFilter &body_filter() const;
    const JPH::ShapeFilter &shape_filter() const;
    uint32_t surface(const JPH::Body &body, const JPH::SubShapeID &part) const;

  private:
    bool ShouldCollide(const JPH::BodyID &body) const override;
    bool ShouldCollideLocked(const JPH::Body &body) const override;

    JPH::PhysicsSystem &system_;
    CollisionSettings settings_;
    JPH::DefaultBroadPhaseLayerFilter default_broad_phase_filter_;
    JPH::DefaultObjectLayerFilter default_layer_filter_;
    JPH::ShapeFilter default_shape_filter_;
    JPH::BodyIDVector own_bodies_;
    amble_collision callbacks_;
};

// The ragdoll

struct RagdollSettings {
    /// Its bodies' layer, which should collide with itself, or limbs pass through each other.
    JPH::ObjectLayer layer = 0;
    float friction = 0.6f;  ///< Jolt combines it with the ground's. Less makes a fall slide further.
    uint64_t user_data = 0; ///< Of every body.
};

/// A character's ragdoll, as bodies and constraints that are in the system only while Amble wants them.
class Ragdoll : JPH::NonCopyable
{
  public:
    explicit Ragdoll(Collision &collision, const RagdollSettings &settings = {});
    ~Ragdoll();

    /// Call it before PhysicsSystem::Update, with that update's length as the context's `dt`. It adds, places
    /// or removes the bodies, and sets the motors. Returns false, and adds none, if the system has no room
    /// for them; the character then falls by a clip.
    bool before_step(const amble_context &context, const amble_character *character,
                     amble_error *error = nullptr);

    /// Call it after PhysicsSystem::Update, before the tick. It reports the bodies to the character.
    void after_step(const amble_context &context, amble_character *character);

    /// The bodies, in the order of amble_ragdoll_describe. It is empty while they are out of the world.
    const JPH::BodyIDVector &bodies() const;

  private:
    bool add(const amble_archetype *archetype, const amble_character *character);
    void remove();
    bool was_restored(const amble_archetype *archetype, const amble_character *character) const;
    void set_motors(const amble_archetype *archetype, const amble_character *character);
    void follow_animation(const amble_context &context, const amble_character *character);

    Collision &collision_;
    RagdollSettings settings_;
    JPH::BodyIDVector bodies_;
    JPH::Array<JPH::Ref<JPH::SwingTwistConstraint>> joints_; ///< For each body but the first.
    JPH::BodyIDVector grouped_; ///< The character's other colliders, which share the bodies' collision group.
    JPH::RVec3 written_pelvis_ = JPH::RVec3::sZero();
};

// Jolt's character as the mover

struct MoverSettings {
    /// With this, a kinematic body in `body_layer` follows the capsule, so that rays, sensors and debris meet
    /// it. Characters should not meet that layer, or they would step and climb on each other.
    bool has_body = false;
    JPH::ObjectLayer body_layer = 0;
    uint64_t user_data = 0; ///< Of the character and its body.

    float mass = 70;      ///< In kilograms. It weighs on what it stands on.
    float strength = 100; ///< The most that it pushes a dynamic body with, in newtons.

    /// Seconds in which it makes half of a turn toward its travel. 0 turns it at once.
    float turn_half_life = 0.12f;
};

/// The mover runs after the physics step, when bodies have already gone where their velocities took them.
/// This stops Jolt's character from moving with them a second time. Derive your own listener from it.
class MoverListener : public JPH::CharacterContactListener
{
  public:
    void OnAdjustBodyVelocity(const JPH::CharacterVirtual *character, const JPH::Body &body,
                              JPH::Vec3 &velocity, JPH::Vec3 &spin) override;
};

/// A JPH::CharacterVirtual that obeys the archetype's `mover.` and `speed.` settings, so that Amble's
/// predictions hold. Each move starts from amble_character_motion, so teleport the Amble character and not
/// Jolt's.
class Mover : JPH::NonCopyable
{
  public:
    /// Jolt's character starts where Amble's is.
    Mover(Collision &collision, const amble_archetype *archetype, const amble_character *character,
          const MoverSettings &settings = {});
    ~Mover();

    /// Call it after changing any of the archetype's `mover.` settings.
    void read_settings(const amble_archetype *archetype);

    /// In place of amble_move, after PhysicsSystem::Update. The context's collision must be this character's.
    void move(const amble_context &context, amble_character *character, const amble_input &input,
              JPH::TempAllocator &allocator);

    /// For its contacts and its ground, and to set a listener or collisions between characters.
    JPH::CharacterVirtual &character();

    /// For rollback, beside the Amble character's snapshot.
    void save(JPH::StateRecorder &recorder) const;
    void restore(JPH::StateRecorder &recorder);

  private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace amble_jolt

#endif
