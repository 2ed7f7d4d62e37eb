/// Taking a character's state along when it is moved at once.
///
/// amble_character_teleport has no archetype, so it leaves the teleport pending, and the modules are told in
/// the next pass. During a resimulation only gameplay state goes along: the pose has had that teleport
/// already.
/// Local fields (module/local_state.h) count as cosmetic here.
#ifndef AMBLE_CHARACTER_TELEPORT_H
#define AMBLE_CHARACTER_TELEPORT_H

#include "character/character.h"

/// Tells the modules of the pending teleport.
void teleport_finish(const amble_archetype *archetype, amble_character *character);

/// The same for gameplay state alone, which may be a copy. The character's cosmetic state is only read.
void gameplay_finish_teleport(const amble_archetype *archetype, const amble_character *character,
                              Gameplay *gameplay);

/// Takes cosmetic state alone through a teleport.
void cosmetic_teleport(const amble_archetype *archetype, amble_character *character,
                       const Teleport *teleport);

#endif
