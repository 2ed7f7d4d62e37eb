#include "pack/pack.h"

#include "base/memory.h"

#include <string.h>

_Static_assert(sizeof(amble_vertex) == sizeof(Vertex), "hosts read the pack's vertices in place");
_Static_assert(sizeof(amble_transform) == sizeof(Transform), "transforms are copied as bytes");

int pack_clip_for_role(const amble_pack *pack, const char *role)
{
    return pack_role_variant(pack, role, 0);
}

int pack_role_variant(const amble_pack *pack, const char *role, int variant)
{
    int count = 0;
    for (int i = 0; i < pack->role_count; i++)
        if (strcmp(pack_text(pack, pack->roles[i].name), role) == 0 && count++ == variant)
            return (int)pack->roles[i].clip;
    return count > 0 ? pack_role_variant(pack, role, variant % count) : NO_CLIP;
}

// The baker stores each name once, and a role's variants in a row.
int pack_most_variants(const amble_pack *pack)
{
    int most = 0;
    for (int i = 0, count = 0; i < pack->role_count; i++) {
        count = i > 0 && pack->roles[i].name == pack->roles[i - 1].name ? count + 1 : 1;
        most = int_max(most, count);
    }
    return most;
}

uint32_t amble_pack_joint_count(const amble_pack *pack)
{
    return (uint32_t)pack->skeleton.joint_count;
}

bool amble_pack_joint(const amble_pack *pack, uint32_t index, amble_joint *joint)
{
    if (index >= amble_pack_joint_count(pack))
        return false;
    amble_joint found = {.parent = pack->skeleton.parents[index], .name = pack_joint_name(pack, (int)index)};
    const bool has_source = pack->joint_source_count > 0;
    found.source_name = has_source ? pack_text(pack, pack->joint_sources[index].name) : found.name;
    found.source_node = has_source ? pack->joint_sources[index].node : -1;
    memcpy(&found.rest, &pack->skeleton.rest[index], sizeof found.rest);
    sized_write(joint, &found, sizeof found);
    return true;
}

int32_t amble_pack_find_bone(const amble_pack *pack, const char *bone)
{
    const Bone named = bone_named(bone);
    return named < BONE_COUNT ? pack->skeleton.bones[named] : NO_JOINT;
}

const char *amble_pack_curve_name(const amble_pack *pack, uint32_t index)
{
    return index < (uint32_t)pack->curve_name_count ? pack_text(pack, pack->curve_names[index]) : NULL;
}

void amble_pack_mesh(const amble_pack *pack, amble_mesh *mesh)
{
    const amble_mesh found = {
        .skin_joint_count = (uint32_t)pack->skin_count,
        .vertex_count = (uint32_t)pack->vertex_count,
        .index_count = (uint32_t)pack->index_count,
        .vertices = (const amble_vertex *)pack->vertices,
        .indices = pack->indices,
        .colors = pack->color_count > 0 ? (const float *)pack->colors : NULL,
    };
    sized_write(mesh, &found, sizeof found);
}

bool amble_pack_skin_joint(const amble_pack *pack, uint32_t index, amble_skin_joint *skin_joint)
{
    if (index >= (uint32_t)pack->skin_count)
        return false;
    amble_skin_joint found = {.joint = pack->skin[index].joint};
    memcpy(&found.inverse_bind, &pack->skin[index].inverse_bind, sizeof found.inverse_bind);
    sized_write(skin_joint, &found, sizeof found);
    return true;
}

Material pack_material(const amble_pack *pack, int part)
{
    if (pack->material_count > 0)
        return pack->materials[part];
    return (Material){.alpha_mode = pack->parts[part].color[3] < 1 ? AMBLE_ALPHA_BLEND : AMBLE_ALPHA_OPAQUE};
}

bool amble_pack_mesh_part(const amble_pack *pack, uint32_t index, amble_mesh_part *part)
{
    if (index >= (uint32_t)pack->part_count)
        return false;
    const PackPart *stored = &pack->parts[index];
    const Material material = pack_material(pack, (int)index);
    amble_mesh_part found = {.first_index = stored->indices.first,
                             .index_count = stored->indices.count,
                             .alpha_mode = material.alpha_mode,
                             .alpha_cutoff = material.alpha_cutoff,
                             .double_sided = !material.single_sided,
                             .wrap = {material.wrap[0], material.wrap[1]},
                             .nearest = material.nearest};
    memcpy(found.color, stored->color, sizeof found.color);
    if (stored->image != NO_IMAGE) {
        found.image = pack->image_bytes + pack->images[stored->image].first;
        found.image_size = pack->images[stored->image].count;
    }
    sized_write(part, &found, sizeof found);
    return true;
}

int pack_curve_index(const amble_pack *pack, const char *name)
{
    int index = pack->curve_name_count - 1;
    while (index >= 0 && strcmp(pack_text(pack, pack->curve_names[index]), name) != 0)
        index--;
    return index;
}
