#include "render/figure.h"

#include "base/memory.h"
#include "core/support/geometry.h"
#include "render/loft.h"
#include "render/palette.h"

// Lengths in this file are metres on a person whose head joint is this high, and scale with the skeleton.
static const float HEAD_HEIGHT = 1.6f;

typedef struct FigureBuilder {
    Arena *arena;
    const Skeleton *skeleton;
    Transform *rest; ///< In model space.
    float size;
    Mesh mesh;
} FigureBuilder;

/// A limb's radius at its start, at its fullest a third of the way along, and at its end.
typedef struct Taper {
    float start, belly, end;
} Taper;

static int joint_of(const FigureBuilder *builder, Bone bone)
{
    return builder->skeleton->bones[bone];
}

static Vec3 bone_position(const FigureBuilder *builder, Bone bone)
{
    return builder->rest[joint_of(builder, bone)].translation;
}

/// A ring square to `axis`, whose depth lies as nearly forward as it can.
static Ring ring_around(const FigureBuilder *builder, int joint, Vec3 center, Vec3 axis, float width,
                        float depth)
{
    const Vec3 through = vec3_direction(vec3_reject(VEC3_FORWARD, axis), VEC3_UP);
    return (Ring){.center = center,
                  .across = vec3_scale(vec3_cross(through, axis), width * builder->size),
                  .through = vec3_scale(through, depth * builder->size),
                  .joint = joint};
}

static void add_loft(FigureBuilder *builder, Loft loft)
{
    loft.first_cap *= builder->size;
    loft.last_cap *= builder->size;
    loft_add(builder->arena, &builder->mesh, &loft);
}

/// An ellipsoid at an offset from a bone.
static void add_ball(FigureBuilder *builder, Bone bone, Vec3 offset, Vec3 radii)
{
    const Vec3 center = vec3_add_scaled(bone_position(builder, bone), offset, builder->size);
    const Ring ring = ring_around(builder, joint_of(builder, bone), center, VEC3_UP, radii.x, radii.z);
    add_loft(builder, (Loft){&ring, 1, radii.y, radii.y, 0});
}

static void add_rod(FigureBuilder *builder, Bone bone, Vec3 from, Vec3 to, Taper taper)
{
    const Vec3 axis = vec3_direction(vec3_sub(to, from), VEC3_UP);
    const int joint = joint_of(builder, bone);
    const Ring rings[] = {
        ring_around(builder, joint, from, axis, taper.start, taper.start),
        ring_around(builder, joint, vec3_lerp(from, to, 0.33f), axis, taper.belly, taper.belly),
        ring_around(builder, joint, to, axis, taper.end, taper.end),
    };
    add_loft(builder, (Loft){rings, COUNT_OF(rings), taper.start, taper.end, 0});
}

static void add_limb(FigureBuilder *builder, Side side, Bone left_bone, Taper taper)
{
    const Bone bone = bone_on(side, left_bone);
    add_rod(builder, bone, bone_position(builder, bone), bone_position(builder, bone + 1), taper);
}

/// A mitten with a thumb, toward the middle finger or else in line with the forearm.
static void add_hand(FigureBuilder *builder, Side side)
{
    const Bone hand = bone_on(side, BONE_HAND);
    const Bone finger = bone_on(side, BONE_MIDDLE);
    const Vec3 wrist = bone_position(builder, hand);
    const Vec3 reach = joint_of(builder, finger) != NO_JOINT
                           ? vec3_sub(bone_position(builder, finger), wrist)
                           : vec3_sub(wrist, bone_position(builder, hand - 1));
    const Vec3 axis = vec3_direction(reach, VEC3_UP);
    const Vec3 along = vec3_scale(axis, builder->size);
    const int joint = joint_of(builder, hand);
    const Ring rings[] = {
        ring_around(builder, joint, vec3_add_scaled(wrist, along, 0.02f), axis, 0.019f, 0.027f),
        ring_around(builder, joint, vec3_add_scaled(wrist, along, 0.08f), axis, 0.019f, 0.042f),
        ring_around(builder, joint, vec3_add_scaled(wrist, along, 0.13f), axis, 0.014f, 0.036f),
    };
    add_loft(builder, (Loft){rings, COUNT_OF(rings), 0.02f, 0.035f, 0.2f});
    const Vec3 thumb_tip = vec3_add_scaled(rings[1].center, rings[1].through, 1.45f);
    add_rod(builder, hand, rings[0].center, thumb_tip, (Taper){0.017f, 0.016f, 0.011f});
}

/// A cross-section of a shoe that stands on the floor.
static Ring shoe_ring(const FigureBuilder *builder, int joint, Vec3 ground, Vec3 ahead, float width,
                      float height)
{
    const Vec3 up = {0, height / 2, 0};
    return (Ring){.center = vec3_add(ground, up),
                  .across = vec3_scale(vec3_cross(VEC3_UP, ahead), width * builder->size),
                  .through = up,
                  .joint = joint};
}

static void add_foot(FigureBuilder *builder, Side side)
{
    const float size = builder->size;
    const int foot = joint_of(builder, bone_on(side, BONE_FOOT));
    const int toes = joint_of(builder, bone_on(side, BONE_TOES));
    const Vec3 ankle = builder->rest[foot].translation;
    const Vec3 under_ankle = vec3_flat(ankle);
    const Vec3 ball = toes != NO_JOINT ? vec3_flat(builder->rest[toes].translation)
                                       : vec3_add_scaled(under_ankle, VEC3_FORWARD, 0.13f * size);
    const Vec3 ahead = vec3_direction(vec3_sub(ball, under_ankle), VEC3_FORWARD);
    const float instep = maximum(ankle.y, 0.06f * size);
    const int tip_joint = toes != NO_JOINT ? toes : foot;
    const Vec3 heel = vec3_add_scaled(under_ankle, ahead, -0.04f * size);
    const Vec3 tip = vec3_add_scaled(ball, ahead, 0.04f * size);
    Ring rings[] = {
        shoe_ring(builder, foot, heel, ahead, 0.033f, 0.8f * instep),
        shoe_ring(builder, foot, vec3_lerp(under_ankle, ball, 0.15f), ahead, 0.037f, instep),
        shoe_ring(builder, foot, vec3_lerp(under_ankle, ball, 0.7f), ahead, 0.044f, 0.058f * size),
        shoe_ring(builder, foot, ball, ahead, 0.047f, 0.045f * size),
        shoe_ring(builder, tip_joint, tip, ahead, 0.042f, 0.035f * size),
    };
    rings[3].second_joint = tip_joint;
    rings[3].second_weight = tip_joint != foot ? 0.5f : 0;
    add_loft(builder, (Loft){rings, COUNT_OF(rings), 0.022f, 0.028f, 0.45f});
}

static void add_side(FigureBuilder *builder, Side side)
{
    add_limb(builder, side, BONE_UPPER_LEG, (Taper){0.07f, 0.078f, 0.05f});
    add_limb(builder, side, BONE_LOWER_LEG, (Taper){0.047f, 0.054f, 0.03f});
    add_limb(builder, side, BONE_UPPER_ARM, (Taper){0.054f, 0.047f, 0.035f});
    add_limb(builder, side, BONE_LOWER_ARM, (Taper){0.034f, 0.038f, 0.023f});
    add_hand(builder, side);
    add_foot(builder, side);
}

static Vec3 middle_of(const FigureBuilder *builder, Bone left_bone)
{
    return vec3_lerp(bone_position(builder, left_bone), bone_position(builder, bone_mirror(left_bone)), 0.5f);
}

/// Shares a ring between the joints of the spine that lie below and above it.
static void bind_to_spine(const FigureBuilder *builder, Ring *ring)
{
    const int hips = joint_of(builder, BONE_HIPS);
    const int neck = joint_of(builder, BONE_NECK);
    int above = NO_JOINT;
    int joint = builder->skeleton->parents[neck != NO_JOINT ? neck : joint_of(builder, BONE_HEAD)];
    while (joint != NO_JOINT && joint != hips && builder->rest[joint].translation.y > ring->center.y) {
        above = joint;
        joint = builder->skeleton->parents[joint];
    }
    ring->joint = joint != NO_JOINT ? joint : hips;
    if (above == NO_JOINT)
        return;
    const float low = builder->rest[ring->joint].translation.y;
    ring->second_joint = above;
    ring->second_weight = 0.5f * ramp(ring->center.y, low, maximum(builder->rest[above].translation.y, low));
}

/// A slice of the trunk. Its height is a fraction of the way from the hip joints to the shoulders, and its
/// width a fraction of the breadth there.
typedef struct Slice {
    float height, width, depth, forward;
} Slice;

enum {
    TRUNK_SLICES = 6
};

static const Slice PELVIS[TRUNK_SLICES] = {
    {0.02f, 0.92f, 0.088f, -0.006f}, {0.12f, 1.00f, 0.096f, -0.004f}, {0.22f, 0.90f, 0.088f, 0.002f},
    {0.34f, 0.76f, 0.078f, 0.010f},  {0.46f, 0.72f, 0.078f, 0.014f},  {0.58f, 0.72f, 0.080f, 0.016f},
};

static const Slice CHEST[TRUNK_SLICES] = {
    {0.48f, 0.82f, 0.092f, 0.014f}, {0.60f, 0.89f, 0.104f, 0.018f}, {0.75f, 0.97f, 0.113f, 0.020f},
    {0.89f, 1.03f, 0.105f, 0.014f}, {1.02f, 1.05f, 0.082f, 0.004f}, {1.11f, 0.62f, 0.062f, 0.000f},
};

static void add_trunk(FigureBuilder *builder, const Slice slices[TRUNK_SLICES], float lower_cap)
{
    const Vec3 seat = middle_of(builder, BONE_UPPER_LEG);
    const Vec3 yoke = middle_of(builder, BONE_UPPER_ARM);
    const float hip_width =
        vec3_distance(seat, bone_position(builder, BONE_UPPER_LEG)) / builder->size + 0.06f;
    const float yoke_width = vec3_distance(yoke, bone_position(builder, BONE_UPPER_ARM)) / builder->size;
    Ring rings[TRUNK_SLICES];
    for (int i = 0; i < TRUNK_SLICES; i++) {
        const Slice slice = slices[i];
        const Vec3 on_spine = vec3_lerp(seat, yoke, slice.height);
        const Vec3 center = vec3_add_scaled(on_spine, VEC3_FORWARD, slice.forward * builder->size);
        const float width = slice.width * lerp(hip_width, yoke_width, slice.height);
        rings[i] = ring_around(builder, 0, center, VEC3_UP, width, slice.depth);
        bind_to_spine(builder, &rings[i]);
    }
    add_loft(builder, (Loft){rings, TRUNK_SLICES, lower_cap, 0.025f, 0.15f});
}

static void add_neck(FigureBuilder *builder)
{
    const Bone bone = joint_of(builder, BONE_NECK) != NO_JOINT ? BONE_NECK : BONE_HEAD;
    add_rod(builder, bone, middle_of(builder, BONE_UPPER_ARM), bone_position(builder, BONE_HEAD),
            (Taper){0.05f, 0.045f, 0.042f});
}

/// Gives a colour to the triangles that have none yet.
static void paint(FigureBuilder *builder, Color color)
{
    Mesh *mesh = &builder->mesh;
    const Range before = mesh->part_count ? mesh->parts[mesh->part_count - 1].indices : (Range){0, 0};
    const uint32_t first = before.first + before.count;
    const Vec3 linear = color_to_linear(color);
    *ARENA_PUSH(builder->arena, mesh->parts, mesh->part_count) = (MeshPart){
        {first, (uint32_t)mesh->index_count - first}, {linear.x, linear.y, linear.z, 1}, .image = NO_IMAGE};
}

Mesh figure_create(Arena *arena, const Skeleton *skeleton)
{
    FigureBuilder builder = {arena, skeleton, ARENA_ARRAY(arena, Transform, skeleton->joint_count), 1, {0}};
    skeleton_models(skeleton, skeleton->rest, builder.rest);
    builder.size = maximum(bone_position(&builder, BONE_HEAD).y / HEAD_HEIGHT, 0.01f);
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        const Matrix bind = matrix_from_transform(builder.rest[joint]);
        *ARENA_PUSH(arena, builder.mesh.skin, builder.mesh.skin_count) =
            (SkinJoint){(uint32_t)joint, matrix_inverse(&bind)};
    }

    add_trunk(&builder, CHEST, 0.03f);
    add_ball(&builder, BONE_HEAD, vec3(0, 0.05f, 0.018f), vec3(0.084f, 0.118f, 0.1f));
    paint(&builder, COLOR_BODY);
    add_trunk(&builder, PELVIS, 0.08f);
    add_neck(&builder);
    add_ball(&builder, BONE_HEAD, vec3(0, 0.06f, 0.052f), vec3(0.079f, 0.05f, 0.075f)); // The visor.
    paint(&builder, COLOR_JOINT);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        add_side(&builder, side);
        paint(&builder, side_color(side));
    }
    return builder.mesh;
}
