/// The playground's crowd: each character gets the detail that its distance from the camera deserves.
#ifndef AMBLE_PLAYGROUND_THRONG_H
#define AMBLE_PLAYGROUND_THRONG_H

#include "playground/card.h"
#include "scenario/simulation.h"

#include "crew.h"
#include "crowd.h"

enum {
    USUAL_THRONG = 300,
    LARGEST_THRONG = 10000
};

/// All zero is closed.
typedef struct Throng {
    Crowd crowd;
    Crew *crew;
    uint8_t *levels;     ///< Each character's AMBLE_DETAIL_ value.
    float frame_seconds; ///< What ticking them all takes, smoothed.
} Throng;

/// Gathers them round the simulation's character. Close it even if this fails, and before the simulation
/// changes its archetype.
bool throng_open(Throng *throng, const Simulation *simulation, int count, amble_error *error);
void throng_close(Throng *throng);

/// Ticks them once, as a camera sees them.
void throng_update(Throng *throng, const Lens *lens, Point origin, uint32_t overlay, float seconds);

/// Writes a prop for each that is in sight, and returns how many that is.
int throng_props(const Throng *throng, const Model *body, Frame *frame, Prop *props);

void throng_add_card(const Throng *throng, const Hud *hud, Frame *frame, int y);

#endif
