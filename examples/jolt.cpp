// A character in a game's own Jolt world. Jolt's character moves it: it runs, mantles onto a block, falls
// limp there and gets up. `./dev jolt` builds it. Usage: jolt PACK
#include <amble_jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/RegisterTypes.h>

#include <cstdio>
#include <string>

enum : JPH::ObjectLayer {
    LEVEL,
    MOVING,
    LAYER_COUNT
};

static void add_block(JPH::PhysicsSystem &physics, JPH::RVec3Arg center, JPH::Vec3Arg half_extent)
{
    const JPH::BodyCreationSettings block(new JPH::BoxShape(half_extent), center, JPH::Quat::sIdentity(),
                                          JPH::EMotionType::Static, LEVEL);
    physics.GetBodyInterface().CreateAndAddBody(block, JPH::EActivation::DontActivate);
}

/// Runs at the block, presses jump in front of it, and is limp from 4 s to 6 s.
static amble_input script(float time, const amble_motion &motion)
{
    amble_input input = {};
    input.size = sizeof input;
    input.move[1] = time < 4 ? 1 : 0;
    if (motion.position[2] > 3 && motion.position[1] < 0.1)
        input.buttons = AMBLE_BUTTON_JUMP;
    if (time > 4 && time < 6)
        input.buttons = AMBLE_BUTTON_RAGDOLL;
    return input;
}

/// Returns whether the character did all that was asked of it.
static bool play(JPH::PhysicsSystem &physics, amble_context context, amble_character *character)
{
    amble_jolt::Collision collision(physics, {MOVING});
    amble_jolt::Ragdoll ragdoll(collision, {MOVING});
    amble_jolt::Mover mover(collision, context.archetype, character);
    context.collision = collision.callbacks();

    JPH::TempAllocatorImpl temporaries(4 << 20);
    JPH::JobSystemSingleThreaded jobs(JPH::cMaxPhysicsJobs);
    amble_motion motion = {};
    motion.size = sizeof motion;
    std::string story = "ground";
    for (int tick = 0; tick < 600; tick++) {
        ragdoll.before_step(context, character);
        physics.Update(context.dt, 1, &temporaries, &jobs);
        ragdoll.after_step(context, character);

        mover.move(context, character, script(float(tick) * context.dt, motion), temporaries);
        amble_animate(&context, character);
        amble_evaluate(&context, character, nullptr);

        static const char *const MODES[] = {"ground", "air", "traverse", "roll", "ragdoll", "getup", "slide"};
        const uint32_t last_mode = motion.mode;
        amble_character_motion(character, &motion);
        if (motion.mode != last_mode && motion.mode < std::size(MODES))
            story.append(", ").append(MODES[motion.mode]);
    }
    std::printf("%s; it ends at y = %.2f\n", story.c_str(), motion.position[1]);
    return story == "ground, traverse, ground, ragdoll, getup, ground" && motion.position[1] > 1.15;
}

static bool play_in_jolt(const amble_context &context, amble_character *character)
{
    JPH::BroadPhaseLayerInterfaceTable broad_phase(LAYER_COUNT, LAYER_COUNT);
    broad_phase.MapObjectToBroadPhaseLayer(LEVEL, JPH::BroadPhaseLayer(LEVEL));
    broad_phase.MapObjectToBroadPhaseLayer(MOVING, JPH::BroadPhaseLayer(MOVING));
    JPH::ObjectLayerPairFilterTable pairs(LAYER_COUNT);
    pairs.EnableCollision(MOVING, LEVEL);
    pairs.EnableCollision(MOVING, MOVING);
    const JPH::ObjectVsBroadPhaseLayerFilterTable filter(broad_phase, LAYER_COUNT, pairs, LAYER_COUNT);
    JPH::PhysicsSystem physics;
    physics.Init(1024, 0, 1024, 1024, broad_phase, filter, pairs);
    add_block(physics, {0, -0.5f, 0}, {30, 0.5f, 30});
    add_block(physics, {0, 0.6f, 14}, {4, 0.6f, 10});
    return play(physics, context, character);
}

int main(int argc, char **argv)
{
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();

    amble_error error;
    amble_pack *pack = amble_pack_load(argc > 1 ? argv[1] : "starter.amble", nullptr, &error);
    amble_archetype_desc desc = {};
    desc.size = sizeof desc;
    desc.pack = pack;
    amble_archetype *archetype = pack ? amble_archetype_create(&desc, &error) : nullptr;
    amble_character *character = archetype ? amble_character_create(archetype, nullptr, &error) : nullptr;
    amble_context context = {};
    context.size = sizeof context;
    context.dt = 1.0f / 60;
    context.archetype = archetype;
    context.scratch = character ? amble_scratch_create(nullptr, &error) : nullptr;
    if (!context.scratch)
        std::fprintf(stderr, "%s\n", error.message);
    const bool succeeded = context.scratch && play_in_jolt(context, character);

    amble_scratch_destroy(context.scratch);
    amble_character_destroy(archetype, character);
    amble_archetype_destroy(archetype);
    amble_pack_destroy(pack);
    return succeeded ? 0 : 1;
}
