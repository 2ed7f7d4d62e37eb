#include "base/memory.h"
#include "core/rig/import.h"
#include "core/starter/gait_take.h"
#include "core/starter/starter.h"
#include "core/starter/stride_statistics.h"
#include "core/support/role_lookup.h"
#include "formats/driver/measure_strides.h"
#include "formats/read.h"
#include "starter/motion_checks.h"
#include "support/program.h"

#include <glob.h>
#include <string.h>

/// Within 7 degrees RMS and 10% in cadence.
static void check_gait(Arena *arena, const Take *cycle, GaitCheck check, const GaitStride *wanted)
{
    Strides strides = {0};
    strides_measure(arena, cycle, &strides);
    const GaitStride own = strides_mean(&strides, GAIT_BANDS[check.row]);
    CHECK(own.count > 0);
    CHECK_NEAR(own.timing.cadence / wanted->timing.cadence, 1, 0.1);
    for (GaitCurve curve = GAIT_HIP; curve <= GAIT_ANKLE; curve++)
        CHECK_NEAR(stride_difference(&own, wanted, curve), 0, 7);
}

static GaitStride table_stride(int row)
{
    GaitStride stride = {.timing = GAIT_TABLE[row].timing};
    for (GaitCurve curve = 0; curve < GAIT_CURVE_COUNT; curve++)
        for (int i = 0; i < GAIT_SAMPLES; i++)
            stride.curves[curve][i] = (float)GAIT_TABLE[row].curves[curve][i] / gait_unit(curve);
    return stride;
}

static void check_rests(const Starter *starter, const Take *take, int frame)
{
    char idle[ROLE_NAME_SIZE];
    snprintf(idle, sizeof idle, "%.*s%s.idle", (int)(role_without_item(take->name) - take->name), take->name,
             take->tags[frame] & TAG_CROUCH ? "crouch" : "stand");
    // A landing has no style, and ends in the plain stance.
    const Take *rest = starter_find(starter, strstr(take->name, ".land.") ? "stand.pose" : idle);
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        const Vec3 position =
            root_step(take->root[frame], (Root){bone_at(take, (float)frame, bone), 0}).position;
        const float miss = vec3_distance(position, bone_at(rest, 0, bone));
        if (!(miss < 0.04f))
            cr_assert_fail("%s: %s is %g m from rest in frame %d", take->name, bone_name(bone), miss, frame);
    }
}

static void check_clip(const Starter *starter, const Take *take)
{
    CHECK(take->flags & CLIP_STARTER);
    for (int i = 0; i < take->role_count; i++)
        CHECK(starter_find(starter, take->roles[i]) == take);
    check_footing(take);
    cr_assert(take_shin_gap(take) > 0.07f, "%s: the shins pass within %g m", take->name, take_shin_gap(take));
    if (take->flags & CLIP_LOOPS)
        check_seam(take);
    if (strstr(take->name, ".stop.") || strstr(take->name, ".turn.") || strstr(take->name, "stand.land."))
        check_rests(starter, take, take->frame_count - 1);
    if (strstr(take->name, ".start.") || strstr(take->name, ".turn."))
        check_rests(starter, take, 0);
}

/// The program made the file in another process, so this also shows that the set is the same on every run.
static void check_export(Arena *arena, const Starter *starter)
{
    cr_assert_eq(
        AMBLE(arena, "starter", "--style", STARTER_STYLE_NAMES[starter->style], "-o", "starter.glb").status,
        0);
    Scene scene;
    Import import;
    amble_error error = {0};
    cr_assert(scene_read(arena, scratch_path(arena, "starter.glb"), NULL, &scene, &error), "%s",
              error.message);
    cr_assert(rig_import(arena, &scene, NULL, &import, &error), "%s", error.message);
    for (Bone bone = 0; bone < BONE_COUNT; bone++)
        cr_assert_str_eq(import.rig->names[import.rig->skeleton.bones[bone]],
                         starter->rig->names[mannequin_joint(bone)]);
    cr_assert_eq(scene.mesh.index_count, starter->rig->mesh.index_count);
    cr_assert_eq(scene.animation_count, starter->take_count);
    Transform *locals = ARENA_ARRAY(arena, Transform, scene.node_count);
    for (int i = 0; i < starter->take_count; i++) {
        const Take *take = &starter->takes[i];
        const int frame = take->frame_count / 2;
        cr_assert_str_eq(scene.animations[i].name, take->name);
        scene_sample(&scene, &scene.animations[i], (float)frame / take->rate, locals);
        for (Bone bone = 0; bone < BONE_COUNT; bone++)
            CHECK_VEC3(
                skeleton_joint_model(&starter->rig->skeleton, locals, mannequin_joint(bone)).translation,
                bone_at(take, (float)frame, bone), 1e-5);
    }
}

/// One test, since each test is a process of its own and would make the whole set again.
Test(starter, the_whole_set_is_sound_and_survives_export)
{
    Arena arena = {0};
    const Starter starter = starter_create_with_items(&arena, STARTER_DEFAULT);
    for (int i = 0; i < starter.take_count; i++)
        check_clip(&starter, &starter.takes[i]);
    for (int i = 0; i < COUNT_OF(GAIT_CHECKS); i++) {
        const GaitStride wanted = table_stride(GAIT_CHECKS[i].row);
        check_gait(&arena, starter_find(&starter, GAIT_CHECKS[i].role), GAIT_CHECKS[i], &wanted);
    }
    CHECK(starter_find(&starter, "run.stop.left") == starter_find(&starter, "run.stop.left.left_foot"));
    CHECK(!starter_find(&starter, "run.stop"));
    check_export(&arena, &starter);
    arena_free(&arena);
}

Test(starter, every_style_is_as_sound_and_is_what_the_program_exports)
{
    for (StarterStyle style = STARTER_RELAXED; style < STARTER_STYLE_COUNT; style++) {
        Arena arena = {0};
        const Starter starter = starter_create_with_items(&arena, style);
        for (int i = 0; i < starter.take_count; i++)
            check_clip(&starter, &starter.takes[i]);
        if (style == STARTER_INJURED)
            check_export(&arena, &starter);
        arena_free(&arena);
    }
}

Test(starter, export_points_to_bake_for_a_pack)
{
    Arena arena = {0};
    const Outcome outcome = AMBLE(&arena, "starter", "-o", "starter.amble");
    cr_assert_eq(outcome.status, 2);
    CHECK_CONTAINS(outcome.messages, "amble bake -o starter.amble");
    arena_free(&arena);
}

static void measure_folder(Arena *arena, const char *folder, const char *pattern, Strides *strides)
{
    glob_t files;
    cr_assert_eq(glob(arena_format(arena, "%s/%s", test_data(arena, folder), pattern), 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        amble_error error = {0};
        cr_assert(strides_measure_file(arena, files.gl_pathv[i], strides, &error), "%s", error.message);
    }
    globfree(&files);
}

/// The standard deviation of a trait, from the differences between successive strides.
static float successive_deviation(const Strides *strides, GaitTrait trait)
{
    float sum = 0;
    int count = 0;
    for (int i = 1; i < strides->count; i++) {
        const bool follows = strides->items[i].side == strides->items[i - 1].side;
        sum += follows ? square(strides->items[i].traits[trait] - strides->items[i - 1].traits[trait]) : 0;
        count += follows;
    }
    return sqrtf(sum / (float)(2 * count));
}

/// Strides differ from one to the next, and the arms from left to right, by from half to twice as much as the
/// actors'.
static void check_variation(Arena *arena, const Take *cycle, GaitBand band, const Strides *captured)
{
    const GaitTrait traits[] = {TRAIT_STEP_TIME, TRAIT_ARM_SWING, TRAIT_ARM, TRAIT_REACH, TRAIT_WIDTH};
    Strides strides = {0};
    strides_measure(arena, cycle, &strides);
    const GaitVariation wanted = strides_variation(captured, band);
    for (int i = 0; i < COUNT_OF(traits); i++)
        CHECK_NEAR(successive_deviation(&strides, traits[i]) / wanted.deviation[traits[i]], 1.25, 0.75);
    CHECK_NEAR(strides_variation(&strides, band).asymmetry[TRAIT_ARM_SWING] /
                   wanted.asymmetry[TRAIT_ARM_SWING],
               1.25, 0.75);
}

Test(starter, walks_and_runs_as_the_captured_actors_do)
{
    Arena arena = {0};
    Strides strides = {0};
    measure_folder(&arena, "capture", "*/*.bvh", &strides);
    measure_folder(&arena, "more-capture/accad-male2", "*.bvh", &strides);
    const Starter starter = starter_create(&arena, STARTER_DEFAULT);
    for (int i = 0; i < COUNT_OF(GAIT_CHECKS); i++) {
        const GaitStride captured = strides_mean(&strides, GAIT_BANDS[GAIT_CHECKS[i].row]);
        const Take *cycle = starter_find(&starter, GAIT_CHECKS[i].role);
        CHECK(captured.count >= 20);
        check_gait(&arena, cycle, GAIT_CHECKS[i], &captured);
        if (i < COUNT_OF(VARIATION_BANDS))
            check_variation(&arena, cycle, VARIATION_BANDS[i], &strides);
    }
    arena_free(&arena);
}
