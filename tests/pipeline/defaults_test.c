// What a bake takes from the body and its clips, so that it works untuned.
#include "controllers/trigger.h"

#include "base/memory.h"
#include "cli/outputs.h"
#include "pipeline/bake_fixture.h"
#include "rig/keyframer.h"

static amble_pack *bake_alone(Arena *arena, TestBody body, const ClipSpec *specs, int count)
{
    keyframe_file(arena, "hero.glb", body, specs, count);
    succeeded(AMBLE(arena, "bake", "--character", "hero.glb", "--no-starter-clips", "-o", "hero.amble"));
    return scratch_pack(arena, "hero.amble");
}

/// A body that is an adult's at another scale has every length at that scale, a jump's height among them.
Test(defaults, the_capsule_the_step_and_the_jump_go_by_the_size_of_the_body)
{
    const MoverSettings adult = test_mover_settings();
    const float sizes[] = {0.5f, 1.6f};
    Arena arena = {0};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        const float size = sizes[i];
        amble_pack *pack = bake_alone(&arena, (TestBody){{.girth = 0.1f}, size},
                                      SPECS({"Walk", SPEC_CYCLE, .speed = sqrtf(size)}));
        CHECK_NEAR(setting_in(pack, "speed.walk"), sqrtf(size), 0.01);
        CHECK_NEAR(setting_in(pack, "mover.height"), size * HEAD_TOP, 0.01);
        CHECK_NEAR(setting_in(pack, "mover.radius"), size * adult.radius, 0.01);
        CHECK_NEAR(setting_in(pack, "mover.crouched_height") / adult.crouched_height, size, 0.04 * size);
        CHECK_NEAR(setting_in(pack, "mover.step_height") / adult.step_height, size, 0.04 * size);
        CHECK_NEAR(square(setting_in(pack, "mover.jump_speed") / adult.jump_speed), size, 0.04 * size);
        CHECK_NEAR(setting_in(pack, "roll.landing_speed") / setting_in(pack, "mover.jump_speed"),
                   7 / adult.jump_speed, 0.02);
        amble_pack_destroy(pack);
    }
    arena_free(&arena);
}

Test(defaults, a_toeless_adult_keeps_the_usual_capsule_and_gains_a_ball_to_each_foot)
{
    Arena arena = {0};
    amble_pack *pack = bake_alone(&arena, (TestBody){{.girth = 0.1f, .no_toes = true}, 1.05f},
                                  SPECS({"Walk", SPEC_CYCLE, .speed = 1.2f}));
    CHECK(isnan(setting_in(pack, "mover.height")) && isnan(setting_in(pack, "mover.jump_speed")));
    const Skeleton *skeleton = &pack->skeleton;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const int toes = skeleton_limb(skeleton, side, BONE_TOES);
        CHECK(toes >= skeleton->joint_count - SIDE_COUNT &&
              skeleton->parents[toes] == skeleton_limb(skeleton, side, BONE_FOOT));
        const Vec3 ankle =
            skeleton_joint_model(skeleton, skeleton->rest, skeleton->parents[toes]).translation;
        const Vec3 ball = skeleton_joint_model(skeleton, skeleton->rest, toes).translation;
        CHECK_NEAR(ball.x, ankle.x, 1e-3);
        CHECK(ball.y > 0 && ball.y < 0.04f && ball.z - ankle.z > FOOT_TIP / 2 && ball.z - ankle.z < FOOT_TIP);
        for (int i = 0; i < pack->skin_count; i++)
            CHECK((int)pack->skin[i].joint != toes);
    }
    CHECK_NEAR(clip_speed(pack, clip_for(pack, "walk.cycle.forward")), 1.2, 0.01);
    amble_pack_destroy(pack);
    arena_free(&arena);
}

static float steady_speed(Actor *actor, TestWorld *world, RoleGait gait, float degrees, uint32_t facing)
{
    const Trigger trigger = {{{1.5f, gait, 1, .heading = 1 + degrees * DEGREES, .view = 1}},
                             .facing = facing};
    trigger_begin(&trigger, actor, world);
    for (int tick = 0; tick < 90; tick++)
        trigger_tick(&trigger, 0, 0, actor);
    return vec3_length(vec3_load(actor->motion.velocity));
}

Test(defaults, strafing_slows_to_the_pace_of_a_side_step_that_cannot_keep_up)
{
    Arena arena = {0};
    Actor actor;
    TestWorld world;
    actor_open(
        &actor,
        bake_alone(&arena, ADULT,
                   SPECS({"Idle", .motion = SPEC_IDLE}, {"Walk", SPEC_CYCLE, .speed = 1.4f},
                         {"Run", SPEC_CYCLE, .speed = 4}, {"Walk Left", SPEC_CYCLE, 0.5f, .heading = PI / 2},
                         {"Walk Back", SPEC_CYCLE, 1.1f, .heading = PI},
                         {"Run Back", SPEC_CYCLE, 2, .heading = PI})),
        AMBLE_CONTROLLER_LAYERED);
    // A limit is a tenth over the clip's own speed.
    const struct {
        RoleGait gait;
        float degrees;
        float speed;
    } cases[] = {{GAIT_WALK, 0, 1.4f},    {GAIT_WALK, 45, 1.4f},  {GAIT_WALK, 90, 0.55f},
                 {GAIT_WALK, -80, 0.55f}, {GAIT_WALK, 180, 1.4f}, {GAIT_RUN, 90, 4},
                 {GAIT_RUN, 180, 2.2f},   {GAIT_RUN, -135, 4}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        CHECK_NEAR(steady_speed(&actor, &world, cases[i].gait, cases[i].degrees, AMBLE_FACING_VIEW),
                   cases[i].speed, 0.02);
    const float between = steady_speed(&actor, &world, GAIT_WALK, 58, AMBLE_FACING_VIEW);
    CHECK(between > 0.7f && between < 1.25f);
    CHECK_NEAR(steady_speed(&actor, &world, GAIT_WALK, 90, AMBLE_FACING_MOVEMENT), 1.4, 0.02);
    actor_close(&actor);

    // A scenario's own speed holds in any direction.
    scratch_json(&arena, "s.json",
                 "{'duration': 3, 'settings': {'speed.walk': 1}, 'input': [{'t': 0, 'move': [1, 0], 'gait': "
                 "'walk', 'facing': 'view'}]}");
    succeeded(AMBLE(&arena, "run", "s.json", "--pack", "hero.amble", "--controller", "layered", "--trace",
                    "t.jsonl"));
    CHECK_NEAR(last_position(&arena, "t.jsonl").x, 2.9, 0.15);

    // So does one from --set, unless its limit is given too.
    scratch_json(&arena, "s.json",
                 "{'duration': 3, 'input': [{'t': 0, 'move': [1, 0], 'gait': 'walk', 'facing': 'view'}]}");
    const char *const settings[] = {"speed.walk=1", "speed.walk_sideways=0.5,speed.walk=1"};
    for (int i = 0; i < COUNT_OF(settings); i++) {
        succeeded(AMBLE(&arena, "run", "s.json", "--pack", "hero.amble", "--controller", "layered", "--trace",
                        "t.jsonl", "--set", settings[i]));
        CHECK_NEAR(last_position(&arena, "t.jsonl").x, i == 0 ? 2.9 : 1.45, 0.15);
    }
    arena_free(&arena);
}
