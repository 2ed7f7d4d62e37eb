/// A Jolt physics system with the layers of a small game, for scenarios and tests. C++ only.
#ifndef AMBLE_SCENARIO_JOLT_WORLD_H
#define AMBLE_SCENARIO_JOLT_WORLD_H

#include <amble_jolt.h>

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>

#include <memory>

class JoltWorld
{
    /// Starts Jolt, once, before any other member is made.
    struct Library {
        Library();
    } library_;

  public:
    enum Layer : JPH::ObjectLayer {
        LEVEL,     ///< What is static or kinematic.
        CHARACTER, ///< Meets the level, and its own kind.
        DEBRIS,    ///< Meets the level, its own kind and ragdolls.
        RAGDOLL,   ///< The same.
        LAYER_COUNT
    };

    explicit JoltWorld(JPH::uint max_bodies);
    ~JoltWorld();

    /// The ID is invalid if there is no room.
    JPH::BodyID add(const JPH::Shape *shape, JPH::RVec3Arg position, JPH::QuatArg rotation,
                    JPH::EMotionType motion, JPH::ObjectLayer layer = LEVEL, uint32_t surface = 0);

    /// Makes everything below y = 0 solid.
    JPH::BodyID add_floor();

    /// With sharp edges, as the built-in world's have. The extent is its full size.
    static JPH::Ref<JPH::Shape> box(JPH::Vec3Arg extent);

    /// For a character, with the surface types that `add` was given.
    static amble_jolt::CollisionSettings collision_settings();

    /// Advances in steps of at most 1/60 s, as Jolt asks.
    void step(float dt);

  private:
    struct Layers;
    std::unique_ptr<Layers> layers_;
    JPH::JobSystemSingleThreaded jobs_;

  public:
    JPH::TempAllocatorImplWithMallocFallback temporaries;
    JPH::PhysicsSystem system;
};

#endif
