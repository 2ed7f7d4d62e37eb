/// Hot reload: handing a live character to a pack that has been baked again. docs/hot-reload.md is the guide.
#ifndef AMBLE_RELOAD_H
#define AMBLE_RELOAD_H

#include <amble/save.h>

/// Makes a character of the archetype `to` that carries on from one of `from`, with no pop. The pack, the
/// controller, the settings and the game's modules may all differ. Clips, joints, overlays and modules go
/// over by name. Whatever needed one that is gone ends, and is listed in `losses`, which may be NULL.
///
/// Call it between ticks, once the last tick's events have been read. It only reads the old character, which
/// is still yours to destroy, so a failure changes nothing and returns NULL. It allocates with the allocator
/// of `to`, and runs the hooks of a game's modules on copies of both characters, with a `dt` of 0. Threads
/// may hand over different characters at once.
AMBLE_API amble_character *amble_character_reload(const amble_archetype *from, const amble_archetype *to,
                                                  const amble_character *character, amble_losses *losses,
                                                  amble_error *error);

#endif
