/// A character's block of plain bytes.
///
///     Cosmetic | Gameplay, the modules' gameplay state | the modules' cosmetic state, the inertializer, the
///     LOD's poses
///
/// The gameplay bytes lie together. They decide where the capsule goes, and are the same at every LOD.
#ifndef AMBLE_CHARACTER_CHARACTER_H
#define AMBLE_CHARACTER_CHARACTER_H

#include "actions/action.h"
#include "character/archetype.h"
#include "character/lod.h"

typedef struct Gameplay {
    Mover mover;
    Teleport teleport; ///< A teleport takes no archetype, so it waits here for the next pass.
    Montages montages;
    Intent intent;
    Facing facing;
    ActionState action;
    uint32_t left_to_host; ///< amble_act has left this move to the host's mover.
    uint32_t bad_inputs;
} Gameplay;

typedef struct Cosmetic {
    MovementDelta moved;
    bool moved_was_seen; ///< It has been animated, so the next move starts a new one.
    bool needs_reset;    ///< Poses have been skipped. The modules are told in the next pass.
    bool needs_cut;      ///< The next pose has nothing to blend from.
    uint8_t unused[1];
    uint32_t change_count; ///< The ActionState's, when the character was last animated.
    Player action_player;
    Lod lod;
    Locomotion locomotion;
    Events events;
    TaskList task_list;
} Cosmetic;

struct amble_character {
    Cosmetic cosmetic;
    Gameplay gameplay;
};

struct amble_scratch {
    amble_allocator allocator;
    void *poses;      ///< The pose pool: POSE_POOL_SIZE poses of the largest size.
    Pose *unmodified; ///< One more.
    Matrix models[MAX_JOINTS];
};

/// A module's memory. Those who pass a const character must only read through it.
static inline ModuleData module_data(const amble_archetype *archetype, const amble_character *character,
                                     int index)
{
    const ModuleOffsets *offsets = &archetype->list.offsets[index];
    return (ModuleData){archetype_settings(archetype, index), archetype->setups[index],
                        (char *)character + offsets->gameplay, (char *)character + offsets->cosmetic,
                        (uint32_t)index};
}

static inline ModuleData controller_data(const amble_archetype *archetype, const amble_character *character)
{
    return module_data(archetype, character, archetype->controller_index);
}

static inline ModuleData module_data_of(const amble_archetype *archetype, const amble_character *character,
                                        const Module *module)
{
    return module_data(archetype, character, module_list_find(&archetype->list, module));
}

/// The action that has the character, or had it last.
static inline const Action *owning_action(const amble_archetype *archetype, const amble_character *character)
{
    return (const Action *)archetype->list.modules[character->gameplay.action.owner];
}

static inline Inertializer *character_inertializer(const amble_archetype *archetype,
                                                   const amble_character *character)
{
    return (Inertializer *)((char *)character + archetype->list.cosmetic_end);
}

/// Zeroes the gameplay or the cosmetic state that the controller keeps, so that it starts afresh.
void character_restart_facing(const amble_archetype *archetype, amble_character *character);
void character_restart_controller(const amble_archetype *archetype, amble_character *character);

/// Names every field of a character that is not a float, with its range.
void character_validate(Validator *validator, const amble_archetype *archetype,
                        const amble_character *character);

#endif
