/// Jolt's character, moved by given velocities: the part of the mover that collides.
#ifndef AMBLE_JOLT_CAPSULE_H
#define AMBLE_JOLT_CAPSULE_H

#include "movement_model.h"

#include <optional>

namespace amble_jolt
{

class Capsule : JPH::NonCopyable
{
  public:
    Capsule(Collision &collision, const amble_archetype *archetype, JPH::RVec3Arg position,
            const MoverSettings &settings);
    ~Capsule();

    void read_settings(const amble_archetype *archetype);

    /// Puts it somewhere, with no collision.
    void place(JPH::RVec3Arg position, bool crouched, JPH::TempAllocator &allocator);

    /// Takes it along with the bodies around it, unless that meets the fixed world.
    bool try_carry(JPH::Vec3Arg displacement, JPH::TempAllocator &allocator);

    /// It stands up only where there is room, and ducks under a body that comes down.
    void crouch(bool wanted, JPH::TempAllocator &allocator);
    bool is_crouched() const;

    /// Goes at a horizontal velocity along slopes and walls, and up and down steps. Returns false if it ends
    /// with no ground below.
    bool walk(JPH::Vec3Arg velocity, float dt, JPH::TempAllocator &allocator);

    /// Goes at any velocity, sliding along what it meets. Returns true if it has landed.
    bool fly(JPH::Vec3Arg velocity, float dt, JPH::TempAllocator &allocator);

    /// What is left of a velocity that heads into none of the walls of the last walk, or the surfaces of the
    /// last flight.
    JPH::Vec3 deflect(JPH::Vec3Arg velocity) const;

    /// The direction away from those surfaces that a velocity heads into. Zero if there are none.
    JPH::Vec3 obstruction(JPH::Vec3Arg velocity) const;

    /// A body that stood in the way of the last flight. The ID is invalid if none did.
    JPH::BodyID touched() const
    {
        return touched_;
    }

    JPH::CharacterVirtual &character() const
    {
        return *character_;
    }

    void save(JPH::StateRecorder &recorder) const;
    void restore(JPH::StateRecorder &recorder);

  private:
    bool set_shape(const JPH::Shape *shape, float deepest, JPH::TempAllocator &allocator);
    amble_capsule core() const;
    std::optional<JPH::Real> ground_below(JPH::RVec3Arg point, float depth) const;
    std::optional<JPH::Real> support() const;
    void slide(JPH::Vec3Arg velocity, float dt, float gravity, JPH::TempAllocator &allocator);
    std::optional<JPH::Real> snap(float depth, JPH::TempAllocator &allocator);
    bool step_up(JPH::RVec3Arg start, JPH::Real ground, JPH::Vec3Arg velocity, float dt,
                 JPH::TempAllocator &allocator);
    float slope_rise(JPH::Vec3Arg velocity) const;
    void add_obstacle(JPH::Vec3Arg normal);

    Collision &collision_;
    MoverListener listener_;
    JPH::Ref<JPH::CharacterVirtual> character_;
    JPH::RefConst<JPH::Shape> standing_;
    JPH::RefConst<JPH::Shape> crouching_;
    JPH::BodyID touched_;
    float radius_ = 0;
    float step_height_ = 0;
    float gravity_ = 0;
    JPH::StaticArray<JPH::Vec3, 3> obstacles_; ///< Normals. Three make a corner.
};

} // namespace amble_jolt

#endif
