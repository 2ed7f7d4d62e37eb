// A user's clips of swimming, ladders, slides and interactions, from their files to a pack.
#include "actions/action_helpers.h"
#include "base/memory.h"
#include "core/rig/travel.h"
#include "pipeline/bake_fixture.h"

/// A copy that stays on the spot, some metres higher, as many sets have their clips.
static Take on_the_spot(BakeFixture *fixture, const char *role, float lift)
{
    Take take = *starter_find(&fixture->starter, role);
    take.root = ARENA_COPY(&fixture->arena, Root, take.root, take.frame_count);
    take.locals = ARENA_COPY(&fixture->arena, Transform, take.locals,
                             take.frame_count * take.rig->skeleton.joint_count);
    for (int frame = 0; frame < take.frame_count; frame++)
        take_carry_frame(&take, frame, (Root){{0, 0, 0}, 0});
    for (int frame = 0; frame < take.frame_count; frame++)
        take_frame(&take, frame)[take.rig->skeleton.bones[BONE_HIPS]].translation.y += lift;
    return take;
}

static void write_on_the_spot(BakeFixture *fixture, const char *file, const char *role, float lift)
{
    const Take take = on_the_spot(fixture, role, lift);
    write_take_bvh(fixture, file, &take, 1, 1);
}

static const Clip *found(const amble_pack *pack, const char *role, const char *name)
{
    const int32_t clip = amble_pack_find_clip(pack, role);
    cr_assert(clip >= 0, "%s is not found", role);
    CHECK_TEXT(pack_text(pack, pack->clips[clip].name), name);
    return &pack->clips[clip];
}

static float shoulder_height(const amble_pack *pack, const Clip *clip)
{
    Arena arena = {0};
    const RigBinding rig = rig_bind(pack, pose_kernels(simd_best_level()));
    Pose *pose = arena_allocate(&arena, 1, pose_size(pack->skeleton.joint_count));
    ModelPose model;
    pose_sample(&rig, clip, 0, pose);
    model_pose_begin(&model, &rig, pose);
    const float height = model_pose_bone(&model, BONE_UPPER_ARM).y / rig.metrics.size;
    arena_free(&arena);
    return height;
}

/// Slides from a run to a stand, and gives a bit for each of the roles whose clip has played.
static uint32_t slide_with(Arena *arena, const char *file)
{
    Actor actor;
    TestWorld world;
    actor_open(&actor, scratch_pack(arena, file), AMBLE_CONTROLLER_LAYERED);
    begin(&actor, &world, NULL, 0, (TestWorldOptions){0});
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 1);
    press(&actor, AMBLE_BUTTON_SLIDE);
    actor_push(&actor, 0, 0);
    uint32_t played = 0;
    float lowest = INFINITY;
    for (int tick = 0; tick < 180; tick++) {
        actor_tick(&actor);
        lowest = minimum(lowest, actor_bone(&actor, BONE_HEAD).y);
        for (RoleKind kind = ROLE_SLIDE_ENTER; kind <= ROLE_SLIDE_EXIT; kind++) {
            const int clip = pack_clip_of(actor.pack, (Role){.kind = kind});
            played |= (uint32_t)(clip != NO_CLIP && actor_weight(&actor, clip) > 0)
                      << (kind - ROLE_SLIDE_ENTER);
            CHECK(clip == NO_CLIP || !(actor.pack->clips[clip].flags & CLIP_STARTER));
        }
    }
    CHECK(lowest < 0.8f && actor_bone(&actor, BONE_HEAD).y > 1.5f);
    actor_close(&actor);
    return played;
}

Test(activity_clips, a_users_own_win_by_their_names_and_the_starters_fill_the_rest)
{
    BakeFixture fixture = bake_fixture_open();
    Arena *arena = &fixture.arena;
    write_role_bvh(&fixture, "body.bvh", "stand.idle", 1, 1);
    write_on_the_spot(&fixture, "Swim_Fwd_Loop.bvh", "swim_forward", -0.4f);
    write_on_the_spot(&fixture, "Treading Water.bvh", "swim_idle", 0.2f);
    write_on_the_spot(&fixture, "Climb Ladder.bvh", "ladder_climb", 0);
    write_on_the_spot(&fixture, "Slide_Start.bvh", "slide.enter", 0);
    write_on_the_spot(&fixture, "Slide.bvh", "slide.loop", 0);
    write_on_the_spot(&fixture, "Slide_Exit.bvh", "slide.exit", 0);
    write_role_bvh(&fixture, "Sitting_Enter.bvh", "sit_down", 1, 1);
    write_role_bvh(&fixture, "pull_lever.bvh", "pull_lever", 1, 1);
    const Outcome outcome =
        AMBLE(arena, "bake", "--character", "body.bvh", "--no-character-clips", "Swim_Fwd_Loop.bvh",
              "Treading Water.bvh", "Climb Ladder.bvh", "Slide_Start.bvh", "Slide.bvh", "Slide_Exit.bvh",
              "Sitting_Enter.bvh", "pull_lever.bvh", "-o", "a.amble");
    succeeded(outcome);
    const amble_pack *pack = bake_fixture_load(&fixture, "a.amble");
    CHECK_NEAR(shoulder_height(pack, found(pack, "swim_forward", "Swim_Fwd_Loop")), WATER_LINE, 0.08);
    CHECK_NEAR(shoulder_height(pack, found(pack, "swim_idle", "Treading Water")), WATER_LINE, 0.08);
    const Clip *climb = found(pack, "ladder_climb", "Climb Ladder");
    CHECK_VEC3(clip_root_step(pack, climb, 0, clip_duration(climb)).position, vec3(0, 0.6f, 0), 0.05);
    CHECK(!(found(pack, "pull_lever", "pull_lever")->flags & CLIP_STARTER));
    found(pack, "pull_lever_left", "pull_lever (mirrored)");
    CHECK(found(pack, "sit_down", "sit_down")->flags & CLIP_STARTER);
    CHECK_CONTAINS(outcome.messages, "\"roles\": [\"sit_down\"]");
    for (RoleKind kind = ROLE_LADDER_MOUNT; kind < ROLE_KINDS; kind++) {
        const Clip *clip = clip_for(pack, ROLE_TABLE[kind].action);
        for (int frame = 0; frame < (int)clip->frame_count; frame++)
            CHECK(clip_tags(pack, clip, frame) & TAG_BLOCKED);
    }
    CHECK(slide_with(arena, "a.amble") == 7);
    bake_fixture_close(&fixture);
}

Test(activity_clips, one_clip_of_a_whole_slide_is_cut_in_two)
{
    BakeFixture fixture = bake_fixture_open();
    Take whole = on_the_spot(&fixture, "slide.enter", 0);
    const Take rise = on_the_spot(&fixture, "slide.exit", 0);
    const int joints = whole.rig->skeleton.joint_count;
    Transform *locals =
        ARENA_ARRAY(&fixture.arena, Transform, (whole.frame_count + rise.frame_count) * joints);
    for (int i = 0; i < (whole.frame_count + rise.frame_count) * joints; i++)
        locals[i] =
            i < whole.frame_count * joints ? whole.locals[i] : rise.locals[i - whole.frame_count * joints];
    whole.locals = locals;
    whole.frame_count += rise.frame_count;
    whole.root = ARENA_ARRAY(&fixture.arena, Root, whole.frame_count);
    write_take_bvh(&fixture, "Running Slide.bvh", &whole, 1, 1);
    write_role_bvh(&fixture, "Idle.bvh", "stand.idle", 1, 1);
    write_role_bvh(&fixture, "Run.bvh", "run.cycle.forward", 1, 1);
    succeeded(AMBLE(&fixture.arena, "bake", "Idle.bvh", "Run.bvh", "Running Slide.bvh", "--no-starter-clips",
                    "-o", "b.amble"));
    const amble_pack *pack = bake_fixture_load(&fixture, "b.amble");
    CHECK_TEXT(name_for(pack, "slide.enter"), "Running Slide (slide.enter)");
    CHECK_NEAR(clip_duration(clip_for(pack, "slide.exit")), take_duration(&rise), 0.15);
    CHECK(slide_with(&fixture.arena, "b.amble") == 5);
    bake_fixture_close(&fixture);
}

Test(activity_clips, the_quaternius_swims_win)
{
    BakeFixture fixture = bake_fixture_open();
    const char *path =
        test_data(&fixture.arena, "characters/quaternius/AnimationLibrary_Godot_Standard.gltf");
    succeeded(AMBLE(&fixture.arena, "bake", "--character", path, "--no-starter-clips", "-o", "q.amble"));
    const amble_pack *pack = bake_fixture_load(&fixture, "q.amble");
    CHECK_NEAR(shoulder_height(pack, found(pack, "swim_forward", "Swim_Fwd_Loop")), WATER_LINE, 0.1);
    CHECK_NEAR(shoulder_height(pack, found(pack, "swim_idle", "Swim_Idle_Loop")), WATER_LINE, 0.1);
    bake_fixture_close(&fixture);
}
