// Tests of the motion matching controller.
#include "base/memory.h"
#include "character/actor.h"
#include "controllers/matching/instance.h"

#include <string.h>

static bool holds(const Actor *actor, const char *fact)
{
    amble_search search = {.size = sizeof search};
    return amble_character_search(actor->archetype, actor->character, &search) && strstr(search.facts, fact);
}

/// Whether some search in that time finds the fact.
static bool comes_to_hold(Actor *actor, const char *fact, float seconds)
{
    bool seen = false;
    for (int tick = (int)(seconds / actor->context.dt); tick > 0; tick--) {
        actor_tick(actor);
        seen = seen || holds(actor, fact);
    }
    return seen;
}

Test(matching, answers_the_stick_at_once_and_starts_pivots_and_stops)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    CHECK(!comes_to_hold(&actor, "moving", 1) && holds(&actor, "at_rest"));
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 0.05f);
    CHECK(holds(&actor, "moving") && holds(&actor, "starting") && !holds(&actor, "pivoting"));
    CHECK_CONTAINS(actor_playing(&actor).label, "starts");
    actor_hold(&actor, 2);
    CHECK(!comes_to_hold(&actor, "starting", 1));

    actor_push(&actor, 0, -1);
    CHECK(comes_to_hold(&actor, "pivoting", 0.15f));
    CHECK_CONTAINS(actor_playing(&actor).label, "pivots");
    CHECK(!comes_to_hold(&actor, "starting", 0.5f));
    actor_hold(&actor, 2);

    actor_push(&actor, 0, 0);
    actor_hold(&actor, 0.12f);
    CHECK(!holds(&actor, "moving") && vec3_length(vec3_load(actor.motion.velocity)) > 1);
    CHECK_CONTAINS(actor_playing(&actor).label, "stops");
    CHECK(comes_to_hold(&actor, "at_rest", 1.5f));
    CHECK_CONTAINS(actor_playing(&actor).label, "idles");
    actor_close(&actor);
}

Test(matching, pivots_at_a_smaller_angle_while_strafing)
{
    for (uint32_t facing = AMBLE_FACING_MOVEMENT; facing <= AMBLE_FACING_VIEW; facing++) {
        Actor actor;
        actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
        actor.input.facing = facing;
        actor_push(&actor, 0, 1);
        actor_hold(&actor, 3);
        actor_push(&actor, sine(39 * DEGREES), cosine(39 * DEGREES));
        CHECK(comes_to_hold(&actor, "pivoting", 0.2f) == (facing == AMBLE_FACING_VIEW));
        actor_close(&actor);
    }
}

Test(matching, turns_in_place_only_past_its_angle)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    actor.input.facing = AMBLE_FACING_VIEW;
    actor.input.view_yaw = 40 * DEGREES;
    CHECK(!comes_to_hold(&actor, "turning_in_place", 1));
    actor.input.view_yaw = 100 * DEGREES;
    CHECK(comes_to_hold(&actor, "turning_in_place", 0.2f));
    CHECK_CONTAINS(actor_playing(&actor).label, "turns in place");
    actor_hold(&actor, 2.5f);
    const Vec3 left =
        vec3_sub(actor_bone(&actor, BONE_UPPER_LEG), actor_bone(&actor, bone_mirror(BONE_UPPER_LEG)));
    CHECK_NEAR(vec3_yaw(vec3_cross(left, VEC3_UP)), 100 * DEGREES, 20 * DEGREES);
    CHECK(holds(&actor, "at_rest"));
    actor_close(&actor);
}

Test(matching, spins_on_turning_to_strafe_while_running_at_the_view)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    actor.input.view_yaw = PI;
    actor_push(&actor, 0, 1);
    CHECK(!comes_to_hold(&actor, "spinning", 2));
    actor.input.facing = AMBLE_FACING_VIEW;
    CHECK(comes_to_hold(&actor, "spinning", 0.2f));
    actor_hold(&actor, 2);
    CHECK_NEAR(actor.character->cosmetic.locomotion.root.yaw, 0, 35 * DEGREES);
    actor_close(&actor);
}

Test(matching, lands_by_the_speed_of_the_fall)
{
    const struct {
        double height;
        const char *fact;
        const char *database;
    } falls[] = {{1, "landed_light", "light landings"}, {4, "landed_heavy", "heavy landings"}};
    for (int i = 0; i < COUNT_OF(falls); i++) {
        Actor actor;
        actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
        amble_character_teleport(actor.character, &(amble_placement){{0, falls[i].height, 0}, 0});
        CHECK(comes_to_hold(&actor, "in_air", 0.2f));
        while (actor.motion.mode == AMBLE_MODE_AIR)
            actor_tick(&actor);
        CHECK(comes_to_hold(&actor, falls[i].fact, 0.15f));
        CHECK_CONTAINS(actor_playing(&actor).label, falls[i].database);
        actor_close(&actor);
    }
}

Test(matching, takes_over_from_the_output_pose_after_a_montage)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    const amble_montage montage = {.size = sizeof montage,
                                   .clip = (uint32_t)pack_clip_for_role(actor.pack, "crouch.idle")};
    CHECK(amble_montage_play(actor.archetype, actor.character, &montage, NULL));
    CHECK(!comes_to_hold(&actor, "just_traversed", 1));
    amble_montage_stop(actor.character, AMBLE_SLOT_FULL_BODY, 0);
    CHECK(comes_to_hold(&actor, "just_traversed", 0.1f));
    CHECK(!comes_to_hold(&actor, "in_air", 0.6f) && !holds(&actor, "just_traversed"));
    actor_close(&actor);
}

Test(matching, interrupts_by_the_rule)
{
    enum {
        NEVER = AMBLE_INTERRUPT_NEVER,
        ON_CHANGE = AMBLE_INTERRUPT_ON_DATABASE_CHANGE
    };
    const uint32_t cases[][3] = {
        {FACT_MOVING, FACT_MOVING | FACT_STARTING, NEVER},
        {FACT_MOVING, FACT_MOVING | FACT_PIVOTING, NEVER},
        {0, FACT_MOVING, ON_CHANGE},
        {FACT_MOVING, 0, ON_CHANGE},
        {0, FACT_CROUCHED, ON_CHANGE},
        {0, FACT_AT_REST, ON_CHANGE},
        {FACT_AT_REST, FACT_TURNING_IN_PLACE, ON_CHANGE},
        {FACT_MOVING, FACT_MOVING | FACT_SPRINTING, ON_CHANGE},
        {0, FACT_WALKING, NEVER},
        {FACT_MOVING, FACT_MOVING | FACT_IN_AIR, ON_CHANGE},
        {FACT_IN_AIR, FACT_LANDED_LIGHT, ON_CHANGE},
        {FACT_IN_AIR, FACT_IN_AIR | FACT_MOVING | FACT_CROUCHED | FACT_WALKING, NEVER},
        {0, FACT_JUST_TRAVERSED, AMBLE_INTERRUPT_ALWAYS},
        {FACT_JUST_TRAVERSED, FACT_JUST_TRAVERSED, NEVER},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        cr_assert(interrupt_for(cases[i][0], cases[i][1]) == cases[i][2], "case %d", i);
}

Test(matching, steady_input_never_freezes_or_stutters)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    actor.context.dt = 1.0f / 30;
    for (int pace = 0; pace < 3; pace++) {
        actor.input.gait = pace == 1 ? AMBLE_GAIT_WALK : AMBLE_GAIT_RUN;
        actor_push(&actor, 0, pace > 0);
        actor_hold(&actor, 2);
        int jumps = 0;
        amble_playing last = actor_playing(&actor);
        for (int tick = 0; tick < 1800; tick++) {
            actor_tick(&actor);
            const amble_playing now = actor_playing(&actor);
            const Clip *clip = &actor.pack->clips[now.clip];
            const float expected = clip_time(clip, last.time + now.rate * actor.context.dt);
            const bool plays_on = now.clip == last.clip && fabsf(now.time - expected) < 1e-3f;
            CHECK(now.rate > 0.8f && (clip_loops(clip) || now.time < clip_duration(clip)));
            CHECK(plays_on || now.clip != last.clip || clip_loops(clip) ||
                  fabsf(now.time - last.time) > 0.2f);
            jumps += !plays_on;
            last = now;
        }
        CHECK(jumps < 3 * 60);
    }
    actor_close(&actor);
}

Test(matching, explains_its_choice)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    amble_search_row row = {.size = sizeof row};
    amble_candidate candidate = {.size = sizeof candidate};
    CHECK(!amble_character_candidate(actor.archetype, actor.character, actor.context.scratch, 0, &candidate));
    actor_hold(&actor, 1);
    actor_push(&actor, 0, 1);
    actor_tick(&actor);
    CHECK(amble_character_search_row(actor.archetype, actor.character, 0, &row) && row.nests);
    CHECK_CONTAINS(row.result, "standing moving");

    const MatchingInstance *state = controller_data(actor.archetype, actor.character).cosmetic;
    const Player *chosen = &state->stack.layers[state->stack.count - 1].player;
    float last_cost = -INFINITY;
    uint32_t count = 0;
    for (; amble_character_candidate(actor.archetype, actor.character, actor.context.scratch, count,
                                     &candidate);
         count++) {
        CHECK(count > 0 ||
              (candidate.clip == (uint32_t)chosen->clip && fabsf(candidate.time - chosen->time) < 0.07f));
        CHECK(candidate.cost >= last_cost);
        last_cost = candidate.cost;
        // The index gave the cost, and the clip gives the features' costs: only a bias may lie between them.
        float sum = 0;
        for (uint32_t i = 0; i < candidate.feature_count; i++)
            sum += candidate.features[i].cost;
        CHECK_NEAR(sum, candidate.cost, 0.006);
    }
    CHECK(count == AMBLE_MAX_CANDIDATES);
    actor_close(&actor);
}

Test(matching, root_motion_can_drive_the_capsule)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    actor_set(&actor, "matching.root_motion", 1);
    actor_push(&actor, 1, 0);
    for (int tick = 0; tick < 240; tick++) {
        actor_tick(&actor);
        CHECK_VEC3(actor.character->cosmetic.locomotion.root.offset, VEC3_ZERO, 0.06);
    }
    CHECK_VEC3(vec3_load(actor.motion.velocity), vec3(3, 0, 0), 0.3);
    actor_push(&actor, 0, 0);
    CHECK(comes_to_hold(&actor, "at_rest", 2.5f));
    CHECK_VEC3(vec3_load(actor.motion.velocity), VEC3_ZERO, 0);
    actor_close(&actor);
}

/// Each counts once, however many databases hold it.
static int frames_entered(const DatabaseSet *databases, Density density)
{
    Arena arena = {0};
    bool *seen = ARENA_ARRAY(&arena, bool, databases->pack->root_count);
    int count = 0;
    for (int i = 0; i < MAX_DATABASES; i++) {
        const Database *database = &databases->by_density[density][i];
        for (int p = 0; p < database->range_count; p++) {
            const FrameRange *range = &database->ranges[p];
            bool *frames = seen + databases->pack->clips[range->clip].first_root + range->first_frame;
            for (uint32_t row = 0; row < range->rows.count; row++) {
                count += !frames[row];
                frames[row] = true;
            }
        }
    }
    arena_free(&arena);
    return count;
}

Test(matching, sparse_has_at_most_a_quarter_of_the_frames)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    const DatabaseSet *databases = actor.archetype->setups[actor.archetype->controller_index];
    const int sparse = frames_entered(databases, DENSITY_SPARSE);
    CHECK(sparse > 0 && 4 * sparse <= frames_entered(databases, DENSITY_DENSE));

    actor_set(&actor, "matching.sparse", 1);
    actor_hold(&actor, 0.5f);
    actor_push(&actor, 1, 1);
    actor_tick(&actor);
    amble_candidate candidate = {.size = sizeof candidate};
    for (uint32_t i = 0;
         amble_character_candidate(actor.archetype, actor.character, actor.context.scratch, i, &candidate);
         i++) {
        const Clip *clip = &actor.pack->clips[candidate.clip];
        CHECK(clip_tags(actor.pack, clip, (int)roundf(candidate.time * clip->rate)) & TAG_SPARSE);
    }
    actor_close(&actor);
}

/// The mean angle by which the hips miss the stick, in the half second after it swings by 25 degrees.
static float facing_error_after_a_swerve(float steering_limit)
{
    const float heading = 25 * DEGREES;
    const int ticks = 30;
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    actor_set(&actor, "matching.steering_limit", steering_limit);
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 3);
    actor_push(&actor, sine(heading), cosine(heading));
    float error = 0;
    for (int tick = 0; tick < ticks; tick++) {
        actor_tick(&actor);
        const Vec3 across =
            vec3_sub(actor_bone(&actor, BONE_UPPER_LEG), actor_bone(&actor, bone_mirror(BONE_UPPER_LEG)));
        error += fabsf(vec3_yaw(vec3_cross(across, VEC3_UP)) - heading) / (float)ticks;
    }
    actor_close(&actor);
    return error;
}

Test(matching, a_low_steering_limit_leaves_the_body_behind_a_swerve)
{
    CHECK(facing_error_after_a_swerve(0) > facing_error_after_a_swerve(3600) + 1 * DEGREES);
}
