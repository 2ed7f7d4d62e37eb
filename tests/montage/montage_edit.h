/// Giving a loaded pack's clips events, sections and curves, and playing them as montages.
#ifndef AMBLE_TESTS_MONTAGE_MONTAGE_EDIT_H
#define AMBLE_TESTS_MONTAGE_MONTAGE_EDIT_H

#include "character/actor.h"
#include "pack/pack_edit.h"

#include <amble/montage.h>

/// An event, or a section with the index of the one that follows it. Times are seconds.
typedef struct Labelled {
    const char *name;
    float from;
    float to;
    int next;
} Labelled;

/// Replaces a clip's events. They must be in order of time.
void edit_set_events(Arena *arena, amble_pack *pack, int clip, const Labelled *events, int count);

/// Adds sections, and returns the pack's index of the first.
int edit_add_sections(Arena *arena, amble_pack *pack, int clip, const Labelled *sections, int count);

/// Plays a clip by its name, which must succeed, and returns its index.
int actor_play(Actor *actor, const char *clip, amble_montage montage);

/// The last tick's events from montages, such as "hit hit/end finished".
const char *actor_montage_events(Arena *arena, const Actor *actor);

/// Those of all ticks over that time.
const char *actor_hold_for_events(Arena *arena, Actor *actor, float seconds);

/// A socket's position in the world, which must be near the origin.
Vec3 actor_socket(const Actor *actor, const amble_socket *socket);

#endif
