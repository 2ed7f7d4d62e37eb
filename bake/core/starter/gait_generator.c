#include "core/starter/gait_generator.h"

float gait_generator_curve(const GaitGenerator *generator, GaitCurve curve, Side side, int sample)
{
    const Waypoint *point = &generator->path.points[sample];
    const float phase = generator->phases[side][sample];
    const float forward = gait_value(curve, point->speed, phase);
    if (point->backward == 0)
        return forward;
    return lerp(forward, gait_value(curve, point->speed, phase <= 1 ? 1 - phase : 3 - phase),
                point->backward);
}
