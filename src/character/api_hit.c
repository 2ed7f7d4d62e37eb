// The call of <amble/hit.h>.
#include "character/tick.h"

#include "actions/ragdoll/ragdoll.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "base/spelling.h"
#include "modifiers/hit/hit.h"

#include <amble/hit.h>

/// A larger component, of an impulse in N s or of a point in metres from the body, would overflow its square.
static const double LARGEST_COMPONENT = 1e9;

/// VRM's bones of the face, which a humanoid here does not have.
static const char *const FACE_BONES[] = {"leftEye", "rightEye", "jaw"};

/// The humanoid bone that a joint is or hangs from. What lies above the hips counts as them.
static Bone bone_carrying(const Skeleton *skeleton, int joint)
{
    for (; joint != NO_JOINT; joint = skeleton->parents[joint])
        for (Bone bone = 0; bone < BONE_COUNT; bone++)
            if (skeleton->bones[bone] == joint)
                return bone;
    return BONE_HIPS;
}

/// A VRM name need not be in the skeleton: the part of the body that it names is there all the same.
static bool find_named_bone(const amble_pack *pack, const char *name, Bone *bone, amble_error *error)
{
    *bone = bone_named(name);
    for (int joint = 0; joint < pack->skeleton.joint_count && *bone == BONE_COUNT; joint++)
        if (strcmp(pack_joint_name(pack, joint), name) == 0)
            *bone = bone_carrying(&pack->skeleton, joint);
    for (int i = 0; i < COUNT_OF(FACE_BONES) && *bone == BONE_COUNT; i++)
        if (strcmp(FACE_BONES[i], name) == 0)
            *bone = BONE_HEAD;
    if (*bone != BONE_COUNT)
        return true;
    Spelling spelling = {.given = name};
    for (Bone known = 0; known < BONE_COUNT; known++)
        spelling_offer(&spelling, bone_name(known));
    for (int joint = 0; joint < pack->skeleton.joint_count; joint++)
        spelling_offer(&spelling, pack_joint_name(pack, joint));
    return FAIL(error, "there is no bone or joint \"%.80s\"; did you mean \"%.80s\"?", name,
                spelling.nearest);
}

static bool find_bone(const amble_pack *pack, const amble_impulse *impulse, Bone *bone, amble_error *error)
{
    if (impulse->bone)
        return find_named_bone(pack, impulse->bone, bone, error);
    if (impulse->joint >= (uint32_t)pack->skeleton.joint_count)
        return FAIL(error, "amble_impulse.joint is %u, but the pack has %d joints", impulse->joint,
                    pack->skeleton.joint_count);
    *bone = bone_carrying(&pack->skeleton, (int)impulse->joint);
    return true;
}

static SegmentKind segment_kind_of(Bone bone)
{
    static const SegmentKind KINDS[BONE_HAND] = {
        [BONE_HIPS] = SEGMENT_PELVIS,       [BONE_SPINE] = SEGMENT_BELLY,
        [BONE_CHEST] = SEGMENT_CHEST,       [BONE_UPPER_CHEST] = SEGMENT_CHEST,
        [BONE_NECK] = SEGMENT_HEAD,         [BONE_HEAD] = SEGMENT_HEAD,
        [BONE_UPPER_LEG] = SEGMENT_THIGH,   [BONE_LOWER_LEG] = SEGMENT_SHIN,
        [BONE_FOOT] = SEGMENT_FOOT,         [BONE_TOES] = SEGMENT_FOOT,
        [BONE_SHOULDER] = SEGMENT_CHEST,    [BONE_UPPER_ARM] = SEGMENT_UPPER_ARM,
        [BONE_LOWER_ARM] = SEGMENT_FOREARM,
    };
    return bone_on_left(bone) < BONE_HAND ? KINDS[bone_on_left(bone)] : SEGMENT_HAND;
}

/// Keeps a vector's direction, however long it is.
static Vec3 vec3_of_doubles(double x, double y, double z)
{
    const double sizes[] = {x < 0 ? -x : x, y < 0 ? -y : y, z < 0 ? -z : z};
    double largest = LARGEST_COMPONENT;
    for (int axis = 0; axis < 3; axis++)
        largest = sizes[axis] > largest ? sizes[axis] : largest;
    const double scale = LARGEST_COMPONENT / largest;
    return vec3((float)(x * scale), (float)(y * scale), (float)(z * scale));
}

/// The nearest point of a segment's capsule. Both are from its joint, in its own frame.
static Vec3 nearest_in_segment(const Segment *segment, Vec3 point)
{
    const Vec3 offset = vec3_sub(point, segment->center);
    const float half_length = vec3_length(segment->half_axis);
    const Vec3 axis = vec3_direction(segment->half_axis, VEC3_ZERO);
    const Vec3 core = vec3_scale(axis, clamp(vec3_dot(offset, axis), -half_length, half_length));
    return vec3_add(vec3_add(segment->center, core), vec3_limit(vec3_sub(offset, core), segment->radius));
}

static Blow make_blow(const PhysicsAsset *asset, const RagdollPose *pose, Bone bone,
                      const amble_impulse *given, float mass)
{
    const int index = asset->indices[segment_kind_of(bone)][bone_side(bone)];
    const Segment *segment = &asset->segments[index];
    Vec3 point = bone_on_left(bone) == BONE_SHOULDER
                     ? asset_segment(asset, SEGMENT_UPPER_ARM, bone_side(bone))->joint_offset
                     : segment->center;
    if (given->has_point) {
        Vec3 joints[MAX_SEGMENTS];
        linkage_joints(asset, pose->rotations, joints);
        const Point joint = point_add(pose->hips, joints[index]);
        const Vec3 offset =
            vec3_of_doubles(given->point[0] - joint.x, given->point[1] - joint.y, given->point[2] - joint.z);
        point = nearest_in_segment(segment, quat_unrotate(pose->rotations[index], offset));
    }
    const Vec3 impulse = vec3_of_doubles(given->impulse[0], given->impulse[1], given->impulse[2]);
    return (Blow){index, quat_rotate(pose->rotations[index], point), vec3_scale(impulse, 1 / mass)};
}

bool amble_character_hit(const amble_archetype *archetype, amble_character *character,
                         const amble_impulse *given, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_character_hit(archetype, character, given, error));
    amble_impulse impulse;
    sized_read(&impulse, sizeof impulse, given);
    if (sized_size(given) == 0)
        return FAIL(error, "set the size field of the amble_impulse");
    if (!vec3_is_finite(vec3_load(impulse.impulse)))
        return FAIL(error, "amble_impulse.impulse must be finite");
    for (int axis = 0; axis < 3 && impulse.has_point; axis++)
        if (!isfinite(impulse.point[axis]))
            return FAIL(error, "amble_impulse.point must be finite");
    Bone bone = BONE_HIPS;
    if (!find_bone(archetype->rig.pack, &impulse, &bone, error))
        return false;

    impulse.bone = bone_name(bone); // A joint's index would not outlast the pack.
    NOTE_CALL(character, NULL, GAME_HIT, .impulse = impulse);
    modules_catch_up(archetype, character);
    const PhysicsAsset *asset = &archetype->physics_asset;
    const Mover *mover = &character->gameplay.mover;
    const ModuleData ragdoll = module_data_of(archetype, character, &RAGDOLL_ACTION.module);
    const ModuleData hit = module_data_of(archetype, character, &HIT_MODIFIER);
    const bool is_simulated = ((const Ragdoll *)ragdoll.gameplay)->state == RAGDOLL_SIMULATED;
    if (correction_is_resimulating(&character->cosmetic.correction) && !is_simulated)
        return true; // The pose has had this hit.
    RagdollPose pose = ((const HitSetup *)hit.setup)->standing;
    ragdoll_pose_carry(&pose, (Point){0}, mover->position, mover->yaw);
    ragdoll_find_pose(&ragdoll, mover, &pose);

    const Blow blow = make_blow(asset, &pose, bone, &impulse, ragdoll_mass(asset, ragdoll.settings));
    ragdoll_add_blow(&ragdoll, mover, blow);
    if (is_simulated)
        return true;
    hit_add(&hit, &archetype->rig, mover, &pose, blow);
    const Point capsule = mover->position;
    const Vec3 point = impulse.has_point
                           ? vec3_of_doubles(impulse.point[0] - capsule.x, impulse.point[1] - capsule.y,
                                             impulse.point[2] - capsule.z)
                           : VEC3_ZERO;
    hit_record(&hit, &archetype->rig, bone, point, blow.impulse);
    return true;
}
