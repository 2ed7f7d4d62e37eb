/// The list of modules, and where each one's settings and state lie.
#ifndef AMBLE_CHARACTER_MODULES_H
#define AMBLE_CHARACTER_MODULES_H

#include "controllers/controller.h"

enum {
    CONTROLLER_COUNT = AMBLE_CONTROLLER_DISTANCE + 1
};

/// The first entries of the list have only settings. The tick itself runs these parts.
enum {
    MOVER_INDEX,
    ROOT_OFFSET_INDEX,
    STRIDE_WARP_INDEX,
    WEIGHT_INDEX,
    CORRECTION_INDEX
};

/// Ends with NULL.
extern const Module *const BUILT_IN_MODULES[];

/// Every module's settings struct, one after another. Recordings hold these plain bytes, so all that can
/// change in an archetype belongs here.
typedef struct Settings {
    _Alignas(8) unsigned char bytes[5120];
} Settings;

/// Offsets in bytes: into the Settings, and into a character.
typedef struct ModuleOffsets {
    uint32_t settings;
    uint32_t gameplay;
    uint32_t cosmetic;
} ModuleOffsets;

/// A character's fixed header is followed by every module's gameplay state, and then by their cosmetic state.
typedef struct ModuleList {
    int count;
    const Module *modules[MAX_MODULES];
    ModuleOffsets offsets[MAX_MODULES];
    uint32_t gameplay_end;
    uint32_t
        controller_room; ///< Cosmetic bytes that the controllers have in common, so a character can switch.
    uint32_t cosmetic_end;
    uint64_t hash;      ///< Of the built-in modules' names and sizes.
    uint32_t game_hash; ///< Likewise of the game's, and 0 if it has none. States are alike only if both are.
} ModuleList;

/// Lists the built-in modules and then the extra ones, which end with NULL and may be NULL.
bool module_list_make(ModuleList *list, const Module *const *extra, amble_error *error);

/// The index of a module that is in the list.
int module_list_find(const ModuleList *list, const Module *module);

/// A built-in module's gameplay state, for calls that have no archetype. Its offset is the same in any list.
const void *built_in_gameplay(const amble_character *character, const Module *module);

/// The built-in controller with an AMBLE_CONTROLLER_ value, or NULL.
const Controller *controller_numbered(uint32_t number);

#endif
