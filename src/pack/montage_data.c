#include "pack/montage_data.h"

#include "base/error.h"
#include "pack/clip.h"

#include <string.h>

static const float LARGEST = 1e6f;

int pack_find_section(const amble_pack *pack, int clip, const char *name)
{
    for (int i = 0; i < pack->section_count; i++)
        if ((int)pack->sections[i].clip == clip && strcmp(pack_text(pack, pack->sections[i].name), name) == 0)
            return i;
    return NO_SECTION;
}

const AdditiveClip *pack_additive(const amble_pack *pack, int clip)
{
    for (int i = 0; i < pack->additive_count; i++)
        if ((int)pack->additives[i].clip == clip)
            return &pack->additives[i];
    return NULL;
}

static bool section_is_valid(const amble_pack *pack, const ClipSection *section)
{
    return section->clip < (uint32_t)pack->clip_count && section->name < (uint32_t)pack->string_size &&
           section->from >= 0 && section->to > section->from &&
           section->to <= clip_duration(&pack->clips[section->clip]) && section->next >= NO_SECTION &&
           section->next < pack->section_count &&
           (section->next == NO_SECTION || pack->sections[section->next].clip == section->clip);
}

static bool additive_is_valid(const amble_pack *pack, const AdditiveClip *additive)
{
    return additive->clip < (uint32_t)pack->clip_count && additive->reference < (uint32_t)pack->clip_count &&
           fabsf(additive->reference_time) <= LARGEST && additive->in_mesh_space <= 1;
}

static bool socket_is_valid(const amble_pack *pack, const PackSocket *socket)
{
    return socket->name < (uint32_t)pack->string_size &&
           socket->joint < (uint32_t)pack->skeleton.joint_count &&
           vec3_is_within(socket->offset.translation, LARGEST) && quat_is_unit(socket->offset.rotation) &&
           vec3_is_within(socket->offset.scale, LARGEST);
}

static bool masks_are_valid(const amble_pack *pack)
{
    bool valid = pack->mask_count <= MAX_PACK_MASKS &&
                 pack->mask_weight_count == pack->mask_count * pack->skeleton.joint_count;
    for (int i = 0; i < pack->mask_count; i++)
        valid &= pack->mask_names[i] < (uint32_t)pack->string_size;
    for (int i = 0; i < pack->mask_weight_count; i++)
        valid &= pack->mask_weights[i] >= 0 && pack->mask_weights[i] <= 1;
    return valid;
}

bool montage_data_validate(const amble_pack *pack, amble_error *error)
{
    for (int i = 0; i < pack->section_count; i++)
        if (!section_is_valid(pack, &pack->sections[i]))
            return FAIL(error, "clip section %d is impossible", i);
    for (int i = 0; i < pack->additive_count; i++)
        if (!additive_is_valid(pack, &pack->additives[i]))
            return FAIL(error, "additive reference %d is impossible", i);
    for (int i = 0; i < pack->socket_count; i++)
        if (!socket_is_valid(pack, &pack->sockets[i]))
            return FAIL(error, "socket %d is impossible", i);
    return masks_are_valid(pack) || FAIL(error, "a bone mask is impossible");
}
