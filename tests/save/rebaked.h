/// Packs as an artist might bake them next. Most are the starter pack, edited in memory.
#ifndef AMBLE_TESTS_SAVE_REBAKED_H
#define AMBLE_TESTS_SAVE_REBAKED_H

#include "pack/pack_edit.h"

/// Its clips and its overlays are in the opposite order.
amble_pack *rebaked_reversed(Arena *arena);

/// Every clip has another name, and keeps its roles.
amble_pack *rebaked_renamed(Arena *arena);

/// Every clip takes a fifth longer, the run is the sprint, and the rifle is held as the torch was.
amble_pack *rebaked_edited(void);

/// It has no rolls, traversals, stops, attacks or overlays.
amble_pack *rebaked_stripped(Arena *arena);

/// Its clips play on a mannequin with longer legs, shorter arms, other axes, a root and a tail.
amble_pack *rebaked_with_another_skeleton(Arena *arena);

#endif
