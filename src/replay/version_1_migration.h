/// What the parts of the migration share. See version_1.h.
#ifndef AMBLE_REPLAY_VERSION_1_MIGRATION_H
#define AMBLE_REPLAY_VERSION_1_MIGRATION_H

#include "character/tick.h"
#include "replay/answers.h"
#include "replay/version_1_layout.h"

enum {
    V1_GROUND_POINTS = 256
};

/// What the records say of the world.
typedef struct V1World {
    Answers answers; ///< This record's. They come first, so that a V1World serves as their `user`.
    bool has_floor;  ///< The capsule was on the ground after the call.
    double floor;    ///< That ground's height.
    uint32_t floor_body;
    Answer ground[V1_GROUND_POINTS]; ///< A ring of hits on the fixed ground, from the records round this one.
    uint32_t next_ground;
} V1World;

typedef struct Migration {
    amble_context context; ///< For the record's calls, but for the collision.
    amble_character *character;
    V1Record record;
    V1World world;
    V1Arguments arguments;
    V1Settings settings;
    float montage_lead; ///< Seconds by which today's montages, which moves advance, are ahead of `old`'s.

    /// Release 1.0's character, as far as it is known. Patches go over it.
    union {
        V1Character old;
        uint8_t old_bytes[V1_LARGEST_CHARACTER];
    };
} Migration;

/// The context for the record's calls, in a world.
static inline amble_context v1_context(const Migration *migration, const amble_collision *world)
{
    amble_context context = migration->context;
    context.collision = migration->record.flags & V1_HAS_WORLD ? world : NULL;
    return context;
}

// version_1_state.c

/// Brings `old` up to date with the character, since a patch leaves out the words that it does not change.
void v1_state_export(Migration *migration);

/// Takes what a patch has changed in `old` since it was `before`, and checks it.
bool v1_state_import(Migration *migration, const V1Character *before, amble_error *error);

// version_1_montages.c

bool v1_montages_import(Migration *migration, const V1Slot before[V1_SLOTS], amble_error *error);

/// Readies today's montages to advance as release 1.0's did.
void v1_montages_before_move(Migration *migration);

/// Does to `old`'s slots what an action did as it began.
void v1_montages_stop(Migration *migration, float blend_out);

/// Advances `old`'s slots as release 1.0's animate pass did, and today's if no move has.
void v1_montages_animate(Migration *migration);

// version_1_move.c

/// The capsule as amble_follow takes it.
amble_motion v1_motion(const V1Motion *recorded);

void v1_move(Migration *migration);

// version_1_world.c

/// Answers only the queries that release 1.0 made. The search for a ledge then finds what it found.
amble_collision v1_world_as_asked(V1World *world);

/// Answers rays with the planes of the recorded hits on the ground, each near its point.
amble_collision v1_world_nearby(V1World *world);

/// The same, and answers the capsule's sweeps, with walls too. A limb would meet those only now and then.
amble_collision v1_world_underfoot(V1World *world);

/// Adds to the ground what a record has found of it. Today's feet look further ahead than release 1.0's did.
void v1_world_learn(V1World *world, const V1Record *record, const Answers *answers);

/// Has nothing but the floor, if there is one.
amble_collision v1_world_floor(V1World *world);

#endif
