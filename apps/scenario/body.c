#include "scenario/body.h"

#include "render/figure.h"

#include <string.h>

Point snapshot_joint(const BodySnapshot *snapshot, int joint)
{
    return point_add(snapshot->position,
                     vec3_turn(matrix_column(&snapshot->models[joint], 3), snapshot->yaw));
}

Mesh body_mesh(Arena *arena, const amble_pack *pack)
{
    if (pack->index_count == 0)
        return figure_create(arena, &pack->skeleton);
    Bytes *images = ARENA_ARRAY(arena, Bytes, pack->image_count);
    for (int i = 0; i < pack->image_count; i++)
        images[i] = (Bytes){pack->image_bytes + pack->images[i].first, pack->images[i].count};
    MeshPart *parts = ARENA_ARRAY(arena, MeshPart, pack->part_count);
    for (int i = 0; i < pack->part_count; i++) {
        parts[i] = (MeshPart){pack->parts[i].indices, .image = pack->parts[i].image,
                              .material = pack_material(pack, i)};
        memcpy(parts[i].color, pack->parts[i].color, sizeof parts[i].color);
    }
    return (Mesh){
        .vertices = ARENA_COPY(arena, Vertex, pack->vertices, pack->vertex_count),
        .colors =
            pack->color_count > 0 ? ARENA_COPY(arena, VertexColor, pack->colors, pack->color_count) : NULL,
        .vertex_count = pack->vertex_count,
        .indices = ARENA_COPY(arena, uint32_t, pack->indices, pack->index_count),
        .index_count = pack->index_count,
        .parts = parts,
        .part_count = pack->part_count,
        .skin = ARENA_COPY(arena, SkinJoint, pack->skin, pack->skin_count),
        .skin_count = pack->skin_count,
        .images = images,
        .image_count = pack->image_count,
    };
}

/// Scales every prop of a mesh from mesh_with_every_prop to nothing, but for the one in the hand.
static void show_held_prop(const Mesh *mesh, const amble_pack *pack, const BodySnapshot *snapshot,
                           Matrix *skin)
{
    Matrix *props = skin + mesh->skin_count - pack->overlay_count;
    for (int i = 0; i < pack->overlay_count; i++) {
        const float size = snapshot->held == (uint32_t)i + 1 ? snapshot->held_presence : 0;
        const Matrix shrink =
            matrix_from_transform((Transform){VEC3_ZERO, QUAT_IDENTITY, {size, size, size}});
        props[i] = matrix_mul(&props[i], &shrink);
    }
}

Prop body_prop(const Model *model, const amble_pack *pack, const BodySnapshot *snapshot, Point origin,
               Matrix *skin)
{
    mesh_skin_matrices(&model->mesh, snapshot->models, skin);
    show_held_prop(&model->mesh, pack, snapshot, skin);
    const Root root = {point_sub(snapshot->position, origin), snapshot->yaw};
    return (Prop){.model = model,
                  .placement = matrix_from_transform(root_transform(root)),
                  .skin = skin,
                  .tint = 0xffffff};
}

FootJoints body_foot(const amble_pack *pack, Side side)
{
    const Skeleton *skeleton = &pack->skeleton;
    const int ankle = skeleton_limb(skeleton, side, BONE_FOOT);
    const int ball = skeleton_limb(skeleton, side, BONE_TOES);
    FootJoints foot = {.joints = {ankle, ball != NO_JOINT ? ball : ankle}};
    for (int point = 0; point < FOOT_POINTS; point++)
        foot.heights[point] =
            skeleton_joint_model(skeleton, skeleton->rest, foot.joints[point]).translation.y;
    return foot;
}
