#include "controllers/distance/direction.h"

static const float SLOWEST_HEADING = 0.5f; ///< m/s. Below it the input says more about the direction.

Cardinal cardinal_of(float angle, float dead_zone, Cardinal current)
{
    if (fabsf(angle) <= PI / 4 + dead_zone * (current == CARDINAL_FORWARD ? 2.0f : 1.0f))
        return CARDINAL_FORWARD;
    if (fabsf(angle) >= 3 * PI / 4 - dead_zone * (current == CARDINAL_BACKWARD ? 2.0f : 1.0f))
        return CARDINAL_BACKWARD;
    return angle > 0 ? CARDINAL_LEFT : CARDINAL_RIGHT;
}

void travel_direction_update(TravelDirection *direction, const LocomotionState *now, float capsule_yaw,
                             float dead_zone)
{
    const float root_yaw = capsule_yaw - now->root_lag;
    const bool moved = now->previous_speed > 0;
    const bool is_slow = now->speed < SLOWEST_HEADING;
    direction->input_angle = now->has_input ? wrap_angle(vec3_yaw(now->input_direction) - root_yaw) : 0;
    // What a wall leaves of the velocity may point anywhere, so a capsule that is stopping keeps its heading.
    if (!now->has_input && now->speed > 0 && is_slow && moved)
        return;
    direction->velocity_angle =
        now->speed > 0 ? wrap_angle(vec3_yaw(now->velocity) - root_yaw) : direction->input_angle;
    if (!now->has_input && now->speed == 0)
        return;
    const float angle = now->has_input && is_slow ? direction->input_angle : direction->velocity_angle;
    direction->root_cardinal =
        cardinal_of(angle, dead_zone, moved ? direction->root_cardinal : CARDINAL_COUNT);
    direction->capsule_cardinal = cardinal_of(wrap_angle(angle - now->root_lag), dead_zone,
                                              moved ? direction->capsule_cardinal : CARDINAL_COUNT);
}
