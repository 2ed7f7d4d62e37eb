#include "core/pipeline/overlay_builder.h"

#include "base/spelling.h"
#include "core/analysis/analysis.h"
#include "core/rig/root_relative.h"
#include "core/starter/overlay_poses.h"
#include "pack/clip.h"
#include "pack/items.h"
#include "pose/pose.h"

#include <amble/overlay.h>

#include <string.h>

/// A pose whose body is turned from +Z by less than this is taken to be aimed along +Z.
static const float WIDEST_BLADE = 72 * DEGREES;

static const float BRACED_SPINE_MOTION = 0.5f;
static const float BRACED_HEAD_MOTION = 0.25f;
static const float CARRYING_MOTION = 0.1f;
static const float CARRYING_STEADINESS = 0.5f;

OverlayBuilder overlay_builder_start(Arena *arena, const Manifest *manifest)
{
    OverlayBuilder builder = {.arena = arena};
    for (int i = 0; i < manifest->overlay_count; i++)
        *ARENA_PUSH(arena, builder.plans, builder.count) = manifest->overlays[i];
    return builder;
}

static bool is_named(const char *name, const char *wanted)
{
    return name && strcmp(name, wanted) == 0;
}

bool overlay_builder_wants(const OverlayBuilder *builder, const char *clip)
{
    for (int i = 0; i < builder->count; i++)
        for (WeaponStance hold = 0; hold < WEAPON_STANCES; hold++)
            for (StancePose pose = 0; pose < STANCE_POSES; pose++)
                if (is_named(builder->plans[i].holds[hold].clips[pose], clip))
                    return true;
    return false;
}

void overlay_builder_offer(OverlayBuilder *builder, const Take *take)
{
    *ARENA_PUSH(builder->arena, builder->offered, builder->offered_count) =
        arena_format(builder->arena, "%s", take->name);
    if (!overlay_builder_wants(builder, take->name))
        return;
    Take analysed = *take;
    take_analyse(builder->arena, &analysed);
    const Take frame_take = take_single_frame(builder->arena, &analysed, 0);
    if (fabsf(wrap_angle(frame_take.root[0].yaw)) < WIDEST_BLADE)
        frame_take.root[0].yaw = frame_take.root[1].yaw = 0;
    for (int i = 0; i < builder->count; i++)
        for (WeaponStancePlan *hold = builder->plans[i].holds;
             hold < builder->plans[i].holds + WEAPON_STANCES; hold++)
            for (StancePose stance = 0; stance < STANCE_POSES; stance++)
                if (!hold->takes[stance] && is_named(hold->clips[stance], take->name))
                    hold->takes[stance] = ARENA_COPY(builder->arena, Take, &frame_take, 1);
}

static bool check_clips(const OverlayBuilder *builder, const OverlayPlan *plan, amble_error *error)
{
    for (const WeaponStancePlan *hold = plan->holds; hold < plan->holds + WEAPON_STANCES; hold++) {
        for (StancePose stance = 0; stance < STANCE_POSES; stance++) {
            if (!hold->clips[stance] || hold->takes[stance])
                continue;
            Spelling spelling = {.given = hold->clips[stance]};
            for (int i = 0; i < builder->offered_count; i++)
                spelling_offer(&spelling, builder->offered[i]);
            if (!spelling.nearest)
                return FAIL(error, "%s: needs the clip \"%.80s\", but there are no sources", plan->location,
                            spelling.given);
            return FAIL(error, "%s: no clip is named \"%.80s\"; did you mean \"%s\"?", plan->location,
                        spelling.given, spelling.nearest);
        }
    }
    return true;
}

// Layers

/// Fills in an overlay's default layer weights. An overlay with nothing in its hands is a style: it restyles
/// the upper body and keeps all of the motion. One that holds something takes the arms that it needs, and
/// damps their motion further to aim.
static void usual_layers(const OverlayPlan *plan, WeaponStance hold, float *layers)
{
    const bool aims = hold == WEAPON_AIMING && plan->hand != NO_HAND;
    const bool two_handed = plan->holds[hold].two_handed;
    layers[LAYER_SPINE] = layers[LAYER_HEAD] = 1;
    layers[LAYER_SPINE_MOTION] = aims ? BRACED_SPINE_MOTION : 1;
    layers[LAYER_HEAD_MOTION] = aims ? BRACED_HEAD_MOTION : 1;
    layers[LAYER_OFF_HAND_IK] = two_handed;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const bool holds = (int)side == plan->hand;
        const bool is_busy = holds || two_handed || aims;
        layers[LAYER_ARM + side] = layers[LAYER_FINGERS + side] = is_busy || plan->hand == NO_HAND;
        layers[LAYER_ARM_MOTION + side] = !is_busy ? 1 : holds && !aims ? CARRYING_MOTION : 0;
        layers[LAYER_ARM_STEADY + side] = aims ? 1 : is_busy ? CARRYING_STEADINESS : 0;
    }
}

static void plan_layers(const OverlayPlan *plan, WeaponStance hold, float *layers)
{
    usual_layers(plan, hold, layers);
    for (const LayerEdit *edit = plan->holds[hold].layers; edit && edit->name; edit++)
        for (OverlayLayer layer = 0; layer < LAYER_COUNT; layer++)
            if (is_named(edit->name, LAYER_NAMES[layer]))
                layers[layer] = edit->value;
}

/// Adapts a standing pose for crouching. A standing pose serves for a crouch if it leaves the legs alone. One
/// that holds something also keeps the body higher, and its load from tipping with the chest.
static OverlayPose borrowed_for_crouch(OverlayPose pose, bool holds)
{
    float *layers = pose.layers;
    layers[LAYER_PELVIS] = layers[LAYER_LEGS] = 0;
    if (!holds)
        return pose;
    layers[LAYER_SPINE_MOTION] = minimum(layers[LAYER_SPINE_MOTION], BRACED_SPINE_MOTION);
    layers[LAYER_HEAD_MOTION] = minimum(layers[LAYER_HEAD_MOTION], BRACED_HEAD_MOTION);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        layers[LAYER_ARM_STEADY + side] = layers[LAYER_ARM_STEADY + side] > 0;
    return pose;
}

// Poses

/// The reference pose of a stance, which overlay poses are measured from.
typedef struct Reference {
    uint32_t first_rotation;
    Vec3 hips;
} Reference;

typedef struct Fitter {
    Arena arena;
    Writer *writer;
    const Rig *rig;
    float size; ///< The rig's arm length, as a multiple of the mannequin's.
    Reference starter_references[2];
    Reference user_references[2];
} Fitter;

/// A single-frame take, retargeted to the pack's rig and relative to its root.
static EditPose fitted_pose(Fitter *fitter, const Take *frame_take, bool two_handed)
{
    const Take fitted = single_frame_retarget(&fitter->arena, frame_take, fitter->rig, two_handed);
    EditPose pose = edit_pose_make(&fitter->arena, fitter->rig);
    edit_pose_load(&pose, take_poses_about_root(&fitter->arena, &fitted));
    return pose;
}

static Reference add_reference(Fitter *fitter, const Transform *locals)
{
    return (Reference){writer_add_rotations(fitter->writer, locals),
                       locals[fitter->rig->skeleton.bones[BONE_HIPS]].translation};
}

/// The user's poses are measured from the user's idles, where there are any.
static void add_references(Fitter *fitter, const Starter *starter)
{
    static const char *const POSES[] = {"stand.pose", "crouch.pose"};
    static const char *const IDLES[] = {"stand.idle", "crouch.idle"};
    const amble_pack *pack = &fitter->writer->pack;
    const int joint_count = pack->skeleton.joint_count;
    for (int stance = 0; stance < 2; stance++) {
        const Take frame_take = take_single_frame(&fitter->arena, starter_find(starter, POSES[stance]), 0);
        const EditPose plain = fitted_pose(fitter, &frame_take, false);
        fitter->starter_references[stance] = fitter->user_references[stance] =
            add_reference(fitter, plain.locals);
        const int idle = pack_clip_for_role(pack, IDLES[stance]);
        if (idle == NO_CLIP || pack->clips[idle].flags & CLIP_STARTER)
            continue;
        const RigBinding binding = rig_bind(pack, pose_kernels(simd_best_level()));
        Pose *pose = arena_allocate(&fitter->arena, 1, pose_size(joint_count));
        pose_sample(&binding, &pack->clips[idle], 0, pose);
        for (int joint = 0; joint < joint_count; joint++)
            plain.locals[joint] = pose_get(pose, joint);
        fitter->user_references[stance] = add_reference(fitter, plain.locals);
    }
}

static OverlayPose pose_of(Fitter *fitter, const OverlayPlan *plan, WeaponStance hold, int stance,
                           const EditPose *pose)
{
    const Reference *reference =
        &(plan->location ? fitter->user_references : fitter->starter_references)[stance];
    OverlayPose result = {
        .first_rotation = writer_add_rotations(fitter->writer, pose->locals),
        .first_reference = reference->first_rotation,
        .hips_shift = vec3_sub(pose->locals[edit_pose_joint(pose, BONE_HIPS)].translation, reference->hips),
    };
    grip_measure(pose, plan->hand, &result);
    plan_layers(plan, hold, result.layers);
    return result;
}

static Transform socket_of(const Fitter *fitter, const OverlayPlan *plan, const EditPose *pose)
{
    const Side side = (Side)plan->hand;
    const Transform object = {
        vec3_add_scaled(edit_pose_palm(pose, side), plan->socket_position, fitter->size),
        socket_rotation(plan->socket_angles), VEC3_ONE};
    Transform socket = transform_mul(
        transform_inverse(pose->models[edit_pose_joint(pose, bone_on(side, BONE_HAND))]), object);
    socket.rotation = quat_normalize(socket.rotation);
    return socket;
}

/// The packed clip of one of the user's poses, if that is a loop.
static int loop_of(const amble_pack *pack, const char *name)
{
    const int clip = amble_pack_find_clip(pack, name);
    return clip != NO_CLIP && clip_loops(&pack->clips[clip]) ? clip : NO_CLIP;
}

/// Adds a pose for standing still, and then those for the gaits, of which any may be NULL. A gait with
/// none keeps the pose of the gait below. Returns the index of the one for standing still.
static int add_gait_poses(Fitter *fitter, const OverlayPose *const poses[1 + OVERLAY_GAITS],
                          const int clips[1 + OVERLAY_GAITS])
{
    const int still = fitter->writer->pack.overlay_pose_count;
    OverlayMotion motion;
    for (int gait = 0, latest = still; gait < OVERLAY_GAITS; gait++)
        motion.gaits[gait] = latest += poses[1 + gait] != NULL;
    for (int i = 0; i <= OVERLAY_GAITS; i++) {
        motion.clip = clips[i];
        if (poses[i])
            writer_add_overlay_pose(fitter->writer, poses[i], &motion);
    }
    return still;
}

/// Adds the poses of one weapon stance, which has a standing one. The socket is fitted to that.
static void add_stance(Fitter *fitter, const OverlayPlan *plan, WeaponStance hold, PackOverlay *overlay)
{
    const WeaponStancePlan *given = &plan->holds[hold];
    OverlayPose poses[STANCE_POSES];
    const OverlayPose *made[STANCE_POSES] = {0};
    int clips[STANCE_POSES];
    for (StancePose i = 0; i < STANCE_POSES; i++) {
        clips[i] = loop_of(&fitter->writer->pack, given->clips[i]);
        if (!given->takes[i])
            continue;
        const EditPose pose = fitted_pose(fitter, given->takes[i], given->two_handed);
        if (i == POSE_STANDING && plan->hand != NO_HAND)
            overlay->socket = socket_of(fitter, plan, &pose);
        poses[i] = pose_of(fitter, plan, hold, i == POSE_CROUCHED || i == POSE_CROUCH_WALKING, &pose);
        made[i] = &poses[i];
    }
    if (!made[POSE_CROUCHED]) {
        poses[POSE_CROUCHED] = borrowed_for_crouch(poses[POSE_STANDING], plan->hand != NO_HAND);
        clips[POSE_CROUCHED] = clips[POSE_STANDING];
    }
    overlay->poses[hold][0] = add_gait_poses(
        fitter,
        (const OverlayPose *[]){made[POSE_STANDING], made[POSE_WALKING], made[POSE_RUNNING],
                                made[POSE_SPRINTING]},
        (int[]){clips[POSE_STANDING], clips[POSE_WALKING], clips[POSE_RUNNING], clips[POSE_SPRINTING]});
    overlay->poses[hold][1] = add_gait_poses(
        fitter, (const OverlayPose *[]){&poses[POSE_CROUCHED], made[POSE_CROUCH_WALKING], NULL, NULL},
        (int[]){clips[POSE_CROUCHED], clips[POSE_CROUCH_WALKING], NO_CLIP, NO_CLIP});
}

static void add_overlay(Fitter *fitter, const OverlayPlan *plan)
{
    PackOverlay overlay = {.prop_size = fitter->size, .hand = plan->hand, .socket = TRANSFORM_IDENTITY};
    for (WeaponStance hold = 0; hold < WEAPON_STANCES; hold++) {
        overlay.poses[hold][0] = overlay.poses[hold][1] = NO_POSE;
        if (plan->holds[hold].takes[POSE_STANDING])
            add_stance(fitter, plan, hold, &overlay);
    }
    writer_add_overlay(fitter->writer, plan->name, plan->prop ? plan->prop : "", overlay);
}

static bool has_overlay(const Writer *writer, const char *name)
{
    return amble_pack_find_overlay(&writer->pack, name) >= 0;
}

/// Adds the starter overlays. One of the manifest's that has the same name replaces it, so that the rest keep
/// their indices.
static void add_starter_overlays(Fitter *fitter, const OverlayBuilder *builder, const Starter *starter)
{
    for (int index = 0; index < STARTER_OVERLAYS; index++) {
        OverlayPlan plan = starter_overlay(&fitter->arena, starter->rig, index);
        for (int i = 0; i < builder->count; i++)
            if (is_named(builder->plans[i].name, plan.name))
                plan = builder->plans[i];
        add_overlay(fitter, &plan);
    }
}

bool overlay_builder_write(const OverlayBuilder *builder, Writer *writer, const Rig *rig,
                           const Starter *starter, bool with_starter_overlays, amble_error *error)
{
    for (int i = 0; i < builder->count; i++)
        if (!check_clips(builder, &builder->plans[i], error))
            return false;
    Fitter fitter = {
        .writer = writer, .rig = rig, .size = rig_arm_length(rig) / rig_arm_length(starter->rig)};
    if (with_starter_overlays || builder->count > 0)
        add_references(&fitter, starter);
    if (with_starter_overlays)
        add_starter_overlays(&fitter, builder, starter);
    for (int i = 0; i < builder->count; i++)
        if (!has_overlay(writer, builder->plans[i].name))
            add_overlay(&fitter, &builder->plans[i]);
    const Items items = pack_items(&writer->pack);
    for (int item = 1; item < items.count; item++)
        if (!has_overlay(writer, items.names[item]))
            add_overlay(&fitter, &(OverlayPlan){.name = items.names[item], .hand = NO_HAND});
    arena_free(&fitter.arena);
    return true;
}
