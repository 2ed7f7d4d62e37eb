/// The mannequin's skin: tubes drawn through tables of elliptical sections.
#include "base/memory.h"
#include "core/starter/mannequin.h"
#include "core/starter/spline.h"

typedef struct Section {
    Vec3 center;
    float width; ///< Half the width, along the tube's `across`.
    float depth; ///< Half the depth, at right angles to `across`.
    float bone;  ///< A position along the tube's bones: 1.5 is weighted evenly to bones 1 and 2.
} Section;

/// A closed piece of the centre line or of the left side. Its first and last sections are points.
typedef struct Tube {
    const Section *sections;
    int section_count;
    Vec3 along;
    Vec3 across;
    int facets; ///< The number of faces around the tube.
    Bone chain[6];
} Tube;

enum {
    RINGS_PER_SECTION = 2
};

static const Section TRUNK[] = {
    {{0, 0.845f, -0.005f}, 0, 0, 0},
    {{0, 0.862f, -0.008f}, 0.06f, 0.065f, 0},
    {{0, 0.915f, -0.012f}, 0.142f, 0.11f, 0},
    {{0, 0.975f, -0.008f}, 0.172f, 0.118f, 0},
    {{0, 1.04f, -0.002f}, 0.153f, 0.103f, 0.3f},
    {{0, 1.115f, 0.006f}, 0.135f, 0.094f, 1},
    {{0, 1.2f, 0.006f}, 0.142f, 0.101f, 1.7f},
    {{0, 1.29f, 0.005f}, 0.16f, 0.117f, 2.4f},
    {{0, 1.37f, 0.004f}, 0.168f, 0.124f, 3},
    {{0, 1.435f, -0.008f}, 0.186f, 0.106f, 3},
    {{0, 1.483f, -0.018f}, 0.172f, 0.078f, 3},
    {{0, 1.522f, -0.022f}, 0.092f, 0.063f, 3.2f},
    {{0, 1.556f, -0.014f}, 0.057f, 0.057f, 4},
    {{0, 1.62f, -0.002f}, 0.054f, 0.056f, 4.6f},
    {{0, 1.66f, 0}, 0, 0, 5},
};

static const Section HEAD[] = {
    {{0, 1.56f, 0.068f}, 0, 0, 0},
    {{0, 1.57f, 0.06f}, 0.036f, 0.04f, 0},
    {{0, 1.605f, 0.035f}, 0.064f, 0.076f, 0},
    {{0, 1.655f, 0.014f}, 0.077f, 0.098f, 0},
    {{0, 1.712f, 0.008f}, 0.083f, 0.104f, 0},
    {{0, 1.76f, 0.005f}, 0.072f, 0.09f, 0},
    {{0, 1.791f, 0.003f}, 0.04f, 0.052f, 0},
    {{0, 1.8f, 0.002f}, 0, 0, 0},
};

/// The visor shows which way the head looks.
static const Section VISOR[] = {
    {{0, 1.652f, 0.05f}, 0, 0, 0},          {{0, 1.66f, 0.05f}, 0.052f, 0.056f, 0},
    {{0, 1.688f, 0.05f}, 0.073f, 0.07f, 0}, {{0, 1.716f, 0.048f}, 0.062f, 0.06f, 0},
    {{0, 1.724f, 0.048f}, 0, 0, 0},
};

static const Section LEG[] = {
    {{0.082f, 1.01f, 0}, 0, 0, 0},
    {{0.086f, 0.99f, -0.002f}, 0.05f, 0.056f, 0},
    {{0.09f, 0.93f, -0.004f}, 0.079f, 0.088f, 0},
    {{0.091f, 0.83f, 0.005f}, 0.084f, 0.092f, 0},
    {{0.091f, 0.7f, 0.008f}, 0.072f, 0.08f, 0},
    {{0.09f, 0.575f, 0.005f}, 0.055f, 0.06f, 0.03f},
    {{0.09f, 0.505f, 0.004f}, 0.051f, 0.057f, 0.5f},
    {{0.09f, 0.445f, -0.006f}, 0.05f, 0.054f, 0.97f},
    {{0.091f, 0.355f, -0.02f}, 0.055f, 0.062f, 1},
    {{0.09f, 0.24f, -0.022f}, 0.041f, 0.046f, 1},
    {{0.09f, 0.135f, -0.024f}, 0.029f, 0.034f, 1},
    {{0.09f, 0.078f, -0.025f}, 0.033f, 0.039f, 1.6f},
    {{0.09f, 0.04f, -0.025f}, 0, 0, 2},
};

/// What lies below the floor is pressed flat, and makes the sole.
static const Section FOOT[] = {
    {{0.09f, 0.028f, -0.083f}, 0, 0, 0},
    {{0.09f, 0.03f, -0.073f}, 0.025f, 0.032f, 0},
    {{0.09f, 0.038f, -0.035f}, 0.035f, 0.056f, 0},
    {{0.09f, 0.036f, 0.015f}, 0.038f, 0.055f, 0},
    {{0.091f, 0.022f, 0.07f}, 0.045f, 0.037f, 0.03f},
    {{0.091f, 0.016f, 0.11f}, 0.05f, 0.027f, 0.5f},
    {{0.09f, 0.013f, 0.14f}, 0.046f, 0.019f, 1},
    {{0.088f, 0.012f, 0.155f}, 0, 0, 1},
};

static const Section ARM[] = {
    {{0.138f, 1.445f, -0.015f}, 0, 0, 0},
    {{0.152f, 1.446f, -0.015f}, 0.04f, 0.038f, 0},
    {{0.198f, 1.45f, -0.015f}, 0.064f, 0.06f, 0},
    {{0.26f, 1.45f, -0.015f}, 0.059f, 0.055f, 0},
    {{0.345f, 1.445f, -0.016f}, 0.054f, 0.046f, 0},
    {{0.43f, 1.445f, -0.019f}, 0.042f, 0.039f, 0.03f},
    {{0.475f, 1.445f, -0.02f}, 0.041f, 0.039f, 0.5f},
    {{0.53f, 1.445f, -0.019f}, 0.046f, 0.042f, 0.97f},
    {{0.62f, 1.445f, -0.017f}, 0.037f, 0.032f, 1},
    {{0.705f, 1.445f, -0.015f}, 0.027f, 0.02f, 1.1f},
    {{0.738f, 1.444f, -0.015f}, 0.031f, 0.019f, 1.8f},
    {{0.775f, 1.443f, -0.014f}, 0.042f, 0.019f, 2},
    {{0.817f, 1.445f, -0.014f}, 0.043f, 0.014f, 2},
    {{0.834f, 1.445f, -0.01f}, 0, 0, 2},
};

/// From the big toe to the little one: the tip, and the radius.
static const struct {
    Vec3 tip;
    float radius;
} TOES[] = {
    {{0.062f, 0.013f, 0.185f}, 0.0145f}, {{0.084f, 0.01f, 0.183f}, 0.0105f}, {{0.101f, 0.01f, 0.177f}, 0.01f},
    {{0.116f, 0.009f, 0.168f}, 0.0095f}, {{0.129f, 0.009f, 0.157f}, 0.009f},
};

static const float FINGER_RADIUS = 0.0098f;
static const float THUMB_RADIUS = 0.0125f;
static const float TOE_LENGTH = 0.06f;

/// Blue on the left and orange on the right.
static const float BODY_COLOR[4] = {0.62f, 0.62f, 0.6f, 1};
static const float VISOR_COLOR[4] = {0.02f, 0.025f, 0.035f, 1};
static const float SIDE_COLORS[SIDE_COUNT][4] = {{0.12f, 0.34f, 0.62f, 1}, {0.8f, 0.3f, 0.09f, 1}};

static Section section_at(const Tube *tube, int ring)
{
    const int last = tube->section_count - 1;
    const int index = ring / RINGS_PER_SECTION;
    const float alpha = (float)(ring % RINGS_PER_SECTION) / RINGS_PER_SECTION;
    const Section *a = &tube->sections[int_max(index - 1, 0)];
    const Section *b = &tube->sections[index];
    const Section *c = &tube->sections[int_min(index + 1, last)];
    const Section *d = &tube->sections[int_min(index + 2, last)];
    return (Section){
        .center = {catmull_rom(a->center.x, b->center.x, c->center.x, d->center.x, alpha),
                   catmull_rom(a->center.y, b->center.y, c->center.y, d->center.y, alpha),
                   catmull_rom(a->center.z, b->center.z, c->center.z, d->center.z, alpha)},
        .width = catmull_rom(a->width, b->width, c->width, d->width, alpha),
        .depth = catmull_rom(a->depth, b->depth, c->depth, d->depth, alpha),
        .bone = lerp(b->bone, c->bone, alpha),
    };
}

static Vertex tube_vertex(const Tube *tube, Side side, Section section, float angle)
{
    Vec3 position = vec3_add_scaled(section.center, tube->across, section.width * cosine(angle));
    position = vec3_add_scaled(position, vec3_cross(tube->along, tube->across), section.depth * sine(angle));
    position.y = maximum(position.y, 0);

    const int link = (int)section.bone;
    const float alpha = section.bone - (float)link;
    Vertex vertex = {.position = vec3_on(side, position), .weights = {1 - alpha, alpha}};
    for (int i = 0; i < (alpha > 0 ? 2 : 1); i++) {
        const Bone bone = tube->chain[link + i];
        vertex.joints[i] = (uint16_t)mannequin_joint(side == SIDE_LEFT ? bone : bone_mirror(bone));
    }
    return vertex;
}

/// Adds a triangle, and adds its normal, weighted by its area, to those of its corners.
static void add_triangle(Arena *arena, Mesh *mesh, Side side, int a, int b, int c)
{
    if (a == b || b == c || c == a)
        return;
    const int corners[3] = {a, side == SIDE_LEFT ? b : c, side == SIDE_LEFT ? c : b};
    Vertex *vertices = mesh->vertices;
    const Vec3 normal = vec3_cross(vec3_sub(vertices[corners[1]].position, vertices[a].position),
                                   vec3_sub(vertices[corners[2]].position, vertices[a].position));
    for (int i = 0; i < 3; i++) {
        *ARENA_PUSH(arena, mesh->indices, mesh->index_count) = (uint32_t)corners[i];
        vertices[corners[i]].normal = vec3_add(vertices[corners[i]].normal, normal);
    }
    mesh->parts[mesh->part_count - 1].indices.count += 3;
}

static void add_tube(Arena *arena, Mesh *mesh, Side side, Tube tube)
{
    const int last_ring = (tube.section_count - 1) * RINGS_PER_SECTION;
    int before = 0;
    int before_count = 0;
    for (int ring = 0; ring <= last_ring; ring++) {
        const Section section = section_at(&tube, ring);
        const int first = mesh->vertex_count;
        const int count = ring == 0 || ring == last_ring ? 1 : tube.facets;
        for (int i = 0; i < count; i++) {
            const Vertex vertex = tube_vertex(&tube, side, section, 2 * PI * (float)i / (float)count);
            *ARENA_PUSH(arena, mesh->vertices, mesh->vertex_count) = vertex;
        }
        for (int i = 0; ring > 0 && i < tube.facets; i++) {
            const int corner = before + i % before_count;
            const int opposite = first + (i + 1) % count;
            add_triangle(arena, mesh, side, corner, before + (i + 1) % before_count, opposite);
            add_triangle(arena, mesh, side, corner, opposite, first + i % count);
        }
        before = first;
        before_count = count;
    }
}

static void add_finger(Arena *arena, Mesh *mesh, Side side, Bone finger)
{
    const float radius = finger == BONE_THUMB ? THUMB_RADIUS : FINGER_RADIUS;
    const Vec3 knuckle = mannequin_position(finger);
    const Vec3 middle = mannequin_position(finger + 1);
    const Vec3 last = mannequin_position(finger + 2);
    const Vec3 along = vec3_direction(vec3_sub(last, knuckle), VEC3_LEFT);
    const Vec3 tip = vec3_lerp(middle, last, 1.9f);
    const Section sections[] = {
        {vec3_add_scaled(knuckle, along, -2 * radius), 0, 0, 0},
        {knuckle, 1.2f * radius, 1.1f * radius, 0.6f},
        {middle, radius, radius, 1.6f},
        {last, 0.9f * radius, 0.9f * radius, 2.6f},
        {vec3_add_scaled(tip, along, -0.5f * radius), 0.7f * radius, 0.75f * radius, 3},
        {tip, 0, 0, 3},
    };
    const Vec3 across = vec3_direction(vec3_reject(VEC3_UP, along), VEC3_UP);
    add_tube(
        arena, mesh, side,
        (Tube){sections, COUNT_OF(sections), along, across, 6, {BONE_HAND, finger, finger + 1, finger + 2}});
}

static void add_toe(Arena *arena, Mesh *mesh, Side side, Vec3 tip, float radius)
{
    const Section sections[] = {
        {vec3_add_scaled(tip, VEC3_FORWARD, -TOE_LENGTH), 0, 0, 0},
        {vec3_add_scaled(tip, VEC3_FORWARD, -0.7f * TOE_LENGTH), radius, 1.2f * radius, 0},
        {vec3_add_scaled(tip, VEC3_FORWARD, -0.6f * radius), 0.9f * radius, 0.9f * radius, 0},
        {tip, 0, 0, 0},
    };
    add_tube(arena, mesh, side,
             (Tube){sections, COUNT_OF(sections), VEC3_FORWARD, VEC3_LEFT, 6, {BONE_TOES}});
}

static void begin_part(Arena *arena, Mesh *mesh, const float color[4])
{
    *ARENA_PUSH(arena, mesh->parts, mesh->part_count) = (MeshPart){
        {(uint32_t)mesh->index_count, 0}, {color[0], color[1], color[2], color[3]}, .image = NO_IMAGE};
}

static void add_limbs(Arena *arena, Mesh *mesh, Side side)
{
    const Vec3 down = {0, -1, 0};
    const Tube limbs[] = {
        {LEG, COUNT_OF(LEG), down, VEC3_LEFT, 16, {BONE_UPPER_LEG, BONE_LOWER_LEG, BONE_FOOT}},
        {FOOT, COUNT_OF(FOOT), VEC3_FORWARD, VEC3_LEFT, 14, {BONE_FOOT, BONE_TOES}},
        {ARM, COUNT_OF(ARM), VEC3_LEFT, VEC3_FORWARD, 14, {BONE_UPPER_ARM, BONE_LOWER_ARM, BONE_HAND}},
    };
    begin_part(arena, mesh, SIDE_COLORS[side]);
    for (int i = 0; i < COUNT_OF(limbs); i++)
        add_tube(arena, mesh, side, limbs[i]);
    for (Bone finger = BONE_THUMB; finger <= BONE_LITTLE; finger += 3)
        add_finger(arena, mesh, side, finger);
    for (int i = 0; i < COUNT_OF(TOES); i++)
        add_toe(arena, mesh, side, TOES[i].tip, TOES[i].radius);
}

Mesh mannequin_mesh(Arena *arena)
{
    const Tube trunk = {
        TRUNK,   COUNT_OF(TRUNK),
        VEC3_UP, VEC3_LEFT,
        24,      {BONE_HIPS, BONE_SPINE, BONE_CHEST, BONE_UPPER_CHEST, BONE_NECK, BONE_HEAD},
    };
    Mesh mesh = {.skin = ARENA_ARRAY(arena, SkinJoint, MANNEQUIN_JOINTS), .skin_count = MANNEQUIN_JOINTS};
    begin_part(arena, &mesh, BODY_COLOR);
    add_tube(arena, &mesh, SIDE_LEFT, trunk);
    add_tube(arena, &mesh, SIDE_LEFT, (Tube){HEAD, COUNT_OF(HEAD), VEC3_UP, VEC3_LEFT, 20, {BONE_HEAD}});
    begin_part(arena, &mesh, VISOR_COLOR);
    add_tube(arena, &mesh, SIDE_LEFT, (Tube){VISOR, COUNT_OF(VISOR), VEC3_UP, VEC3_LEFT, 20, {BONE_HEAD}});
    add_limbs(arena, &mesh, SIDE_LEFT);
    add_limbs(arena, &mesh, SIDE_RIGHT);
    for (int i = 0; i < mesh.vertex_count; i++)
        mesh.vertices[i].normal = vec3_direction(mesh.vertices[i].normal, VEC3_UP);

    mesh.skin[MANNEQUIN_ROOT] = (SkinJoint){MANNEQUIN_ROOT, MATRIX_IDENTITY};
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        const Vec3 back = vec3_scale(mannequin_position(bone), -1);
        mesh.skin[mannequin_joint(bone)] = (SkinJoint){
            (uint32_t)mannequin_joint(bone), matrix_from_columns(VEC3_LEFT, VEC3_UP, VEC3_FORWARD, back)};
    }
    return mesh;
}
