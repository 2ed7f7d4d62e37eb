// Jolt's character as the mover, against Amble's own mover in the same world.
#include "fixture.h"

#include <amble/montage.h>
#include <amble/movement.h>
#include <amble/network.h>

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/StateRecorderImpl.h>

#include <cmath>

namespace
{

/// Two games, to which the same things are done.
struct Twins {
    Game jolt{Moved::BY_JOLT};
    Game amble{Moved::BY_AMBLE};

    template <class Action> void each(Action action)
    {
        action(jolt);
        action(amble);
    }

    /// The capsules must stay within a distance of each other all the while.
    void play(float seconds, float tolerance, int line = __builtin_LINE())
    {
        for (long left = std::lround(seconds / jolt.context.dt); left > 0; left--) {
            each([](Game &game) { game.tick(); });
            check_near(Vec3(jolt.position() - amble.position()).Length(), 0, tolerance, "the gap", __FILE__,
                       line);
        }
        check_near(jolt.motion().mode, amble.motion().mode, 0, "the mode", __FILE__, line);
    }

    void press(uint32_t buttons)
    {
        each([buttons](Game &game) { game.input.buttons = buttons; });
    }

    void push_stick(float x, float z)
    {
        each([x, z](Game &game) { game.push_stick(x, z); });
    }

    void add_box(Vec3Arg center, Vec3Arg extent)
    {
        each([center, extent](Game &game) { game.add_box(center, extent); });
    }
};

void play_montage(Game &game, const char *clip)
{
    auto montage = sized<amble_montage>();
    montage.clip = uint32_t(amble_pack_find_clip(game.pack, clip));
    montage.root_motion = 1;
    CHECK(amble_montage_play(game.archetype, game.character, &montage, nullptr));
}

void launch(Game &game, Vec3Arg velocity, uint32_t replaces = 0)
{
    const amble_launch launch = {sizeof launch, {velocity[0], velocity[1], velocity[2]}, replaces, replaces};
    CHECK(amble_character_launch(game.character, &launch, nullptr));
}

} // namespace

Test(jolt_mover, random_input_on_open_ground_goes_where_ambles_mover_does_at_any_rate)
{
    Random random(1);
    for (const float rate : {20.0f, 60.0f, 240.0f}) {
        Twins twins;
        twins.each([rate](Game &game) {
            game.context.dt = 1 / rate;
            amble_character_set_detail(game.character, AMBLE_DETAIL_NONE);
        });
        for (int turn = 0; turn < 20; turn++) {
            const Vec3 stick = random.between(0, 1) < 0.25f ? Vec3::sZero() : random.vector(-0.7f, 0.7f);
            const auto gait = uint32_t(random.between(0, 3));
            twins.each([&](Game &game) {
                game.input.gait = gait;
                game.push_stick(stick[0], stick[2]);
            });
            twins.play(0.5f, 0.1f);
        }
    }
}

Test(jolt_mover, jumps_follow_the_settings)
{
    Twins twins;
    twins.each([](Game &game) {
        game.set("mover.jump_hold", 0.2f);
        game.set("mover.air_jumps", 1);
        game.set("mover.gravity", 14);
    });
    twins.push_stick(1, 0);
    twins.play(1, 0.01f);
    for (int press = 0; press < 3; press++) { // The third is one too many.
        twins.press(AMBLE_BUTTON_JUMP);
        twins.play(0.25f, 0.02f);
        twins.press(0);
        twins.play(0.1f, 0.02f);
    }
    CHECK(twins.jolt.position().GetY() > 1);
    twins.play(1.5f, 0.03f);
    CHECK(twins.jolt.motion().mode == AMBLE_MODE_GROUND);
}

Test(jolt_mover, it_climbs_a_step_up_to_the_limit_and_no_higher)
{
    for (const float rate : {30.0f, 240.0f})
        for (const float height : {0.1f, 0.3f, 0.44f, 0.47f, 0.7f}) {
            Game game(Moved::BY_JOLT);
            game.context.dt = 1 / rate;
            game.add_box({0, height / 2, 6}, {4, height, 10});
            game.push_stick(0, 0.5f);
            game.play(1.5f);
            CHECK_NEAR(game.position().GetY(), height < 0.45f ? height : 0, 0.003);
            CHECK_NEAR(game.motion().velocity[2], height < 0.45f ? 1.5 : 0, 0.01);
        }
}

Test(jolt_mover, it_climbs_stairs_of_jolts_rounded_boxes_at_an_even_speed)
{
    for (const float rate : {30.0f, 60.0f, 240.0f}) {
        Game game(Moved::BY_JOLT);
        game.context.dt = 1 / rate;
        for (int step = 1; step <= 6; step++)
            game.world.add(new BoxShape({2, 0.18f * float(step), 5}), RVec3(0, 0, 6 + 0.28f * float(step)),
                           Quat::sIdentity(), EMotionType::Static);
        game.push_stick(0, 0.5f);
        game.play(0.5f);
        const RVec3 start = game.position();
        game.play(2);
        CHECK_VEC3(game.position(), start + Vec3(0, 6 * 0.18f, 3), 0.05);
    }
}

Test(jolt_mover, a_jump_at_the_wall_of_a_train_lands_where_it_began)
{
    Game game(Moved::BY_JOLT);
    const BodyID floor = game.add_box({0, 0.9f, 0}, {3, 0.2f, 10}, EMotionType::Kinematic);
    const BodyID wall = game.add_box({0, 2.5f, 1}, {3, 3, 0.2f}, EMotionType::Kinematic);
    game.teleport({0, 1, 0});
    game.push_stick(0, 1);
    game.play(1);
    for (const BodyID body : {floor, wall})
        game.bodies().SetLinearVelocity(body, {0, 0, 30});
    game.play(0.5f);
    game.input.buttons = AMBLE_BUTTON_JUMP;
    game.play_until(AMBLE_MODE_AIR, 0.1f);
    game.play_until(AMBLE_MODE_GROUND, 1);
    CHECK_VEC3(game.position(), game.bodies().GetPosition(floor) + Vec3(0, 0.1f, 0.6f), 0.01);
}

Test(jolt_mover, it_ducks_under_a_ceiling_that_comes_down)
{
    Game game(Moved::BY_JOLT);
    game.bodies().SetLinearVelocity(game.add_box({0, 2.5f, 0}, {8, 1, 8}, EMotionType::Kinematic),
                                    {0, -0.3f, 0});
    game.play(2);
    CHECK(game.motion().crouched);
    CHECK_VEC3(game.position(), RVec3::sZero(), 0.005);
}

Test(jolt_mover, it_slides_along_a_wall_and_stands_in_a_corner)
{
    Twins twins;
    twins.add_box({0, 2, 2}, {20, 4, 1});
    twins.add_box({5, 2, 0}, {1, 4, 20});
    twins.push_stick(0.6f, 0.8f);
    twins.play(1.8f, 0.15f);
    CHECK_VEC3(load_vector(twins.jolt.motion().velocity), Vec3(0.6f * 3, 0, 0), 0.02);
    CHECK_NEAR(twins.jolt.motion().yaw, JPH_PI / 2, 0.05);
    twins.play(2, 0.15f);
    CHECK_VEC3(twins.jolt.position(), RVec3(4.2f, 0, 1.2f), 0.005);
    CHECK_VEC3(load_vector(twins.jolt.motion().velocity), Vec3::sZero(), 1e-3);
}

Test(jolt_mover, it_stays_crouched_until_there_is_room)
{
    Twins twins;
    twins.add_box({0, 1.8f, 2}, {4, 1, 2});
    twins.press(AMBLE_BUTTON_CROUCH);
    twins.push_stick(0, 1);
    twins.play(1.5f, 0.05f);
    twins.press(0);
    twins.play(0.3f, 0.05f);
    CHECK(twins.jolt.motion().crouched);
    twins.play(1.5f, 0.15f);
    CHECK(!twins.jolt.motion().crouched);
}

Test(jolt_mover, it_rides_and_jumps_on_a_platform_that_travels_rises_and_turns)
{
    for (const float rise : {1.5f, -1.5f}) {
        Twins twins;
        twins.each([rise](Game &game) {
            const BodyID deck = game.add_box({0, 10, 0}, {10, 0.2f, 10}, EMotionType::Kinematic);
            game.teleport({1, 10.1f, 0});
            game.tick();
            game.bodies().SetLinearAndAngularVelocity(deck, {4, rise, 0}, {0, 0.5f, 0});
        });
        twins.play(2, 0.005f);
        CHECK(twins.jolt.motion().ground_body != 0);
        CHECK_NEAR(twins.jolt.motion().yaw, 1, 0.01);
        twins.press(AMBLE_BUTTON_JUMP);
        twins.play(0.4f, 0.03f);
        CHECK(twins.jolt.motion().mode == AMBLE_MODE_AIR);
        twins.play(1.5f, 0.1f);
    }
}

Test(jolt_mover, a_moving_wall_pushes_it_and_it_pushes_a_light_crate)
{
    Game game(Moved::BY_JOLT);
    const BodyID wall = game.add_box({-1, 1, 0}, {0.2f, 2, 4}, EMotionType::Kinematic);
    game.bodies().SetLinearVelocity(wall, {2, 0, 0});
    game.play(1);
    CHECK_VEC3(game.position(), RVec3(1.4f, 0, 0), 0.01);
    game.bodies().RemoveBody(wall);

    const BodyID crate =
        game.add_box({1.4f, 0.3f, 1}, Vec3::sReplicate(0.6f), EMotionType::Dynamic, JoltWorld::CHARACTER);
    BodyLockWrite(game.world.system.GetBodyLockInterface(), crate)
        .GetBody()
        .GetMotionProperties()
        ->ScaleToMass(5);
    game.push_stick(0, 0.3f);
    game.play(2);
    CHECK(game.bodies().GetPosition(crate).GetZ() > 2);
}

Test(jolt_mover, it_lends_the_capsule_to_a_roll_and_a_mantle)
{
    Twins twins;
    twins.add_box({0, 0.6f, 13}, {4, 1.2f, 10});
    twins.push_stick(0, 1);
    twins.play(0.5f, 0.01f);
    twins.press(AMBLE_BUTTON_ROLL);
    twins.play(0.3f, 0.01f);
    CHECK(twins.jolt.motion().mode == AMBLE_MODE_ROLL);
    twins.play(3, 0.1f);
    twins.press(AMBLE_BUTTON_JUMP);
    twins.play(0.3f, 0.05f);
    CHECK(twins.jolt.motion().mode == AMBLE_MODE_TRAVERSE);
    twins.play(2, 0.1f); // The button is still down, and must not jump again.
    CHECK_NEAR(twins.jolt.position().GetY(), 1.2, 0.003);
}

Test(jolt_mover, going_limp_in_a_jump_keeps_its_flight)
{
    Twins twins;
    twins.push_stick(0, 1);
    twins.play(1, 0.01f);
    twins.press(AMBLE_BUTTON_JUMP);
    twins.play(0.1f, 0.01f);
    twins.press(AMBLE_BUTTON_RAGDOLL);
    twins.play(0.3f, 0.03f);
    CHECK(twins.jolt.position().GetY() > 0.5f);
}

Test(jolt_mover, root_motion_moves_it_whatever_the_stick)
{
    for (const char *clip : {"sword.combo", "sword.leap"}) {
        Twins twins;
        twins.play(0.1f, 0.001f);
        twins.each([clip](Game &game) { play_montage(game, clip); });
        twins.push_stick(1, 0);
        twins.play(2, 0.03f);
        CHECK(twins.jolt.position().GetZ() > 0.5f);
    }
}

Test(jolt_mover, launches_and_the_speed_scale_move_it_as_they_do_ambles_mover)
{
    Twins twins;
    twins.play(0.1f, 0.001f);
    twins.each([](Game &game) { launch(game, {-4, 0, 0}); });
    twins.play(1.5f, 0.06f);
    CHECK(twins.jolt.position().GetX() < -0.3f);
    twins.each([](Game &game) { launch(game, {0, 5, -3}); });
    twins.play(0.5f, 0.08f);
    CHECK(twins.jolt.position().GetY() > 1);
    twins.each([](Game &game) { launch(game, {2, 1, 0}, 1); });
    twins.play(2, 0.15f);
    CHECK_NEAR(twins.jolt.motion().yaw, 0, 1e-3);

    twins.each([](Game &game) { CHECK(amble_character_set_speed_scale(game.character, 0.5f, nullptr)); });
    twins.push_stick(0, 1);
    twins.play(1, 0.15f);
    CHECK_NEAR(twins.jolt.motion().velocity[2], 1.5, 1e-3);
}

Test(jolt_mover, it_follows_a_path_to_its_spot)
{
    Game game(Moved::BY_JOLT);
    const double points[] = {0, 0, 4, 3, 0, 5};
    const amble_path path = {sizeof path, 2, points, -2, 1, 0};
    CHECK(amble_character_go_to(&game.context, game.character, &path, nullptr));
    game.play(6);
    auto movement = sized<amble_movement>();
    amble_character_movement(game.archetype, game.character, &movement);
    CHECK(movement.path_status == AMBLE_PATH_ARRIVED);
    CHECK_VEC3(game.position(), RVec3(3, 0, 5), 0.02);
    CHECK_NEAR(game.motion().yaw, -2, 0.02);
}

Test(jolt_mover, its_body_follows_it_and_is_not_in_its_way)
{
    MoverSettings settings;
    settings.has_body = true;
    settings.body_layer = JoltWorld::CHARACTER;
    settings.user_data = 7;
    Game game(Moved::BY_JOLT, AMBLE_CONTROLLER_LAYERED, settings);
    const BodyID body = game.mover.value().character().GetInnerBodyID();
    game.push_stick(0, 1);
    game.play(2);
    CHECK(game.position().GetZ() > 5 && game.bodies().GetUserData(body) == 7);
    CHECK_VEC3(game.bodies().GetPosition(body), game.position(), 0.03);
    game.mover.reset();
    CHECK(game.world.system.GetNumBodies() == 1 && game.collision.own_bodies().empty());
}

Test(jolt_mover, it_is_stopped_by_another_character)
{
    Game game(Moved::BY_JOLT);
    amble_placement ahead = {};
    ahead.position[2] = 2;
    amble_character *other = amble_character_create(game.archetype, &ahead, nullptr);
    Collision others_collision(game.world.system, JoltWorld::collision_settings());
    Mover others_mover(others_collision, game.archetype, other);
    amble_character_destroy(game.archetype, other);
    CharacterVsCharacterCollisionSimple crowd;
    crowd.Add(&others_mover.character());
    game.mover.value().character().SetCharacterVsCharacterCollision(&crowd);
    game.push_stick(0, 1);
    game.play(2);
    CHECK_VEC3(game.position(), RVec3(0, 0, 1.4f), 0.01);
}

Test(jolt_mover, in_clutter_it_stays_out_of_things_and_rolls_back_to_the_same_bits)
{
    Random random(2);
    Game game(Moved::BY_JOLT);
    amble_character_set_detail(game.character, AMBLE_DETAIL_NONE);
    for (int i = 0; i < 150; i++) {
        const Vec3 center = random.vector(-1, 1) * Vec3(12, 0.5f, 12);
        const Vec3 extent = random.vector(0.1f, 2);
        if (center.Length() > 2)
            game.world.add(JoltWorld::box(extent), RVec3(center), random.rotation(), EMotionType::Static);
    }
    const amble_collision &world = *game.context.collision;
    for (int turn = 0; turn < 150; turn++) {
        const Vec3 stick = (random.vector(-1, 1) - Vec3(game.position()) / 10).Normalized();
        game.push_stick(stick[0], stick[2]);
        game.input.buttons = uint32_t(random.between(0, 4)); // Crouches and jumps.
        StateRecorderImpl recorder;
        game.mover.value().save(recorder);
        const std::vector<char> snapshot = game.snapshot();
        game.play(0.5f);
        const uint64_t hash = amble_character_hash(game.archetype, game.character);
        game.restore(snapshot);
        game.mover.value().restore(recorder);
        for (int tick = 0; tick < 30; tick++) {
            game.tick();
            const amble_motion motion = game.motion();
            const amble_capsule capsule = {{motion.position[0], motion.position[1], motion.position[2]},
                                           0.3f,
                                           motion.crouched ? 1.2f : 1.8f};
            auto hit = sized<amble_hit>();
            if (motion.mode <= AMBLE_MODE_AIR && world.overlap(world.user, &capsule, &hit))
                CHECK_NEAR(hit.distance, 0, 0.025);
        }
        CHECK(amble_character_hash(game.archetype, game.character) == hash);
    }
}

Test(jolt_mover, bad_input_moves_nothing)
{
    Game game(Moved::BY_JOLT);
    game.play(0.1f);
    const auto move = [&game] {
        game.mover.value().move(game.context, game.character, game.input, game.world.temporaries);
    };
    game.push_stick(NAN, INFINITY);
    game.input.facing = AMBLE_FACING_VIEW;
    game.input.view_yaw = NAN;
    move();
    game.push_stick(0, 1);
    for (const float dt : {NAN, INFINITY, -1.0f, 0.0f}) {
        game.context.dt = dt;
        move();
    }
    CHECK_VEC3(game.position(), RVec3::sZero(), 1e-3);
    CHECK(game.motion().yaw == 0 && amble_character_bad_inputs(game.character) > 0);
    game.context.dt = 1e30f;
    move();
    CHECK_NEAR(game.position().GetZ(), 3 * (2 - 3.0 / 8 / 2), 0.01); // Two seconds, from rest at 8 m/s^2.
}
