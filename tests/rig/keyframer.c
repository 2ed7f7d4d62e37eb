// The root follows a path. Each foot stands where that path is in the middle of its stance, and swings from
// one such foothold to the next, so a planted foot is exactly still whatever the path does.
#include "rig/keyframer.h"

#include "formats/gltf/glb_writer.h"
#include "support/program.h"

#include <string.h>

// An adult's metres.
static const float ADULT_LEG = 0.85f;
static const float STANCE_TRAVEL = 0.62f; ///< How far the body travels over a planted foot.

static const float LONGEST_REACH = 0.99f; ///< As a fraction of the leg's length.
static const float WALKING_DUTY = 0.6f;

// Seconds. A start or a stop stands, changes its speed evenly, and goes on steadily; or the reverse.
static const float STANDING_TIME = 0.6f;
static const float CHANGING_TIME = 0.8f;
static const float STEADY_TIME = 1;

typedef struct Stride {
    float period;
    float duty; ///< The part of it for which each foot is down.
} Stride;

typedef struct Keyframer {
    TestBody body;
    const ClipSpec *spec;
    const Scene *scene;
    Stride stride;
} Keyframer;

static float size_of(TestBody body)
{
    return body.size > 0 ? body.size : 1;
}

/// Beside an adult's.
static float legs_of(TestBody body)
{
    return size_of(body) * (1 + body.build.thigh / ADULT_LEG);
}

static Stride stride_of(TestBody body, const ClipSpec *spec)
{
    const float legs = legs_of(body);
    const float pace = spec->speed / sqrtf(legs);
    if (pace == 0 || spec->motion == SPEC_GESTURE)
        return (Stride){0.8f, WALKING_DUTY};
    const float stance = STANCE_TRAVEL * legs * minimum(sqrtf(pace / 1.2f), 1) / spec->speed;
    const float period = pace < RUN_FROM ? stance / WALKING_DUTY : sqrtf(legs) * (0.8f - 0.04f * pace);
    const float whole_frames = 2 * roundf(period * TAKE_RATE / 2) / TAKE_RATE;
    return (Stride){whole_frames, pace < RUN_FROM ? WALKING_DUTY : stance / whole_frames};
}

float spec_duration(TestBody body, const ClipSpec *spec)
{
    if (spec->motion == SPEC_CYCLE || spec->motion == SPEC_TREADING)
        return stride_of(body, spec).period;
    const bool changes_speed = spec->motion == SPEC_START || spec->motion == SPEC_STOP;
    return changes_speed ? STANDING_TIME + CHANGING_TIME + STEADY_TIME : 2;
}

/// The distance covered in a start whose top speed is 1.
static float start_distance(float time)
{
    const float changing = clamp(time - STANDING_TIME, 0, CHANGING_TIME);
    return square(changing) / (2 * CHANGING_TIME) + maximum(time - STANDING_TIME - CHANGING_TIME, 0);
}

Root spec_root(TestBody body, const ClipSpec *spec, float time)
{
    const float duration = spec_duration(body, spec);
    const float eased = smoothstep(ramp(time, 0.6f, duration - 0.6f));
    const float distance = spec->motion == SPEC_START ? start_distance(time)
                           : spec->motion == SPEC_STOP
                               ? start_distance(duration) - start_distance(duration - time)
                           : spec->motion == SPEC_GESTURE ? eased * duration
                                                          : time;
    return (Root){vec3_scale(vec3_from_yaw(spec->heading), spec->speed * distance), spec->turn * eased};
}

static Quat pitch(float angle)
{
    return quat_from_axis_angle(VEC3_LEFT, angle);
}

/// A node by its name in person.c, less the prefix and the side.
static int node_named(const Scene *scene, const char *side, const char *name)
{
    char whole[64];
    snprintf(whole, sizeof whole, "m:%s%s", side, name);
    int node = scene->node_count - 1;
    while (node > 0 && strcmp(scene->nodes[node].name, whole) != 0)
        node--;
    CHECK(node > 0);
    return node;
}

static int limb_node(const Scene *scene, Side side, const char *name)
{
    return node_named(scene, side == SIDE_LEFT ? "Left" : "Right", name);
}

/// How far a jump has taken the hips up, or down in its wind-up and its landing.
static float jump_rise(float time)
{
    const float flown = ramp(time, JUMP_TAKE_OFF, JUMP_TOUCH_DOWN);
    const float dip = ramp(time, 0, JUMP_TAKE_OFF) + ramp(time, JUMP_TOUCH_DOWN, JUMP_TOUCH_DOWN + 0.6f);
    return 4 * JUMP_HEIGHT * flown * (1 - flown) - 0.18f * square(sine(PI * dip));
}

/// Where an ankle is at a time and which way its foot points, in the root's frame.
static Root foot_at(const Keyframer *keyframer, Side side, float time)
{
    const ClipSpec *spec = keyframer->spec;
    const float legs = legs_of(keyframer->body);
    const bool is_lame = spec->limps && side == SIDE_LEFT;
    const float period = keyframer->stride.period;
    const float duty = keyframer->stride.duty * (is_lame ? 0.8f : 1);
    const float strides = time / period + (side == SIDE_LEFT ? 0 : spec->limps ? 0.58f : 0.5f);
    const float swing = ramp(strides - floorf(strides), duty, 1);
    const float midstance = time + (floorf(strides) - strides + duty / 2) * period;

    // Treading water is walking with no floor.
    ClipSpec path = *spec;
    path.speed = spec->motion == SPEC_TREADING ? 1 : spec->speed;
    const Root from = spec_root(keyframer->body, &path, midstance);
    const Root to = spec_root(keyframer->body, &path, midstance + period);
    const Vec3 hip = keyframer->scene->nodes[limb_node(keyframer->scene, side, "UpLeg")].local.translation;
    // In a side step one foot passes in front of the other.
    const Root aside = {vec3_turn(vec3(hip.x, 0, hip.x * sine(spec->heading)), spec->twist), spec->twist};
    const Root foothold = root_advance(root_lerp(from, to, smoothstep(swing)), aside);
    Root foot = root_step(spec_root(keyframer->body, &path, time), foothold);

    const float step = vec3_distance(from.position, to.position) / legs + fabsf(to.yaw - from.yaw);
    const float lift = legs * (is_lame ? 0.04f : duty < 0.45f ? 0.25f : 0.08f) * minimum(4 * step, 1);
    foot.position.y = ANKLE_HEIGHT * size_of(keyframer->body) + lift * sine(PI * swing);
    foot.position.y += spec->motion == SPEC_JUMP       ? maximum(jump_rise(time), 0)
                       : spec->motion == SPEC_FALL     ? FALL_LIFT
                       : spec->motion == SPEC_TREADING ? -0.8f
                                                       : 0;
    return foot;
}

/// Sets the model rotations of a leg, from its hip to its ankle. The law of cosines gives the knee.
static void reach_with_leg(const Scene *scene, Side side, Vec3 span, float yaw, Quat *turns)
{
    const int hip = limb_node(scene, side, "UpLeg");
    const float thigh = -scene->nodes[hip + 1].local.translation.y;
    const float shin = -scene->nodes[hip + 2].local.translation.y;
    const float reach = minimum(vec3_length(span), thigh + shin);
    const Quat aim =
        quat_mul(quat_between(vec3(0, -1, 0), vec3_direction(span, VEC3_ZERO)), quat_from_yaw(yaw));
    const float at_hip = (square(thigh) + square(reach) - square(shin)) / (2 * thigh * reach);
    const float at_ankle = (square(shin) + square(reach) - square(thigh)) / (2 * shin * reach);
    turns[hip] = quat_mul(aim, pitch(-arc_cosine(minimum(at_hip, 1))));
    turns[hip + 1] = quat_mul(aim, pitch(arc_cosine(minimum(at_ankle, 1))));
    turns[hip + 2] = quat_from_yaw(yaw);
}

/// Gives the height of the hips, which come down until both feet are within reach.
static float pose_legs(const Keyframer *keyframer, float time, Quat *turns)
{
    const Scene *scene = keyframer->scene;
    const ClipSpec *spec = keyframer->spec;
    const float leg = ADULT_LEG * legs_of(keyframer->body);
    float height = scene->nodes[node_named(scene, "", "Hips")].local.translation.y;
    if (spec->stiff_legs) {
        // The feet sweep back at the spec's speed as they pass under the hips.
        const float rate = 2 * PI / keyframer->stride.period;
        const float angle = spec->speed / (leg * rate) * sine(rate * time);
        turns[limb_node(scene, SIDE_LEFT, "UpLeg")] = pitch(angle);
        turns[limb_node(scene, SIDE_RIGHT, "UpLeg")] = pitch(-angle);
        return height;
    }
    height += (spec->motion == SPEC_JUMP ? jump_rise(time) : 0) - spec->crouch - 0.012f * leg;
    Root feet[SIDE_COUNT];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Vec3 hip = scene->nodes[limb_node(scene, side, "UpLeg")].local.translation;
        feet[side] = foot_at(keyframer, side, time);
        feet[side].position = vec3_sub(feet[side].position, vec3_turn(hip, spec->twist));
        const float away = vec3_length(vec3_flat(feet[side].position));
        CHECK(away < LONGEST_REACH * leg);
        height = minimum(height, feet[side].position.y + sqrtf(square(LONGEST_REACH * leg) - square(away)));
    }
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        reach_with_leg(scene, side, vec3_add_scaled(feet[side].position, VEC3_UP, -height), feet[side].yaw,
                       turns);
    return height;
}

static void pose_upper_body(const Keyframer *keyframer, float time, Quat *turns)
{
    const Scene *scene = keyframer->scene;
    const ClipSpec *spec = keyframer->spec;
    const Quat body = quat_from_yaw(spec->twist);
    const float lap = 2 * PI * time / spec_duration(keyframer->body, spec);
    const float sway = spec->limps ? 0.12f * sine(2 * PI * time / keyframer->stride.period) : 0;
    turns[node_named(scene, "", "Hips")] = body;
    turns[node_named(scene, "", "Spine1")] = quat_mul(quat_mul(body, pitch(spec->stoop + 0.01f * sine(lap))),
                                                      quat_from_axis_angle(VEC3_FORWARD, sway));
    turns[node_named(scene, "", "Head")] = body;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const float sign = side == SIDE_LEFT ? 1 : -1;
        const int arm = limb_node(scene, side, "Arm");
        const Vec3 lead = vec3_sub(foot_at(keyframer, side, time).position,
                                   foot_at(keyframer, side_other(side), time).position);
        float raised = spec->arms_ahead - 0.5f * vec3_turn(lead, -spec->twist).z / legs_of(keyframer->body);
        raised += spec->motion == SPEC_GESTURE && side == SIDE_RIGHT ? 2 * square(square(sine(lap / 2))) : 0;
        const float drop = spec->motion == SPEC_FALL ? 0.9f + 0.15f * sine(lap) : 1.4f;
        turns[arm] =
            quat_mul(quat_mul(body, pitch(-raised)), quat_from_axis_angle(VEC3_FORWARD, -sign * drop));
        turns[arm + 1] = quat_mul(turns[arm], quat_from_yaw(-sign * 0.4f));
    }
}

/// Node 0 is the root joint, and node 1 the hips.
static void pose_at(const Keyframer *keyframer, float time, Transform *locals)
{
    const Scene *scene = keyframer->scene;
    Quat turns[MAX_JOINTS] = {QUAT_IDENTITY}; // A node that is left at zero turns with its parent.
    pose_upper_body(keyframer, time, turns);
    locals[1].translation.y = pose_legs(keyframer, time, turns);
    for (int node = 1; node < scene->node_count; node++) {
        const Quat above = turns[scene->nodes[node].parent];
        turns[node] = quat_dot(turns[node], turns[node]) > 0 ? turns[node] : above;
        locals[node].rotation = quat_mul(quat_inverse(above), turns[node]);
    }
    const Transform root = root_transform(spec_root(keyframer->body, keyframer->spec, time));
    if (keyframer->spec->root_motion == IN_ROOT_JOINT)
        locals[0] = transform_mul(locals[0], root);
    if (keyframer->spec->root_motion == IN_HIPS)
        locals[1] = transform_mul(root, locals[1]);
}

static Animation animate(Arena *arena, const Keyframer *keyframer)
{
    const int nodes = keyframer->scene->node_count;
    const int first = keyframer->spec->t_pose;
    const int frames = first + 1 + (int)roundf(spec_duration(keyframer->body, keyframer->spec) * TAKE_RATE);
    float *times = ARENA_ARRAY(arena, float, frames);
    float *rotations = ARENA_ARRAY(arena, float, 4 * frames * nodes);
    float *positions = ARENA_ARRAY(arena, float, 3 * frames * nodes);
    for (int frame = 0; frame < frames; frame++) {
        Transform locals[MAX_JOINTS];
        scene_sample(keyframer->scene, NULL, 0, locals);
        if (frame >= first)
            pose_at(keyframer, (float)(frame - first) / TAKE_RATE, locals);
        times[frame] = (float)frame / TAKE_RATE;
        for (int node = 0; node < nodes; node++) {
            quat_store(rotations + 4 * (node * frames + frame), locals[node].rotation);
            vec3_store(positions + 3 * (node * frames + frame), locals[node].translation);
        }
    }
    Animation animation = {.name = keyframer->spec->name};
    for (int node = 0; node < nodes; node++) {
        Channel channel = {
            node, PROPERTY_ROTATION, INTERPOLATION_LINEAR, frames, times, rotations + 4 * node * frames};
        animation_add_channel(arena, &animation, channel);
        channel.property = PROPERTY_TRANSLATION;
        channel.values = positions + 3 * node * frames;
        if (node <= 1)
            animation_add_channel(arena, &animation, channel);
    }
    return animation;
}

static void add_vertex(Arena *arena, Mesh *mesh, int node, Vec3 position)
{
    *ARENA_PUSH(arena, mesh->vertices, mesh->vertex_count) =
        (Vertex){.position = position, .joints = {(uint16_t)node}, .weights = {1}};
}

void mesh_add_triangles(Arena *arena, Mesh *mesh)
{
    for (int i = 0; i < mesh->vertex_count; i++) {
        mesh->vertices[i].normal = VEC3_UP;
        for (int corner = 0; corner < 3; corner++)
            *ARENA_PUSH(arena, mesh->indices, mesh->index_count) =
                (uint32_t)((i + corner) % mesh->vertex_count);
    }
    *ARENA_PUSH(arena, mesh->parts, mesh->part_count) =
        (MeshPart){{0, (uint32_t)mesh->index_count}, {1, 1, 1, 1}, .image = NO_IMAGE};
}

static void finish_mesh(Arena *arena, Scene *scene, float size)
{
    Mesh *mesh = &scene->mesh;
    mesh->vertices = NULL;
    mesh->vertex_count = 0;
    add_vertex(arena, mesh, node_named(scene, "", "Head"), vec3(0, HEAD_TOP, 0));
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const float x = scene->nodes[limb_node(scene, side, "UpLeg")].local.translation.x / size;
        add_vertex(arena, mesh, limb_node(scene, side, "Foot"), vec3(x, 0, -0.05f));
        add_vertex(arena, mesh, limb_node(scene, side, "Foot"), vec3(x, 0, FOOT_TIP));
    }
    for (int i = 0; i < mesh->vertex_count; i++)
        mesh->vertices[i].position = vec3_scale(mesh->vertices[i].position, size);
    for (int node = 0; node < mesh->skin_count; node++) {
        Vec3 position = VEC3_ZERO;
        for (int above = node; above > 0; above = scene->nodes[above].parent)
            position = vec3_sub(position, scene->nodes[above].local.translation);
        mesh->skin[node] = (SkinJoint){(uint32_t)node,
                                       matrix_from_transform((Transform){position, QUAT_IDENTITY, VEC3_ONE})};
    }
    mesh_add_triangles(arena, mesh);
}

Scene *keyframe_scene(Arena *arena, TestBody body, const ClipSpec *specs, int count)
{
    Scene *scene = person_scene(arena, body.build);
    for (int node = 0; node < scene->node_count; node++)
        scene->nodes[node].local.translation =
            vec3_scale(scene->nodes[node].local.translation, size_of(body));
    if (scene->mesh.vertex_count > 0)
        finish_mesh(arena, scene, size_of(body));
    for (int i = 0; i < count; i++) {
        const Animation animation =
            animate(arena, &(Keyframer){body, &specs[i], scene, stride_of(body, &specs[i])});
        *ARENA_PUSH(arena, scene->animations, scene->animation_count) = animation;
    }
    return scene;
}

void keyframe_file(Arena *arena, const char *name, TestBody body, const ClipSpec *specs, int count)
{
    amble_error error;
    cr_assert(glb_write(scratch_path(arena, name), keyframe_scene(arena, body, specs, count), &error), "%s",
              error.message);
}
