#include "core/starter/gait_generator.h"

#include "core/starter/keyed.h"

static const float TRAIT_BLEND_TIME = 0.25f; ///< Seconds after a landing.

float gait_generator_curve(const GaitGenerator *generator, GaitCurve curve, Side side, int sample)
{
    return gait_value(curve, waypoint_gait(&generator->path.points[sample], side),
                      generator->phases[side][sample]);
}

Rhythm gait_generator_rhythm(const GaitGenerator *generator, GaitCurve curve, int sample)
{
    const float left = gait_generator_curve(generator, curve, SIDE_LEFT, sample);
    const float right = gait_generator_curve(generator, curve, SIDE_RIGHT, sample);
    const float half = (1 - generator->trajectory->steadiness) / 2;
    return (Rhythm){half * (left + right), half * (left - right)};
}

float gait_generator_trait(const GaitGenerator *generator, GaitTrait trait, Side side, int sample)
{
    const Footfall *footfall = footfall_at(&generator->footfalls[side], sample);
    if (footfall == generator->footfalls[side].items)
        return 0;
    const float alpha = smoothstep((float)(sample - footfall->lands) / (TRAIT_BLEND_TIME * PATH_RATE));
    return lerp(footfall[-1].traits[trait], footfall->traits[trait], alpha) *
           waypoint_moving(&generator->path.points[sample]);
}

void gait_generator_add(GaitGenerator *generator, int sample, ControlPose pose, float weight)
{
    pose.hips = vec3_turn(pose.hips, generator->path.points[sample].facing * DEGREES);
    for (Side side = 0; side < SIDE_COUNT; side++)
        pose.feet[side] = (Sole){0};
    generator->poses[sample] =
        key_pose_mix((KeyPose){.pose = generator->poses[sample]}, 1, (KeyPose){.pose = pose}, weight).pose;
}
