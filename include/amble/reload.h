/// Hot reload: handing a live character to a pack that has been baked again.
#ifndef AMBLE_RELOAD_H
#define AMBLE_RELOAD_H

#include <amble/amble.h>

/// Makes a character of the archetype `to` that carries on from one of `from`, with no pop. The pack, the
/// controller, the settings and the game's modules may all differ. Clips, joints, overlays and modules go
/// over by name, and whatever was playing a clip that is gone ends. The LOD is kept.
///
/// Call it between ticks, once the last tick's events have been read. It only reads the old character, which
/// is still yours to destroy, so a failure changes nothing and returns NULL. It allocates with the allocator
/// of `to`. Threads may hand over different characters at once.
AMBLE_API amble_character *amble_character_reload(const amble_archetype *from, const amble_archetype *to,
                                                  const amble_character *character, amble_error *error);

#endif
