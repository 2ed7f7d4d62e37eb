#include "scenario/held.h"

#include "core/starter/props.h"
#include "formats/common/mesh_builder.h"
#include "pack/overlays.h"

#include <string.h>

/// Its lists are then ones that may be pushed onto.
static Mesh growable_copy(Arena *arena, const Mesh *mesh)
{
    Mesh copy = {.images = mesh->images, .image_count = mesh->image_count};
    for (int i = 0; i < mesh->vertex_count; i++)
        *ARENA_PUSH(arena, copy.vertices, copy.vertex_count) = mesh->vertices[i];
    for (int i = 0; i < mesh->index_count; i++)
        *ARENA_PUSH(arena, copy.indices, copy.index_count) = mesh->indices[i];
    for (int i = 0; i < mesh->part_count; i++)
        *ARENA_PUSH(arena, copy.parts, copy.part_count) = mesh->parts[i];
    for (int i = 0; i < mesh->skin_count; i++)
        *ARENA_PUSH(arena, copy.skin, copy.skin_count) = mesh->skin[i];
    return copy;
}

Mesh mesh_with_props(Arena *arena, const Mesh *body, const amble_pack *pack, const uint32_t *overlays,
                     int count)
{
    Mesh mesh = growable_copy(arena, body);
    for (int i = 0; i < count; i++) {
        const PackOverlay *overlay = pack_overlay(pack, overlays[i]);
        const Side side = overlay->hand == SIDE_LEFT ? SIDE_LEFT : SIDE_RIGHT;
        if (mesh.skin_count < MAX_SKIN_JOINTS)
            prop_add(arena, &mesh, pack_text(pack, overlay->prop), overlay->prop_size, mesh.skin_count);
        *ARENA_PUSH(arena, mesh.skin, mesh.skin_count) =
            (SkinJoint){(uint32_t)skeleton_limb(&pack->skeleton, side, BONE_HAND),
                        matrix_from_transform(overlay->socket)};
    }
    if (body->colors) {
        mesh.colors = white_colors(arena, mesh.vertex_count);
        memcpy(mesh.colors, body->colors, (size_t)body->vertex_count * sizeof(VertexColor));
    }
    return mesh;
}

Mesh mesh_with_every_prop(Arena *arena, const Mesh *body, const amble_pack *pack)
{
    uint32_t overlays[MAX_OVERLAYS];
    for (int i = 0; i < pack->overlay_count; i++)
        overlays[i] = (uint32_t)i + 1;
    return mesh_with_props(arena, body, pack, overlays, pack->overlay_count);
}
