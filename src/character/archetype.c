#include "character/archetype.h"

#include "base/error.h"
#include "base/float_mode.h"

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

static bool create_physics_asset(amble_archetype *archetype, amble_error *error)
{
    const amble_allocator *host = &archetype->memory.host;
    Pose *spare = memory_allocate(host, 1, pose_size(archetype->rig.pack->skeleton.joint_count), error);
    if (!spare)
        return false;
    physics_asset_build(&archetype->physics_asset, &archetype->rig, spare);
    archetype->rig.physics_asset = &archetype->physics_asset;
    memory_release(host, spare);
    return true;
}

static bool create_masks(amble_archetype *archetype, amble_error *error)
{
    RigBinding *rig = &archetype->rig;
    JointMask *masks =
        memory_allocate(&archetype->memory.allocator, joint_mask_count(rig->pack), sizeof *masks, error);
    if (masks)
        joint_masks_build(masks, rig->pack, &rig->parts);
    rig->masks = masks;
    return masks != NULL;
}

static bool list_modules(amble_archetype *archetype, const amble_archetype_desc *desc, amble_error *error)
{
    if (!game_modules_wrap(&archetype->game, desc->modules, desc->module_count, &archetype->memory.allocator,
                           error) ||
        !game_modules_list(&archetype->game, &archetype->list, error))
        return false;
    archetype->controller_index = module_list_find(&archetype->list, &archetype->controller->module);
    return true;
}

/// The sibling's setup for a module, or NULL if the archetype must make its own.
static void *borrowed_setup(const amble_archetype *archetype, const amble_archetype *sibling, int index)
{
    const bool lends =
        sibling && sibling->controller == archetype->controller && archetype->controller->shares_setup;
    return lends && index == archetype->controller_index ? sibling->setups[sibling->controller_index] : NULL;
}

static bool create_modules(amble_archetype *archetype, const amble_archetype *sibling, amble_error *error)
{
    const amble_allocator *allocator = &archetype->memory.allocator;
    int hook_counts[PHASE_COUNT] = {0};
    int action_count = 0;
    for (int i = 0; i < archetype->list.count; i++) {
        const Module *module = archetype->list.modules[i];
        void *settings = archetype->settings.bytes + archetype->list.offsets[i].settings;
        settings_reset(module->settings, settings);
        if (!archetype_runs(archetype, i))
            continue;
        for (Phase phase = 0; phase < PHASE_COUNT; phase++)
            if (module->hooks[phase])
                archetype->hooked[phase][hook_counts[phase]++] = (uint8_t)i;
        if (module->kind == MODULE_ACTION)
            archetype->actions[action_count++] = (uint8_t)i;
        GameModule *games = game_module_at(&archetype->game, (uint32_t)i);
        archetype->setups[i] = games ? games : borrowed_setup(archetype, sibling, i);
        if (games && !game_module_create(games, &archetype->rig, allocator, error))
            return false;
        if (!module->create || (!games && archetype->setups[i]))
            continue;
        archetype->setups[i] = memory_allocate(allocator, 1, module->setup_size, error);
        if (!archetype->setups[i] ||
            !module->create(archetype->setups[i], settings, &archetype->rig, allocator, error))
            return false;
    }
    return skeleton_lod_create(&archetype->skeleton_lod, &archetype->rig, allocator, error);
}

static bool check(const amble_archetype_desc *desc, amble_error *error)
{
    if (!desc->pack)
        return FAIL(error, "amble_archetype_desc has no pack; set its `pack` and its `size`");
    if (pack_is_body(desc->pack))
        return FAIL(error,
                    "amble_archetype_desc.pack is a body, with no clips; give it some with amble_pack_join");
    if (desc->sibling && desc->sibling->rig.pack->clips != desc->pack->clips)
        return FAIL(
            error,
            "amble_archetype_desc.sibling plays other clips; both must get theirs from one loaded pack");
    return controller_numbered(desc->controller) ||
           FAIL(error, "amble_archetype_desc.controller is %u, which is no AMBLE_CONTROLLER_ value",
                desc->controller);
}

static amble_archetype *create(const amble_archetype_desc *desc, amble_error *error)
{
    const amble_allocator allocator = allocator_or_default(desc->allocator);
    amble_archetype *archetype =
        check(desc, error) ? memory_allocate(&allocator, 1, sizeof *archetype, error) : NULL;
    if (!archetype)
        return NULL;
    region_open(&archetype->memory, allocator);
    archetype->rig = rig_bind(desc->pack, pose_kernels(simd_best_level()));
    for (int crouched = 0; crouched < 2; crouched++)
        archetype->stances[crouched] = stance_frame(&archetype->rig, 0, crouched ? GAIT_CROUCH : GAIT_STAND);
    archetype->controller = controller_numbered(desc->controller);
    if (list_modules(archetype, desc, error) && create_physics_asset(archetype, error) &&
        create_masks(archetype, error) && create_modules(archetype, desc->sibling, error) &&
        take_presets(archetype, error) && take_pack_settings(archetype, error))
        return archetype;
    amble_archetype_destroy(archetype);
    return NULL;
}

amble_archetype *amble_archetype_create(const amble_archetype_desc *given, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(amble_archetype *, amble_archetype_create(given, error));
    amble_archetype_desc desc;
    sized_read(&desc, sizeof desc, given);
    return create(&desc, error);
}

void amble_archetype_destroy(amble_archetype *archetype)
{
    if (!archetype)
        return;
    region_free(&archetype->memory);
    memory_release(&archetype->memory.host, archetype);
}
