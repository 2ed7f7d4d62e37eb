/// The starter character and its clips, made from code and free to ship in any game.
///
/// Each take is complete: travel through the world is in its poses, and it has a root, contacts, tags and
/// roles. Both sides are made, so none should be mirrored. Clips that motion matching must not pick are
/// tagged TAG_FIDGET. In the air, the root is the bottom of the capsule.
///
/// A take is named after its first role. Roles read STANCE_OR_GAIT.ACTION[.DIRECTION][.VARIANT], as in
/// "stand.idle", "walk.cycle.left.backing" and "run.stop.forward.left_foot". Of several variants, the first
/// also has the role with no variant. Combat clips have no role, and are for montages. Those that only
/// games play have plain names, such as "sit_down".
/// docs/starter.md lists them all.
///
/// Starts, stops and turns have steady motion before and after, which is tagged TAG_BLOCKED: it is played
/// through, and a search finds the cycle instead.
#ifndef AMBLE_CORE_STARTER_STARTER_H
#define AMBLE_CORE_STARTER_STARTER_H

#include "core/starter/carry.h"

/// Generates all but the items' locomotion, with the same bits on every run and every platform.
Starter starter_create(Arena *arena, StarterStyle style);

/// The same in two steps, for a bake that may not need the second: the mannequin and its stances, which take
/// no time, and then the rest, unless it is there already.
Starter starter_begin(Arena *arena, StarterStyle style);
void starter_complete(Arena *arena, Starter *starter);

/// Adds one item's locomotion, which is made apart because many packs have no use for it.
void starter_add_item(Arena *arena, Starter *starter, const WeaponCarry *carry);

Starter starter_create_with_items(Arena *arena, StarterStyle style);

#endif
