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

    /// It stands up only where there is room.
    void crouch(bool crouches, JPH::TempAllocator &allocator);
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

    JPH::CharacterVirtual &character() const
    {
        return *character_;
    }

    void save(JPH::StateRecorder &recorder) const;
    void restore(JPH::StateRecorder &recorder);

  private:
    bool set_shape(const JPH::Shape *shape, float deepest, JPH::TempAllocator &allocator);
    bool has_ground_at(JPH::RVec3Arg point, float depth) const;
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
    float radius_ = 0;
    float step_height_ = 0;
    float gravity_ = 0;
    JPH::StaticArray<JPH::Vec3, 3> obstacles_; ///< Normals. Three make a corner.
};

} // namespace amble_jolt

#endif
