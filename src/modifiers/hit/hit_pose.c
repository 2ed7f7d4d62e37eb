// Adds a hit reaction's springs to the pose, each eased into the room that its joint has left.
#include "modifiers/hit/hit.h"

#include "pack/overlays.h"
#include "pose/warp.h"

// The most that the pelvis turns, and moves over the feet in leg lengths: any way but up, and up.
static const float PELVIS_TURN = 30 * DEGREES;
static const float PELVIS_SHIFT = 0.25f;
static const float PELVIS_RISE = 0.01f;

/// How far a wrist that lies against the hip can still be pressed in, in leg lengths.
static const float FLESH_GIVE = 0.04f;

/// Follows a small value, and closes in on the room on its side of 0.
static float saturate(float value, float room_below, float room_above)
{
    return value / sqrtf(1 + square(value / (value < 0 ? room_below : room_above)));
}

static Vec3 saturate_each(Vec3 value, JointRoom room)
{
    return vec3(saturate(value.x, room.below.x, room.above.x), saturate(value.y, room.below.y, room.above.y),
                saturate(value.z, room.below.z, room.above.z));
}

static Vec3 saturate_length(Vec3 value, float room)
{
    return vec3_scale(value, 1 / sqrtf(1 + square(vec3_length(value) / room)));
}

static Quat posed_rotation(const Segment *segment, ModelPose *pose)
{
    return quat_mul(model_pose_get(pose, segment->joint)->rotation, segment->axes);
}

/// Turns a joint by angles about its segment's axes. Returns that rotation, in character space.
static Quat turn_joint(const PhysicsAsset *asset, const Segment *segment, Vec3 angles, ModelPose *pose)
{
    const Quat rotation = posed_rotation(segment, pose);
    const Quat parent = posed_rotation(&asset->segments[segment->parent], pose);
    // Clips swing an arm past its limits so fast that a room which followed them would make it jump.
    const JointRoom room = segment->kind == SEGMENT_UPPER_ARM ? (JointRoom){segment->limits, segment->limits}
                                                              : joint_room(segment, parent, rotation);
    const Vec3 turn = quat_rotate(rotation, saturate_each(angles, room));
    // The head's segment starts at the neck, and the belly's holds all of the spine below the chest's.
    if (segment->kind == SEGMENT_HEAD)
        warp_chain(pose, segment->bone, BONE_HEAD, turn);
    else if (segment->kind == SEGMENT_BELLY)
        warp_chain(pose, segment->bone, asset_segment(asset, SEGMENT_CHEST, SIDE_LEFT)->bone - 1, turn);
    else
        model_pose_rotate(pose, segment->joint, quat_from_vector(turn));
    return quat_from_vector(turn);
}

/// A wrist from the middle of the pelvis, in its frame: X is up, Y forward and Z across.
static Vec3 wrist_from_pelvis(const PhysicsAsset *asset, Side side, ModelPose *pose)
{
    const Vec3 wrist = model_pose_position(pose, asset_segment(asset, SEGMENT_HAND, side)->joint);
    return quat_unrotate(posed_rotation(asset->segments, pose),
                         vec3_sub(wrist, segment_center(asset->segments, pose)));
}

/// Swings an arm back out, so that a wrist which was at `before` comes to rest against the body's side.
static void keep_wrist_outside(const RigBinding *rig, Side side, Vec3 before, ModelPose *pose)
{
    const PhysicsAsset *asset = rig->physics_asset;
    const Segment *pelvis = asset->segments;
    const Segment *hand = asset_segment(asset, SEGMENT_HAND, side);
    const float outward = copysignf(1, quat_unrotate(pelvis->rest_rotation, hand->rest_position).z);
    const Vec3 now = wrist_from_pelvis(asset, side, pose);
    const float pressed = outward * (before.z - now.z);
    if (pressed <= 0)
        return;
    // A wrist that is in front of the body or behind it can pass.
    const float depth = pelvis->radius + hand->radius;
    const float room = maximum(outward * before.z - vec3_length(pelvis->half_axis) - depth, 0) +
                       2 * maximum(fabsf(now.y) - depth, 0) + FLESH_GIVE * rig->metrics.legs[side].length;
    const Vec3 push = quat_rotate(posed_rotation(pelvis, pose),
                                  vec3(0, 0, outward * (pressed - saturate(pressed, room, room))));
    const int shoulder = asset_segment(asset, SEGMENT_UPPER_ARM, side)->joint;
    const Vec3 arm = vec3_sub(model_pose_position(pose, hand->joint), model_pose_position(pose, shoulder));
    model_pose_rotate(pose, shoulder, quat_between(arm, vec3_add(arm, push)));
}

/// Returns the pelvis's rotation, in character space.
static Quat move_pelvis(Vec3 slide, Vec3 angles, const Tick *tick)
{
    PoseEdit *edit = tick->edit;
    const Quat rotation = posed_rotation(tick->rig->physics_asset->segments, &edit->pose);
    const float length = tick->rig->metrics.legs[SIDE_LEFT].length;
    const float standing = 1 - edit->lying;
    Vec3 shift = saturate_length(quat_rotate(rotation, slide), PELVIS_SHIFT * length);
    shift.y = saturate(shift.y, PELVIS_SHIFT * length, PELVIS_RISE * length);
    edit->hips_shift = vec3_add_scaled(edit->hips_shift, shift, standing);

    const Quat turn =
        quat_from_vector(vec3_scale(saturate_length(quat_rotate(rotation, angles), PELVIS_TURN), standing));
    // With no foot IK the pelvis cannot shift, and turns about the root. It then tips toward its shift.
    const Quat tip =
        quat_from_vector(vec3_scale(vec3_cross(VEC3_UP, shift), standing / tick->rig->metrics.hips_height));
    SpineGoal *goal = &edit->goals.spine;
    *goal = (SpineGoal){quat_mul(quat_nlerp(tip, turn, edit->limb_weight), goal->pelvis),
                        quat_mul(turn, goal->chest), quat_mul(turn, goal->head)};
    return turn;
}

/// A bit for each segment that carries the held item, or else the chest.
static uint32_t aiming_segments(const Tick *tick)
{
    const PhysicsAsset *asset = tick->rig->physics_asset;
    const PackOverlay *item = pack_overlay(tick->rig->pack, tick->locomotion->held.overlay);
    const bool is_held = item && item->hand != NO_HAND;
    return linkage_chain(asset, is_held ? asset->indices[SEGMENT_HAND][item->hand]
                                        : asset->indices[SEGMENT_CHEST][SIDE_LEFT]);
}

void hit_offset_pose(const ModuleData *module, const Tick *tick)
{
    const HitReaction *reaction = module->cosmetic;
    if (reaction->time_left == 0)
        return;
    const Linkage *linkage = &((const HitSetup *)module->setup)->linkage;
    const PhysicsAsset *asset = linkage->asset;
    float slide[3] = {0};
    float angles[MAX_SEGMENTS][3] = {0};
    for (int i = 0; i < linkage->count; i++) {
        const Freedom freedom = linkage->freedoms[i];
        (freedom.slides ? slide : angles[freedom.segment])[freedom.axis] = reaction->springs[i].value;
    }

    PoseEdit *edit = tick->edit;
    const Vec3 wrists[SIDE_COUNT] = {wrist_from_pelvis(asset, SIDE_LEFT, &edit->pose),
                                     wrist_from_pelvis(asset, SIDE_RIGHT, &edit->pose)};
    const uint32_t aiming = aiming_segments(tick);
    const uint32_t looking = linkage_chain(asset, asset->indices[SEGMENT_HEAD][SIDE_LEFT]);
    // Hand IK would put a weapon back on its aim, so the aim is knocked off too. So is a look.
    Quat aim_turn = QUAT_IDENTITY;
    for (int index = 1; index < asset->count; index++) {
        if (vec3_length(vec3_load(angles[index])) == 0)
            continue;
        const Quat turn = turn_joint(asset, &asset->segments[index], vec3_load(angles[index]), &edit->pose);
        if (aiming >> index & 1)
            aim_turn = quat_mul(turn, aim_turn);
        if (looking >> index & 1)
            edit->head_kick = quat_mul(turn, edit->head_kick);
    }
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        keep_wrist_outside(tick->rig, side, wrists[side], &edit->pose);
    aim_turn = quat_mul(move_pelvis(vec3_load(slide), vec3_load(angles[0]), tick), aim_turn);
    edit->aim_direction = quat_rotate(aim_turn, edit->aim_direction);
}
