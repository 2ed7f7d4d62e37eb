/// The playground's state: a simulation at a fixed step, and a view of it at any rate.
#ifndef AMBLE_PLAYGROUND_PLAYGROUND_H
#define AMBLE_PLAYGROUND_PLAYGROUND_H

#include "playground/attractions.h"
#include "playground/blows.h"
#include "playground/controls.h"
#include "playground/crowd_view.h"
#include "playground/footprints.h"
#include "playground/layer_view.h"
#include "playground/level.h"
#include "playground/park.h"
#include "playground/reloader.h"
#include "playground/route.h"
#include "playground/sliders.h"
#include "playground/timeline.h"
#include "scenario/scenery.h"

#include <amble/camera.h>

enum {
    MAX_DEBUG_LINES = 2048
};

#define SLOW_MOTION 0.2f

typedef struct Playground {
    // Set these, then call playground_open.
    Simulation *simulation;         ///< Its scenario plays first, if it has a duration.
    const Level *level;             ///< May be NULL.
    Park park;                      ///< May be empty.
    const amble_pack *partner_pack; ///< For the park's second character. NULL is the simulation's.
    int first_station;              ///< Counted from 1; 0 starts at the scenario's start.
    FILE *trace;                    ///< May be NULL.
    Reloader *reloader;             ///< May be NULL.
    Controls controls;
    Sliders sliders;
    int crowd_size; ///< While the crowd is on.
    Spot screen;    ///< The window's size at a scale of 1.

    ReplayTimeline timeline; ///< While it is open, `simulation` is its view.
    Simulation *present;     ///< Where play has got to.
    CrowdView crowd_view;
    Attractions attractions; ///< They are open if there is a park.
    Route route;
    Blows blows;
    Offer offer;
    Model body;
    float body_height;
    LayerView layer_view;
    SceneryModels scenery;
    amble_camera *camera;
    amble_camera_view camera_view;
    float camera_distance; ///< As the wheel has set it.
    amble_debug debug;
    Footprints footprints;
    BodySnapshot before;       ///< The tick before the last.
    BodySnapshot interpolated; ///< Between that and the last.
    float alpha;               ///< How far between.
    double accumulator;        ///< Seconds that have passed and have not been simulated.
    float look_yaw;            ///< While a scenario plays, these two are added to its view.
    float look_pitch;
    uint32_t tapped_buttons;  ///< AMBLE_BUTTON_ bits: pressed since the last tick.
    bool cuts;                ///< The camera must not glide to its next position.
    bool gazed;               ///< The last tick looked at the camera.
    uint32_t overlay;         ///< The player's choice.
    float menu_left;          ///< Seconds for which the list of overlays still shows.
    amble_error notice;       ///< What a key has done, or why it could not.
    float notice_left;        ///< Seconds for which that still shows.
    amble_error reload_error; ///< Why the files as they stand are not what plays; or empty.
    int reload_count;
    Arena edition_arena; ///< Holds what was made from the latest reloaded pack.
    int next_station;
    float tick_seconds; ///< Smoothed.
} Playground;

/// Call playground_close even if it fails.
bool playground_open(Playground *playground, Arena *arena, amble_error *error);
void playground_close(Playground *playground);

/// Puts a new character at the scenario's start. Call it before the first update.
bool playground_restart(Playground *playground, amble_error *error);

/// Opens the timeline on a recording, or for NULL on what has been played since the restart.
bool playground_rewind(Playground *playground, const char *path, amble_error *error);

/// If the reloader has a new pack, hands every character to it; if it has failed, says why (hand_over.c).
void playground_take_reload(Playground *playground);

/// Scales the camera to a body's height in metres, if that is another than before.
void playground_fit_camera(Playground *playground, float height);

bool playground_is_scripted(const Playground *playground);

/// Obeys the controls, runs the ticks that fall due in `seconds`, and moves the camera.
bool playground_update(Playground *playground, float seconds, amble_error *error);

/// What the camera sees, from an origin. The window's shape does not matter to it.
View playground_view(const Playground *playground, Point origin);

/// Fills a frame, whose size is set, with the scene and the debug views.
void playground_compose(const Playground *playground, Frame *frame);

#endif
