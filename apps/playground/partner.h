/// A second character, who strolls round a square of the park, is solid to the player, and shakes hands.
#ifndef AMBLE_PLAYGROUND_PARTNER_H
#define AMBLE_PLAYGROUND_PARTNER_H

#include "playground/edition.h"
#include "playground/frame.h"
#include "playground/park.h"
#include "scenario/simulation.h"

/// All zero is closed.
typedef struct Partner {
    const amble_pack *pack;
    amble_archetype *archetype;
    amble_character *character;
    amble_context context;
    uint32_t number; ///< In the world's list of characters.
    Model body;
    BodySnapshot before; ///< The tick before the last.
    BodySnapshot now;
    int corner;      ///< The one that it heads for.
    float rest_left; ///< Seconds until it walks on.
    bool is_meeting; ///< It and the player are on their way into a handshake, or in it.
} Partner;

/// The pack must outlive it. Close it even if this fails, and before the simulation.
bool partner_open(Partner *partner, Arena *arena, const amble_pack *pack, const Simulation *simulation,
                  amble_error *error);
void partner_close(Partner *partner);

/// Makes its successor, of the edition's pack and archetype, and leaves it as it is.
bool partner_prepare_reload(const Partner *partner, Partner *next, Edition *edition, amble_error *error);

/// Puts a new character on the first corner, and in the simulation's world.
bool partner_restart(Partner *partner, const Park *park, const Simulation *simulation, amble_error *error);

/// Sends both to meet half way, and shake hands.
bool partner_greet(Partner *partner, const Park *park, const Simulation *player, amble_error *error);

/// Runs one tick. Call it after the player's, and before either capsule is updated in the world.
void partner_tick(Partner *partner, const Park *park, const Simulation *player);

/// `alpha` is how far the picture is from the tick before the last to the last.
void partner_draw(const Partner *partner, float alpha, Frame *frame);

#endif
