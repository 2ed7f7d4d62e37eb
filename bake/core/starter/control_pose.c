#include "core/starter/control_pose.h"

#include "pose/ik.h"

// The relaxed stand, as it differs from the T-pose. Nobody stands with their feet level.
static const float STANDING_DIP = 0.005f;
static const Sole STANDING_SOLES[SIDE_COUNT] = {{{0.125f, 0, 0.127f}, 6, 0}, {{-0.135f, 0, 0.067f}, -12, 0}};
static const Arm STANDING_ARM = {.swing = -3, .spread = 8, .twist = 12, .elbow = 15, .shrug = -4, .palm = 8};

const ControlPose CROUCHED = {
    .hips = {0, -0.39f, -0.14f},
    .pelvis = {.pitch = 28},
    .chest = {.pitch = 50},
    .head = {.pitch = 8},
    .knees_out = 18,
    .arms = {{.swing = 50, .spread = 11, .twist = 10, .elbow = 48, .hunch = 6, .grip = 0.2f},
             {.swing = 42, .spread = 11, .twist = 10, .elbow = 54, .hunch = 6, .grip = 0.2f}},
};

static const float HEEL_TO_BALL = 0.18f;
static const float TOES_FREE_HEIGHT = 0.1f; ///< Metres. Above this height the floor no longer bends the toes.
static const float LEVEL_HAND_TURN = 84;    ///< Degrees from the T-pose, in which the palm faces down.
static const float BRACED_REACH = 0.537f;
static const float LEVEL_PALM = 80;
static const float KNEE_FOLLOWS_FOOT = 0.65f;

/// How much of the rotation from the pelvis to the chest each joint has made, and then from the chest to the
/// head.
static const float SPINE_WEIGHT = 0.35f;
static const float CHEST_WEIGHT = 0.7f;
static const float NECK_WEIGHT = 0.45f;

/// The bend of a finger's three joints, at ease and in a fist. Each finger curls more than the one before.
static const float EASY_CURL[3] = {14, 24, 14};
static const float FIST_CURL[3] = {78, 92, 55};
static const float CURL_PER_FINGER = 0.22f;
static const float THUMB_CURL = 0.4f;
static const float THUMB_TUCK = 14;

static Quat about(Vec3 axis, float degrees)
{
    return quat_from_axis_angle(axis, degrees * DEGREES);
}

static Quat rotation_of(Angles angles)
{
    const Quat tipped = quat_mul(about(VEC3_UP, angles.yaw), about(VEC3_LEFT, angles.pitch));
    return quat_mul(tipped, about(VEC3_FORWARD, angles.roll));
}

/// From one bone's joint to the next bone's, in the T-pose.
static Vec3 bone_vector(Bone bone)
{
    return vec3_sub(mannequin_position(bone + 1), mannequin_position(bone));
}

Sole sole_standing(Side side)
{
    return STANDING_SOLES[side];
}

Vec3 sole_ankle(Sole sole)
{
    const Vec3 ball_joint = {0, mannequin_position(BONE_TOES).y, 0};
    const Vec3 flat_ankle = vec3_sub(ball_joint, bone_vector(BONE_FOOT));
    const Vec3 pivot = sole.pitch > 0 ? ball_joint : vec3(0, 0, -HEEL_TO_BALL);
    const Vec3 rocked =
        vec3_add(pivot, quat_rotate(about(VEC3_LEFT, sole.pitch), vec3_sub(flat_ankle, pivot)));
    return vec3_add(sole.ball, vec3_turn(rocked, sole.yaw * DEGREES));
}

Sole sole_from_ankle(Vec3 ankle, float yaw, float pitch)
{
    return (Sole){vec3_sub(ankle, sole_ankle((Sole){VEC3_ZERO, yaw, pitch})), yaw, pitch};
}

float leg_length(float knee)
{
    const float thigh = vec3_length(bone_vector(BONE_UPPER_LEG));
    const float shin = vec3_length(bone_vector(BONE_LOWER_LEG));
    return sqrtf(square(thigh) + square(shin) + 2 * thigh * shin * cosine(knee * DEGREES));
}

static Vec3 pelvis_position(const ControlPose *controls)
{
    return vec3_add_scaled(vec3_add(mannequin_position(BONE_HIPS), controls->hips), VEC3_UP, -STANDING_DIP);
}

Vec3 control_pose_hip(const ControlPose *controls, Side side)
{
    const Vec3 offset =
        vec3_sub(mannequin_position(bone_on(side, BONE_UPPER_LEG)), mannequin_position(BONE_HIPS));
    return vec3_add(pelvis_position(controls), quat_rotate(rotation_of(controls->pelvis), offset));
}

/// A leg or an arm, from its root. Its middle joint bends the positive way about the hinge.
typedef struct Reach {
    Vec3 upper; ///< The direction of each bone.
    Vec3 lower;
    Vec3 hinge;
} Reach;

static Reach limb_reaching(Bone upper_bone, Vec3 target, Vec3 rough_hinge)
{
    const float upper = vec3_length(bone_vector(upper_bone));
    const float lower = vec3_length(bone_vector(upper_bone + 1));
    const Vec3 along = vec3_direction(target, VEC3_UP);
    const Vec3 hinge = vec3_direction(vec3_reject(rough_hinge, along), VEC3_LEFT);
    const Limb straight = {VEC3_ZERO, vec3_scale(along, upper), vec3_scale(along, upper + lower)};
    const Limb limb = ik_solve(straight, (LimbGoal){.target = target, .bend = vec3_cross(along, hinge)}).limb;
    return (Reach){vec3_direction(limb.middle, along), vec3_direction(vec3_sub(limb.end, limb.middle), along),
                   hinge};
}

/// The rotation that lays a bone along a direction, and its hinge along another.
static Quat bone_rotation(Bone bone, Vec3 rest_hinge, Vec3 direction, Vec3 hinge)
{
    const Vec3 rest = vec3_direction(bone_vector(bone), VEC3_UP);
    const Quat from = quat_from_axes(rest_hinge, rest, vec3_cross(rest_hinge, rest));
    return quat_mul(quat_from_axes(hinge, direction, vec3_cross(hinge, direction)), quat_inverse(from));
}

static Reach leg_reaching(const ControlPose *controls, Side side, Sole sole)
{
    const Vec3 across_hips = quat_rotate(rotation_of(controls->pelvis), VEC3_LEFT);
    const Vec3 across_foot =
        vec3_turn(VEC3_LEFT, (sole.yaw + side_sign(side) * controls->knees_out) * DEGREES);
    return limb_reaching(BONE_UPPER_LEG, vec3_sub(sole_ankle(sole), control_pose_hip(controls, side)),
                         vec3_lerp(across_hips, across_foot, KNEE_FOLLOWS_FOOT));
}

Vec3 control_pose_knee(const ControlPose *controls, Side side, Sole sole)
{
    return vec3_add_scaled(control_pose_hip(controls, side), leg_reaching(controls, side, sole).upper,
                           vec3_length(bone_vector(BONE_UPPER_LEG)));
}

// These write each bone's rotation from the T-pose, in the control pose's space.

static void pose_spine(const ControlPose *controls, Quat *bones)
{
    const Quat pelvis = rotation_of(controls->pelvis);
    const Quat chest = rotation_of(controls->chest);
    bones[BONE_HIPS] = pelvis;
    bones[BONE_SPINE] = quat_slerp(pelvis, chest, SPINE_WEIGHT);
    bones[BONE_CHEST] = quat_slerp(pelvis, chest, CHEST_WEIGHT);
    bones[BONE_UPPER_CHEST] = chest;
    bones[BONE_HEAD] = rotation_of(controls->head);
    bones[BONE_NECK] = quat_slerp(chest, bones[BONE_HEAD], NECK_WEIGHT);
}

static void pose_leg(const ControlPose *controls, Side side, Quat *bones)
{
    Sole sole = controls->feet[side];
    sole.ball = vec3_add(sole.ball, sole_standing(side).ball);
    sole.yaw += sole_standing(side).yaw;
    const Reach leg = leg_reaching(controls, side, sole);
    const float pitch = sole.pitch > 180 ? sole.pitch - 360 : sole.pitch; // A roll counts whole turns.
    const float toe_pitch =
        minimum(pitch, pitch * maximum(smoothstep(sole.ball.y / TOES_FREE_HEIGHT), controls->airborne));
    bones[bone_on(side, BONE_UPPER_LEG)] = bone_rotation(BONE_UPPER_LEG, VEC3_LEFT, leg.upper, leg.hinge);
    bones[bone_on(side, BONE_LOWER_LEG)] = bone_rotation(BONE_LOWER_LEG, VEC3_LEFT, leg.lower, leg.hinge);
    bones[bone_on(side, BONE_FOOT)] = rotation_of((Angles){sole.yaw, sole.pitch, 0});
    bones[bone_on(side, BONE_TOES)] = rotation_of((Angles){sole.yaw, toe_pitch, 0});
    if (controls->swivels[side] == 0)
        return;
    const Vec3 to_hip = vec3_sub(control_pose_hip(controls, side), sole_ankle(sole));
    const Quat swivel = about(vec3_direction(to_hip, VEC3_UP), side_sign(side) * controls->swivels[side]);
    for (Bone bone = bone_on(side, BONE_UPPER_LEG); bone <= bone_on(side, BONE_TOES); bone++)
        bones[bone] = quat_mul(swivel, bones[bone]);
}

static void pose_fingers(float grip, Side side, Quat *bones)
{
    const float sign = side_sign(side);
    for (int finger = 0; finger < 5; finger++) {
        const Bone first = bone_on(side, BONE_THUMB + 3 * finger);
        const bool is_thumb = finger == 0;
        const Vec3 axis =
            is_thumb ? vec3_direction(vec3(0.6f, 0.6f * sign, -0.5f * sign), VEC3_UP) : vec3(0, 0, -sign);
        Quat rotation = bones[bone_on(side, BONE_HAND)];
        if (is_thumb)
            rotation = quat_mul(rotation, about(axis, THUMB_TUCK * minimum(1 + grip, 1)));
        for (int joint = 0; joint < 3; joint++) {
            const float easy = EASY_CURL[joint] * (1 + CURL_PER_FINGER * (float)(finger - 1));
            const float curl = grip < 0 ? easy * (1 + grip) : lerp(easy, FIST_CURL[joint], grip);
            rotation =
                quat_mul(rotation, about(axis, is_thumb ? THUMB_CURL * curl * (float)joint / 2 : curl));
            bones[first + joint] = rotation;
        }
    }
}

static Vec3 shoulder_position(const ControlPose *controls, Side side, const Quat *bones)
{
    const Bone chain[] = {BONE_HIPS,
                          BONE_SPINE,
                          BONE_CHEST,
                          BONE_UPPER_CHEST,
                          bone_on(side, BONE_SHOULDER),
                          bone_on(side, BONE_UPPER_ARM)};
    Vec3 position = pelvis_position(controls);
    for (int i = 0; i < 5; i++) {
        const Vec3 link = vec3_sub(mannequin_position(chain[i + 1]), mannequin_position(chain[i]));
        position = vec3_add(position, quat_rotate(bones[chain[i]], link));
    }
    return position;
}

static void pose_arm(const ControlPose *controls, Side side, Quat *bones)
{
    const Arm *arm = &controls->arms[side];
    const float sign = side_sign(side);
    const Quat chest = bones[BONE_UPPER_CHEST];
    const Angles clavicle = {-sign * arm->hunch, 0, sign * (STANDING_ARM.shrug + arm->shrug)};
    bones[bone_on(side, BONE_SHOULDER)] = quat_mul(chest, rotation_of(clavicle));

    // The angles give an arm that hangs along -Y, with its elbow bending about -X.
    const Angles raised = {0, -(STANDING_ARM.swing + arm->swing), sign * (STANDING_ARM.spread + arm->spread)};
    const Quat twist = about(VEC3_UP, -sign * (STANDING_ARM.twist + arm->twist));
    const Quat hanging = quat_mul(chest, quat_mul(rotation_of(raised), twist));
    const float elbow = (STANDING_ARM.elbow + arm->elbow) * DEGREES;
    const float forearm = vec3_length(bone_vector(BONE_LOWER_ARM));
    const Vec3 bent = {0, -vec3_length(bone_vector(BONE_UPPER_ARM)) - forearm * cosine(elbow),
                       forearm * sine(elbow)};
    Vec3 to_target = vec3_sub(arm->target, shoulder_position(controls, side, bones));
    if (arm->palm_down > 0) // An arm that bears weight does not lock.
        to_target = vec3_limit(to_target, BRACED_REACH);
    const Reach limb =
        limb_reaching(BONE_UPPER_ARM, vec3_lerp(quat_rotate(hanging, bent), to_target, arm->on_target),
                      quat_rotate(hanging, vec3(-1, 0, 0)));

    const Vec3 rest_hinge = {0, -sign, 0};
    const Bone upper = bone_on(side, BONE_UPPER_ARM);
    const Quat half_palm =
        about(VEC3_LEFT, (STANDING_ARM.palm + lerp(arm->palm, LEVEL_PALM, arm->palm_down)) / 2);
    bones[upper] = bone_rotation(upper, rest_hinge, limb.upper, limb.hinge);
    // The forearm and the wrist split the palm's twist, which suits characters with no twist joints too.
    bones[upper + 1] = quat_mul(bone_rotation(upper + 1, rest_hinge, limb.lower, limb.hinge), half_palm);
    bones[upper + 2] =
        quat_mul(quat_mul(bones[upper + 1], half_palm), about(VEC3_FORWARD, -sign * arm->wrist));
    if (arm->palm_down > 0) {
        const Quat level = about(VEC3_UP, -sign * LEVEL_HAND_TURN);
        bones[upper + 2] = quat_slerp(bones[upper + 2], level, arm->palm_down);
    }
    pose_fingers(arm->grip, side, bones);
}

void control_pose_write(const ControlPose *controls, Root space, Take *take, int frame)
{
    Quat rotations[MANNEQUIN_FIRST_TWIST];
    Quat *bones = &rotations[mannequin_joint(0)];
    pose_spine(controls, bones);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        pose_leg(controls, side, bones);
        pose_arm(controls, side, bones);
    }

    const Skeleton *skeleton = &take->rig->skeleton;
    const Transform root = root_transform(root_step(space, take->root[frame]));
    Transform *locals = take_frame(take, frame);
    rotations[MANNEQUIN_ROOT] = root.rotation;
    locals[MANNEQUIN_ROOT] = root_transform(take->root[frame]);
    for (int joint = MANNEQUIN_ROOT + 1; joint < MANNEQUIN_JOINTS; joint++) {
        const Quat parent = rotations[skeleton->parents[joint]];
        locals[joint] = skeleton->rest[joint];
        if (joint < MANNEQUIN_FIRST_TWIST)
            locals[joint].rotation = quat_normalize(quat_mul(quat_inverse(parent), rotations[joint]));
    }
    locals[mannequin_joint(BONE_HIPS)].translation =
        transform_point(transform_inverse(root), pelvis_position(controls));
}

static Angles angles_mirror(Angles angles)
{
    return (Angles){-angles.yaw, angles.pitch, -angles.roll};
}

ControlPose control_pose_mirror(const ControlPose *controls)
{
    ControlPose mirror = {
        .hips = vec3_on(SIDE_RIGHT, controls->hips),
        .pelvis = angles_mirror(controls->pelvis),
        .chest = angles_mirror(controls->chest),
        .head = angles_mirror(controls->head),
        .airborne = controls->airborne,
        .knees_out = controls->knees_out,
    };
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Sole *sole = &controls->feet[side_other(side)];
        mirror.feet[side] = (Sole){vec3_on(SIDE_RIGHT, sole->ball), -sole->yaw, sole->pitch};
        mirror.swivels[side] = controls->swivels[side_other(side)];
        mirror.arms[side] = controls->arms[side_other(side)];
        mirror.arms[side].target.x *= -1;
    }
    return mirror;
}

Take take_blank(Arena *arena, const Rig *mannequin, int frame_count, uint32_t flags)
{
    return (Take){
        .rig = mannequin,
        .flags = CLIP_STARTER | flags,
        .frame_count = frame_count,
        .rate = TAKE_RATE,
        .locals = ARENA_ARRAY(arena, Transform, frame_count * MANNEQUIN_JOINTS),
        .root = ARENA_ARRAY(arena, Root, frame_count),
        .contacts = {ARENA_ARRAY(arena, float, frame_count), ARENA_ARRAY(arena, float, frame_count)},
        .tags = ARENA_ARRAY(arena, uint32_t, frame_count),
    };
}
