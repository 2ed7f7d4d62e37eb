// amble_pack_join: a pack that has one file's body and another's clips.
#include "retarget/join.h"

#include "base/float_mode.h"
#include "base/hash.h"
#include "retarget/arm_clearance.h"
#include "search/features.h"

static const float LARGEST_SCALE = 100; ///< Between the legs, or the arms, of the body and the source.

/// An arm that needs less only grazes the body, as in most runs, and is left alone.
static const float LEAST_SWING = 5 * DEGREES;

enum {
    SWING_SAMPLES = 8 ///< In each loop that the arms are tried in.
};

static bool check_packs(const amble_pack *clips, const amble_pack *body, amble_error *error)
{
    if (!clips || !body)
        return FAIL(error, "amble_pack_join needs both a pack of clips and a body");
    if (clips->shared || body->shared)
        return FAIL(error, "the %s already joined; give two packs as they were loaded",
                    clips->shared ? "clips are" : "body is");
    if (pack_is_body(clips))
        return FAIL(error, "the pack of clips is a body, and has no clips%s",
                    pack_is_body(body) ? "" : "; the two may be the wrong way round");
    return true;
}

/// The sections that describe the body. All the others start as the clips'.
static void take_body(amble_pack *joined, const amble_pack *body)
{
#define TAKE(records, count) (joined->records = body->records, joined->count = body->count)
    TAKE(skeleton, bone_count);
    TAKE(constraints, constraint_count);
    TAKE(helpers, helper_count);
    TAKE(hinges, hinge_count);
    TAKE(girth, girth_count);
    TAKE(eyes, eye_count);
    TAKE(spring_joints, spring_joint_count);
    TAKE(spring_colliders, spring_collider_count);
    TAKE(vertices, vertex_count);
    TAKE(colors, color_count);
    TAKE(indices, index_count);
    TAKE(parts, part_count);
    TAKE(materials, material_count);
    TAKE(skin, skin_count);
    TAKE(images, image_count);
    TAKE(image_bytes, image_size);
#undef TAKE
}

static bool join_names(const Joiner *joiner)
{
    const amble_pack *clips = joiner->clips;
    const amble_pack *body = joiner->body;
    amble_pack *joined = joiner->joined;
    joined->string_size = clips->string_size + body->string_size;
    joined->joint_source_count = body->joint_source_count;
    char *strings = joiner_allocate(joiner, joined->string_size, 1);
    uint32_t *names = joiner_allocate(joiner, body->skeleton.joint_count, sizeof *names);
    JointSource *sources =
        joiner_copy(joiner, body->joint_sources, body->joint_source_count, sizeof *sources);
    if (!strings || !names || !sources)
        return false;
    memcpy(strings, clips->strings, (size_t)clips->string_size);
    memcpy(strings + clips->string_size, body->strings, (size_t)body->string_size);
    for (int joint = 0; joint < body->skeleton.joint_count; joint++)
        names[joint] = joiner_body_name(joiner, body->joint_names[joint]);
    for (int joint = 0; joint < body->joint_source_count; joint++)
        sources[joint].name = joiner_body_name(joiner, sources[joint].name);
    joined->strings = strings;
    joined->joint_names = names;
    joined->joint_sources = sources;
    return true;
}

static bool begin_pose(Joiner *joiner, const amble_pack *pack, EditPose *pose)
{
    Transform *room = memory_allocate(&joiner->scratch.allocator, 2 * (size_t)pack->skeleton.joint_count,
                                      sizeof *room, joiner->error);
    if (room)
        *pose = edit_pose_begin(&pack->skeleton, pack->hinge_count > 0 ? pack->hinges : NULL, room);
    return room != NULL;
}

static bool make_room(Joiner *joiner)
{
    const amble_pack *clips = joiner->clips;
    const amble_pack *body = joiner->body;
    const amble_allocator *scratch = &joiner->scratch.allocator;
    Transfer *transfer = &joiner->transfer;
    joiner->source_pose = memory_allocate(scratch, 1, pose_size(clips->skeleton.joint_count), joiner->error);
    joiner->pose = memory_allocate(scratch, 1, pose_size(body->skeleton.joint_count), joiner->error);
    joiner->retargeter = joiner_allocate(joiner, 1, sizeof(Retargeter));
    transfer->drivers = joiner_allocate(joiner, body->skeleton.joint_count, sizeof(JointDriver));
    return joiner->source_pose && joiner->pose && joiner->retargeter && transfer->drivers &&
           begin_pose(joiner, clips, &transfer->source_rest) &&
           begin_pose(joiner, clips, &joiner->source_edit) &&
           begin_pose(joiner, body, &transfer->target_rest) && begin_pose(joiner, body, &transfer->matched) &&
           begin_pose(joiner, body, &joiner->edit);
}

static bool check_skeletons(const Joiner *joiner)
{
    const Transfer *transfer = &joiner->transfer;
    if (!join_check_skeleton(joiner->clips, &transfer->source_rest, joiner->error))
        return FAIL_AT(joiner->error, "the clips cannot be retargeted");
    if (!join_check_skeleton(joiner->body, &transfer->target_rest, joiner->error))
        return FAIL_AT(joiner->error, "the body cannot take other clips");
    const float legs =
        edit_pose_leg_length(&transfer->target_rest) / edit_pose_leg_length(&transfer->source_rest);
    const float arms = transfer_arm_scale(transfer);
    return (maximum(legs, arms) <= LARGEST_SCALE && minimum(legs, arms) >= 1 / LARGEST_SCALE) ||
           FAIL(joiner->error,
                "the body's legs are %g times as long as those in the clips, and its arms %g times; the "
                "limit is %g either way",
                (double)legs, (double)arms, (double)LARGEST_SCALE);
}

/// Only meshes can tell that one's soles are thicker than the other's.
static void finish_copies(Joiner *joiner)
{
    Transfer *transfer = &joiner->transfer;
    const Skeleton *source = &joiner->clips->skeleton;
    if (joiner->clips->vertex_count > 0 && joiner->body->vertex_count > 0)
        joiner->retargeter->lift = edit_pose_midpoint(&transfer->target_rest, BONE_FOOT).y -
                                   edit_pose_midpoint(&transfer->source_rest, BONE_FOOT).y;
    pose_from_transforms(joiner->source_pose, source->rest, source->joint_count);
    retargeter_retarget(&joiner->rig, joiner->source_pose, joiner->pose);
    edit_pose_from_pose(&transfer->matched, joiner->pose);
}

static bool plan_retargeting(Joiner *joiner)
{
    const PoseKernels *kernels = pose_kernels(simd_best_level());
    Retargeter *retargeter = joiner->retargeter;
    SharedClips *shared = &retargeter->shared;
    JointMask *masks = joiner_allocate(joiner, joint_mask_count(joiner->clips), sizeof *masks);
    if (!masks)
        return false;
    shared->source = rig_bind(joiner->clips, kernels);
    joint_masks_build(masks, joiner->clips, &shared->source.parts);
    shared->source.masks = masks;
    shared->retarget = retargeter_retarget;
    shared->sample = retargeter_sample;
    joiner->joined->shared = shared;
    joiner->rig = rig_bind(joiner->joined, kernels);
    retargeter->copies = join_match_names(joiner);
    if (!retargeter->copies)
        transfer_plan(&joiner->transfer, (bool[]){true, true});
    if (!retargeter_plan(retargeter, joiner->body, &joiner->transfer, &joiner->joined->memory.allocator,
                         joiner->error))
        return false;
    shared->scale = retargeter->copies ? 1 : retargeter->stance.scale;
    if (retargeter->copies)
        finish_copies(joiner);
    return true;
}

/// Scales what the clips hold in metres: the root's path, and how far each foot has still to swing.
static bool scale_travel(const Joiner *joiner)
{
    const SharedClips *shared = &joiner->retargeter->shared;
    amble_pack *joined = joiner->joined;
    if (shared->scale == 1)
        return true;
    Root *roots = joiner_copy(joiner, joined->roots, joined->root_count, sizeof *roots);
    Curve *curves = joiner_copy(joiner, joined->curves, joined->curve_count, sizeof *curves);
    if (!roots || !curves)
        return false;
    for (int i = 0; i < joined->root_count; i++)
        roots[i].position = vec3_scale(roots[i].position, shared->scale);
    for (Curve *curve = curves; curve < curves + joined->curve_count; curve++) {
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            if (curve->index != (uint32_t)shared->source.curves[CURVE_SWING + side])
                continue;
            curve->low *= shared->scale;
            curve->step *= shared->scale;
        }
    }
    joined->roots = roots;
    joined->curves = curves;
    return true;
}

/// Finds how far the body must hold its arms out, to stand, walk and run as the source does.
static void fit_arm_swings(Joiner *joiner)
{
    static const char *const ROLES[] = {"stand.idle", "walk.cycle.forward", "run.cycle.forward"};
    const amble_pack *joined = joiner->joined;
    Retargeter *retargeter = joiner->retargeter;
    ArmFrame frames[SIDE_COUNT][COUNT_OF(ROLES) * SWING_SAMPLES];
    for (int i = 0; i < COUNT_OF(frames[0]); i++) {
        const Clip *clip = &joined->clips[int_max(pack_clip_for_role(joined, ROLES[i / SWING_SAMPLES]), 0)];
        pose_sample(&joiner->rig, clip, clip_duration(clip) * (float)(i % SWING_SAMPLES) / SWING_SAMPLES,
                    joiner->pose);
        edit_pose_from_pose(&joiner->edit, joiner->pose);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            frames[side][i] = arm_trace(&joiner->edit, &joiner->transfer.target_rest, side);
    }
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        retargeter->arm_swings[side] = arm_steady_swing(joined->girth, frames[side], COUNT_OF(frames[0]));
        retargeter->swings_arms |= vec3_length(quat_to_vector(retargeter->arm_swings[side])) > LEAST_SWING;
    }
}

static void measure_feature_offsets(Joiner *joiner)
{
    SharedClips *shared = &joiner->retargeter->shared;
    const Clip *idle = &joiner->clips->clips[int_max(pack_clip_for_role(joiner->clips, "stand.idle"), 0)];
    const FeatureBones source = feature_bones_of_clip(&shared->source, idle, 0, joiner->source_pose);
    const FeatureBones own = feature_bones_of_clip(&joiner->rig, idle, 0, joiner->pose);
    for (FeatureBone bone = 0; bone < FEATURE_BONE_COUNT; bone++)
        shared->feature_offsets[bone] =
            vec3_add_scaled(source.positions[bone], own.positions[bone], -1 / shared->scale);
}

static bool join(Joiner *joiner)
{
    if (!make_room(joiner) || !check_skeletons(joiner) || !join_names(joiner) || !plan_retargeting(joiner) ||
        !scale_travel(joiner) || !join_settings(joiner) || !join_attachments(joiner) ||
        !join_overlays(joiner))
        return false;
    // After the overlays, each of which gets a swing of its own.
    if (joiner->body->girth_count > 0 && !joiner->retargeter->copies)
        fit_arm_swings(joiner);
    measure_feature_offsets(joiner);
    return true;
}

amble_pack *amble_pack_join(const amble_pack *clips, const amble_pack *body, const amble_allocator *given,
                            amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(amble_pack *, amble_pack_join(clips, body, given, error));
    const amble_allocator allocator = allocator_or_default(given);
    amble_pack *joined =
        check_packs(clips, body, error) ? memory_allocate(&allocator, 1, sizeof *joined, error) : NULL;
    if (!joined)
        return NULL;
    *joined = *clips;
    take_body(joined, body);
    const uint64_t identities[] = {pack_identity(clips), pack_identity(body)};
    joined->identity = hash_bytes(identities, sizeof identities);
    joined->file_size = 0;
    joined->allocator = allocator;
    region_open(&joined->memory, allocator);

    Joiner joiner = {.clips = clips, .body = body, .joined = joined, .error = error};
    region_open(&joiner.scratch, allocator);
    const bool done = join(&joiner);
    region_free(&joiner.scratch);
    if (done)
        return joined;
    amble_pack_destroy(joined);
    return NULL;
}
