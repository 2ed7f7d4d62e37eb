#include "core/starter/gait_generator.h"

float walker_curve(const ClipWalker *walker, GaitCurve curve, Side side, int sample)
{
    const Waypoint *point = &walker->path.points[sample];
    const float phase = walker->phases[side][sample];
    const float forward = gait_value(curve, point->speed, phase);
    if (point->backward == 0)
        return forward;
    return lerp(forward, gait_value(curve, point->speed, phase <= 1 ? 1 - phase : 3 - phase),
                point->backward);
}
