#include "rig/person.h"

#include "core/rig/standing.h"

#include <string.h>

enum {
    MOST_NODES = 96,
    RING_POINTS = 12,
    RINGS = 12,
    NAME_COUNT = 14,
    STANCE_FRAMES = 18
};

static const char MIXAMO[] =
    "m:Hips,m:Spine%d,m:Neck,m:Head,m:%sUpLeg,m:%sLeg,m:%sFoot,m:%sToeBase,m:%sShoulder,"
    "m:%sArm,m:%sForeArm,m:%sHand,Left,Right";

typedef struct Maker {
    Arena *arena;
    Build build;
    const char *names[NAME_COUNT];
    Node *nodes;
    int count;
    Vec3 positions[MOST_NODES]; ///< In the T-pose.
    Quat axes[MOST_NODES];
    int bones[BONE_COUNT];
    Random random;
} Maker;

static int add(Maker *maker, const char *name, int parent, Vec3 offset)
{
    const int node = maker->count++;
    maker->nodes[node] = (Node){.name = name, .parent = parent, .is_joint = true};
    maker->positions[node] = vec3_add(parent == NO_JOINT ? VEC3_ZERO : maker->positions[parent], offset);
    maker->axes[node] = maker->build.axes ? random_quat(&maker->random) : QUAT_IDENTITY;
    return node;
}

static int add_sided(Maker *maker, const char *format, Side side, int parent, Vec3 left)
{
    const Vec3 offset = {side == SIDE_LEFT ? left.x : -left.x, left.y, left.z};
    return add(maker, arena_format(maker->arena, format, maker->names[12 + side]), parent, offset);
}

static int add_bone(Maker *maker, Side side, Bone bone, int parent, Vec3 left)
{
    const char *format = maker->names[4 + bone - BONE_UPPER_LEG];
    return maker->bones[bone_on(side, bone)] = add_sided(maker, format, side, parent, left);
}

static void add_leg(Maker *maker, Side side)
{
    const Build *build = &maker->build;
    const int hip = add_bone(maker, side, BONE_UPPER_LEG, maker->bones[BONE_HIPS],
                             vec3(0.09f + build->hip_width, -0.05f, 0));
    const int knee = add_bone(maker, side, BONE_LOWER_LEG, hip, vec3(0, -0.43f - build->thigh, 0));
    const int foot = add_bone(maker, side, BONE_FOOT, knee,
                              vec3(0, -0.42f - (side == SIDE_LEFT ? build->left_shin : 0), 0));
    if (!build->no_toes)
        add_bone(maker, side, BONE_TOES, foot, vec3(0, BALL_HEIGHT - ANKLE_HEIGHT, 0.13f + build->foot));
    if (build->helpers)
        add_sided(maker, "ik_foot_%s", side, 0, vec3(0.09f + build->hip_width, ANKLE_HEIGHT, 0));
}

static void add_arm(Maker *maker, Side side, int chest)
{
    static const char *const FINGERS[] = {"Thumb", "Index", "Middle", "Ring", "Pinky"};
    const int collar = add_bone(maker, side, BONE_SHOULDER, chest, vec3(0.03f, 0.1f, 0));
    const int arm = add_bone(maker, side, BONE_UPPER_ARM, collar, vec3(0.15f, 0, 0));
    const int elbow = add_bone(maker, side, BONE_LOWER_ARM, arm, vec3(0.28f, 0, 0));
    const int hand = add_bone(maker, side, BONE_HAND, elbow, vec3(0.26f, 0, 0));
    for (int finger = 0; finger < 5 && maker->build.fingers; finger++) {
        Vec3 offset = finger == 0 ? vec3(0.03f, 0, 0.03f) : vec3(0.09f, 0, 0.05f - 0.02f * (float)finger);
        for (int i = 0, parent = hand; i < 3; i++, offset = vec3(0.03f, 0, 0))
            parent = add_sided(maker, arena_format(maker->arena, "%%sHand%s%d", FINGERS[finger], i + 1), side,
                               parent, offset);
    }
    if (maker->build.helpers)
        add_sided(maker, "forearm_twist_%s", side, elbow, vec3(0.13f, 0, 0));
    if (maker->build.helpers && side == SIDE_RIGHT)
        add(maker, "sword", hand, vec3(-0.07f, -0.02f, 0));
    for (int i = 0, parent = chest; i < 3 && maker->build.wings; i++)
        parent = add_sided(maker, arena_format(maker->arena, "wing%d_%%s", i), side, parent,
                           vec3(i ? 0.6f : 0.1f, 0, -0.1f));
}

static void add_skeleton(Maker *maker)
{
    const Build *build = &maker->build;
    const int root = add(maker, "Armature", NO_JOINT, VEC3_ZERO);
    const int hips = add(maker, maker->names[0], root, vec3(0, 0.9f + build->thigh + ANKLE_HEIGHT, 0));
    maker->bones[BONE_HIPS] = hips;
    int chest = hips;
    const int spine_count = 3 + build->more_spine;
    for (int i = 0; i < spine_count; i++)
        chest = add(maker, arena_format(maker->arena, maker->names[1], i + 1), chest,
                    vec3(0, 0.36f / (float)spine_count, 0));
    maker->bones[BONE_SPINE] = hips + 1;
    maker->bones[BONE_CHEST] = chest;
    maker->bones[BONE_HEAD] =
        add(maker, maker->names[3], add(maker, maker->names[2], chest, vec3(0, 0.15f, 0)), vec3(0, 0.1f, 0));
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        add_arm(maker, side, chest);
        if (!build->no_legs)
            add_leg(maker, side);
    }
    for (int i = 0, parent = hips; i < 4 && build->helpers; i++)
        parent = add(maker, arena_format(maker->arena, "tail%d", i), parent, vec3(0, 0, -0.3f));
}

bool walk_is_planted(Side side, int frame)
{
    return (frame + (int)side * TAKE_RATE / 2) % TAKE_RATE < STANCE_FRAMES;
}

static Quat pitch(float angle)
{
    return quat_from_axis_angle(VEC3_LEFT, angle);
}

/// The foot lies flat, rolls onto its ball and swings. The law of cosines gives the knee.
static void pose_leg(const Maker *maker, Side side, int frame, float hip_height, Quat *turns)
{
    const int *leg = &maker->bones[limb_bone(side, LIMB_LEG)];
    const float phase = (float)((frame + (int)side * TAKE_RATE / 2) % TAKE_RATE) / TAKE_RATE;
    const float stance = (float)STANCE_FRAMES / TAKE_RATE;
    const float swing = ramp(phase, stance, 1);
    const float roll = 0.5f * smoothstep(ramp(phase, 0.4f, stance)) * (1 - smoothstep(swing));
    const Vec3 ball = {0, BALL_HEIGHT + 0.06f * sine(PI * swing),
                       WALK_SPEED * (smoothstep(swing) - phase + 0.4f)};
    Vec3 ankle = vec3_sub(ball, quat_rotate(pitch(roll), vec3(0, BALL_HEIGHT - ANKLE_HEIGHT, 0.13f)));
    ankle.y -= hip_height;
    const float thigh = maker->positions[leg[0]].y - maker->positions[leg[1]].y;
    const float shin = maker->positions[leg[1]].y - maker->positions[leg[2]].y;
    const float reach = vec3_length(ankle);
    const float lean = arc_tangent(-ankle.z, -ankle.y);
    turns[leg[0]] =
        pitch(lean - arc_cosine((square(thigh) + square(reach) - square(shin)) / (2 * thigh * reach)));
    turns[leg[1]] =
        pitch(lean + arc_cosine((square(shin) + square(reach) - square(thigh)) / (2 * shin * reach)));
    turns[leg[2]] = pitch(roll);
}

/// Fills in how joints have turned from the T-pose, and gives the hips' move. Frame -1 is the zero pose.
static Vec3 pose_turns(const Maker *maker, int frame, Quat *turns)
{
    const Build *build = &maker->build;
    const float time = (float)frame / TAKE_RATE;
    const float sink = 0.02f + 0.015f * (1 + cosine(4 * PI * (time - 0.03f)));
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const float sign = side == SIDE_LEFT ? 1 : -1;
        const int *arm = &maker->bones[limb_bone(side, LIMB_ARM)];
        const float drop = build->on_all_fours ? PI / 2 : frame < 0 ? build->arm_drop : 1.45f;
        turns[arm[0]] = quat_from_axis_angle(VEC3_FORWARD, -sign * drop);
        if (frame < 0)
            continue;
        turns[arm[0]] = quat_mul(pitch(sign * 0.3f * cosine(2 * PI * time)), turns[arm[0]]);
        turns[arm[1]] = quat_mul(turns[arm[0]], quat_from_yaw(-sign * 0.5f));
        turns[arm[2]] = quat_mul(turns[arm[1]], pitch(build->wrist_roll * sine(2 * PI * time)));
        pose_leg(maker, side, frame, maker->positions[maker->bones[BONE_UPPER_LEG]].y - sink, turns);
    }
    if (build->on_all_fours)
        turns[maker->bones[BONE_SPINE]] = pitch(PI / 2);
    if (frame < 0)
        return VEC3_ZERO;
    turns[maker->bones[BONE_CHEST]] = quat_from_yaw(0.15f * sine(2 * PI * time));
    return vec3(0, -sink, build->in_place ? 0 : WALK_SPEED * time);
}

static void pose_locals(const Maker *maker, int frame, Transform *locals)
{
    const Build *build = &maker->build;
    Quat turns[MOST_NODES] = {{0}};
    const Vec3 move = pose_turns(maker, frame, turns);
    const Quat world = quat_mul(pitch(build->z_up ? PI / 2 : 0), quat_from_yaw(build->yaw));
    const float per_metre = build->unit > 0 ? 1 / build->unit : 1;
    turns[0] = QUAT_IDENTITY;
    locals[0] = (Transform){quat_rotate(world, vec3(0, build->floor * per_metre, 0)),
                            quat_mul(world, maker->axes[0]), VEC3_ONE};
    for (int node = 1; node < maker->count; node++) {
        const int parent = maker->nodes[node].parent;
        if (quat_dot(turns[node], turns[node]) == 0)
            turns[node] = turns[parent];
        Vec3 offset = vec3_sub(maker->positions[node], maker->positions[parent]);
        offset = vec3_scale(vec3_add_scaled(offset, move, node == maker->bones[BONE_HIPS]), per_metre);
        const Quat rotation = quat_mul(quat_inverse(quat_mul(turns[parent], maker->axes[parent])),
                                       quat_mul(turns[node], maker->axes[node]));
        locals[node] = (Transform){quat_unrotate(maker->axes[parent], offset),
                                   frame < 0 && build->heap ? QUAT_IDENTITY : rotation, VEC3_ONE};
    }
}

static Animation *make_walk(const Maker *maker)
{
    const int frames = (int)(maker->build.seconds * TAKE_RATE + 0.5f) + 1;
    float *times = ARENA_ARRAY(maker->arena, float, frames);
    Quat *rotations = ARENA_ARRAY(maker->arena, Quat, frames * maker->count);
    Vec3 *path = ARENA_ARRAY(maker->arena, Vec3, frames);
    for (int frame = 0; frame < frames; frame++) {
        Transform locals[MOST_NODES];
        pose_locals(maker, frame, locals);
        times[frame] = (float)frame / TAKE_RATE;
        path[frame] = locals[maker->bones[BONE_HIPS]].translation;
        for (int node = 0; node < maker->count; node++)
            rotations[node * frames + frame] = locals[node].rotation;
    }
    Channel *channels = ARENA_ARRAY(maker->arena, Channel, maker->count + 1);
    for (int node = 0; node < maker->count; node++)
        channels[node] = (Channel){
            node, PROPERTY_ROTATION, INTERPOLATION_LINEAR, frames, times, (float *)&rotations[node * frames]};
    channels[maker->count] = (Channel){
        maker->bones[BONE_HIPS], PROPERTY_TRANSLATION, INTERPOLATION_LINEAR, frames, times, (float *)path};
    const Animation walk = {
        .name = "walk", .end = times[frames - 1], .channels = channels, .channel_count = maker->count + 1};
    return ARENA_COPY(maker->arena, Animation, &walk, 1);
}

/// A barrel round the trunk, and a point under each foot. It is bound in the T-pose.
static Mesh make_mesh(const Maker *maker)
{
    Mesh mesh = {.skin = ARENA_ARRAY(maker->arena, SkinJoint, maker->count), .skin_count = maker->count};
    for (int node = 0; node < maker->count; node++) {
        const Transform bind = {maker->positions[node], maker->axes[node], VEC3_ONE};
        mesh.skin[node] = (SkinJoint){(uint32_t)node, matrix_from_transform(transform_inverse(bind))};
    }
    const int hips = maker->bones[BONE_HIPS];
    for (int i = 0; i < RINGS * RING_POINTS; i++) {
        Vec3 position = vec3_scale(vec3_from_yaw(2 * PI * (float)i / RING_POINTS), maker->build.girth);
        const int ring = i / RING_POINTS;
        position.y = maker->positions[hips].y - 0.3f + 0.04f * (float)ring;
        *ARENA_PUSH(maker->arena, mesh.vertices, mesh.vertex_count) =
            (Vertex){.position = position, .joints = {(uint16_t)hips}, .weights = {1}};
    }
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const int foot = maker->bones[bone_on(side, BONE_FOOT)];
        *ARENA_PUSH(maker->arena, mesh.vertices, mesh.vertex_count) = (Vertex){
            .position = vec3_flat(maker->positions[foot]), .joints = {(uint16_t)foot}, .weights = {1}};
    }
    return mesh;
}

Scene *person_scene(Arena *arena, Build build)
{
    Maker maker = {arena, build, .nodes = ARENA_ARRAY(arena, Node, MOST_NODES), .random = {build.axes}};
    const char *names = build.names ? build.names : MIXAMO;
    for (int i = 0; i < NAME_COUNT; i++) {
        const int length = (int)strcspn(names, ",");
        maker.names[i] = arena_format(arena, "%.*s", length, names);
        names += length + (names[length] == ',');
    }
    add_skeleton(&maker);
    Transform locals[MOST_NODES];
    pose_locals(&maker, -1, locals);
    for (int node = 0; node < maker.count; node++)
        maker.nodes[node].local = locals[node];
    const Scene scene = {
        .path = "person.glb",
        .format = "glTF",
        .units_known = build.unit == 0,
        .nodes = maker.nodes,
        .node_count = maker.count,
        .animations = build.seconds > 0 ? make_walk(&maker) : NULL,
        .animation_count = build.seconds > 0,
        .mesh = build.girth > 0 ? make_mesh(&maker) : (Mesh){0},
    };
    return ARENA_COPY(arena, Scene, &scene, 1);
}

Import must_import(Arena *arena, const Scene *scene, const RigOptions *options)
{
    Import import;
    amble_error error;
    cr_assert(rig_import(arena, scene, options, &import, &error), "%s", error.message);
    return import;
}

Take person(Arena *arena, Build build)
{
    return stood_take(arena, person_scene(arena, build));
}

Take stood_take(Arena *arena, const Scene *scene)
{
    const Import import = must_import(arena, scene, NULL);
    amble_error error;
    Take take = {.rig = import.rig};
    CHECK(scene->animation_count == 0 || take_import(arena, &import, 0, &take, &error));
    rig_stand(arena, import.rig, &take, scene->animation_count);
    return take;
}

int joint_named(const Rig *rig, const char *name)
{
    int joint = rig->skeleton.joint_count - 1;
    while (joint != NO_JOINT && strcmp(rig->names[joint], name) != 0)
        joint--;
    cr_assert(joint != NO_JOINT, "no joint %s", name);
    return joint;
}

EditPose edit_pose_at(Arena *arena, const Take *take, int frame)
{
    EditPose pose = edit_pose_make(arena, take->rig);
    edit_pose_load(&pose, take_frame(take, frame));
    return pose;
}

float worst_slip(Arena *arena, const Take *take, bool mirrored)
{
    float worst = 0;
    for (int frame = 0; frame + 1 < take->frame_count; frame++) {
        const EditPose now = edit_pose_at(arena, take, frame);
        const EditPose next = edit_pose_at(arena, take, frame + 1);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            const Bone ball = bone_on(side, BONE_TOES);
            const float slip = vec3_distance(edit_pose_position(&now, ball), edit_pose_position(&next, ball));
            CHECK(isfinite(slip));
            if (walk_is_planted(mirrored ? side_other(side) : side, frame))
                worst = maximum(worst, slip);
        }
    }
    return worst;
}

void check_lengths(Arena *arena, const Take *take)
{
    const Skeleton *skeleton = &take->rig->skeleton;
    const EditPose rest = edit_pose_make(arena, take->rig);
    for (int frame = 0; frame < take->frame_count; frame++) {
        const EditPose pose = edit_pose_at(arena, take, frame);
        for (int joint = 0; joint < skeleton->joint_count; joint++)
            if (skeleton_descends(skeleton, skeleton->parents[joint], skeleton->bones[BONE_HIPS]))
                CHECK_NEAR(vec3_length(edit_pose_offset(&pose, joint)),
                           vec3_length(edit_pose_offset(&rest, joint)), 1e-4);
    }
}
