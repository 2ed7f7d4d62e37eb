/// Finding the parts of a character's block, by way of its archetype.
#ifndef AMBLE_CHARACTER_CHARACTER_H
#define AMBLE_CHARACTER_CHARACTER_H

#include "character/archetype.h"
#include "character/state.h"

#define DEFAULT_MONTAGE_BLEND 0.2f ///< Seconds.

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

/// The LOD's two poses.
static inline void *character_kept_poses(const amble_archetype *archetype, const amble_character *character)
{
    return (char *)character_inertializer(archetype, character) +
           inertializer_size(archetype->rig.pack->skeleton.joint_count);
}

static inline MovementCurves controller_curves(const amble_archetype *archetype, const Tick *tick)
{
    const Controller *controller = archetype->controller;
    return controller->curves
               ? controller->curves(archetype_settings(archetype, archetype->controller_index), tick)
               : movement_curves(tick, NULL);
}

/// The bytes from `cosmetic` to the end of the block: all but the journal.
static inline size_t character_state_size(const amble_archetype *archetype)
{
    return amble_character_size(archetype) - offsetof(amble_character, cosmetic);
}

/// Starts the cosmetic state afresh, in the middle of whatever the gameplay state is doing. The LOD and the
/// seed are kept.
void character_restart_cosmetic(const amble_archetype *archetype, amble_character *character);

/// What amble_character_switch does if the controller is another.
void character_change_controller(const amble_archetype *to, amble_character *character);

/// Zeroes the gameplay or the cosmetic state that the controller keeps, so that it starts afresh.
void character_restart_facing(const amble_archetype *archetype, amble_character *character);
void character_restart_controller(const amble_archetype *archetype, amble_character *character);

/// Names every field of a character that is not a float, with its range.
void character_validate(Validator *validator, const amble_archetype *archetype,
                        const amble_character *character);

#endif
