/// The playground's crowd: each character gets the LOD that its distance from the camera deserves.
#ifndef AMBLE_PLAYGROUND_CROWD_VIEW_H
#define AMBLE_PLAYGROUND_CROWD_VIEW_H

#include "playground/card.h"
#include "scenario/simulation.h"

#include "crowd.h"
#include "thread_pool.h"

enum {
    DEFAULT_CROWD_SIZE = 300,
    MAX_CROWD_SIZE = 10000
};

/// All zero is closed.
typedef struct CrowdView {
    Crowd crowd;
    ThreadPool *pool;
    uint8_t *levels;     ///< Each character's AMBLE_DETAIL_ value.
    float frame_seconds; ///< What ticking them all takes, smoothed.
} CrowdView;

/// Gathers them round the simulation's character. Close it even if this fails, and before the simulation
/// changes its archetype.
bool crowd_view_open(CrowdView *crowd_view, const Simulation *simulation, int count, amble_error *error);
void crowd_view_close(CrowdView *crowd_view);

/// Makes the crowd's successor, of another pack. Close that if this fails, or else have it take over.
bool crowd_view_prepare_reload(const CrowdView *crowd_view, Crowd *next, const amble_pack *pack,
                               const amble_archetype *archetype, amble_error *error);
void crowd_view_reload(CrowdView *crowd_view, const Crowd *next);

/// Ticks them once, as a camera sees them.
void crowd_view_update(CrowdView *crowd_view, const Lens *lens, Point origin, uint32_t overlay,
                       float seconds);

/// Adds a prop for each that is in sight.
void crowd_view_draw(const CrowdView *crowd_view, const Model *body, Frame *frame);

void crowd_view_add_card(const CrowdView *crowd_view, const Hud *hud, Frame *frame, int y);

#endif
