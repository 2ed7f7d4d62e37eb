#include "save/rebaked.h"

#include "core/starter/mannequin.h"
#include "formats/gltf/glb_writer.h"
#include "pack/montage_data.h"
#include "pack/overlays.h"
#include "scenario/with_body.h"
#include "support/program.h"

#include <amble/overlay.h>

// The packs are the tests' own copies, so they are edited in place.

amble_pack *rebaked_reversed(Arena *arena)
{
    amble_pack *pack = starter_pack_load();
    const uint32_t last = (uint32_t)pack->clip_count - 1;
    Clip *clips = ARENA_ARRAY(arena, Clip, pack->clip_count);
    for (uint32_t i = 0; i <= last; i++)
        clips[last - i] = pack->clips[i];
    pack->clips = clips;
    for (ClipRole *role = (ClipRole *)pack->roles; role < pack->roles + pack->role_count; role++)
        role->clip = last - role->clip;
    for (int i = 0; i < pack->section_count; i++)
        ((ClipSection *)pack->sections)[i].clip = last - pack->sections[i].clip;
    for (int i = 0; i < pack->additive_count; i++) {
        AdditiveClip *additive = (AdditiveClip *)&pack->additives[i];
        additive->clip = last - additive->clip;
        additive->reference = last - additive->reference;
    }
    for (int i = 0; i < pack->overlay_motion_count; i++)
        if (pack->overlay_motions[i].clip != NO_CLIP)
            ((OverlayMotion *)pack->overlay_motions)[i].clip = (int32_t)last - pack->overlay_motions[i].clip;
    PackOverlay *overlays = ARENA_ARRAY(arena, PackOverlay, pack->overlay_count);
    for (int i = 0; i < pack->overlay_count; i++)
        overlays[pack->overlay_count - 1 - i] = pack->overlays[i];
    pack->overlays = overlays;
    return pack;
}

static void rename_clip(Arena *arena, amble_pack *pack, int clip)
{
    ((Clip *)pack->clips)[clip].name = edit_add_text(arena, pack, arena_format(arena, "take %d", clip));
}

amble_pack *rebaked_renamed(Arena *arena)
{
    amble_pack *pack = starter_pack_load();
    for (int clip = 0; clip < pack->clip_count; clip++)
        rename_clip(arena, pack, clip);
    return pack;
}

amble_pack *rebaked_edited(void)
{
    const float stretch = 1.2f;
    amble_pack *pack = starter_pack_load();
    Clip *clips = (Clip *)pack->clips;
    for (int i = 0; i < pack->clip_count; i++)
        clips[i].rate /= stretch;
    for (Notify *notify = (Notify *)pack->notifies; notify < pack->notifies + pack->notify_count; notify++)
        *notify = (Notify){notify->name, stretch * notify->time, stretch * notify->duration};
    for (int i = 0; i < pack->section_count; i++) {
        ((ClipSection *)pack->sections)[i].from *= stretch;
        ((ClipSection *)pack->sections)[i].to *= stretch;
    }
    Clip *run = &clips[clip_with_role(pack, "run.cycle.forward")];
    const uint32_t name = run->name;
    *run = clips[clip_with_role(pack, "sprint.cycle.forward")];
    run->name = name;
    PackOverlay *rifle = (PackOverlay *)pack_overlay(pack, (uint32_t)amble_pack_find_overlay(pack, "rifle"));
    const uint32_t rifle_name = rifle->name;
    *rifle = *pack_overlay(pack, (uint32_t)amble_pack_find_overlay(pack, "torch"));
    rifle->name = rifle_name;
    return pack;
}

amble_pack *rebaked_stripped(Arena *arena)
{
    static const char *const WORDS[] = {"roll", "mantle", "vault", "hurdle", "traverse", ".stop", "sword."};
    amble_pack *pack = starter_pack_load();
    for (int i = 0; i < COUNT_OF(WORDS); i++) {
        edit_drop_roles(arena, pack, WORDS[i]);
        for (int clip = 0; clip < pack->clip_count; clip++)
            if (strstr(pack_text(pack, pack->clips[clip].name), WORDS[i]))
                rename_clip(arena, pack, clip);
    }
    pack->overlay_count = 0;
    return pack;
}

amble_pack *rebaked_with_another_skeleton(Arena *arena)
{
    const Rig *rig = mannequin_rig(arena);
    Scene scene = {.units_known = true};
    Random random = {7};
    Quat turns[MANNEQUIN_JOINTS];
    *ARENA_PUSH(arena, scene.nodes, scene.node_count) =
        (Node){"floor", NO_JOINT, TRANSFORM_IDENTITY, .is_joint = true};
    for (int joint = 0; joint < MANNEQUIN_JOINTS; joint++) {
        const int parent = rig->skeleton.parents[joint];
        const Quat back = parent == NO_JOINT ? QUAT_IDENTITY : quat_inverse(turns[parent]);
        Transform local = rig->skeleton.rest[joint];
        float length = joint == mannequin_joint(BONE_HIPS) ? 1.15f : 1;
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            if (joint == mannequin_joint(bone_on(side, BONE_LOWER_LEG)) ||
                joint == mannequin_joint(bone_on(side, BONE_FOOT)))
                length = 1.17f;
            if (joint == mannequin_joint(bone_on(side, BONE_HAND)))
                length = 0.8f;
        }
        turns[joint] = random_quat(&random);
        local.translation = quat_rotate(back, vec3_scale(local.translation, length));
        local.rotation = quat_mul(quat_mul(back, local.rotation), turns[joint]);
        *ARENA_PUSH(arena, scene.nodes, scene.node_count) =
            (Node){rig->names[joint], parent + 1, local, .is_joint = true};
    }
    *ARENA_PUSH(arena, scene.nodes, scene.node_count) = (Node){
        "tail", mannequin_joint(BONE_HIPS) + 1, {{0, 0, 0.1f}, QUAT_IDENTITY, VEC3_ONE}, .is_joint = true};
    CHECK(glb_write(scratch_path(arena, "tall.glb"), &scene, NULL));
    succeeded(AMBLE(arena, "bake", "--body-only", "--character", "tall.glb", "-o", "tall.amble"));
    return pack_with_body(starter_pack_load(), "the starter", scratch_path(arena, "tall.amble"), NULL);
}
