// Capsules for a rig's segments: a typical adult's, scaled, and then fitted to the mesh if there is one.
#include "pose/physics_asset.h"

#include "pose/constrain.h"

/// Capsule radii by SegmentKind, and other sizes, in metres for a typical adult.
static const float RADII[SEGMENT_KINDS] = {0.11f,  0.1f,   0.11f,  0.095f, 0.072f,
                                           0.048f, 0.038f, 0.048f, 0.038f, 0.032f};
static const float TRUNK_HALF_WIDTH = 0.055f;
static const Vec3 HEAD_CENTER = {0.07f, 0.015f, 0}; ///< From the head's joint.
static const float HAND_LENGTH = 0.16f;
static const float HEEL_LENGTH = 0.06f;
static const float TOE_LENGTH = 0.07f;

/// A capsule's axis stops this many radii short of each end of its bone.
static const float INSET = 0.6f;

/// Limits on the factor by which the mesh may change a radius. Capes and weapons would take it further.
static const float MIN_RADIUS_SCALE = 0.75f;
static const float MAX_RADIUS_SCALE[SEGMENT_KINDS] = {5, 5, 5, 12, 3, 3, 1, 3, 3, 2};

/// The least half length of a trunk capsule's axis, in radii. A rounder trunk would roll for ever.
static const float LEAST_TRUNK_WIDTH = 0.4f;

enum {
    MOST_TRIANGLES = 4000, ///< A larger mesh is sampled.
    OVERLAP_STEPS = 4
};

static Vec3 to_segment_space(const Segment *segment, Vec3 model_position)
{
    return quat_unrotate(segment->rest_rotation, vec3_sub(model_position, segment->rest_position));
}

/// A capsule from `first` to `last` along X.
static void set_capsule_span(Segment *segment, float first, float last, float inset)
{
    segment->center.x = (first + last) / 2;
    segment->half_axis = vec3(maximum((last - first) / 2 - inset * segment->radius, 0), 0, 0);
}

static void shape_segment(const PhysicsAsset *asset, const RigBinding *rig, Segment *segment)
{
    const Skeleton *skeleton = &rig->pack->skeleton;
    const LegMetrics *leg = &rig->metrics.legs[segment->side];
    const float size = rig->metrics.size;
    segment->radius = RADII[segment->kind] * size;
    if (segment->kind == SEGMENT_HEAD) {
        const Transform head = skeleton_joint_model(skeleton, skeleton->rest, skeleton->bones[BONE_HEAD]);
        segment->center = vec3_add_scaled(to_segment_space(segment, head.translation), HEAD_CENTER, size);
    } else if (segment->kind == SEGMENT_FOOT) {
        set_capsule_span(segment, -HEEL_LENGTH * size, leg->ball.z + TOE_LENGTH * size, 1);
        segment->center.y = segment->radius - leg->sole_heights[SOLE_HEEL];
    } else if (segment->kind == SEGMENT_HAND) {
        set_capsule_span(segment, 0, HAND_LENGTH * size, INSET);
    } else if (segment->kind >= SEGMENT_THIGH) {
        set_capsule_span(segment, 0, vec3_distance(segment[1].rest_position, segment->rest_position), INSET);
    } else {
        const Vec3 below =
            segment->kind == SEGMENT_PELVIS
                ? vec3_lerp(asset_segment(asset, SEGMENT_THIGH, SIDE_LEFT)->rest_position,
                            asset_segment(asset, SEGMENT_THIGH, SIDE_RIGHT)->rest_position, 0.5f)
                : segment->rest_position;
        segment->center = to_segment_space(segment, vec3_lerp(below, segment[1].rest_position, 0.45f));
        segment->half_axis = vec3(0, 0, TRUNK_HALF_WIDTH * size);
    }
}

/// Sums over a segment's part of the mesh, weighted by area.
typedef struct MeshSums {
    float area;
    Vec3 position;
    float distance; ///< From the capsule's axis.
    float depth;    ///< In front of the centre or behind it.
    float width;    ///< To either side of it.
} MeshSums;

static float distance_from_line(const Segment *segment, Vec3 position)
{
    const Vec3 offset = vec3_sub(position, segment->center);
    const Vec3 line = vec3_direction(segment->half_axis, VEC3_ZERO);
    const float half_length = vec3_length(segment->half_axis);
    return vec3_distance(offset, vec3_scale(line, clamp(vec3_dot(offset, line), -half_length, half_length)));
}

static int segment_carrying(const PhysicsAsset *asset, const Skeleton *skeleton, int joint)
{
    for (; joint != NO_JOINT; joint = skeleton->parents[joint])
        for (int index = 0; index < asset->count; index++)
            if (asset->segments[index].joint == joint)
                return index;
    return NO_SEGMENT;
}

static const SkinJoint *strongest_joint(const amble_pack *pack, const Vertex *vertex)
{
    int best = 0;
    for (int i = 1; i < 4; i++)
        best = vertex->weights[i] > vertex->weights[best] ? i : best;
    return &pack->skin[vertex->joints[best]];
}

static void measure_mesh(const PhysicsAsset *asset, const amble_pack *pack, MeshSums mesh_sums[MAX_SEGMENTS])
{
    const int stride = 3 * (1 + pack->index_count / (3 * MOST_TRIANGLES));
    for (int first = 0; first + 3 <= pack->index_count; first += stride) {
        const SkinJoint *owner = strongest_joint(pack, &pack->vertices[pack->indices[first]]);
        const int index =
            segment_carrying(asset, &pack->skeleton, constrained_limb_joint(pack, (int)owner->joint));
        if (index == NO_SEGMENT)
            continue;
        const Transform model = skeleton_joint_model(&pack->skeleton, pack->skeleton.rest, (int)owner->joint);
        Vec3 corners[3];
        for (int i = 0; i < 3; i++) {
            const Vec3 bound =
                matrix_point(&owner->inverse_bind, pack->vertices[pack->indices[first + i]].position);
            corners[i] = to_segment_space(&asset->segments[index], transform_point(model, bound));
        }
        const float area =
            vec3_length(vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
        const Vec3 middle = vec3_lerp(vec3_lerp(corners[0], corners[1], 0.5f), corners[2], 1.0f / 3);
        mesh_sums[index].area += area;
        mesh_sums[index].position = vec3_add_scaled(mesh_sums[index].position, middle, area);
        mesh_sums[index].depth += fabsf(middle.y - asset->segments[index].center.y) * area;
        mesh_sums[index].width += fabsf(middle.z - asset->segments[index].center.z) * area;
        mesh_sums[index].distance += distance_from_line(&asset->segments[index], middle) * area;
    }
}

static bool is_measured(const MeshSums *sums)
{
    return sums->area > 1e-12f && isfinite(sums->area + sums->distance) && vec3_is_finite(sums->position);
}

/// A trunk is taken as an oval tube, whose half axes are pi / 2 times its mean depth and width.
static void fit_radius(Segment *segment, const MeshSums *sums)
{
    const bool is_trunk = segment->kind < SEGMENT_HEAD;
    const float radius = (is_trunk ? PI / 2 * sums->depth : sums->distance) / sums->area;
    segment->radius *= clamp(radius / segment->radius, MIN_RADIUS_SCALE, MAX_RADIUS_SCALE[segment->kind]);
    if (is_trunk)
        segment->half_axis.z = clamp(PI / 2 * sums->width / sums->area - segment->radius,
                                     LEAST_TRUNK_WIDTH * segment->radius, segment->radius);
}

/// Fits radii to the mesh. The spine runs down the back and a head may be any size, so those capsules are
/// first centred on their vertices.
static void fit_to_mesh(PhysicsAsset *asset, const amble_pack *pack)
{
    MeshSums mesh_sums[MAX_SEGMENTS] = {0};
    measure_mesh(asset, pack, mesh_sums);
    for (int index = 0; index < asset->count; index++) {
        Segment *segment = &asset->segments[index];
        if (segment->kind < SEGMENT_THIGH && is_measured(&mesh_sums[index])) {
            const Vec3 mean = vec3_scale(mesh_sums[index].position, 1 / mesh_sums[index].area);
            const bool is_head = segment->kind == SEGMENT_HEAD;
            const Vec3 shift = {is_head ? mean.x - segment->center.x : 0, mean.y - segment->center.y, 0};
            const float furthest = segment->radius * (is_head ? MAX_RADIUS_SCALE[SEGMENT_HEAD] : 0.5f);
            segment->center = vec3_add(segment->center, vec3_limit(shift, furthest));
        }
        mesh_sums[index] = (MeshSums){0};
    }
    measure_mesh(asset, pack, mesh_sums);
    for (int index = 0; index < asset->count; index++) {
        Segment *segment = &asset->segments[index];
        if (segment->kind != SEGMENT_FOOT && is_measured(&mesh_sums[index]))
            fit_radius(segment, &mesh_sums[index]);
    }
}

static bool overlap_at_rest(const Segment *a, const Segment *b)
{
    for (int step = -OVERLAP_STEPS; step <= OVERLAP_STEPS; step++) {
        const Vec3 own = vec3_add_scaled(a->center, a->half_axis, (float)step / OVERLAP_STEPS);
        const Vec3 position =
            to_segment_space(b, vec3_add(a->rest_position, quat_rotate(a->rest_rotation, own)));
        if (distance_from_line(b, position) < a->radius + b->radius)
            return true;
    }
    return false;
}

/// Whether two segments are so close that their joint limits already keep them apart.
static bool are_neighbours(SegmentKind a, SegmentKind b)
{
    const bool is_in_trunk = b <= SEGMENT_HEAD || b == SEGMENT_UPPER_ARM;
    return (a <= SEGMENT_HEAD && is_in_trunk) || (a == SEGMENT_BELLY && b == SEGMENT_THIGH);
}

void physics_asset_fit_shapes(PhysicsAsset *asset, const RigBinding *rig)
{
    for (int index = 0; index < asset->count; index++)
        shape_segment(asset, rig, &asset->segments[index]);
    fit_to_mesh(asset, rig->pack);
    for (int later = 0; later < asset->count; later++) {
        for (int earlier = 0; earlier <= later; earlier++) {
            Segment *a = &asset->segments[earlier];
            Segment *b = &asset->segments[later];
            if (b->parent == earlier || are_neighbours(a->kind, b->kind) || overlap_at_rest(a, b)) {
                a->ignores |= 1u << later;
                b->ignores |= 1u << earlier;
            }
        }
    }
}
