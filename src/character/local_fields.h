/// Which fields of gameplay state are local (module/local_state.h).
#ifndef AMBLE_CHARACTER_LOCAL_FIELDS_H
#define AMBLE_CHARACTER_LOCAL_FIELDS_H

#include "character/character.h"

/// Overwrites the local fields of some gameplay state with those of `own`, or with zeros if that is NULL.
void gameplay_keep_local(const amble_archetype *archetype, Gameplay *gameplay, const Gameplay *own);

/// The same for the modules' fields alone.
void modules_keep_local(const amble_archetype *archetype, Gameplay *gameplay, const Gameplay *own);

#endif
