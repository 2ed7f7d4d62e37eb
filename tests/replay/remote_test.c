// Tests of remote characters and snapshot interpolation.
#include "replay/scenario_run.h"

#include "replay/spectator.h"
#include "run/quality.h"

static const Link BAD_LINK = {.rate = 10, .jitter = 0.05f, .loss = 0.1f, .correction = 0.2f};

/// The angle about the vertical from the line of the hips to a foot's direction.
static float foot_twist(const Simulation *simulation, Side side)
{
    const Skeleton *skeleton = &simulation->pack->skeleton;
    const FootJoints foot = body_foot(simulation->pack, side);
    const Vec3 left =
        point_sub(snapshot_joint(&simulation->now, skeleton->bones[BONE_UPPER_LEG]),
                  snapshot_joint(&simulation->now, skeleton->bones[bone_mirror(BONE_UPPER_LEG)]));
    const Vec3 toes = point_sub(snapshot_joint(&simulation->now, foot.joints[FOOT_BALL]),
                                snapshot_joint(&simulation->now, foot.joints[FOOT_ANKLE]));
    return fabsf(wrap_angle(vec3_yaw(toes) - vec3_yaw(left) + PI / 2));
}

static void check_spectator(const char *name, uint32_t controller, Link link)
{
    ScenarioRun run;
    scenario_run_open(&run, name, controller);
    Simulation *simulation = &run.simulation;
    Spectator spectator;
    CHECK(spectator_open(&spectator, &run.arena, simulation, link, NULL));
    Track track = track_create(&run.arena, &run.scenario, simulation->pack);
    const int tick_count = scenario_tick_count(&run.scenario);
    int far_ticks = 0;
    for (int tick = 0; tick < tick_count; tick++) {
        spectator_tick(&spectator, simulation);
        track_add(&track, &simulation->now, simulation->motion.mode == AMBLE_MODE_GROUND,
                  simulation->teleported);
        far_ticks +=
            vec3_length(point_sub(simulation->now.position, spectator.path[tick])) > link.correction + 0.25f;
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            const TrackedSole *soles = track.ticks[tick].soles[side];
            if (soles[FOOT_ANKLE].clearance < TOUCHING_CLEARANCE &&
                soles[FOOT_BALL].clearance < TOUCHING_CLEARANCE)
                CHECK_NEAR(foot_twist(simulation, side), 0, 80 * DEGREES);
        }
    }
    const Quality quality = quality_measure(&track, ARENA_ARRAY(&run.arena, float, tick_count));
    CHECK_NEAR(quality.slip, 0, 0.05);
    CHECK_NEAR(far_ticks, 0, tick_count / 30.0);
    CHECK(amble_character_bad_inputs(simulation->character) == 0);
    amble_remote_destroy(spectator.remote);
    scenario_run_close(&run);
}

Test(remote, feet_stay_planted_and_legs_unwound_over_a_bad_link)
{
    Link bare = BAD_LINK;
    bare.bare = true;
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        check_spectator("open_ground", controller, BAD_LINK);
        check_spectator("open_ground", controller, bare);
        check_spectator("obstacles", controller, BAD_LINK);
    }
}

static void report(amble_remote *remote, double time, double z, float speed)
{
    const amble_motion motion = {sizeof motion, .position = {8, 0, z}, .velocity = {0, 0, speed}};
    CHECK(amble_remote_receive(remote, time, &motion, NULL));
}

static void follow(Simulation *simulation, amble_remote *remote, int tick_count)
{
    for (int tick = 0; tick < tick_count; tick++)
        amble_remote_follow(&simulation->context, simulation->character, remote);
    simulation_read(simulation);
}

Test(remote, it_keeps_pace_with_a_clock_that_drifts_and_coasts_to_rest_when_reports_stop)
{
    ScenarioRun run;
    scenario_run_open(&run, "open_ground", AMBLE_CONTROLLER_LAYERED);
    Simulation *simulation = &run.simulation;
    const double rates[] = {0.99, 1.01};
    for (int i = 0; i < 2; i++) {
        amble_remote *remote = amble_remote_create(NULL, NULL);
        double time = 0;
        for (int sent = 0; sent < 600; sent++) {
            time = 0.1 * rates[i] * sent;
            report(remote, 1e6 + time, 2 * time, 2);
            follow(simulation, remote, 6);
        }
        CHECK_NEAR(simulation->now.position.z, 2 * (time + 0.1 - 0.2), 0.05);
        follow(simulation, remote, 180);
        CHECK_NEAR(simulation->now.position.z, 2 * time + 0.6, 0.01);
        CHECK_NEAR(simulation->motion.velocity[2], 0, 0.01);

        // The sender starts again, somewhere else and at another time.
        report(remote, 0, -50, 0);
        follow(simulation, remote, 1);
        CHECK_NEAR(simulation->now.position.z, -50, 1e-3);
        amble_remote_destroy(remote);
    }
    scenario_run_close(&run);
}

Test(remote, extrapolation_stops_at_a_wall_and_bad_reports_are_ignored)
{
    ScenarioRun run;
    scenario_run_open(&run, "obstacles", AMBLE_CONTROLLER_LAYERED);
    Simulation *simulation = &run.simulation;
    amble_error error;
    CHECK(!amble_remote_create(&(amble_remote_desc){sizeof(amble_remote_desc), .delay = NAN}, &error));
    CHECK_CONTAINS(error.message, "delay");
    amble_remote *remote = amble_remote_create(NULL, NULL);
    const amble_motion lost = {sizeof lost, .position = {NAN, 0, 0}};
    const amble_motion running = {sizeof running, .position = {4, 0, 16.8}, .velocity = {0, 0, 4}};
    CHECK(!amble_remote_receive(remote, 0, &lost, NULL) &&
          !amble_remote_receive(remote, NAN, &running, NULL));
    for (int i = 0; i < 200; i++)
        CHECK(amble_remote_receive(remote, 0, &running, NULL));
    follow(simulation, remote, 180);
    CHECK_NEAR(simulation->now.position.z,
               17.5 - ((MoverSettings *)archetype_settings(simulation->archetype, MOVER_INDEX))->radius,
               0.02);
    amble_remote_destroy(remote);
    scenario_run_close(&run);
}
