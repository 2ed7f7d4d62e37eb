#include "controllers/landing.h"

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
    PoseRef dips[2];
    for (int heavy = 0; heavy < 2; heavy++)
        dips[heavy] =
            graph_play_additive(graph, &landing->players[heavy], lerp(1, MOVING_PLAY_RATES[heavy], speed_up));
    if (player_time_left(&landing->players[landing->heaviness > 0], graph->pack) <= FADE_TIME)
        landing->weight = move_toward(landing->weight, 0, graph->dt / FADE_TIME);
    return graph_add(graph, pose, graph_blend(graph, dips[0], dips[1], landing->heaviness),
                     landing->weight * depth);
}
