/// How the mannequin stands and moves with a weapon, for the items that have locomotion clips of their own.
#ifndef AMBLE_CORE_STARTER_CARRY_H
#define AMBLE_CORE_STARTER_CARRY_H

#include "core/starter/control_pose.h"
#include "core/starter/starter_set.h"

typedef struct WeaponCarry {
    const char *item;   ///< Also the name of its overlay.
    ControlPose stance; ///< The hips, trunk and feet at rest, as they differ from standing at ease.
    float steadiness;   ///< From 0 to 1: how much of the gait's bob, sway and swing is taken away.
    const Take *hold;   ///< A pose of the overlay, which gives the arms that hold the weapon.
    bool two_handed;
} WeaponCarry;

enum {
    WEAPON_CARRIES = 2
};

WeaponCarry weapon_carry(Arena *arena, const Rig *mannequin, int index);

/// Gives every frame of a take the hold's arms, relative to the chest. The two must be on the same rig.
void carry_pose_arms(const WeaponCarry *carry, const Take *take);

/// Puts the weapon in a take's hands, and adds it as starter_add does, with the item's name before its roles.
void starter_add_armed(Arena *arena, Starter *starter, const WeaponCarry *carry, Take take, const char *role,
                       const char *variant);

#endif
