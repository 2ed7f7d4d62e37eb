#include "locomotion/stride_warp.h"

#include "math/spring.h"
#include "mover/prediction.h"

#define FIELD(name) offsetof(StrideSettings, name)

static const Setting SETTINGS[] = {
    {"stride.shortest", FIELD(shortest), 0.2f, 0, 1, "", "The least that stride warping scales a step by."},
    {"stride.longest", FIELD(longest), 1.4f, 1, 3, "", "The most."},
    {"stride.half_life", FIELD(half_life), 0.04f, 0, 1, "s", "How fast the scale follows the speed."},
    {0},
};

const Module STRIDE_WARP = {"stride", .settings = SETTINGS, .settings_size = sizeof(StrideSettings)};

/// In m/s. A slower pose has no stride to speak of.
static const float SLOWEST_POSE = 0.1f;

static const float STAIRS_LOOK_AHEAD = 0.5f;     ///< Seconds.
static const float LOOK_INTERVAL = 0.08f;        ///< Seconds between looks ahead.
static const float STEEP_ENOUGH_TO_WATCH = 0.4f; ///< From this incline it looks in every tick.

// Rise over run.
static const float LEVEL_INCLINE = 0.15f;
static const float STAIRS_INCLINE = 0.6f;

void stride_update(Stride *stride, const StrideSettings *settings, float weight, float extra_stretch,
                   Root *motion, const Tick *tick)
{
    const Vec3 step = vec3_flat(motion->position);
    const float posed = vec3_length(step);
    const float kept = decay(settings->half_life, tick->dt);
    float wanted = extra_stretch;
    if ((weight > 0 || extra_stretch != 0) && posed > SLOWEST_POSE * tick->dt) {
        const float scale = vec3_length(vec3_flat(tick->moved->step)) / posed;
        wanted += weight * (clamp(scale, settings->shortest, settings->longest) - 1);
        stride->direction = vec3_lerp(vec3_direction(step, VEC3_ZERO), stride->direction, kept);
    }
    stride->stretch = lerp(wanted, stride->stretch, kept);
    if (wanted == 0 && fabsf(stride->stretch) < 1e-4f)
        stride->stretch = 0;
    motion->position = vec3_add_scaled(motion->position, step, stride->stretch);
}

float stride_incline(float rise_over_run)
{
    return ramp(rise_over_run, LEVEL_INCLINE, STAIRS_INCLINE);
}

static float look_ahead(const Tick *tick)
{
    Prediction prediction;
    if (tick->skip_cosmetic_queries && tick_is_grounded(tick))
        mover_extrapolate(tick->mover, tick->mover_settings, &tick->intent->move, &STAIRS_LOOK_AHEAD, 1,
                          &prediction);
    else
        mover_predict(tick->mover, tick->mover_settings, tick->collision, &tick->intent->move,
                      &STAIRS_LOOK_AHEAD, 1, &prediction);
    const PredictedSample *ahead = &prediction.samples[0];
    const float run = maximum(vec3_length(vec3_flat(ahead->offset)), tick->mover_settings->radius);
    return ahead->airborne ? 0 : stride_incline(fabsf(ahead->offset.y) / run);
}

float stride_incline_ahead(SlopeLookAhead *cache, const Tick *tick)
{
    cache->time_left -= tick->dt;
    if (cache->time_left <= 0) {
        const float incline = look_ahead(tick);
        *cache = (SlopeLookAhead){incline, incline > STEEP_ENOUGH_TO_WATCH ? 0 : LOOK_INTERVAL};
    }
    return cache->incline;
}

Vec3 stride_warp(Stride stride, float yaw, Vec3 hip, Vec3 ankle)
{
    const Vec3 direction = vec3_turn(stride.direction, yaw);
    return vec3_add_scaled(ankle, direction, stride.stretch * vec3_dot(vec3_sub(ankle, hip), direction));
}
