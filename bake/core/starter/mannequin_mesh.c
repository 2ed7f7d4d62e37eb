/// The mannequin's skin: one cage, box-modelled from tables of cross-sections and then subdivided.
///
/// The trunk has 16 points round. Each leg grows from half of its lowest loop and each arm from a hole in its
/// side, with 10 points round, which at the knuckles divide into four fingers with 4 each.
#include "base/memory.h"
#include "core/starter/cage.h"
#include "core/starter/unwrap.h"

typedef enum Paint {
    PAINT_BODY,
    PAINT_VISOR, ///< It shows which way the head looks.
    PAINT_LEFT,
    PAINT_RIGHT,
    PAINT_COUNT
} Paint;

static const float COLORS[PAINT_COUNT][4] = {
    {0.62f, 0.62f, 0.6f, 1}, {0.02f, 0.025f, 0.035f, 1}, {0.12f, 0.34f, 0.62f, 1}, {0.8f, 0.3f, 0.09f, 1}};

enum {
    TRUNK_POINTS = 16
};

#define SECTIONS(table) .sections = (table), .section_count = COUNT_OF(table)

// clang-format off
/// The trunk's and the head's seam is at the back, so their radii are half the depth and then half the width.
static const Section HIPS = {{0, 0.878f, -0.012f}, 0.096f, 0.172f, 0, 0.25f, 0};
static const Section TRUNK[] = {
    {{0, 0.97f, -0.01f}, 0.112f, 0.165f, 0, 0.25f, 0},
    {{0, 1.04f, 0}, 0.1f, 0.148f, 0.3f, 0.2f, 0},
    {{0, 1.11f, 0.008f}, 0.09f, 0.129f, 1, 0.2f, 0},
    {{0, 1.195f, 0.006f}, 0.097f, 0.138f, 1.7f, 0.2f, 0},
    {{0, 1.28f, 0}, 0.108f, 0.158f, 2.4f, 0.25f, 0},
    {{0, 1.355f, -0.002f}, 0.115f, 0.168f, 3, 0.35f, 0},
    {{0, 1.412f, -0.007f}, 0.11f, 0.172f, 3, 0.35f, 0},
    {{0, 1.462f, -0.015f}, 0.092f, 0.17f, 3, 0.35f, 6},
    {{0, 1.503f, -0.021f}, 0.07f, 0.148f, 3, 0.25f, 12},
    {{0, 1.53f, -0.02f}, 0.063f, 0.076f, 3.4f, 0, 16},
};
static const Section HEAD[] = {
    {{0, 1.56f, -0.013f}, 0.057f, 0.056f, 4, 0, 18},
    {{0, 1.59f, -0.002f}, 0.062f, 0.057f, 4.5f, 0, 22},
    {{0, 1.596f, 0.018f}, 0.086f, 0.064f, 5, 0, 23},
    {{0, 1.628f, 0.017f}, 0.094f, 0.073f, 5, 0.05f, 13},
    {{0, 1.672f, 0.011f}, 0.102f, 0.08f, 5, 0.1f, 3},
    {{0, 1.718f, 0.008f}, 0.105f, 0.083f, 5, 0.1f, 0},
    {{0, 1.762f, 0.005f}, 0.091f, 0.073f, 5, 0.05f, 0},
    {{0, 1.794f, 0.003f}, 0.052f, 0.042f, 5, 0, 0},
    {{0, 1.803f, 0.002f}, 0, 0, 5, 0, 0},
};

/// A leg's seam is on its inner side: half the width, and then half the depth.
static const Section LEG[] = {
    {{0.093f, 0.835f, -0.002f}, 0.08f, 0.1f, 0.95f, 0.1f, 0},
    {{0.094f, 0.75f, 0.006f}, 0.08f, 0.092f, 1.25f, 0, 0},
    {{0.092f, 0.65f, 0.008f}, 0.069f, 0.078f, 1.7f, 0, 0},
    {{0.09f, 0.55f, 0.007f}, 0.054f, 0.06f, 2, 0.1f, 0},
    {{0.09f, 0.505f, 0.01f}, 0.053f, 0.061f, 2.5f, 0.15f, 0},
    {{0.09f, 0.462f, 0}, 0.05f, 0.056f, 3, 0.1f, 0},
    {{0.091f, 0.365f, -0.021f}, 0.059f, 0.068f, 3.35f, 0, 0},
    {{0.09f, 0.245f, -0.022f}, 0.041f, 0.046f, 3.85f, 0, 0},
    {{0.09f, 0.14f, -0.024f}, 0.029f, 0.034f, 4, 0, 0},
};

/// The tube bends forward round the instep. What lies below the floor is pressed flat, and makes the sole.
static const Section FOOT[] = {
    {{0.09f, 0.09f, -0.023f}, 0.032f, 0.041f, 4.6f, 0, -14},
    {{0.09f, 0.055f, -0.028f}, 0.034f, 0.067f, 5, 0.2f, -28},
    {{0.09f, 0.034f, -0.016f}, 0.036f, 0.075f, 5, 0.4f, -38},
    {{0.09f, 0.033f, 0.03f}, 0.038f, 0.043f, 5, 0.4f, -62},
    {{0.091f, 0.026f, 0.075f}, 0.044f, 0.029f, 5.03f, 0.4f, -82},
    {{0.091f, 0.02f, 0.11f}, 0.049f, 0.023f, 5.5f, 0.4f, -90},
    {{0.089f, 0.015f, 0.152f}, 0.046f, 0.018f, 6, 0.4f, -90},
    {{0.085f, 0.012f, 0.181f}, 0.03f, 0.012f, 6, 0.3f, -90},
    {{0.083f, 0.012f, 0.188f}, 0, 0, 6, 0, -90},
};

/// An arm's seam is underneath: half the height, and then half the depth.
static const Section ARM[] = {
    {{0.205f, 1.452f, -0.014f}, 0.066f, 0.067f, 0.8f, 0, 0},
    {{0.255f, 1.451f, -0.014f}, 0.06f, 0.061f, 1.05f, 0, 0},
    {{0.305f, 1.446f, -0.015f}, 0.047f, 0.053f, 1.35f, 0, 0},
    {{0.368f, 1.444f, -0.015f}, 0.047f, 0.056f, 1.75f, 0, 0},
    {{0.44f, 1.445f, -0.019f}, 0.038f, 0.041f, 2, 0, 0},
    {{0.475f, 1.445f, -0.023f}, 0.039f, 0.042f, 2.5f, 0, 0},
    {{0.512f, 1.445f, -0.018f}, 0.042f, 0.047f, 3, 0, 0},
    {{0.575f, 1.445f, -0.017f}, 0.039f, 0.044f, 3.55f, 0, 0},
    {{0.645f, 1.445f, -0.016f}, 0.027f, 0.033f, 4.1f, 0, 0},
    {{0.712f, 1.445f, -0.015f}, 0.019f, 0.026f, 4.6f, 0.1f, 0},
};

/// The last section's points are then moved to lie between the knuckles.
static const Section PALM[] = {
    {{0.742f, 1.442f, -0.015f}, 0.019f, 0.031f, 4.95f, 0.3f, 0},
    {{0.785f, 1.442f, -0.015f}, 0.017f, 0.04f, 5, 0.4f, 0},
    {{0.82f, 1.445f, -0.015f}, 0.013f, 0.04f, 5, 0, 0},
};

/// A soft brush on the left side, and its mirror image: full strength at the centre, and none at the radius.
typedef struct Brush {
    Vec3 center;
    float radius;
} Brush;

/// Skin on the trunk that a limb draws along, and the weight that the limb has there.
typedef struct Pull {
    Brush brush;
    Bone bone;
    float weight;
} Pull;

static const Pull PULLS[] = {
    {{{0.165f, 1.475f, -0.015f}, 0.17f}, BONE_SHOULDER, 1},
    {{{0.185f, 1.47f, -0.015f}, 0.13f}, BONE_UPPER_ARM, 0.3f},
    {{{0.115f, 0.87f, 0.02f}, 0.18f}, BONE_UPPER_LEG, 0.7f},
};

/// Forms that are too small for the cage, and are sculpted into the subdivided skin.
typedef struct Stroke {
    Brush brush;
    Vec3 push;
} Stroke;

static const Stroke STROKES[] = {
    {{{0.08f, 1.36f, 0.115f}, 0.095f}, {0, -0.008f, 0.018f}},  // The chest.
    {{{0.085f, 1.39f, -0.115f}, 0.1f}, {0, 0, -0.01f}},        // The shoulder blades.
    {{{0, 1.2f, -0.09f}, 0.07f}, {0, 0, 0.003f}},              // The hollow of the spine.
    {{{0.08f, 0.91f, -0.11f}, 0.1f}, {0, -0.004f, -0.016f}},   // The buttocks.
    {{{0, 1.668f, 0.113f}, 0.035f}, {0, 0, 0.004f}},           // The nose.
};
// clang-format on

static const Patch ARMHOLE = {.row = 6, .column = 11, .rows = 3, .columns = 2};
static const Patch VISOR = {.row = 5, .column = 5, .rows = 1, .columns = 6};
static const Patch THUMB_HOLE = {.row = 1, .column = 7, .rows = 1, .columns = 1};

static const float ARMHOLE_ROUNDING = 0.45f;
static const Vec3 CROTCH = {0, 0.838f, -0.005f};
/// Metres by which the line where the legs join the trunk rises, from the middle to the outside of the hips.
static const float GROIN_RISE = 0.05f;
static const float FINGER_RADIUS = 0.0092f;
static const float THUMB_RADIUS = 0.0115f;
static const float HALF_KNUCKLE_HEIGHT = 0.014f;
/// Metres from the knuckles on to the webs between the fingers.
static const float WEB_LENGTH = 0.008f;

static const Vec3 DOWN = {0, -1, 0};

static int joint_on(Side side, Bone bone)
{
    return mannequin_joint(bone_on(side, bone));
}

static Loop last_loop(const Loops *tube)
{
    return tube->loops[tube->count - 1];
}

/// Gives a joint a share of a point, from all the others alike.
static void share_weight(SurfacePoint *point, int joint, float share)
{
    for (int other = 0; other < MANNEQUIN_JOINTS; other++)
        point->weights[other] *= 1 - share;
    point->weights[joint] += share;
}

static void add_finger(Surface *cage, Side side, Bone finger, Loop from)
{
    const bool is_thumb = finger == BONE_THUMB;
    const float radius = is_thumb ? THUMB_RADIUS : FINGER_RADIUS;
    const Vec3 knuckle = mannequin_position(finger);
    const Vec3 middle = mannequin_position(finger + 1);
    const Vec3 last = mannequin_position(finger + 2);
    const Vec3 along = vec3_direction(vec3_sub(last, knuckle), VEC3_LEFT);
    const Vec3 tip = vec3_lerp(middle, last, 1.95f);
    const float base = is_thumb ? 1.3f * radius : radius;
    const Section sections[] = {
        {vec3_lerp(knuckle, middle, 0.65f), 1.1f * base, base, .link = 1},
        {middle, 1.1f * radius, radius, .link = 1.5f},
        {last, 0.9f * radius, 0.95f * radius, .link = 2.5f},
        {vec3_add_scaled(tip, along, -0.5f * radius), 0.8f * radius, 0.9f * radius, .link = 3},
        {tip, 0, 0, .link = 3},
    };
    const int first = joint_on(side, finger);
    for (int i = 0; i < from.count; i++)
        share_weight(&cage->points[from.points[i]], first, 0.3f);
    cage_extrude(cage, from,
                 &(Tube){SECTIONS(sections),
                         along,
                         vec3_direction(vec3_reject(DOWN, along), DOWN),
                         -0.5f,
                         side,
                         PAINT_LEFT + (int)side,
                         {joint_on(side, BONE_HAND), first, first + 1, first + 2}});
}

/// The place between two knuckles. Gap 0 is outside the index finger, and gap 4 outside the little finger.
static Vec3 knuckle_gap(int gap)
{
    const int finger = int_clamp(gap - 1, 0, 2);
    return vec3_lerp(mannequin_position(BONE_INDEX + 3 * finger),
                     mannequin_position(BONE_INDEX + 3 * (finger + 1)), (float)(gap - finger) - 0.5f);
}

static void add_fingers(Surface *cage, Side side, const Loops *palm)
{
    // The palm's last loop has a point under each gap, and one over it.
    static const int UNDER[] = {8, 9, 0, 1, 2};
    static const int OVER[] = {7, 6, 5, 4, 3};
    const int *points = palm->loops[palm->count - 1].points;
    for (int gap = 0; gap < COUNT_OF(UNDER); gap++) {
        const Vec3 middle = vec3_on(side, knuckle_gap(gap));
        cage->points[points[UNDER[gap]]].position =
            vec3_add(middle, vec3_on(side, vec3(WEB_LENGTH, -HALF_KNUCKLE_HEIGHT, 0)));
        cage->points[points[OVER[gap]]].position = vec3_add_scaled(middle, VEC3_UP, HALF_KNUCKLE_HEIGHT);
    }
    for (int i = 0; i < 4; i++)
        add_finger(cage, side, BONE_INDEX + 3 * i,
                   (Loop){{points[UNDER[i]], points[UNDER[i + 1]], points[OVER[i + 1]], points[OVER[i]]}, 4});
    add_finger(cage, side, BONE_THUMB, cage_cut(cage, palm, THUMB_HOLE));
}

/// A limb's joints from the trunk outward, with each twist joint where its turn lies between its neighbours'.
static Tube limb_tube(Side side, LimbKind limb, Vec3 along, Vec3 seam)
{
    const Bone upper = limb_bone(side, limb);
    return (Tube){.along = along,
                  .seam = seam,
                  .side = side,
                  .material = PAINT_LEFT + (int)side,
                  .joints = {limb == LIMB_LEG ? mannequin_joint(BONE_HIPS) : joint_on(side, BONE_SHOULDER),
                             mannequin_twist_joint(upper), mannequin_joint(upper), mannequin_joint(upper + 1),
                             mannequin_twist_joint(upper + 1), mannequin_joint(upper + 2),
                             joint_on(side, BONE_TOES)}};
}

/// Carries a tube on from a loop through more sections, as a chart of its own.
static Loops extend(Surface *cage, Loop from, Tube tube, const Section *sections, int count)
{
    tube.sections = sections;
    tube.section_count = count;
    return cage_extrude(cage, from, &tube);
}

/// The trunk's loops as one side sees them: the right's go round the other way.
static Loops trunk_on(Side side, Loops trunk)
{
    for (Loop *loop = trunk.loops; loop < trunk.loops + trunk.count && side == SIDE_RIGHT; loop++) {
        const Loop left = *loop;
        for (int i = 1; i < TRUNK_POINTS; i++)
            loop->points[i] = left.points[TRUNK_POINTS - i];
    }
    return trunk;
}

static Loop add_leg(Surface *cage, Side side, const Loops *trunk, int crotch)
{
    Loop hip = {{crotch}, 1};
    for (int i = TRUNK_POINTS; i >= TRUNK_POINTS / 2; i--)
        hip.points[hip.count++] = trunk->loops[0].points[i % TRUNK_POINTS];
    const Loops leg = extend(cage, hip, limb_tube(side, LIMB_LEG, DOWN, vec3(-1, 0, 0)), LEG, COUNT_OF(LEG));
    return last_loop(&leg);
}

static Loop add_arm(Surface *cage, Side side, const Loops *trunk)
{
    const Loop armhole = cage_cut(cage, trunk, ARMHOLE);
    cage_round_loop(cage, &armhole, ARMHOLE_ROUNDING);
    const Loops arm = extend(cage, armhole, limb_tube(side, LIMB_ARM, VEC3_LEFT, DOWN), ARM, COUNT_OF(ARM));
    return last_loop(&arm);
}

static float brush_strength(Brush brush, Side side, Vec3 position)
{
    return smoothstep(ramp(vec3_distance(position, vec3_on(side, brush.center)), brush.radius, 0));
}

/// A thigh or an upper arm pulls through its twist joint, so that the trunk's skin is not wrung.
static int pulling_joint(Side side, Bone bone)
{
    return bone == BONE_SHOULDER ? joint_on(side, bone) : mannequin_twist_joint(bone_on(side, bone));
}

static void pull_trunk(Surface *cage)
{
    for (SurfacePoint *point = cage->points; point < cage->points + cage->point_count; point++) {
        for (const Pull *pull = PULLS; pull < PULLS + COUNT_OF(PULLS); pull++) {
            const float left = pull->weight * brush_strength(pull->brush, SIDE_LEFT, point->position);
            const float right = pull->weight * brush_strength(pull->brush, SIDE_RIGHT, point->position);
            // The right's share comes out of the left's too, so the left takes that much more.
            share_weight(point, pulling_joint(SIDE_LEFT, pull->bone), left / maximum(1 - right, 1e-6f));
            share_weight(point, pulling_joint(SIDE_RIGHT, pull->bone), right);
        }
    }
}

/// The charts are packed in the order in which they are made, so the larger come first.
static Surface model_cage(Arena *arena)
{
    Surface cage = {.arena = arena};
    Tube spine = {.along = VEC3_UP, .seam = {0, 0, -1}, .material = PAINT_BODY};
    for (Bone bone = BONE_HIPS; bone <= BONE_HEAD; bone++)
        spine.joints[bone] = mannequin_joint(bone);
    const int crotch = cage_ring(&cage, &spine, (Section){.center = CROTCH}, TRUNK_POINTS).points[0];
    const Loop hips = cage_ring(&cage, &spine, HIPS, TRUNK_POINTS);
    for (int i = 0; i < hips.count; i++) {
        Vec3 *position = &cage.points[hips.points[i]].position;
        position->y += GROIN_RISE * fabsf(position->x) / HIPS.cross_radius;
    }
    const Loops trunk = extend(&cage, hips, spine, TRUNK, COUNT_OF(TRUNK));
    pull_trunk(&cage);

    const Loops sides[] = {trunk_on(SIDE_LEFT, trunk), trunk_on(SIDE_RIGHT, trunk)};
    Loop ankles[SIDE_COUNT];
    Loop wrists[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++)
        ankles[side] = add_leg(&cage, side, &sides[side], crotch);
    for (Side side = 0; side < SIDE_COUNT; side++)
        wrists[side] = add_arm(&cage, side, &sides[side]);
    const Loops head = extend(&cage, last_loop(&trunk), spine, HEAD, COUNT_OF(HEAD));
    cage_paint(&cage, &head, VISOR, PAINT_VISOR);
    for (Side side = 0; side < SIDE_COUNT; side++)
        extend(&cage, ankles[side], limb_tube(side, LIMB_LEG, DOWN, vec3(-1, 0, 0)), FOOT, COUNT_OF(FOOT));
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Loops palm =
            extend(&cage, wrists[side], limb_tube(side, LIMB_ARM, VEC3_LEFT, DOWN), PALM, COUNT_OF(PALM));
        add_fingers(&cage, side, &palm);
    }
    return cage;
}

static Vec3 sculpt(Vec3 position)
{
    Vec3 moved = position;
    for (const Stroke *stroke = STROKES; stroke < STROKES + COUNT_OF(STROKES); stroke++)
        for (Side side = 0; side < SIDE_COUNT; side++)
            moved = vec3_add_scaled(moved, vec3_on(side, stroke->push),
                                    brush_strength(stroke->brush, side, position));
    moved.y = maximum(moved.y, 0);
    return moved;
}

Mesh mannequin_mesh(Arena *arena)
{
    Arena scratch = {0};
    const Surface cage = model_cage(&scratch);
    Surface skin = surface_subdivide(&cage);
    for (int i = 0; i < skin.point_count; i++)
        skin.points[i].position = sculpt(skin.points[i].position);
    surface_unwrap(&skin);
    Mesh mesh = surface_mesh(arena, &skin, PAINT_COUNT);
    arena_free(&scratch);
    for (Paint paint = 0; paint < PAINT_COUNT; paint++) {
        for (int i = 0; i < 4; i++)
            mesh.parts[paint].color[i] = COLORS[paint][i];
    }
    mesh.skin = ARENA_ARRAY(arena, SkinJoint, MANNEQUIN_JOINTS);
    mesh.skin_count = MANNEQUIN_JOINTS;
    for (int joint = 0; joint < MANNEQUIN_JOINTS; joint++) {
        const Vec3 back = vec3_scale(mannequin_joint_position(joint), -1);
        mesh.skin[joint] =
            (SkinJoint){(uint32_t)joint, matrix_from_columns(VEC3_LEFT, VEC3_UP, VEC3_FORWARD, back)};
    }
    return mesh;
}
