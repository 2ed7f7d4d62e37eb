/// An archetype is a character definition: a pack, a controller, the modules and all of their settings.
#ifndef AMBLE_CHARACTER_ARCHETYPE_H
#define AMBLE_CHARACTER_ARCHETYPE_H

#include "base/memory.h"
#include "character/game_modules.h"
#include "pose/additive_pose.h"
#include "pose/physics_asset.h"
#include "pose/skeleton_lod.h"

struct amble_archetype {
    Settings settings;
    ModuleList list;
    GameModules game;
    void *setups[MAX_MODULES];
    uint8_t hooked[PHASE_COUNT][MAX_MODULES + 1]; ///< The modules that hook each phase, ended by 0.
    uint8_t actions[MAX_MODULES + 1];             ///< The actions among the modules, ended by 0.
    const Controller *controller;
    int controller_index;
    RigBinding rig;
    ClipFrame stances[2]; ///< Standing and crouched, for sockets.
    PhysicsAsset physics_asset;
    SkeletonLod skeleton_lod;
    Region memory; ///< Holds the setups. Characters come from its host.
};

static inline const void *archetype_settings(const amble_archetype *archetype, int index)
{
    return archetype->settings.bytes + archetype->list.offsets[index].settings;
}

/// Whether a module runs: all do but the controllers that were not chosen.
static inline bool archetype_runs(const amble_archetype *archetype, int index)
{
    return archetype->list.modules[index]->kind != MODULE_CONTROLLER || index == archetype->controller_index;
}

/// Checks settings that have come from a file, before they replace the archetype's.
bool settings_check_all(const Settings *settings, const amble_archetype *archetype, amble_error *error);

#endif
