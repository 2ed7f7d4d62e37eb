/// A pack as the program plays it: by itself, or on the body in another file.
#ifndef AMBLE_SCENARIO_WITH_BODY_H
#define AMBLE_SCENARIO_WITH_BODY_H

#include <amble/pack.h>

/// Takes a loaded pack, which `name` stands for in messages. Without a `body_path` it gives that back, and
/// with one, a joined pack that owns both. On failure, or if the pack is NULL, it gives NULL and keeps
/// nothing.
amble_pack *pack_with_body(amble_pack *pack, const char *name, const char *body_path, amble_error *error);

#endif
