/// Moments at which a game may be saved: a character of the starter pack, in the middle of each thing that it
/// can do. tests/release/2/saves holds a save of each.
#ifndef AMBLE_TESTS_SAVE_MOMENTS_H
#define AMBLE_TESTS_SAVE_MOMENTS_H

#include "character/actor.h"

#include <amble/save.h>

typedef struct Moment {
    const char *name;
    Vec3 start;
    void (*reach)(Actor *actor);
    uint32_t mode;    ///< The character's at that moment.
    float pose_error; ///< Metres by which a loaded character's first pose may differ. A gait's phase is new.
} Moment;

/// It ends with {0}.
extern const Moment MOMENTS[];

const Moment *moment_named(const char *name);

/// Opens an actor that has the module DASH. It takes over the pack, and NULL is the starter pack.
void moment_actor_open(Actor *actor, amble_pack *pack, uint32_t controller);

/// Plays up to the moment, with a new character in a new world.
void moment_reach(const Moment *moment, Actor *actor, TestWorld *world);

/// Gives an actor a new character, in a world that is as another actor's is now, and that one's input.
void moment_join(Actor *actor, TestWorld *world, const Actor *other);

/// Lets go of the stick and the buttons, and plays until all is over. Returns the montages' events.
const char *moment_play_out(Arena *arena, Actor *actor);

Bytes actor_save(Arena *arena, const Actor *actor);

/// The load must succeed. Returns the losses, such as "clip roll, module dash".
const char *actor_load(Arena *arena, Actor *actor, Bytes save);

#endif
