/// All that lives in the park besides the player, and what the player can use there.
#ifndef AMBLE_PLAYGROUND_ATTRACTIONS_H
#define AMBLE_PLAYGROUND_ATTRACTIONS_H

#include "playground/controls.h"
#include "playground/gate.h"
#include "playground/partner.h"

/// What the use key would do.
typedef enum Offer {
    OFFER_NONE,
    OFFER_SIT,
    OFFER_STAND,
    OFFER_PULL,
    OFFER_GREET
} Offer;

/// All zero is closed.
typedef struct Attractions {
    const Park *park;
    Gate gate;
    Partner partner;
    uint32_t player_number; ///< In the world's list of characters.
} Attractions;

/// The park and the partner's pack must outlive them. Close them even if this fails, and before the
/// simulation.
bool attractions_open(Attractions *attractions, Arena *arena, const Park *park,
                      const amble_pack *partner_pack, const Simulation *simulation, amble_error *error);
void attractions_close(Attractions *attractions);

/// Call it whenever the simulation has started.
bool attractions_restart(Attractions *attractions, const Simulation *simulation, amble_error *error);

Offer attractions_offer(const Attractions *attractions, const Simulation *simulation);

/// Such as "Sit down".
const char *offer_text(Offer offer);

/// Call it between ticks, once for each poll of the controls. It fails if what was asked for cannot be got
/// to.
bool attractions_obey(Attractions *attractions, const Controls *controls, const Simulation *simulation,
                      amble_error *error);

/// Runs the simulation's tick, as simulation_tick does, and theirs. `gaze` is as for zones_act.
void attractions_tick(Attractions *attractions, Simulation *simulation, const amble_input *input,
                      const Point *gaze);

#endif
