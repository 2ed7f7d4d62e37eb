#include "character/correction.h"

#define FIELD(name) offsetof(CorrectionSettings, name)

static const Setting SETTINGS[] = {
    {"correction.half_life", FIELD(half_life), 0.15f, 0, 2, "s",
     "How fast the body makes up a wrongly predicted position or facing."},
    {"correction.blend_time", FIELD(blend_time), 0.3f, 0, 2, "s",
     "How long a wrongly predicted action or montage takes to blend into the right one."},
    {"correction.teleport_distance", FIELD(teleport_distance), 3, 0, 1000, "m",
     "A longer correction is made at once."},
    {0},
};

const Module CORRECTION = {"correction", .settings = SETTINGS, .settings_size = sizeof(CorrectionSettings)};

/// Metres or radians, and the same in a second. An offset with less of both has faded.
static const float LEAST_OFFSET = 1e-4f;

void correction_cut(Correction *correction)
{
    correction->offset = (Spring3){0};
    correction->yaw_offset = (Spring){0};
    correction->has_offset = false;
}

void correction_fade(Correction *correction, const CorrectionSettings *settings, float dt,
                     MovementDelta *moved)
{
    const Correction before = *correction;
    const SpringStep step = spring_step(settings->half_life, dt);
    spring3_update(&correction->offset, VEC3_ZERO, step);
    spring_update(&correction->yaw_offset, 0, step);
    if (vec3_length(correction->offset.value) + vec3_length(correction->offset.velocity) +
            fabsf(correction->yaw_offset.value) + fabsf(correction->yaw_offset.velocity) <
        LEAST_OFFSET)
        correction_cut(correction);
    moved->step = vec3_add(moved->step, vec3_sub(correction->offset.value, before.offset.value));
    moved->yaw_delta += correction->yaw_offset.value - before.yaw_offset.value;
}

Vec3 correction_offset(const Correction *correction, const Mover *mover)
{
    return correction_is_resimulating(correction)
               ? vec3_add(correction->offset.value,
                          point_sub(correction->predicted.position, mover->position))
               : correction->offset.value;
}

Mover correction_shown_mover(const Correction *correction, const Mover *mover)
{
    Mover shown = *mover;
    shown.position = point_add(mover->position, correction->offset.value);
    shown.ground.height += correction->offset.value.y;
    shown.yaw = wrap_angle(mover->yaw + correction->yaw_offset.value);
    shown.velocity = vec3_add(mover->velocity, vec3_flat(correction->offset.velocity));
    return shown;
}

void correction_validate(Validator *validator, const Correction *correction)
{
    const Prediction *predicted = &correction->predicted;
    VALIDATE_DOUBLES(validator, predicted->position);
    VALIDATE_ANY(validator, predicted->mode);
    VALIDATE_ANY(validator, predicted->action_hash);
    VALIDATE_ANY(validator, predicted->pose_hash);
    VALIDATE_ANY(validator, predicted->montage_hash);
    VALIDATE_ANY(validator, correction->move_count);
    VALIDATE_ANY(validator, correction->ticks_left);
    validate_flags(validator, &correction->is_resimulated, &correction->had_change);
}
