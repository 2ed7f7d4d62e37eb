#include "controllers/landing.h"

#include "controllers/additive.h"

/// Of the light and the heavy clip, at full `speed_up`.
static const float MOVING_PLAY_RATES[] = {1.75f, 1.5f};
static const float FADE_TIME = 0.3f; ///< Seconds.

void landing_begin(LandingRecovery *landing, const ClipSet *clips, float weight, float heaviness)
{
    *landing = (LandingRecovery){{{clips->recovery, 0}, {clips->heavy_recovery, 0}},
                                 heaviness,
                                 clips->recovery == NO_CLIP ? 0 : weight};
}

PoseRef landing_record(LandingRecovery *landing, Graph *graph, PoseRef pose, float depth, float speed_up)
{
    if (landing->weight == 0)
        return pose;
    AdditivePart dips[2];
    for (int heavy = 0; heavy < 2; heavy++)
        dips[heavy] = (AdditivePart){&landing->players[heavy], lerp(1, MOVING_PLAY_RATES[heavy], speed_up),
                                     heavy ? landing->heaviness : 1 - landing->heaviness};
    if (player_time_left(&landing->players[landing->heaviness > 0], graph->pack) <= FADE_TIME)
        landing->weight = move_toward(landing->weight, 0, graph->dt / FADE_TIME);
    return additives_record(graph, pose, dips, 2, landing->weight * depth);
}
