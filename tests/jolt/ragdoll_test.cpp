// The ragdoll in Jolt.
#include "fixture.h"

#include <cmath>
#include <cstring>

namespace
{

std::vector<amble_ragdoll_body> describe(const Game &game)
{
    std::vector<amble_ragdoll_body> parts;
    for (auto part = sized<amble_ragdoll_body>();
         amble_ragdoll_describe(game.archetype, uint32_t(parts.size()), &part);)
        parts.push_back(part);
    return parts;
}

void go_limp(Game &game)
{
    game.input.buttons = AMBLE_BUTTON_RAGDOLL;
    game.push_stick(0, 0);
    game.play_until(AMBLE_MODE_RAGDOLL, 0.1f);
    game.tick();
}

/// The joint's `swing * twist`, from Jolt's bodies.
Quat joint_rotation(Game &game, const amble_ragdoll_body &part, size_t index)
{
    const BodyIDVector &ids = game.ragdoll.bodies();
    const Quat middle = game.bodies().GetRotation(ids[part.parent]) * load_rotation(part.parent_axes);
    return (middle.Conjugated() * game.bodies().GetRotation(ids[index])).EnsureWPositive();
}

Vec3 mean_velocity(Game &game)
{
    const std::vector<amble_ragdoll_body> parts = describe(game);
    Vec3 momentum = Vec3::sZero();
    float mass = 0;
    for (size_t i = 0; i < parts.size(); i++) {
        momentum += game.bodies().GetLinearVelocity(game.ragdoll.bodies()[i]) * parts[i].mass;
        mass += parts[i].mass;
    }
    return momentum / mass;
}

void set_power(Game &game, uint32_t parts, float weight, float strength)
{
    const amble_ragdoll_power power = {sizeof power, parts, weight, strength, 0, 0};
    CHECK(amble_ragdoll_set_power(game.archetype, game.character, &power, nullptr));
}

} // namespace

Test(jolt_ragdoll, seeded_falls_hold_together_come_to_rest_and_get_up)
{
    Random random(1);
    for (uint32_t fall = 0; fall < 6; fall++) {
        Game game(fall % 2 ? Moved::BY_JOLT : Moved::BY_AMBLE, fall % 3);
        const std::vector<amble_ragdoll_body> parts = describe(game);
        const Vec3 stick = random.vector(-0.7f, 0.7f);
        game.push_stick(stick[0], stick[2]);
        game.play(random.between(0.5f, 1.5f));
        go_limp(game);
        CHECK(game.ragdoll.bodies().size() == parts.size());
        for (int tick = 0; tick < 240; tick++) {
            game.tick();
            for (size_t i = 1; i < parts.size(); i++) {
                const BodyIDVector &ids = game.ragdoll.bodies();
                const RMat44 frame = game.bodies().GetWorldTransform(ids[i]);
                const RMat44 parent = game.bodies().GetWorldTransform(ids[parts[i].parent]);
                CHECK_VEC3(frame * load_vector(parts[i].anchor), parent * load_vector(parts[i].parent_anchor),
                           0.03);
                CHECK(frame.GetTranslation().GetY() > 0);
            }
        }
        for (size_t i = 1; i < parts.size(); i++) {
            Quat swing;
            Quat twist;
            joint_rotation(game, parts[i], i).GetSwingTwist(swing, twist);
            const float angles[3] = {2 * ATan2(twist.GetX(), twist.GetW()),
                                     2 * ATan2(swing.GetY(), swing.GetW()),
                                     2 * ATan2(swing.GetZ(), swing.GetW())};
            for (int axis = 0; axis < 3; axis++)
                CHECK_NEAR(angles[axis], 0, parts[i].limits[axis] + 0.03);
        }
        CHECK_VEC3(mean_velocity(game), Vec3::sZero(), 0.05);
        CHECK(game.bone("head").GetY() < 0.5f);

        game.input.buttons = 0;
        game.play_until(AMBLE_MODE_GROUND, 5);
        game.play(1);
        CHECK(game.bone("head").GetY() > 1.4f);
        CHECK(game.world.system.GetNumBodies() == 1 && game.world.system.GetConstraints().empty());
        CHECK(game.collision.own_bodies().empty());
    }
}

Test(jolt_ragdoll, it_falls_at_the_movers_gravity_and_its_motors_reach_their_targets)
{
    Game game(Moved::BY_AMBLE);
    game.set("mover.gravity", 4);
    game.set("ragdoll.flail", 0);
    game.set("ragdoll.tone", 3);
    game.teleport({0, 100, 0});
    game.play(0.2f);
    go_limp(game);
    const Vec3 before = mean_velocity(game);
    game.play(3);
    CHECK_VEC3(mean_velocity(game) - before, Vec3(0, -12, 0), 0.05);

    const std::vector<amble_ragdoll_body> parts = describe(game);
    auto motor = sized<amble_ragdoll_motor>();
    for (uint32_t i = 1; amble_ragdoll_drive(game.archetype, game.character, i, &motor); i++)
        CHECK_NEAR(std::abs(joint_rotation(game, parts[i], i).Dot(load_rotation(motor.target))), 1,
                   1 - Cos(0.1f));
}

Test(jolt_ragdoll, a_long_fall_ends_on_top_of_a_roof)
{
    Game game(Moved::BY_AMBLE);
    game.add_box({0, 5, 0}, {20, 0.2f, 20});
    game.teleport({0, 60, 0});
    game.play(0.1f);
    go_limp(game);
    game.play(6);
    for (const BodyID &body : game.ragdoll.bodies())
        CHECK_NEAR(game.bodies().GetPosition(body).GetY(), 5.35, 0.25);
}

Test(jolt_ragdoll, it_rides_a_platform)
{
    Game game(Moved::BY_AMBLE);
    const BodyID deck = game.add_box({0, 1, 0}, {6, 0.2f, 6}, EMotionType::Kinematic);
    game.bodies().SetLinearVelocity(deck, {3, 0.5f, 0});
    game.teleport({0, 1.1f, 0});
    game.play(0.5f);
    go_limp(game);
    game.play(3);
    CHECK_VEC3(mean_velocity(game), Vec3(3, 0.5f, 0), 0.1);
    CHECK_VEC3(game.position(), game.bodies().GetPosition(deck), 1);
}

Test(jolt_ragdoll, it_knocks_debris_over_and_passes_through_its_own_collider)
{
    Game game(Moved::BY_AMBLE);
    const BodyID own = game.add_box({0, 0.9f, 0}, {20, 1.8f, 20}, EMotionType::Kinematic);
    game.collision.add_own_body(own);
    game.push_stick(0, 1);
    game.play(1);
    const Vec3 stood = Vec3(game.position()) + Vec3(0, 0.5f, 0.9f);
    const BodyID post = game.add_box(stood, {0.1f, 1, 0.1f}, EMotionType::Dynamic, JoltWorld::DEBRIS);
    game.bodies().SetPosition(own, game.position() + Vec3(0, 0.9f, -9.5f), EActivation::Activate);
    go_limp(game);
    game.play(3);
    CHECK(game.bodies().GetPosition(post).GetY() < 0.3f);
    CHECK(game.bone("hips").GetY() < 0.4f);
    game.input.buttons = 0;
    game.play_until(AMBLE_MODE_GROUND, 5);
    CHECK(!game.bodies().GetCollisionGroup(own).GetGroupFilter());
}

Test(jolt_ragdoll, a_restored_snapshot_places_the_bodies_again)
{
    Game game(Moved::BY_AMBLE);
    game.push_stick(0, 1);
    game.play(1);
    go_limp(game);
    game.play(0.1f);
    const std::vector<char> snapshot = game.snapshot();
    game.play(0.1f);
    const RVec3 head = game.bone("head");
    game.play(1);
    game.restore(snapshot);
    game.play(0.1f);
    CHECK_VEC3(game.bone("head"), head, 0.02);
}

Test(jolt_ragdoll, a_full_system_is_an_error_and_keeps_nothing)
{
    Game game(Moved::BY_AMBLE, AMBLE_CONTROLLER_DISTANCE, {}, 8);
    game.tick();
    game.input.buttons = AMBLE_BUTTON_RAGDOLL;
    game.tick();
    amble_error error;
    CHECK(!game.ragdoll.before_step(game.context, game.character, &error));
    CHECK(std::strstr(error.message, "no room for a ragdoll: its limit is 8 bodies"));
    CHECK(game.world.system.GetNumBodies() == 1 && game.world.system.GetConstraints().empty());
    game.play(4);
    CHECK(game.bone("head").GetY() < 0.6f);
}

Test(jolt_ragdoll, a_powered_body_follows_the_animation_and_a_weak_arm_hangs)
{
    MoverSettings with_body;
    with_body.has_body = true;
    Game game(Moved::BY_JOLT, AMBLE_CONTROLLER_DISTANCE, with_body);
    Game animated(Moved::BY_JOLT);
    set_power(game, AMBLE_PARTS_UPPER_BODY, 1, 1);
    for (Game *each : {&game, &animated}) {
        each->push_stick(0, 1);
        each->play(2);
    }
    CHECK(game.bodies().GetMotionType(game.ragdoll.bodies()[0]) == EMotionType::Kinematic);
    CHECK_VEC3(game.bodies().GetPosition(game.ragdoll.bodies()[0]), game.bone("hips"), 0.2);
    CHECK_VEC3(game.position(), animated.position(), 1e-4);
    for (const char *bone : {"head", "leftHand", "rightHand"})
        CHECK_VEC3(game.bone(bone), animated.bone(bone), 0.12);

    set_power(game, AMBLE_PART_LEFT_ARM, 1, 0);
    float sag = 0;
    for (int tick = 0; tick < 120; tick++) {
        game.tick();
        animated.tick();
        sag += float(animated.bone("leftHand").GetY() - game.bone("leftHand").GetY()) / 120;
    }
    CHECK(sag > 0.1f);

    set_power(game, AMBLE_PARTS_ALL, 1, 0);
    game.play_until(AMBLE_MODE_RAGDOLL, 1);
    game.play(3);
    CHECK(game.bone("head").GetY() < 0.5f);
    set_power(game, AMBLE_PARTS_ALL, 0, 0);
    game.play_until(AMBLE_MODE_GROUND, 5);
    game.play(1);
    CHECK(game.ragdoll.bodies().empty());
}
