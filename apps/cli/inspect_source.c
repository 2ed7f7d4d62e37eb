#include "cli/inspect_source.h"

#include "core/analysis/analysis.h"
#include "core/analysis/motion_role.h"
#include "core/pipeline/user_clip.h"
#include "core/rig/helpers.h"
#include "core/rig/import.h"
#include "core/rig/joint_tree.h"
#include "core/support/text.h"
#include "formats/io/paths.h"
#include "run/skeleton_json.h"

static const char *const EVIDENCE_WORDS[] = {[EVIDENCE_SHAPE] = "shape",
                                             [EVIDENCE_NAME] = "name",
                                             [EVIDENCE_FILE] = "file",
                                             [EVIDENCE_USER] = "user",
                                             [EVIDENCE_ADDED] = "added"};

static const char *const HELPER_WORDS[] = {[HELPER_TWIST] = "twists with", [HELPER_FOLLOWER] = "follows"};

/// The bones that a humanoid may lack, and what becomes of it then.
static const struct {
    Bone bone;
    const char *name;
    const char *outcome;
} LACKS[] = {
    {BONE_SPINE, "spine", "the trunk moves as one piece"},
    {BONE_NECK, "neck", "the head turns alone"},
    {BONE_SHOULDER, "shoulders", "the arms turn at the upper arm alone"},
    {BONE_TOES, "toes", "each foot rolls as one piece"},
    {BONE_INDEX, "fingers", "a character that has them gets relaxed ones from these clips"},
};

typedef struct ClipFacts {
    const char *name;
    float duration;
    bool loops;
    float in_place_speed; ///< 0 unless it strides on the spot.
} ClipFacts;

typedef struct Facts {
    Arena *arena;
    Scene scene;
    JointTree tree;
    Import import; ///< Its rig is NULL if there is no humanoid.
    EditPose rest;
    bool measured; ///< Its standing pose comes from its clips.
    ClipFacts *clips;
} Facts;

/// Shapes each clip as a bake would.
static bool study_clips(Facts *facts, const SourceFile *file, amble_error *error)
{
    facts->measured = file->stands_by_clips;
    facts->rest = edit_pose_make(facts->arena, file->rig);
    UserClip *clips = user_clips_of_file(facts->arena, file);
    for (int i = 0; i < file->take_count; i++) {
        Take take;
        if (!user_clip_shape(facts->arena, &clips[i], &take, error))
            return false;
        facts->clips[i].name = file->takes[i].name;
        facts->clips[i].loops = take.flags & CLIP_LOOPS;
        if (clips[i].plan->in_place == ANSWER_YES) {
            take_analyse(facts->arena, &take);
            facts->clips[i].in_place_speed = take_mean_speed(&take);
        }
    }
    return true;
}

static bool study_humanoid(Facts *facts, amble_error *error)
{
    facts->scene = *facts->import.scene;
    facts->tree = facts->import.tree;
    ImportedSources sources = {.arena = facts->arena};
    const bool studied =
        sources_from_import(&sources, &facts->import, error) && study_clips(facts, sources.files, error);
    sources_free(&sources);
    return studied;
}

static const char *up_name(const Facts *facts)
{
    int axis = 0;
    while (AXIS_NAMES[axis + 1] && vec3_dot(axis_direction(axis), facts->import.units.up) < 1)
        axis++;
    return AXIS_NAMES[axis];
}

static bool lacks(const Facts *facts, Bone bone)
{
    return edit_pose_joint(&facts->rest, bone) == NO_JOINT ||
           edit_pose_joint(&facts->rest, bone_mirror(bone)) == NO_JOINT;
}

static void put_humanoid(json_t *root, const Facts *facts)
{
    const Import *import = &facts->import;
    json_t *evidence = json_pack("{ss ss}", "unit", EVIDENCE_WORDS[import->units.unit_evidence], "up",
                                 EVIDENCE_WORDS[import->units.up_evidence]);
    json_t *missing = json_array();
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++) {
        if (import->rig->skeleton.bones[bone] != NO_JOINT)
            json_put(evidence, bone_name(bone), json_string(EVIDENCE_WORDS[import->bone_evidence[bone]]));
        else
            json_array_append_new(missing, json_string(bone_name(bone)));
    }
    json_put(root, "unit", json_of_float(import->units.unit));
    json_put(root, "up", json_string(up_name(facts)));
    json_put(root, "standing", json_string(facts->measured ? "measured" : "modelled"));
    json_put(root, "hips_height", json_of_rounded(edit_pose_position(&facts->rest, BONE_HIPS).y, 4));
    json_put(root, "leg_length", json_of_rounded(edit_pose_leg_length(&facts->rest), 4));
    json_put(root, "roles", json_of_bones(&import->rig->skeleton));
    json_put(root, "known_from", evidence);
    json_put(root, "missing", missing);
}

static void write_json(const Facts *facts)
{
    const Scene *scene = &facts->scene;
    json_t *names = json_array();
    json_t *parents = json_array();
    for (int joint = 0; joint < facts->tree.count; joint++) {
        json_array_append_new(names, json_of_text(facts->tree.names[joint]));
        json_array_append_new(parents, json_integer(facts->tree.parents[joint]));
    }
    json_t *notes = json_array();
    for (int i = 0; i < scene->note_count; i++)
        json_array_append_new(notes, json_of_text(scene->notes[i]));
    json_t *clips = json_array();
    for (const ClipFacts *clip = facts->clips; clip < facts->clips + scene->animation_count; clip++)
        json_array_append_new(clips, json_pack("{so so sb so}", "name", json_of_text(clip->name), "duration",
                                               json_of_float(clip->duration), "loops", clip->loops,
                                               "in_place_speed", json_of_rounded(clip->in_place_speed, 3)));

    json_t *root = json_pack("{so so so so sb}", "file", json_of_text(scene->path), "format",
                             json_of_text(scene->format), "joints", names, "parents", parents, "humanoid",
                             facts->import.rig != NULL);
    if (facts->import.rig)
        put_humanoid(root, facts);
    json_put(root, "mesh",
             json_pack("{si si si}", "vertices", scene->mesh.vertex_count, "triangles",
                       scene->mesh.index_count / 3, "images", scene->mesh.image_count));
    json_put(root, "spring_bones",
             json_pack("{si si}", "joints", scene->springs.joint_count, "colliders",
                       scene->springs.collider_count));
    json_put(root, "notes", notes);
    json_put(root, "clips", clips);
    json_print(root, stdout);
}

static void write_measures(const Facts *facts)
{
    const Units *units = &facts->import.units;
    const char *guess = facts->scene.units_known ? "guessed, since what the file declares is absurd"
                                                 : "guessed from the body";
    printf("Unit: %.4g m, %s\n", units->unit,
           units->unit_evidence == EVIDENCE_FILE ? "as the file declares" : guess);
    printf("Up: %s, %s\n", up_name(facts),
           units->up_evidence == EVIDENCE_FILE ? "as the file declares" : guess);
    printf("Standing, %s: hips at %.2f m, head at %.2f m, legs %.2f m long\n",
           facts->measured ? "measured from the clips" : "as modelled",
           edit_pose_position(&facts->rest, BONE_HIPS).y, edit_pose_position(&facts->rest, BONE_HEAD).y,
           edit_pose_leg_length(&facts->rest));
}

static const char *joint_job(const Facts *facts, int joint)
{
    if (!facts->import.rig)
        return "";
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++)
        if (edit_pose_joint(&facts->rest, bone) == joint)
            return arena_format(facts->arena, "%s, %s%s", bone_name(bone),
                                facts->import.bone_evidence[bone] == EVIDENCE_ADDED ? "" : "from the ",
                                EVIDENCE_WORDS[facts->import.bone_evidence[bone]]);
    const Helper helper = helper_identify(&facts->rest, joint);
    return helper.kind == HELPER_NONE
               ? ""
               : arena_format(facts->arena, "(%s %s)", HELPER_WORDS[helper.kind], bone_name(helper.bone));
}

static void write_joints(const Facts *facts)
{
    const int name_column = 44;
    printf("\n%d joints\n", facts->tree.count);
    int *depths = ARENA_ARRAY(facts->arena, int, facts->tree.count);
    for (int joint = 0; joint < facts->tree.count; joint++) {
        const int parent = facts->tree.parents[joint];
        depths[joint] = parent == NO_JOINT ? 2 : depths[parent] + 1;
        const char *job = joint_job(facts, joint);
        const int width =
            printf("%*s%s", depths[joint], "", text_printable(facts->arena, facts->tree.names[joint]));
        printf("%*s%s\n", *job ? int_max(name_column - width, 2) : 0, "", job);
    }
}

static void write_clips(const Facts *facts)
{
    printf("\n%d clip%s\n", facts->scene.animation_count, facts->scene.animation_count == 1 ? "" : "s");
    for (int i = 0; i < facts->scene.animation_count; i++) {
        const ClipFacts *clip = &facts->clips[i];
        printf("  %3d %7.2f s %-4s %s", i, clip->duration, clip->loops ? "loop" : "",
               text_printable(facts->arena, clip->name));
        if (clip->in_place_speed > 0)
            printf(", in place at %.2f m/s", clip->in_place_speed);
        printf("\n");
    }
}

static void write_advice(const Facts *facts)
{
    printf("\n");
    for (size_t i = 0; i < sizeof LACKS / sizeof LACKS[0]; i++)
        if (lacks(facts, LACKS[i].bone))
            printf("No %s: %s.\n", LACKS[i].name, LACKS[i].outcome);
    int rehung = 0;
    for (int joint = 0; joint < facts->tree.count; joint++)
        rehung += joint_tree_is_rehung(&facts->tree, joint) && !rig_joint_is_added(facts->import.rig, joint);
    if (rehung > 0)
        printf("Joints with another parent than in the file: %d. They hang as shown above.\n", rehung);
    if (facts->scene.mesh.vertex_count == 0)
        printf("No mesh: bake with --character to play this motion on one.\n");
    if (facts->scene.animation_count == 0)
        printf("No clips: starter clips fill whatever other files do not.\n");
    const int hips = edit_pose_joint(&facts->rest, BONE_HIPS);
    json_t *source = json_pack("{ss so ss s{so}}", "path", path_as_utf8(facts->arena, facts->scene.path),
                               "unit", json_of_float(facts->import.units.unit), "up", up_name(facts), "bones",
                               "hips", json_of_text(facts->tree.names[hips]));
    printf(
        "To correct a guess, name the file in a manifest (amble bake --write-manifest writes one):\n  %s\n",
        text_printable(facts->arena, json_line(facts->arena, source)));
}

static void write_text(const Facts *facts)
{
    const Scene *scene = &facts->scene;
    printf("%s: %s\n", text_printable(facts->arena, scene->path), scene->format);
    if (facts->import.rig)
        write_measures(facts);
    if (scene->mesh.vertex_count > 0)
        printf("Mesh: %d vertices, %d triangles, %d images\n", scene->mesh.vertex_count,
               scene->mesh.index_count / 3, scene->mesh.image_count);
    if (scene->springs.joint_count > 0)
        printf("Spring bones: %d joints, %d colliders\n", scene->springs.joint_count,
               scene->springs.collider_count);
    for (int i = 0; i < scene->note_count; i++)
        printf("Note: %s\n", text_printable(facts->arena, scene->notes[i]));
    write_joints(facts);
    write_clips(facts);
    if (facts->import.rig)
        write_advice(facts);
}

bool inspect_source(Arena *arena, const char *path, const ReadOptions *options, bool as_json,
                    amble_error *error)
{
    Facts facts = {.arena = arena};
    if (!scene_read(arena, path, options, &facts.scene, error))
        return false;
    if (!joint_tree_make(arena, &facts.scene, &facts.tree, error))
        return FAIL_AT(error, "%s", path);
    facts.clips = ARENA_ARRAY(arena, ClipFacts, facts.scene.animation_count);
    for (int i = 0; i < facts.scene.animation_count; i++) {
        const Animation *animation = &facts.scene.animations[i];
        facts.clips[i] = (ClipFacts){.name = animation->name, .duration = animation->end - animation->start};
    }
    if (!rig_import(arena, &facts.scene, NULL, &facts.import, error))
        facts.import.rig = NULL;
    else if (!study_humanoid(&facts, error))
        return false;
    (as_json ? write_json : write_text)(&facts);
    fflush(stdout);
    return facts.import.rig != NULL;
}
