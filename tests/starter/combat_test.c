// The combat clips, read back from the pack that the build made. starter_test.c checks their feet.
#include "base/memory.h"
#include "pack/montage_data.h"
#include "pipeline/bake_fixture.h"
#include "pose/pose.h"
#include "render/model.h"
#include "scenario/body.h"

#include <string.h>

static const char *const CLIPS[] = {"sword.combo", "sword.leap",  "sword.swipe",  "punch", "flinch.front",
                                    "flinch.back", "flinch.left", "flinch.right", "death"};
static const char *const CUTS[] = {"first", "second", "third"};
static const float STEP = 1.0f / 240; ///< Seconds between the moments that are looked at.

static Arena arena;
static amble_pack *pack;
static RigBinding binding;
static Pose *pose;

static void open_pack(void)
{
    pack = starter_pack_load();
    binding = rig_bind(pack, pose_kernels(simd_best_level()));
    pose = arena_allocate(&arena, 1, pose_size(pack->skeleton.joint_count));
}

static void close_pack(void)
{
    amble_pack_destroy(pack);
    arena_free(&arena);
}

TestSuite(combat, .init = open_pack, .fini = close_pack);

/// Every joint's matrix, relative to the root. They last until the next call.
static const Matrix *models_at(const Clip *clip, float time)
{
    static Matrix models[MAX_JOINTS];
    pose_sample(&binding, clip, time, pose);
    binding.kernels->to_model(models, pose, &pack->skeleton);
    return models;
}

static Vec3 position_at(const Clip *clip, float time, Bone bone)
{
    return matrix_point(&models_at(clip, time)[pack->skeleton.bones[bone]], VEC3_ZERO);
}

/// A point in the frame of the sword's tip, relative to the root.
static Vec3 blade_at(const Clip *clip, float time, Vec3 point)
{
    const PackSocket *tip = &pack->sockets[0];
    return matrix_point(&models_at(clip, time)[tip->joint], transform_point(tip->offset, point));
}

static Vec3 hand_at(const Clip *clip, float time)
{
    return position_at(clip, time, bone_on(SIDE_RIGHT, BONE_HAND));
}

static Vec3 travel(const Clip *clip, float from, float to)
{
    return clip_root_step(pack, clip, from, to).position;
}

/// The furthest that any bone is from where it is at another time, relative to the root.
static float pose_gap(const Clip *clip, float time, float other_time)
{
    float most = 0;
    for (Bone bone = 0; bone < BONE_COUNT; bone++)
        most =
            maximum(most, vec3_distance(position_at(clip, time, bone), position_at(clip, other_time, bone)));
    return most;
}

/// The first event with that name that starts at a time or after it.
static Notify event_from(const Clip *clip, const char *name, float time)
{
    for (uint32_t i = 0; i < clip->events.count; i++) {
        const Notify event = pack->notifies[clip->events.first + i];
        if (strcmp(pack_text(pack, event.name), name) == 0 && event.time >= time)
            return event;
    }
    cr_assert_fail("%s has no %s from %g s", pack_text(pack, clip->name), name, time);
    return (Notify){0};
}

static const ClipSection *combo_section(const char *name)
{
    const int section = pack_find_section(pack, amble_pack_find_clip(pack, "sword.combo"), name);
    cr_assert_neq(section, NO_SECTION, "%s", name);
    return &pack->sections[section];
}

static float distance_to_blade(const Clip *clip, float time, Vec3 point)
{
    const Vec3 hand = hand_at(clip, time);
    const Vec3 blade = vec3_sub(blade_at(clip, time, VEC3_ZERO), hand);
    const float along = clamp(vec3_dot(vec3_sub(point, hand), blade) / vec3_dot(blade, blade), 0, 1);
    return vec3_distance(point, vec3_add_scaled(hand, blade, along));
}

/// Within the window the blade goes into a chest and out again, fast and with its edge first.
static void check_hit(const Clip *clip, Notify hit)
{
    const Vec3 chest = {0, 1.25f, 1.1f};
    float nearest = hit.time;
    for (int i = 0; (float)i * STEP <= hit.duration; i++)
        if (distance_to_blade(clip, hit.time + (float)i * STEP, chest) <
            distance_to_blade(clip, nearest, chest))
            nearest = hit.time + (float)i * STEP;
    CHECK_NEAR(distance_to_blade(clip, nearest, chest), 0, 0.1);
    CHECK(distance_to_blade(clip, hit.time, chest) > 0.3f);
    CHECK(distance_to_blade(clip, hit.time + hit.duration, chest) > 0.3f);
    const Vec3 tip = blade_at(clip, nearest, VEC3_ZERO);
    CHECK_VEC3(tip, chest, 0.4);
    const Vec3 stroke = vec3_sub(blade_at(clip, nearest + STEP, VEC3_ZERO), tip);
    const Vec3 edge = vec3_sub(blade_at(clip, nearest, VEC3_FORWARD), tip);
    CHECK(vec3_length(stroke) > 12 * STEP);
    CHECK(vec3_dot(vec3_direction(stroke, VEC3_ZERO), edge) > cosf(20 * DEGREES));
}

Test(combat, no_role_and_no_search_plays_them)
{
    for (int i = 0; i < COUNT_OF(CLIPS); i++) {
        const Clip *clip = clip_named(pack, CLIPS[i]);
        cr_assert_not_null(clip, "%s", CLIPS[i]);
        for (int role = 0; role < pack->role_count; role++)
            CHECK(&pack->clips[pack->roles[role].clip] != clip);
        for (uint32_t span = 0; span < clip->spans.count; span++)
            CHECK((~pack->spans[clip->spans.first + span].tags & (TAG_BLOCKED | TAG_FIDGET)) == 0);
    }
}

Test(combat, the_skin_and_the_sword_stay_above_the_floor)
{
    const Mesh mesh = body_mesh(&arena, pack);
    Matrix *skin = ARENA_ARRAY(&arena, Matrix, mesh.skin_count);
    for (int i = 0; i < COUNT_OF(CLIPS); i++) {
        const Clip *clip = clip_named(pack, CLIPS[i]);
        for (uint32_t frame = 0; frame < clip->frame_count; frame += 3) {
            const float time = (float)frame / clip->rate;
            float lowest = blade_at(clip, time, VEC3_ZERO).y;
            mesh_skin_matrices(&mesh, models_at(clip, time), skin);
            for (const Vertex *vertex = mesh.vertices; vertex < mesh.vertices + mesh.vertex_count; vertex++) {
                const Matrix matrix = vertex_matrix(vertex, skin);
                lowest = minimum(lowest, matrix_point(&matrix, vertex->position).y);
            }
            lowest += travel(clip, 0, time).y;
            cr_assert(lowest > -0.01f, "%s is at %g m in frame %u", CLIPS[i], lowest, frame);
        }
    }
}

Test(combat, the_blade_keeps_clear_of_its_own_body)
{
    const Bone bones[] = {BONE_HIPS,      BONE_CHEST,     BONE_NECK, BONE_HEAD,
                          BONE_LOWER_LEG, BONE_UPPER_ARM, BONE_HAND, bone_on(SIDE_RIGHT, BONE_LOWER_LEG)};
    for (int i = 0; strncmp(CLIPS[i], "sword.", 6) == 0; i++) {
        const Clip *clip = clip_named(pack, CLIPS[i]);
        for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
            const float time = (float)frame / clip->rate;
            for (int k = 0; k < COUNT_OF(bones); k++) {
                const float gap = distance_to_blade(clip, time, position_at(clip, time, bones[k]));
                cr_assert(gap > 0.15f, "%s: %g m from %s in frame %u", CLIPS[i], gap, bone_name(bones[k]),
                          frame);
            }
        }
    }
}

Test(combat, each_cut_of_the_combo_leads_to_the_next_or_recovers_without_a_jump)
{
    const Clip *clip = clip_named(pack, "sword.combo");
    float end = 0;
    for (int i = 0; i < COUNT_OF(CUTS); i++) {
        const ClipSection *cut = combo_section(CUTS[i]);
        const ClipSection *recovery = combo_section(arena_format(&arena, "%s.recover", CUTS[i]));
        CHECK(cut->from == end && &pack->sections[cut->next] == recovery && recovery->next == NO_SECTION);
        CHECK_NEAR(pose_gap(clip, cut->to, recovery->from), 0, 0.002);
        CHECK_NEAR(pose_gap(clip, recovery->to, 0), 0, 0.002);
        CHECK(pose_gap(clip, cut->to, 0) > 0.3f);
        end = cut->to;
    }
}

Test(combat, each_cut_of_the_combo_approaches_then_hits_then_may_be_cancelled)
{
    const Clip *clip = clip_named(pack, "sword.combo");
    CHECK((int)clip->events.count == 3 * COUNT_OF(CUTS));
    for (int i = 0; i < COUNT_OF(CUTS); i++) {
        const ClipSection *cut = combo_section(CUTS[i]);
        const Notify approach = event_from(clip, "approach", cut->from);
        const Notify hit = event_from(clip, "hit", cut->from);
        const Notify cancel = event_from(clip, "cancel", cut->from);
        const float arrival = approach.time + approach.duration;
        CHECK(arrival > hit.time && arrival < hit.time + hit.duration);
        CHECK(travel(clip, approach.time, arrival).z > 0.4f && travel(clip, arrival, cut->to).z < 0.1f);
        CHECK_NEAR(cancel.time - (hit.time + hit.duration), 0.025, 0.025);
        CHECK_NEAR(cancel.time + cancel.duration, cut->to, 1e-5);
        check_hit(clip, hit);
    }
}

Test(combat, the_leap_flies_under_gravity_and_hits_as_it_lands)
{
    const Clip *clip = clip_named(pack, "sword.leap");
    const Notify approach = event_from(clip, "approach", 0);
    const float landing = approach.time + approach.duration;
    for (int i = 0; i <= 6; i++) {
        const float before = 0.1f * (float)i;
        CHECK_NEAR(travel(clip, 0, landing - before).y,
                   sqrtf(2 * 9.81f * 0.5f) * before - 9.81f / 2 * square(before), 0.03);
    }
    CHECK_VEC3(travel(clip, 0, clip_duration(clip)), vec3(0, 0, 2.5f), 0.01);
    check_hit(clip, event_from(clip, "hit", 0));
}

static void check_legs_are_still(const Clip *clip)
{
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        const float time = (float)frame / clip->rate;
        CHECK_VEC3(travel(clip, 0, time), VEC3_ZERO, 1e-6);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            for (Bone bone = bone_on(side, BONE_UPPER_LEG); bone <= bone_on(side, BONE_TOES); bone++)
                CHECK_VEC3(position_at(clip, time, bone), position_at(clip, 0, bone), 0.001);
    }
}

Test(combat, the_swipe_hits_with_the_upper_body_alone)
{
    const Clip *clip = clip_named(pack, "sword.swipe");
    check_legs_are_still(clip);
    check_hit(clip, event_from(clip, "hit", 0));
}

Test(combat, the_punch_is_at_full_reach_in_its_window)
{
    const Clip *clip = clip_named(pack, "punch");
    const Notify hit = event_from(clip, "hit", 0);
    CHECK_VEC3(hand_at(clip, hit.time + hit.duration / 2), vec3(0, 1.35f, 0.8f), 0.1);
    CHECK(hand_at(clip, hit.time - 0.1f).z < 0.3f);
    CHECK_VEC3(travel(clip, 0, clip_duration(clip)), VEC3_ZERO, 1e-6);
}

Test(combat, a_flinch_is_knocked_away_from_the_blow_and_returns_to_its_first_frame)
{
    const struct {
        const char *name;
        Vec3 away;
    } flinches[] = {{"flinch.front", {0, 0, -1}},
                    {"flinch.back", {0, 0, 1}},
                    {"flinch.left", {-1, 0, 0}},
                    {"flinch.right", {1, 0, 0}}};
    for (int i = 0; i < COUNT_OF(flinches); i++) {
        const int index = amble_pack_find_clip(pack, flinches[i].name);
        const Clip *clip = &pack->clips[index];
        const AdditiveClip *additive = pack_additive(pack, index);
        CHECK(additive && additive->in_mesh_space && additive->reference == (uint32_t)index &&
              additive->reference_time == 0);
        const Vec3 knock = vec3_sub(position_at(clip, 0.1f, BONE_NECK), position_at(clip, 0, BONE_NECK));
        CHECK(vec3_dot(knock, flinches[i].away) > 0.08f);
        CHECK_NEAR(pose_gap(clip, 0, clip_duration(clip)), 0, 0.001);
        check_legs_are_still(clip);
    }
}

Test(combat, the_death_lands_at_its_event_and_ends_at_rest_over_the_root)
{
    const Clip *clip = clip_named(pack, "death");
    const float impact = event_from(clip, "impact", 0).time;
    const float end = clip_duration(clip);
    CHECK(position_at(clip, impact - 0.1f, BONE_UPPER_CHEST).y > 0.25f);
    CHECK(position_at(clip, impact, BONE_UPPER_CHEST).y < 0.15f);
    for (Bone bone = 0; bone < BONE_COUNT; bone++)
        CHECK(position_at(clip, end, bone).y < 0.25f);
    CHECK_NEAR(pose_gap(clip, end - 0.15f, end), 0, 0.001);
    CHECK_VEC3(vec3_flat(position_at(clip, end, BONE_HIPS)), VEC3_ZERO, 0.05);
    CHECK(travel(clip, 0, end).z < -0.5f);
}
