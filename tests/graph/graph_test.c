// Players, sync groups and additives, on the starter's clips.
#include "graph/graph.h"
#include "pack/pack_edit.h"
#include "pose/model_pose.h"
#include "support/program.h"

static Arena arena;
static amble_pack *pack;
static RigBinding binding;
static Graph graph;
static TaskList task_list;
static PoseAttributes attributes;
static Events events;

static void open_pack(void)
{
    pack = starter_pack_load();
    binding = rig_bind(pack, pose_kernels(simd_best_level()));
}

static void close_pack(void)
{
    amble_pack_destroy(pack);
    arena_free(&arena);
}

TestSuite(graph, .init = open_pack, .fini = close_pack);

static void begin(float dt)
{
    events_begin(&events, dt);
    graph_begin(&graph, &binding, dt);
}

static void resolve(PoseRef result)
{
    graph_resolve(&graph, result, &task_list, &attributes, &events);
}

static Transform bone_of(PoseRef result, Bone bone)
{
    resolve(result);
    void *slots = arena_allocate(&arena, pose_size(pack->skeleton.joint_count), POSE_POOL_SIZE);
    ModelPose pose;
    model_pose_begin(&pose, &binding, task_list_execute(&task_list, &binding, slots));
    return *model_pose_get(&pose, pack->skeleton.bones[bone]);
}

static PoseRef still(const char *role, float time)
{
    return graph_frame(&graph, clip_with_role(pack, role), time);
}

static float phase_of(Player player)
{
    float phase;
    CHECK(sync_phase(&binding, &pack->clips[player.clip], player.time, &phase));
    return phase;
}

Test(graph, only_players_with_weight_advance_and_each_only_once)
{
    Player walk = {clip_with_role(pack, "walk.cycle.forward"), 0};
    Player run = {clip_with_role(pack, "run.cycle.forward"), 0};
    Player unused = run;
    begin(0.1f);
    const PoseRef walking = graph_play(&graph, &walk, 2);
    const PoseRef mixed = graph_blend(&graph, walking, graph_play(&graph, &run, 1), 0.5f);
    const PoseRef again = graph_blend(&graph, mixed, walking, 0.5f);
    resolve(graph_blend(&graph, again, graph_play(&graph, &unused, 1), 0));
    CHECK(walk.time == 0.2f && run.time == 0.1f && unused.time == 0);
    CHECK_VEC3(attributes.motion.position, vec3(0, 0, 0.75f * 0.26f + 0.25f * 0.3f), 1e-3);
}

Test(graph, an_evaluator_gives_the_events_and_the_travel_that_it_passes)
{
    Player run = {clip_with_role(pack, "run.cycle.forward"), 0.1f};
    edit_set_event(&arena, pack, run.clip, "shout", 0.2f, 0);
    begin(0.01f);
    resolve(graph_seek(&graph, &run, 0.3f));
    CHECK(events.count == 1);
    CHECK_TEXT(pack_text(pack, events.list[0].name), "shout");
    CHECK_VEC3(attributes.motion.position, vec3(0, 0, 0.6f), 1e-3);
    begin(0.01f);
    resolve(graph_seek(&graph, &run, 0.4f));
    CHECK(events.count == 0);
}

Test(graph, a_phase_is_0_and_a_half_at_the_footfalls_and_unknown_before_the_first)
{
    const Clip *start = &pack->clips[clip_with_role(pack, "run.start.forward")];
    float phase;
    CHECK(!sync_phase(&binding, start, 0, &phase) && start->markers.count > 2);
    for (uint32_t i = 0; i < start->markers.count; i++) {
        const Notify *marker = &pack->notifies[start->markers.first + i];
        CHECK(sync_phase(&binding, start, marker->time, &phase));
        CHECK_NEAR(phase_gap(phase, marker->name == binding.footstep_names[SIDE_LEFT] ? 0 : 0.5f), 0, 1e-4);
        CHECK_NEAR(sync_time(&binding, start, phase, marker->time + 0.05f), marker->time, 1e-4);
    }
}

Test(graph, a_cycle_joins_in_step_and_follows_whichever_has_more_weight)
{
    Player walk = {clip_with_role(pack, "walk.cycle.forward"), 0.7f};
    Player run = {clip_with_role(pack, "run.cycle.forward"), 0};
    SyncGroup group = {0};
    for (int tick = 0; tick < 200; tick++) {
        const Player leader = tick <= 100 ? walk : run;
        begin(0.01f);
        const PoseRef walking = graph_sync(&graph, graph_play(&graph, &walk, 1), &group);
        const PoseRef running = graph_sync(&graph, graph_play(&graph, &run, 1), &group);
        resolve(graph_blend(&graph, walking, running, (float)tick / 201));
        CHECK_NEAR((tick <= 100 ? walk : run).time, clip_time(&pack->clips[leader.clip], leader.time + 0.01f),
                   1e-5);
        if (tick > 0)
            CHECK_NEAR(phase_gap(phase_of(walk), phase_of(run)), 0, 1e-3);
    }
}

Test(graph, an_evaluator_leads_however_little_weight_it_has)
{
    Player start = {clip_with_role(pack, "run.start.forward"), 0.8f};
    Player run = {clip_with_role(pack, "run.cycle.forward"), 0};
    SyncGroup group = {.phase = phase_of(start), .has_phase = true};
    for (int tick = 1; tick <= 20; tick++) {
        const float time = 0.8f + 0.02f * (float)tick;
        begin(0.01f);
        const PoseRef starting = graph_sync(&graph, graph_seek(&graph, &start, time), &group);
        resolve(graph_blend(&graph, starting, graph_sync(&graph, graph_play(&graph, &run, 1), &group), 0.9f));
        CHECK_NEAR(start.time, time, 1e-6);
        CHECK_NEAR(phase_gap(phase_of(start), phase_of(run)), 0, 1e-3);
    }
}

/// `base` with the difference between two poses, taken in mesh space.
static PoseRef add_in_mesh_space(PoseRef base, PoseRef pose, PoseRef reference)
{
    const PoseRef additive =
        graph_subtract(&graph, graph_to_mesh_space(&graph, pose), graph_to_mesh_space(&graph, reference));
    return graph_to_local_space(&graph, graph_add(&graph, graph_to_mesh_space(&graph, base), additive, 1));
}

Test(graph, an_additive_on_its_own_reference_gives_its_pose_back)
{
    begin(0);
    const PoseRef pose = still("run.cycle.left", 0.2f);
    const PoseRef reference = still("crouch.idle", 0);
    const PoseRef local = graph_add(&graph, reference, graph_subtract(&graph, pose, reference), 1);
    const PoseRef meshed = add_in_mesh_space(reference, pose, reference);
    for (Bone bone = 0; bone <= BONE_HAND; bone++) {
        CHECK_VEC3(bone_of(local, bone).translation, bone_of(pose, bone).translation, 1e-4);
        CHECK_VEC3(bone_of(meshed, bone).translation, bone_of(pose, bone).translation, 1e-4);
    }
}

Test(graph, a_mesh_space_additive_turns_the_same_way_however_the_body_leans)
{
    begin(0);
    const PoseRef aimed = still("stand.break.look", 1.5f);
    const PoseRef centre = still("stand.pose", 0);
    const PoseRef bent = still("crouch.cycle.forward", 0);
    const PoseRef result = add_in_mesh_space(bent, aimed, centre);
    const Quat turn =
        quat_mul(bone_of(aimed, BONE_HEAD).rotation, quat_inverse(bone_of(centre, BONE_HEAD).rotation));
    const Quat wanted = quat_mul(turn, bone_of(bent, BONE_HEAD).rotation);
    CHECK_NEAR(fabsf(quat_dot(bone_of(result, BONE_HEAD).rotation, wanted)), 1, 1e-5);
}

Test(graph, orientation_warping_turns_the_stride_and_not_the_chest)
{
    Player run = {clip_with_role(pack, "run.cycle.forward"), 0};
    begin(0.1f);
    resolve(graph_orient(&graph, graph_play(&graph, &run, 1), 0.7f));
    CHECK_NEAR(vec3_yaw(attributes.motion.position), 0.7, 1e-4);
    const PoseRef plain = still("run.cycle.forward", 0);
    const PoseRef warped = graph_orient(&graph, plain, 0.7f);
    CHECK_VEC3(bone_of(warped, BONE_FOOT).translation, vec3_turn(bone_of(plain, BONE_FOOT).translation, 0.7f),
               0.03);
    CHECK_NEAR(fabsf(quat_dot(bone_of(warped, BONE_HEAD).rotation, bone_of(plain, BONE_HEAD).rotation)), 1,
               1e-4);
}
