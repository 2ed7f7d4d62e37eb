#include "character/actor.h"
#include "core/rig/skin.h"
#include "core/starter/mannequin.h"
#include "core/starter/starter.h"
#include "core/support/geometry.h"
#include "formats/sample.h"
#include "support/check.h"

#include <stdlib.h>

Test(mannequin, has_unreal_names_and_stands_on_the_floor)
{
    Arena arena = {0};
    const Rig *rig = mannequin_rig(&arena);
    const Skeleton *skeleton = &rig->skeleton;
    cr_assert_str_eq(rig->names[skeleton_limb(skeleton, SIDE_LEFT, BONE_LOWER_LEG)], "calf_l");
    cr_assert_str_eq(rig->names[skeleton_limb(skeleton, SIDE_RIGHT, BONE_LITTLE + 2)], "pinky_03_r");
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        const int joint = skeleton->bones[bone];
        CHECK(skeleton->parents[joint] < joint);
        CHECK_VEC3(skeleton_joint_model(skeleton, skeleton->rest, joint).translation,
                   mannequin_position(bone), 1e-6);
    }
    float lowest = 1;
    float highest = 0;
    for (int i = 0; i < rig->mesh.vertex_count; i++) {
        lowest = minimum(lowest, rig->mesh.vertices[i].position.y);
        highest = maximum(highest, rig->mesh.vertices[i].position.y);
    }
    CHECK_NEAR(lowest, 0, 0);
    CHECK_NEAR(highest, 1.8, 0.005);
    arena_free(&arena);
}

Test(mannequin, vertices_follow_nearby_joints_of_their_own_side)
{
    Arena arena = {0};
    const Mesh mesh = mannequin_mesh(&arena);
    for (const Vertex *vertex = mesh.vertices; vertex < mesh.vertices + mesh.vertex_count; vertex++) {
        CHECK_NEAR(vertex->weights[0] + vertex->weights[1] + vertex->weights[2] + vertex->weights[3], 1,
                   1e-6);
        CHECK_NEAR(vec3_length(vertex->normal), 1, 1e-5);
        const Vec3 local = matrix_point(&mesh.skin[vertex->joints[0]].inverse_bind, vertex->position);
        CHECK(vec3_length(local) < 0.55f);
        CHECK((vertex->position.x - local.x) * vertex->position.x >= 0);
    }
    arena_free(&arena);
}

/// For each vertex, the first that has the same position.
static int *weld(Arena *arena, const Mesh *mesh)
{
    int *welded = ARENA_ARRAY(arena, int, mesh->vertex_count);
    for (int i = 0; i < mesh->vertex_count; i++)
        while (vec3_distance(mesh->vertices[welded[i]].position, mesh->vertices[i].position) > 0)
            welded[i]++;
    return welded;
}

static int next_corner(int index)
{
    return index - index % 3 + (index + 1) % 3;
}

static int compare_edges(const void *a, const void *b)
{
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

static int find_set(int *sets, int member)
{
    while (sets[member] != member)
        member = sets[member] = sets[sets[member]];
    return member;
}

/// Euler's formula then also rules out handles, and points at which two sheets meet.
Test(mannequin, the_skin_is_one_watertight_surface)
{
    Arena arena = {0};
    const Mesh mesh = mannequin_mesh(&arena);
    const int *welded = weld(&arena, &mesh);
    int *sets = ARENA_COPY(&arena, int, welded, mesh.vertex_count);
    int *edges = ARENA_ARRAY(&arena, int, mesh.index_count);
    for (int i = 0; i < mesh.index_count; i++) {
        const int from = welded[mesh.indices[i]];
        const int to = welded[mesh.indices[next_corner(i)]];
        edges[i] = from * mesh.vertex_count + to;
        const int joined = find_set(sets, to);
        sets[find_set(sets, from)] = joined;
    }
    qsort(edges, (size_t)mesh.index_count, sizeof *edges, compare_edges);
    for (int i = 0; i < mesh.index_count; i++) {
        const int back = edges[i] % mesh.vertex_count * mesh.vertex_count + edges[i] / mesh.vertex_count;
        CHECK(back != edges[i] && (i == 0 || edges[i] != edges[i - 1]));
        CHECK(bsearch(&back, edges, (size_t)mesh.index_count, sizeof *edges, compare_edges));
    }
    int points = 0;
    for (int i = 0; i < mesh.vertex_count; i++) {
        // A seam must not open when the body moves, nor show in the shading.
        const Vertex *twin = &mesh.vertices[welded[i]];
        CHECK_VEC3(mesh.vertices[i].normal, twin->normal, 0);
        for (int k = 0; k < 4; k++)
            CHECK(mesh.vertices[i].joints[k] == twin->joints[k] &&
                  mesh.vertices[i].weights[k] == twin->weights[k]);
        CHECK(find_set(sets, i) == find_set(sets, 0));
        points += welded[i] == i;
    }
    cr_assert_eq(points - mesh.index_count / 2 + mesh.index_count / 3, 2);
    CHECK(mesh.index_count / 3 < 10000);
    arena_free(&arena);
}

Test(mannequin, faces_outward_and_is_blue_on_the_left_and_orange_on_the_right)
{
    Arena arena = {0};
    const Mesh mesh = mannequin_mesh(&arena);
    double volume = 0;
    int coloured = 0;
    for (const MeshPart *part = mesh.parts; part < mesh.parts + mesh.part_count; part++) {
        const float blueness = part->color[2] - part->color[0];
        coloured += fabsf(blueness) > 0.3f;
        for (uint32_t i = part->indices.first; i < part->indices.first + part->indices.count; i += 3) {
            const Vec3 a = mesh.vertices[mesh.indices[i]].position;
            const Vec3 b = mesh.vertices[mesh.indices[i + 1]].position;
            const Vec3 c = mesh.vertices[mesh.indices[i + 2]].position;
            volume += vec3_dot(a, vec3_cross(b, c)) / 6;
            CHECK(fabsf(blueness) < 0.3f || blueness * (a.x + b.x + c.x) > 0);
        }
    }
    cr_assert_eq(coloured, 2);
    CHECK_NEAR(volume, 0.07, 0.01); // A person of this height, in cubic metres.
    arena_free(&arena);
}

static float weight_of(const Vertex *vertex, int joint)
{
    float weight = 0;
    for (int i = 0; i < 4; i++)
        weight += vertex->joints[i] == joint ? vertex->weights[i] : 0;
    return weight;
}

Test(mannequin, every_joint_moves_skin_and_no_weight_jumps_along_an_edge)
{
    Arena arena = {0};
    const Mesh mesh = mannequin_mesh(&arena);
    for (int joint = MANNEQUIN_ROOT + 1; joint < MANNEQUIN_JOINTS; joint++) {
        float heaviest = 0;
        for (int i = 0; i < mesh.index_count; i++) {
            const float weight = weight_of(&mesh.vertices[mesh.indices[i]], joint);
            CHECK_NEAR(weight_of(&mesh.vertices[mesh.indices[next_corner(i)]], joint), weight, 0.5);
            heaviest = maximum(heaviest, weight);
        }
        cr_assert(heaviest > 0.4f, "joint %d has at most %g of a vertex", joint, heaviest);
    }
    arena_free(&arena);
}

/// Twice the signed area of a triangle in the texture. It is positive if it is anticlockwise, with v down.
static double uv_area(const float *a, const float *b, const float *c)
{
    return ((double)b[1] - a[1]) * ((double)c[0] - a[0]) - ((double)b[0] - a[0]) * ((double)c[1] - a[1]);
}

/// Paints a triangle's texels, checks that none was painted before, and counts them.
static int paint_once(bool *painted, int size, const float *a, const float *b, const float *c)
{
    int low[2];
    int high[2];
    for (int axis = 0; axis < 2; axis++) {
        low[axis] = (int)(minimum(a[axis], minimum(b[axis], c[axis])) * (float)size);
        high[axis] = (int)(maximum(a[axis], maximum(b[axis], c[axis])) * (float)size);
        CHECK(low[axis] > 0 && high[axis] < size - 1);
    }
    int count = 0;
    for (int y = low[1]; y <= high[1]; y++) {
        for (int x = low[0]; x <= high[0]; x++) {
            const float texel[2] = {((float)x + 0.5f) / (float)size, ((float)y + 0.5f) / (float)size};
            if (uv_area(a, b, texel) <= 0 || uv_area(b, c, texel) <= 0 || uv_area(c, a, texel) <= 0)
                continue;
            CHECK(!painted[y * size + x]);
            painted[y * size + x] = true;
            count++;
        }
    }
    return count;
}

static void check_unwrap(Arena *arena, const Mesh *mesh)
{
    const int size = 2048;
    bool *painted = ARENA_ARRAY(arena, bool, size *size);
    int covered = 0;
    double *areas = ARENA_ARRAY(arena, double, mesh->index_count);
    double *uv_areas = ARENA_ARRAY(arena, double, mesh->index_count);
    double area = 0;
    double uv_total = 0;
    for (int i = 0; i < mesh->index_count; i += 3) {
        const Vertex *a = &mesh->vertices[mesh->indices[i]];
        const Vertex *b = &mesh->vertices[mesh->indices[i + 1]];
        const Vertex *c = &mesh->vertices[mesh->indices[i + 2]];
        areas[i] =
            vec3_length(vec3_cross(vec3_sub(b->position, a->position), vec3_sub(c->position, a->position)));
        uv_areas[i] = uv_area(a->uv, b->uv, c->uv);
        CHECK(uv_areas[i] > 0); // No triangle is mirrored.
        area += areas[i];
        uv_total += uv_areas[i];
        covered += paint_once(painted, size, a->uv, b->uv, c->uv);
    }
    double even = 0; // The part of the skin whose texels are within a fifth of the mean size.
    for (int i = 0; i < mesh->index_count; i += 3)
        even += fabs(sqrt(areas[i] / uv_areas[i] * uv_total / area) - 1) < 0.2 ? areas[i] / area : 0;
    cr_log_info("the charts cover %.0f%%, and %.1f%% is even", 100.0 * covered / (size * size), 100 * even);
    CHECK(covered > size * size / 2);
    CHECK(even > 0.95);
}

Test(mannequin, the_unwrap_is_even_and_never_overlaps_in_the_pack_or_in_an_export)
{
    Arena arena = {0};
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    const amble_pack *pack = actor.pack;
    check_unwrap(&arena, &(Mesh){.vertices = ARENA_COPY(&arena, Vertex, pack->vertices, pack->vertex_count),
                                 .indices = ARENA_COPY(&arena, uint32_t, pack->indices, pack->index_count),
                                 .index_count = pack->index_count});
    actor_close(&actor);
    succeeded(AMBLE(&arena, "starter", "-o", "starter.glb"));
    const Scene exported = must_read_file(&arena, scratch_path(&arena, "starter.glb"));
    check_unwrap(&arena, &exported.mesh);
    arena_free(&arena);
}

/// The volume of the left arm between two distances from the body, in the T-pose with one joint twisted.
static double arm_volume(Arena *arena, const Rig *rig, Bone twisted, float degrees, bool drives,
                         const float *span)
{
    Take take = {.rig = rig, .frame_count = 1};
    take.locals = ARENA_COPY(arena, Transform, rig->skeleton.rest, MANNEQUIN_JOINTS);
    take.locals[mannequin_joint(twisted)].rotation = quat_from_axis_angle(VEC3_LEFT, degrees * DEGREES);
    if (drives)
        mannequin_drive_twists(&take);
    EditPose pose = edit_pose_make(arena, rig);
    edit_pose_load(&pose, take.locals);
    const SkinPoint *points = skin_points(arena, &pose);
    double volume = 0; // By the divergence theorem, for a field that is parallel to the tube's open ends.
    for (int i = 0; i < rig->mesh.index_count; i += 3) {
        const Vec3 rest = rig->mesh.vertices[rig->mesh.indices[i]].position;
        if (rest.x < span[0] || rest.x > span[1])
            continue;
        const Vec3 a = points[rig->mesh.indices[i]].position;
        const Vec3 b = points[rig->mesh.indices[i + 1]].position;
        const Vec3 c = points[rig->mesh.indices[i + 2]].position;
        const Vec3 middle = vec3_scale(vec3_add(a, vec3_add(b, c)), 1.0f / 3);
        const Vec3 out = vec3_reject(vec3_sub(middle, mannequin_position(BONE_HAND)), VEC3_LEFT);
        volume += vec3_dot(out, vec3_cross(vec3_sub(b, a), vec3_sub(c, a))) / 4;
    }
    return volume;
}

/// Linear skinning shrinks a ring that is shared by two joints a quarter turn apart to half its area.
Test(mannequin, a_twisted_forearm_keeps_its_volume)
{
    Arena arena = {0};
    const Rig *rig = mannequin_rig(&arena);
    const float forearm[] = {0.5f, 0.73f};
    const float wrist[] = {0.68f, 0.73f};
    for (int sign = -1; sign <= 1; sign += 2) {
        for (int i = 0; i < 2; i++) {
            const float *span = i ? wrist : forearm;
            const double rest = arm_volume(&arena, rig, BONE_HAND, 0, true, span);
            const double driven = arm_volume(&arena, rig, BONE_HAND, 90 * (float)sign, true, span) / rest;
            const double bare = arm_volume(&arena, rig, BONE_HAND, 90 * (float)sign, false, span) / rest;
            cr_log_info("%s: %.2f with the twist joint, %.2f without", i ? "wrist" : "forearm", driven, bare);
            CHECK_NEAR(driven, 1, 0.15);
            CHECK(span == forearm || bare < 0.65);
        }
    }
    arena_free(&arena);
}

static const struct {
    const char *name;
    Bone bone;
    Bone source;
    float share;
} TWISTS[] = {{"upperarm_twist_01", BONE_UPPER_ARM, BONE_UPPER_ARM, -0.5f},
              {"lowerarm_twist_01", BONE_LOWER_ARM, BONE_HAND, 0.5f},
              {"thigh_twist_01", BONE_UPPER_LEG, BONE_UPPER_LEG, -0.5f},
              {"calf_twist_01", BONE_LOWER_LEG, BONE_FOOT, 0.5f}};

/// The angle that is left of a rotation once its swing is undone.
static float twist_about(Vec3 axis, Quat rotation)
{
    const Vec3 across = vec3_direction(vec3_cross(axis, VEC3_FORWARD), VEC3_UP);
    const Quat twist = quat_mul(quat_between(quat_rotate(rotation, axis), axis), rotation);
    return vec3_angle_about(axis, across, quat_rotate(twist, across));
}

/// Checks each twist joint against its source, and raises `largest` to the size of that source's twist.
static void check_twists(Arena *arena, const Rig *rig, const Transform *locals, float *largest)
{
    for (int i = 0; i < SIDE_COUNT * COUNT_OF(TWISTS); i++) {
        const Side side = (Side)(i % 2);
        const Bone bone = bone_on(side, TWISTS[i / 2].bone);
        const int joint = mannequin_twist_joint(bone);
        CHECK_TEXT(rig->names[joint], arena_format(arena, "%s_%c", TWISTS[i / 2].name, "lr"[side]));
        CHECK(rig->skeleton.parents[joint] == mannequin_joint(bone));
        const Vec3 axis = vec3_direction(rig->skeleton.rest[mannequin_joint(bone + 1)].translation, VEC3_UP);
        const float source =
            twist_about(axis, locals[mannequin_joint(bone_on(side, TWISTS[i / 2].source))].rotation);
        CHECK_NEAR(wrap_angle(twist_about(axis, locals[joint].rotation) / TWISTS[i / 2].share - source), 0,
                   0.01);
        largest[i / 2] = maximum(largest[i / 2], fabsf(source));
    }
}

Test(mannequin, twist_joints_are_keyed_in_every_clip_and_never_flip)
{
    Arena arena = {0};
    const Starter starter = starter_create_with_items(&arena, STARTER_DEFAULT);
    float largest[COUNT_OF(TWISTS)] = {0};
    for (const Take *take = starter.takes; take < starter.takes + starter.take_count; take++) {
        for (int frame = 0; frame < take->frame_count; frame++) {
            const Transform *locals = take_frame(take, frame);
            const Transform *before = take_frame(take, int_max(frame - 1, 0));
            check_twists(&arena, starter.rig, locals, largest);
            for (int joint = MANNEQUIN_FIRST_TWIST; joint < MANNEQUIN_JOINTS; joint++)
                if (!(fabsf(quat_dot(locals[joint].rotation, before[joint].rotation)) > cosine(PI / 4)))
                    cr_assert_fail("%s: %s flips in frame %d", take->name, starter.rig->names[joint], frame);
        }
    }
    for (int i = 0; i < COUNT_OF(TWISTS); i++)
        CHECK(largest[i] > 10 * DEGREES);
    arena_free(&arena);
}

Test(mannequin, twist_joints_follow_ik)
{
    Arena arena = {0};
    const Rig *rig = mannequin_rig(&arena);
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    actor_take(&actor, "rifle"); // Aiming places both hands by IK, and turning twists the locked feet.
    actor.input.facing = AMBLE_FACING_AIM;
    float largest[COUNT_OF(TWISTS)] = {0};
    for (int tick = 0; tick < 180; tick++) {
        actor.input.view_pitch = 0.8f * sine((float)tick / 20);
        actor.input.view_yaw = (float)tick / 60;
        actor_tick(&actor);
        Transform locals[MANNEQUIN_JOINTS];
        for (int joint = MANNEQUIN_ROOT + 1; joint < MANNEQUIN_JOINTS; joint++) {
            const Matrix parent = matrix_inverse(&actor.models[rig->skeleton.parents[joint]]);
            const Matrix local = matrix_mul(&parent, &actor.models[joint]);
            locals[joint].rotation =
                quat_from_axes(matrix_column(&local, 0), matrix_column(&local, 1), matrix_column(&local, 2));
        }
        check_twists(&arena, rig, locals, largest);
    }
    for (int i = 0; i < COUNT_OF(TWISTS); i++)
        CHECK(largest[i] > 5 * DEGREES);
    actor_close(&actor);
    arena_free(&arena);
}
