/// The lists of clips that make up the starter set. Each function is in the catalog_*.c of its name.
#ifndef AMBLE_CORE_STARTER_CATALOG_H
#define AMBLE_CORE_STARTER_CATALOG_H

#include "core/starter/carry.h"

/// What the gait generator makes: cycles, starts, stops, pivots and turns.
void catalog_add_locomotion(Arena *arena, Starter *starter);

/// These are made from key poses. The first has idles and crouching; the second jumps and falls.
void catalog_add_standing(Arena *arena, Starter *starter);
void catalog_add_airborne(Arena *arena, Starter *starter);

/// An item's own idle, and its cycles, starts, stops, pivots and turns.
void catalog_add_armed_idle(Arena *arena, Starter *starter, const WeaponCarry *carry);
void catalog_add_armed_locomotion(Arena *arena, Starter *starter, const WeaponCarry *carry);

/// Getting up from lying on the front and on the back.
void catalog_add_getups(Arena *arena, Starter *starter);
/// Mantles, vaults and hurdles, the roll and the slide, from key poses.
void catalog_add_traversal(Arena *arena, Starter *starter);
void catalog_add_roll(Arena *arena, Starter *starter);
void catalog_add_slide(Arena *arena, Starter *starter);

/// Clips for montages, which have no roles: cuts with a sword; and a punch, flinches and a death.
void catalog_add_sword(Arena *arena, Starter *starter);
void catalog_add_unarmed_combat(Arena *arena, Starter *starter);

/// Clips that only a game plays: for a ladder, for swimming, and for a bench, a lever and a handshake.
void catalog_add_ladder(Arena *arena, Starter *starter);
void catalog_add_swimming(Arena *arena, Starter *starter);
void catalog_add_interactions(Arena *arena, Starter *starter);

static inline const char *side_name(Side side)
{
    return side == SIDE_LEFT ? "left" : "right";
}

static inline const char *foot_name(Side side)
{
    return side == SIDE_LEFT ? "left_foot" : "right_foot";
}

#endif
