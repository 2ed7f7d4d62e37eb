/// Hit reactions: an impulse on a bone rocks the body, which then recovers. It needs no physics engine.
#ifndef AMBLE_HIT_H
#define AMBLE_HIT_H

#include <amble/amble.h>

/// A blow to one bone, in the world.
typedef struct amble_impulse {
    uint32_t size;
    uint32_t joint;     ///< The pack's joint that is struck, if `bone` is NULL.
    const char *bone;   ///< A VRM bone such as "chest", or the name of any joint. It is read during the call.
    float impulse[3];   ///< In N s: 5 is a slap, 20 a punch, 40 a shove and 100 a charge.
    uint32_t has_point; ///< 0 strikes the middle of the body part that the bone belongs to.
    double point[3];    ///< Where it lands. A point outside that part is brought to its surface.
} amble_impulse;

/// Adds a blow to those that the body is still recovering from. It moves the body and never the capsule.
/// Whatever the ragdoll simulates takes the impulse in the host's physics (<amble/ragdoll.h>).
///
/// More than a body can take is clamped. Fails, and changes nothing, if there is no such bone or a value is
/// not finite. Call it between the character's ticks, on its thread, and not between a step of the physics
/// and the writing of the ragdoll's bodies.
AMBLE_API bool amble_character_hit(const amble_archetype *archetype, amble_character *character,
                                   const amble_impulse *impulse, amble_error *error);

#endif
