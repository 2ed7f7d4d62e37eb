// A character that is baked with its own clips moves with them, on every controller.
#include "controllers/trigger.h"

#include "base/memory.h"
#include "pipeline/bake_fixture.h"
#include "rig/keyframer.h"

typedef struct Hero {
    Arena arena;
    uint32_t controller;
    Actor actor;
    TestWorld world;
} Hero;

/// Bakes the clips as a character's own, with no manifest, and runs a check on each controller.
static void on_each_controller(void (*check)(Hero *), const ClipSpec *specs, int count)
{
    Hero hero = {0};
    keyframe_file(&hero.arena, "hero.glb", (TestBody){{.girth = 0.1f}, 1}, specs, count);
    succeeded(AMBLE(&hero.arena, "bake", "--character", "hero.glb", "-o", "hero.amble"));
    for (hero.controller = 0; hero.controller < CONTROLLER_COUNT; hero.controller++) {
        actor_open(&hero.actor, scratch_pack(&hero.arena, "hero.amble"), hero.controller);
        check(&hero);
        actor_close(&hero.actor);
    }
    arena_free(&hero.arena);
}

/// Holds the input from a standstill for three seconds, and then for its own time, in which it measures each
/// clip's mean weight.
static float *steady_weights(Hero *hero, InputSpan span, uint32_t facing)
{
    Actor *actor = &hero->actor;
    const Trigger trigger = {{span}, .facing = facing};
    const int ticks = (int)(span.seconds / actor->context.dt);
    float *weights = ARENA_ARRAY(&hero->arena, float, actor->pack->clip_count);
    trigger_begin(&trigger, actor, &hero->world);
    for (int tick = -(int)(3 / actor->context.dt); tick < ticks; tick++) {
        trigger_tick(&trigger, 0, 0, actor);
        amble_playing playing = {.size = sizeof playing};
        for (uint32_t i = 0;
             tick >= 0 && amble_character_playing(actor->archetype, actor->character, i, &playing); i++)
            weights[playing.clip] += playing.weight / (float)ticks;
    }
    return weights;
}

static const char *clip_name(const Hero *hero, int clip)
{
    return pack_text(hero->actor.pack, hero->actor.pack->clips[clip].name);
}

static int heaviest(const Hero *hero, const float *weights)
{
    int best = 0;
    for (int clip = 1; clip < hero->actor.pack->clip_count; clip++)
        best = weights[clip] > weights[best] ? clip : best;
    return best;
}

static void expect_only(Hero *hero, const char *name, InputSpan span, uint32_t facing, float least)
{
    const float *weights = steady_weights(hero, span, facing);
    const int clip = amble_pack_find_clip(hero->actor.pack, name);
    cr_assert(clip >= 0, "there is no clip %s", name);
    cr_expect(weights[clip] >= least, "controller %u, stick %g: %s has %g of the pose, and %s has %g",
              hero->controller, span.stick, name, weights[clip], clip_name(hero, heaviest(hero, weights)),
              weights[heaviest(hero, weights)]);
}

static const ClipSpec BASIC[] = {
    {"Idle", .motion = SPEC_IDLE},
    {"Walk", SPEC_CYCLE, .speed = 1.1f, .limps = true},
    {"Jog", SPEC_CYCLE, .speed = 3.3f},
    {"Sprint", SPEC_CYCLE, .speed = 5.8f},
    {"Crouch_Idle", .crouch = 0.35f, .stoop = 0.5f},
    {"Crouch_Fwd", SPEC_CYCLE, .speed = 0.7f, .crouch = 0.35f, .stoop = 0.5f},
    {"Walk Left", SPEC_CYCLE, .speed = 1.1f, .heading = PI / 2},
    {"Walk Back", SPEC_CYCLE, .speed = 1.1f, .heading = PI},
};

static void check_steady_motion(Hero *hero)
{
    const char *const names[GAIT_COUNT] = {NULL, "Idle", "Walk", "Jog", "Sprint", "Crouch_Fwd"};
    expect_only(hero, "Crouch_Idle", (InputSpan){2, .gait = GAIT_CROUCH}, AMBLE_FACING_MOVEMENT, 0.99f);
    expect_only(hero, "Idle", (InputSpan){12, .gait = GAIT_STAND}, AMBLE_FACING_MOVEMENT, 0.99f);
    for (RoleGait gait = GAIT_WALK; gait < GAIT_COUNT; gait++)
        for (int slower = 0; slower < 2; slower++)
            expect_only(hero, names[gait], (InputSpan){2, gait, .stick = slower ? 0.92f : 1},
                        AMBLE_FACING_MOVEMENT, 0.99f);
    const char *const strafes[] = {"Walk", "Walk Left", "Walk Back", "Walk Left (mirrored)"};
    for (int i = 0; i < COUNT_OF(strafes); i++)
        expect_only(hero, strafes[i], (InputSpan){2, GAIT_WALK, 1, .heading = (float)i * PI / 2},
                    AMBLE_FACING_VIEW, 0.99f);
}

Test(own_clips, no_starter_clip_or_mirror_image_plays_in_steady_motion_near_their_speeds)
{
    on_each_controller(check_steady_motion, BASIC, COUNT_OF(BASIC));
}

static void check_odd_speeds(Hero *hero)
{
    Random random = {3};
    for (int i = 0; i < 64; i++) {
        const InputSpan span = {1.5f, GAIT_WALK + i % 4, random_range(&random, 0.25f, 1),
                                .heading = random_range(&random, -PI, PI)};
        const float *weights =
            steady_weights(hero, span, i / 4 % 2 ? AMBLE_FACING_VIEW : AMBLE_FACING_MOVEMENT);
        for (int clip = 0; clip < hero->actor.pack->clip_count; clip++)
            cr_expect(weights[clip] < 0.01f ||
                          (hero->actor.pack->clips[clip].flags & (CLIP_LOOPS | CLIP_STARTER)) == CLIP_LOOPS,
                      "controller %u, case %d, %s at stick %g, heading %g: %s has %g of the pose",
                      hero->controller, i, gait_name(span.gait), span.stick, span.heading,
                      clip_name(hero, clip), weights[clip]);
    }
}

Test(own_clips, a_steady_stick_at_any_speed_plays_their_loops_and_never_the_tail_of_a_one_shot)
{
    on_each_controller(check_odd_speeds, SPECS(BASIC[0], BASIC[1], BASIC[2], BASIC[4], BASIC[5],
                                               {"Walk Start", SPEC_START, .speed = 0.8f},
                                               {"Run Start", SPEC_START, .speed = 2.5f},
                                               {"Run Stop", SPEC_STOP, 2.8f, .root_motion = IN_ROOT_JOINT}));
}

static void check_variants(Hero *hero)
{
    const float walk = setting_in(hero->actor.pack, "speed.walk");
    CHECK_NEAR(walk, 1.4, 0.02);
    expect_only(hero, "Walk", (InputSpan){2, GAIT_WALK, .stick = 1}, AMBLE_FACING_MOVEMENT, 0.99f);
    expect_only(hero, "Walk Slow", (InputSpan){2, GAIT_WALK, .stick = 0.6f / walk}, AMBLE_FACING_MOVEMENT,
                0.99f);

    // Short walks, with a rest after each.
    Actor *actor = &hero->actor;
    int rests[2] = {0};
    for (int i = 0; i < 6; i++) {
        actor_push(actor, 0, 1);
        actor_hold(actor, 1 + 0.17f * (float)i);
        actor_push(actor, 0, 0);
        actor_hold(actor, 4);
        rests[0] += actor_weight(actor, amble_pack_find_clip(actor->pack, "Idle 1")) > 0.99f;
        rests[1] += actor_weight(actor, amble_pack_find_clip(actor->pack, "Idle 2")) > 0.99f;
    }
    // Motion matching takes whichever suits the feet, and here they stand alike.
    const bool both_play = hero->controller == AMBLE_CONTROLLER_MATCHING || (rests[0] > 0 && rests[1] > 0);
    cr_expect(both_play && rests[0] + rests[1] == 6,
              "controller %u rests %d times in one idle and %d in the other", hero->controller, rests[0],
              rests[1]);
}

Test(own_clips, variants_of_a_cycle_are_chosen_by_speed_and_idles_take_turns)
{
    on_each_controller(check_variants,
                       SPECS({"Idle 1", .motion = SPEC_IDLE}, {"Idle 2", .arms_ahead = 0.5f},
                             {"Walk Slow", SPEC_CYCLE, .speed = 0.6f}, {"Walk", SPEC_CYCLE, .speed = 1.4f}));
}

static const char *const COMPASS[] = {"Run_N", "Run_NW", "Run_W", "Run_SW",
                                      "Run_S", "Run_SE", "Run_E", "Run_NE"};

static void check_compass(Hero *hero)
{
    for (int i = 0; i < COUNT_OF(COMPASS); i++)
        expect_only(hero, COMPASS[i], (InputSpan){2, GAIT_RUN, 1, .heading = (float)i * PI / 4},
                    AMBLE_FACING_VIEW, 0.95f);
}

Test(own_clips, each_of_eight_directions_plays_its_own_cycle)
{
    ClipSpec specs[COUNT_OF(COMPASS)];
    for (int i = 0; i < COUNT_OF(COMPASS); i++)
        specs[i] = (ClipSpec){COMPASS[i], SPEC_CYCLE, 2.8f, .heading = (float)i * PI / 4};
    on_each_controller(check_compass, specs, COUNT_OF(specs));
}

/// Going sideways after going backward is where the layered controller would use a backing cycle.
static void check_strafe_after_backing(Hero *hero)
{
    steady_weights(hero, (InputSpan){2, GAIT_WALK, 1, .heading = PI}, AMBLE_FACING_VIEW);
    CHECK(pack_clip_for_role(hero->actor.pack, "walk.cycle.left.backing") == NO_CLIP);
    actor_push(&hero->actor, 1, 0);
    actor_hold(&hero->actor, 2);
    CHECK(actor_weight(&hero->actor, amble_pack_find_clip(hero->actor.pack, "Walk Left")) > 0.9f);
}

Test(own_clips, no_backing_cycle_is_made_beside_their_strafe)
{
    on_each_controller(check_strafe_after_backing, SPECS({"Walk", SPEC_CYCLE, .speed = 1.2f},
                                                         {"Walk Left", SPEC_CYCLE, 1.2f, .heading = PI / 2}));
}

/// A jump from a high ledge, at each gait.
static void check_air(Hero *hero)
{
    Actor *actor = &hero->actor;
    const int jump = amble_pack_find_clip(actor->pack, "Jump (take-off)");
    const int fall = amble_pack_find_clip(actor->pack, "Fall");
    for (RoleGait gait = GAIT_STAND; gait <= GAIT_RUN; gait++) {
        const InputSpan going = {1, gait, .stick = gait != GAIT_STAND};
        const Trigger trigger = {.spans = {going, {1, gait, going.stick, .buttons = AMBLE_BUTTON_JUMP}}};
        trigger_begin(&trigger, actor, &hero->world);
        for (int tick = 0; tick < 75; tick++)
            trigger_tick(&trigger, tick >= 60, 0, actor);
        cr_expect(actor_weight(actor, jump) > 0.9f, "controller %u jumps from a %s with %s", hero->controller,
                  gait_name(gait), clip_name(hero, (int)actor_playing(actor).clip));
        amble_character_teleport(actor->character, &(amble_placement){.position = {0, 50, 0}});
        actor_hold(actor, 1);
        float least = 1;
        for (int tick = 0; tick < 60; tick++, actor_tick(actor))
            least = minimum(least, actor_weight(actor, fall));
        cr_expect(least > 0.9f, "controller %u, from a %s: the fall's weight drops to %g", hero->controller,
                  gait_name(gait), least);
    }
}

Test(own_clips, their_jump_and_their_fall_play_from_any_gait)
{
    on_each_controller(check_air, SPECS(BASIC[0], BASIC[1], BASIC[2], {"Jump", .motion = SPEC_JUMP},
                                        {"Fall", .motion = SPEC_FALL}));
}
