#include "character/archetype.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "pose/layering.h"

static const struct {
    const Controller *controller;
    size_t settings;
} CONTROLLERS[] = {
    [AMBLE_CONTROLLER_MATCHING] = {&MATCHING_CONTROLLER, offsetof(Settings, matching)},
    [AMBLE_CONTROLLER_LAYERED] = {&LAYERED_CONTROLLER, offsetof(Settings, layered)},
    [AMBLE_CONTROLLER_DISTANCE] = {&DISTANCE_CONTROLLER, offsetof(Settings, distance)},
};

const Preset *controller_presets(uint32_t controller)
{
    return CONTROLLERS[controller].controller->presets;
}

size_t largest_controller_state(void)
{
    size_t largest = 0;
    for (int i = 0; i < COUNT_OF(CONTROLLERS); i++)
        if (CONTROLLERS[i].controller && CONTROLLERS[i].controller->state_size > largest)
            largest = CONTROLLERS[i].controller->state_size;
    return largest;
}

static bool take_presets(amble_archetype *archetype, amble_error *error)
{
    for (const Preset *preset = archetype->controller->presets; preset && preset->name; preset++)
        if (!amble_archetype_set(archetype, preset->name, preset->value, error))
            return false;
    return true;
}

/// A setting that this release does not know is from a later one, and is passed over.
static bool take_pack_settings(amble_archetype *archetype, amble_error *error)
{
    const amble_pack *pack = archetype->rig.pack;
    for (int i = 0; i < pack->setting_count; i++) {
        const char *name = pack_text(pack, pack->settings[i].name);
        float present;
        if (amble_archetype_get(archetype, name, &present) &&
            !amble_archetype_set(archetype, name, pack->settings[i].value, error))
            return FAIL_AT(error, "in the pack");
    }
    return true;
}

static bool prepare_stills(amble_archetype *archetype, amble_error *error)
{
    RigBinding *rig = &archetype->rig;
    const amble_pack *pack = rig->pack;
    const size_t block_count = joint_block_count(pack->skeleton.joint_count);
    rig->stills = memory_allocate(&archetype->allocator, pack->overlay_pose_count,
                                  sizeof(LayerBlock) * block_count, error);
    for (int i = 0; rig->stills && i < pack->overlay_pose_count; i++)
        layering_prepare(rig->stills + i * block_count, rig, &pack->overlay_poses[i]);
    return rig->stills != NULL;
}

static bool measure_ragdoll(amble_archetype *archetype, amble_error *error)
{
    const RigBinding *rig = &archetype->rig;
    RagdollSetup *setup = &archetype->ragdoll;
    Pose *spare =
        memory_allocate(&archetype->allocator, 1, pose_size(rig->pack->skeleton.joint_count), error);
    if (!spare)
        return false;
    physics_asset_build(&setup->asset, rig, spare);
    ragdoll_clips_measure(&setup->clips, &setup->asset, rig, spare);
    memory_release(&archetype->allocator, spare);
    return true;
}

static bool check(const amble_archetype_desc *desc, amble_error *error)
{
    if (!desc->pack)
        return FAIL(error, "amble_archetype_desc has no pack; set its `pack` and its `size`");
    if (desc->controller >= (uint32_t)COUNT_OF(CONTROLLERS) || !CONTROLLERS[desc->controller].controller)
        return FAIL(error, "amble_archetype_desc.controller is %u, which is no AMBLE_CONTROLLER_ value",
                    desc->controller);
    return true;
}

amble_archetype *amble_archetype_create(const amble_archetype_desc *given, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(amble_archetype *, amble_archetype_create(given, error));
    amble_archetype_desc desc;
    sized_read(&desc, sizeof desc, given);
    const amble_allocator allocator = allocator_or_default(desc.allocator);
    amble_archetype *archetype =
        check(&desc, error) ? memory_allocate(&allocator, 1, sizeof *archetype, error) : NULL;
    if (!archetype)
        return NULL;
    archetype->rig = rig_bind(desc.pack);
    archetype->controller = CONTROLLERS[desc.controller].controller;
    archetype->controller_number = desc.controller;
    archetype->controller_settings = (char *)&archetype->settings + CONTROLLERS[desc.controller].settings;
    archetype->allocator = allocator;
    moves_gather(&archetype->moves, desc.pack);
    amble_traversal_set_rules(archetype, NULL, 0, NULL);
    settings_reset_all(&archetype->settings);
    archetype->setup = memory_allocate(&allocator, 1, archetype->controller->setup_size, error);
    if (archetype->setup && take_presets(archetype, error) && take_pack_settings(archetype, error) &&
        measure_ragdoll(archetype, error) && prepare_stills(archetype, error) &&
        skeleton_lod_create(&archetype->skeleton_lod, &archetype->rig, &allocator, error) &&
        archetype->controller->prepare(archetype->setup, &archetype->rig, &allocator, error))
        return archetype;
    amble_archetype_destroy(archetype);
    return NULL;
}

void amble_archetype_destroy(amble_archetype *archetype)
{
    if (!archetype)
        return;
    const amble_allocator allocator = archetype->allocator;
    if (archetype->setup && archetype->controller->release)
        archetype->controller->release(archetype->setup, &allocator);
    memory_release(&allocator, archetype->setup);
    memory_release(&allocator, archetype->rig.stills);
    skeleton_lod_destroy(&archetype->skeleton_lod, &allocator);
    memory_release(&allocator, archetype);
}
