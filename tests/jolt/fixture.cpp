#include "fixture.h"

#include <amble/network.h>

#include <cmath>

void check_that(bool holds, const char *what, const char *file, int line)
{
    if (!holds)
        cr_assert_fail("%s:%d: %s", file, line, what);
}

void check_near(double got, double want, double tolerance, const char *what, const char *file, int line)
{
    if (!(std::abs(got - want) <= tolerance))
        cr_assert_fail("%s:%d: %s is %g, not within %g of %g", file, line, what, got, tolerance, want);
}

float Random::between(float low, float high)
{
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * float(state_ >> 40) / float(1 << 24);
}

Vec3 Random::vector(float low, float high)
{
    return Vec3(Float3{between(low, high), between(low, high), between(low, high)});
}

Vec3 Random::direction()
{
    return vector(-1, 1).Normalized();
}

Quat Random::rotation()
{
    const Vec3 axis = direction();
    return Quat::sRotation(axis, between(0, JPH_PI));
}

Game::Game(Moved moved, uint32_t controller, const MoverSettings &settings, uint max_bodies)
    : world(max_bodies), collision(world.system, JoltWorld::collision_settings()),
      ragdoll(collision, {JoltWorld::RAGDOLL}), pack(amble_pack_load(AMBLE_STARTER_PACK, nullptr, nullptr))
{
    CHECK(pack);
    const amble_archetype_desc desc = {sizeof desc, controller, pack};
    context.archetype = archetype = amble_archetype_create(&desc, nullptr);
    set("speed.run", 3);
    context.dt = 1.0f / 60;
    context.scratch = amble_scratch_create(nullptr, nullptr);
    context.collision = collision.callbacks();
    character = amble_character_create(archetype, nullptr, nullptr);
    models.resize(amble_pack_joint_count(pack));
    world.add_floor();
    if (moved == Moved::BY_JOLT)
        mover.emplace(collision, archetype, character, settings);
}

Game::~Game()
{
    amble_scratch_destroy(context.scratch);
    amble_character_destroy(archetype, character);
    amble_archetype_destroy(archetype);
    amble_pack_destroy(pack);
}

BodyID Game::add_box(Vec3Arg center, Vec3Arg extent, EMotionType motion, ObjectLayer layer)
{
    return world.add(JoltWorld::box(extent), RVec3(center), Quat::sIdentity(), motion, layer);
}

void Game::set(const char *name, float value)
{
    CHECK(amble_archetype_set(archetype, name, value, nullptr));
    if (mover)
        mover->read_settings(archetype);
}

void Game::teleport(Vec3Arg position)
{
    amble_placement placement = {};
    store_point(placement.position, RVec3(position));
    amble_character_teleport(character, &placement);
}

void Game::push_stick(float x, float z)
{
    input.move[0] = x;
    input.move[1] = z;
}

void Game::tick()
{
    ragdoll.before_step(context, character);
    world.step(context.dt);
    ragdoll.after_step(context, character);
    if (mover)
        mover->move(context, character, input, world.temporaries);
    else
        amble_move(&context, character, &input);
    const amble_pose pose = {sizeof pose, nullptr, models.data(), nullptr};
    amble_animate(&context, character);
    amble_evaluate(&context, character, &pose);
    CHECK(amble_character_bad_inputs(character) == 0);
}

void Game::play(float seconds)
{
    for (long left = std::lround(seconds / context.dt); left > 0; left--)
        tick();
}

void Game::play_until(uint32_t mode, float seconds)
{
    for (long left = std::lround(seconds / context.dt); left > 0 && motion().mode != mode; left--)
        tick();
    CHECK_NEAR(motion().mode, mode, 0);
}

amble_motion Game::motion() const
{
    auto motion = sized<amble_motion>();
    amble_character_motion(character, &motion);
    return motion;
}

RVec3 Game::position() const
{
    return load_point(motion().position);
}

RVec3 Game::bone(const char *name) const
{
    const Vec3 in_model = load_vector(&models[amble_pack_find_bone(pack, name)].m[12]);
    return position() + Quat::sRotation(Vec3::sAxisY(), motion().yaw) * in_model;
}

BodyInterface &Game::bodies()
{
    return world.system.GetBodyInterface();
}

std::vector<char> Game::snapshot() const
{
    std::vector<char> bytes(amble_snapshot_size(archetype));
    amble_character_save(archetype, character, bytes.data());
    return bytes;
}

void Game::restore(const std::vector<char> &snapshot)
{
    CHECK(amble_character_restore(archetype, character, snapshot.data(), snapshot.size(), nullptr));
}
