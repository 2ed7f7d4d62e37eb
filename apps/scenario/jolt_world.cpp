#include "scenario/jolt_world.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/RegisterTypes.h>

#include <cmath>

using namespace JPH;

static constexpr uint MAX_CONTACTS = 1024;
static constexpr uint TEMPORARY_BYTES = 4 << 20;
static constexpr float LEAST_STEP_RATE = 60;
static constexpr float FLOOR_REACH = 1e4f; ///< Metres from the origin. A Jolt plane is not endless.
static constexpr float FRICTION = 0.6f;

/// Each object layer has a broad-phase layer to itself.
struct JoltWorld::Layers {
    Layers()
    {
        for (ObjectLayer layer = 0; layer < LAYER_COUNT; layer++) {
            broad_phase.MapObjectToBroadPhaseLayer(layer, BroadPhaseLayer(BroadPhaseLayer::Type(layer)));
            if (layer == LEVEL)
                continue;
            pairs.EnableCollision(layer, LEVEL);
            pairs.EnableCollision(layer, layer);
        }
        pairs.EnableCollision(RAGDOLL, DEBRIS);
        filter = std::make_unique<ObjectVsBroadPhaseLayerFilterTable>(broad_phase, LAYER_COUNT, pairs,
                                                                      LAYER_COUNT);
    }

    BroadPhaseLayerInterfaceTable broad_phase{LAYER_COUNT, LAYER_COUNT};
    ObjectLayerPairFilterTable pairs{LAYER_COUNT};
    std::unique_ptr<ObjectVsBroadPhaseLayerFilterTable> filter;
};

JoltWorld::Library::Library()
{
    if (Factory::sInstance)
        return;
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();
}

JoltWorld::JoltWorld(uint max_bodies)
    : layers_(std::make_unique<Layers>()), jobs_(cMaxPhysicsJobs), temporaries(TEMPORARY_BYTES)
{
    system.Init(max_bodies, 0, MAX_CONTACTS, MAX_CONTACTS, layers_->broad_phase, *layers_->filter,
                layers_->pairs);
}

JoltWorld::~JoltWorld() = default;

BodyID JoltWorld::add(const Shape *shape, RVec3Arg position, QuatArg rotation, EMotionType motion,
                      ObjectLayer layer, uint32_t surface)
{
    BodyCreationSettings body(shape, position, rotation, motion, layer);
    body.mUserData = surface;
    body.mFriction = FRICTION;
    if (motion == EMotionType::Kinematic) { // Its mass is never used, and not every shape has one.
        body.mOverrideMassProperties = EOverrideMassProperties::MassAndInertiaProvided;
        body.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(Vec3::sOne(), 1);
        body.mAllowSleeping = false;
    }
    return system.GetBodyInterface().CreateAndAddBody(body, EActivation::Activate);
}

BodyID JoltWorld::add_floor()
{
    return add(new PlaneShape(Plane(Vec3::sAxisY(), 0), nullptr, FLOOR_REACH), RVec3::sZero(),
               Quat::sIdentity(), EMotionType::Static);
}

Ref<Shape> JoltWorld::box(Vec3Arg extent)
{
    return new BoxShape(extent / 2, 0);
}

amble_jolt::CollisionSettings JoltWorld::collision_settings()
{
    amble_jolt::CollisionSettings settings;
    settings.layer = CHARACTER;
    settings.surface = [](const Body &body, const SubShapeID &) { return uint32_t(body.GetUserData()); };
    return settings;
}

void JoltWorld::step(float dt)
{
    system.Update(dt, 1 + int(dt * LEAST_STEP_RATE * 0.999f), &temporaries, &jobs_);
}
