#include "core/starter/outfit.h"

#include "base/memory.h"
#include "core/starter/mannequin.h"

#include <string.h>

/// A level oval round a garment, in the T-pose. Its joints lie on the rings that have a whole `link`.
typedef struct Hoop {
    Vec3 center;
    float width; ///< Half the width, and then half the depth.
    float depth;
    float link; ///< A position along a chain: 0 is its first joint, and the tail of its last ends it.
} Hoop;

typedef struct Garment {
    const char *name;
    Bone bone; ///< It hangs from this.
    const Hoop *hoops;
    int hoop_count;
    int chain_count; ///< One chain runs down the middle. More stand round the hoops.
    float color[4];
    SpringJoint spring;
} Garment;

typedef struct BodyCollider {
    Bone bone;
    Vec3 from; ///< In the T-pose.
    Vec3 to;
    float radius;
} BodyCollider;

enum {
    SIDES = 24,
    HEAD_AND_BACK = 0x3, ///< Bits for the rows of COLLIDERS.
    THIGHS = 0xc
};

static const BodyCollider COLLIDERS[] = {
    {BONE_HEAD, {0, 1.7f, 0.005f}, {0, 1.7f, 0.005f}, 0.105f},
    {BONE_UPPER_CHEST, {0, 1.41f, 0.06f}, {0, 1.2f, 0.06f}, 0.18f},
    {BONE_UPPER_LEG, {0.09f, 0.88f, 0}, {0.09f, 0.52f, 0.005f}, 0.09f},
    {BONE_FIRST_RIGHT, {-0.09f, 0.88f, 0}, {-0.09f, 0.52f, 0.005f}, 0.09f},
};

static const Hoop PONYTAIL[] = {
    {{0, 1.775f, -0.07f}, 0.004f, 0.004f, -1},    {{0, 1.762f, -0.1f}, 0.024f, 0.034f, 0},
    {{0, 1.725f, -0.135f}, 0.032f, 0.034f, 0.5f}, {{0, 1.675f, -0.158f}, 0.04f, 0.036f, 1},
    {{0, 1.62f, -0.168f}, 0.043f, 0.037f, 1.5f},  {{0, 1.565f, -0.172f}, 0.041f, 0.034f, 2},
    {{0, 1.51f, -0.173f}, 0.036f, 0.03f, 2.5f},   {{0, 1.455f, -0.173f}, 0.029f, 0.024f, 3},
    {{0, 1.4f, -0.173f}, 0.019f, 0.016f, 3.5f},   {{0, 1.345f, -0.173f}, 0.002f, 0.002f, 4},
};

static const Hoop SKIRT[] = {
    {{0, 1.08f, 0.004f}, 0.135f, 0.094f, -1},    {{0, 1.01f, -0.006f}, 0.178f, 0.13f, 0},
    {{0, 0.93f, -0.008f}, 0.208f, 0.158f, 0.5f}, {{0, 0.85f, -0.006f}, 0.228f, 0.178f, 1},
    {{0, 0.77f, -0.002f}, 0.245f, 0.195f, 1.5f}, {{0, 0.69f, 0}, 0.26f, 0.21f, 2},
};

/// The skirt has the root for its centre, or else a run would blow it between the legs.
static const Garment GARMENTS[] = {
    {"ponytail",
     BONE_HEAD,
     PONYTAIL,
     COUNT_OF(PONYTAIL),
     1,
     {0.16f, 0.05f, 0.02f, 1},
     {.center = NO_JOINT,
      .radius = 0.03f,
      .stiffness = 0.6f,
      .drag = 0.12f,
      .gravity = {0, -0.4f, 0},
      .colliders = {HEAD_AND_BACK}}},
    {"skirt",
     BONE_HIPS,
     SKIRT,
     COUNT_OF(SKIRT),
     12,
     {0.45f, 0.04f, 0.07f, 1},
     {.center = MANNEQUIN_ROOT,
      .radius = 0.055f,
      .stiffness = 0.7f,
      .drag = 0.25f,
      .gravity = {0, -0.1f, 0},
      .colliders = {THIGHS}}},
};

/// A fraction of a turn round a hoop, from its front toward its left.
static Vec3 point_on(const Hoop *hoop, float turn)
{
    return vec3_add(hoop->center, vec3_mul(vec3_from_yaw(2 * PI * turn), vec3(hoop->width, 0, hoop->depth)));
}

static int link_count(const Garment *garment)
{
    return (int)garment->hoops[garment->hoop_count - 1].link;
}

/// Each node but the last is a spring joint and a skin joint.
static void add_chain(Arena *arena, Scene *scene, const Garment *garment, int chain)
{
    int parent = mannequin_joint(garment->bone);
    Vec3 above = mannequin_position(garment->bone);
    for (const Hoop *hoop = garment->hoops; hoop < garment->hoops + garment->hoop_count; hoop++) {
        const int link = (int)hoop->link;
        if (link < 0 || hoop->link != (float)link)
            continue;
        const Vec3 position = garment->chain_count == 1
                                  ? hoop->center
                                  : point_on(hoop, (float)chain / (float)garment->chain_count);
        const Transform local = {vec3_sub(position, above), QUAT_IDENTITY, VEC3_ONE};
        const bool is_joint = link < link_count(garment);
        if (link > 0) {
            SpringJoint spring = garment->spring;
            spring.joint = parent;
            spring.tail = local.translation;
            *ARENA_PUSH(arena, scene->springs.joints, scene->springs.joint_count) = spring;
        }
        const int node = scene->node_count;
        *ARENA_PUSH(arena, scene->nodes, scene->node_count) =
            (Node){arena_format(arena, "%s_%02d_%d", garment->name, chain, link), parent, local,
                   .is_joint = is_joint};
        if (is_joint)
            *ARENA_PUSH(arena, scene->mesh.skin, scene->mesh.skin_count) =
                (SkinJoint){(uint32_t)node,
                            matrix_from_columns(VEC3_LEFT, VEC3_UP, VEC3_FORWARD, vec3_scale(position, -1))};
        parent = node;
        above = position;
    }
}

/// A vertex follows the two nearest chains. At a joint it is shared between the links above and below.
static void weigh(Vertex *vertex, const Garment *garment, int first_skin_joint, float link, float turn)
{
    const int links = link_count(garment);
    const float along = clamp(link - 0.5f, -1, (float)links - 1);
    const float round = turn * (float)garment->chain_count;
    for (int i = 0; i < 4; i++) {
        const int row = (int)floorf(along) + i / 2;
        const int column = (int)round + i % 2;
        const int joint = first_skin_joint + column % garment->chain_count * links + int_min(row, links - 1);
        vertex->joints[i] = (uint16_t)(row < 0 ? mannequin_joint(garment->bone) : joint);
        vertex->weights[i] = (1 - fabsf(along - (float)row)) * (1 - fabsf(round - (float)column));
    }
}

static void add_cloth(Arena *arena, Mesh *mesh, const Garment *garment, int first_skin_joint)
{
    MeshPart part = {.indices.first = (uint32_t)mesh->index_count, .image = NO_IMAGE};
    for (int row = 0; row < garment->hoop_count; row++) {
        const Hoop *hoop = &garment->hoops[row];
        const Hoop *higher = row > 0 ? hoop - 1 : hoop;
        const Hoop *lower = row + 1 < garment->hoop_count ? hoop + 1 : hoop;
        const int first = mesh->vertex_count;
        for (int side = 0; side < SIDES; side++) {
            const float turn = (float)side / SIDES;
            const Vec3 down = vec3_sub(point_on(lower, turn), point_on(higher, turn));
            const Vec3 round = vec3_sub(point_on(hoop, turn + 0.01f), point_on(hoop, turn - 0.01f));
            Vertex *vertex = ARENA_PUSH(arena, mesh->vertices, mesh->vertex_count);
            *vertex = (Vertex){
                .position = point_on(hoop, turn),
                .normal = vec3_direction(vec3_cross(down, vec3_direction(round, VEC3_LEFT)), VEC3_UP)};
            weigh(vertex, garment, first_skin_joint, hoop->link, turn);
            const int here = first + side;
            const int next = first + (side + 1) % SIDES;
            const int corners[] = {here, next, next - SIDES, here, next - SIDES, here - SIDES};
            for (int i = 0; row > 0 && i < COUNT_OF(corners); i++)
                *ARENA_PUSH(arena, mesh->indices, mesh->index_count) = (uint32_t)corners[i];
        }
    }
    part.indices.count = (uint32_t)mesh->index_count - part.indices.first;
    memcpy(part.color, garment->color, sizeof part.color);
    *ARENA_PUSH(arena, mesh->parts, mesh->part_count) = part;
}

void outfit_add(Arena *arena, Scene *scene)
{
    scene->mesh = mesh_growable_copy(arena, &scene->mesh);
    for (const BodyCollider *body = COLLIDERS; body < COLLIDERS + COUNT_OF(COLLIDERS); body++) {
        const Vec3 origin = mannequin_position(body->bone);
        *ARENA_PUSH(arena, scene->springs.colliders, scene->springs.collider_count) =
            (SpringCollider){mannequin_joint(body->bone), vec3_sub(body->from, origin),
                             vec3_sub(body->to, origin), body->radius};
    }
    for (const Garment *garment = GARMENTS; garment < GARMENTS + COUNT_OF(GARMENTS); garment++) {
        const int first_skin_joint = scene->mesh.skin_count;
        for (int chain = 0; chain < garment->chain_count; chain++)
            add_chain(arena, scene, garment, chain);
        add_cloth(arena, &scene->mesh, garment, first_skin_joint);
    }
}
