#include "scenario/held.h"

#include "core/starter/props.h"
#include "formats/common/mesh_builder.h"
#include "pack/overlays.h"

#include <string.h>

Mesh mesh_with_props(Arena *arena, const Mesh *body, const amble_pack *pack, const uint32_t *overlays,
                     int count)
{
    Mesh mesh = mesh_growable_copy(arena, body);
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
