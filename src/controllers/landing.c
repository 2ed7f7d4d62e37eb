#include "controllers/landing.h"

static const float HURRIED_RATES[] = {1.75f, 1.5f}; ///< Light and heavy.
static const float FADE_TIME = 0.3f;

void landing_begin(LandingRecovery *landing, const ClipSet *clips, float weight, float heaviness)
{
    *landing = (LandingRecovery){{{clips->recovery, 0}, {clips->heavy_recovery, 0}},
                                 heaviness,
                                 clips->recovery == NO_CLIP ? 0 : weight};
}

PoseRef landing_record(LandingRecovery *landing, Graph *graph, PoseRef pose, float depth, float hurry)
{
    if (landing->weight == 0)
        return pose;
    PoseRef dips[2];
    for (int heavy = 0; heavy < 2; heavy++)
        dips[heavy] =
            graph_play_additive(graph, &landing->players[heavy], lerp(1, HURRIED_RATES[heavy], hurry));
    if (player_time_left(&landing->players[landing->heaviness > 0], graph->pack) <= FADE_TIME)
        landing->weight = move_toward(landing->weight, 0, graph->dt / FADE_TIME);
    return graph_add(graph, pose, graph_blend(graph, dips[0], dips[1], landing->heaviness),
                     landing->weight * depth);
}
