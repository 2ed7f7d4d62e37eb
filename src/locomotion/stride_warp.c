#include "locomotion/stride_warp.h"

#include "math/spring.h"

#define FIELD(name) offsetof(StrideSettings, name)

static const Setting SETTINGS[] = {
    {"stride.shortest", FIELD(shortest), 0.2f, 0, 1, "", "The least that stride warping scales a step by."},
    {"stride.longest", FIELD(longest), 1.4f, 1, 3, "", "The most."},
    {"stride.half_life", FIELD(half_life), 0.04f, 0, 1, "s", "How fast the scale follows the speed."},
    {0},
};

const Module STRIDE_WARP = {"stride", .settings = SETTINGS, .settings_size = sizeof(StrideSettings)};

// In m/s. A slower pose, as at the turn of a pivot, has no stride to speak of. Warping fades in between
// these.
static const float SLOWEST_POSE = 0.1f;
static const float STRIDING_POSE = 0.3f;

void stride_update(Stride *stride, const StrideSettings *settings, float weight, float extra_stretch,
                   Root *motion, Vec3 travel, float dt)
{
    const Vec3 step = vec3_flat(motion->position);
    const float posed = vec3_length(step);
    const float kept = decay(settings->half_life, dt);
    float wanted = extra_stretch;
    if ((weight > 0 || extra_stretch != 0) && posed > SLOWEST_POSE * dt) {
        const float scale = vec3_length(vec3_flat(travel)) / posed;
        wanted += weight * ramp(posed, SLOWEST_POSE * dt, STRIDING_POSE * dt) *
                  (clamp(scale, settings->shortest, settings->longest) - 1);
        // Either way along a line warps alike, so a pivot need not swing the direction through zero.
        const Vec3 line = vec3_scale(step, vec3_dot(step, stride->direction) < 0 ? -1 : 1);
        stride->direction = vec3_lerp(vec3_direction(line, VEC3_ZERO), stride->direction, kept);
    }
    stride->stretch = lerp(wanted, stride->stretch, kept);
    if (wanted == 0 && fabsf(stride->stretch) < 1e-4f)
        stride->stretch = 0;
    motion->position = vec3_add_scaled(motion->position, step, stride->stretch);
}

Vec3 stride_warp(Stride stride, float yaw, Vec3 hip, Vec3 ankle)
{
    const Vec3 direction = vec3_turn(stride.direction, yaw);
    return vec3_add_scaled(ankle, direction, stride.stretch * vec3_dot(vec3_sub(ankle, hip), direction));
}
