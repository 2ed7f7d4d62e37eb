/// The aim offset: the chest and the head turn toward the view while the legs lag.
///
/// The turn is made in mesh space and shared along the spine, so it needs no poses, and is exact however the
/// body leans or twists lower down.
#ifndef AMBLE_BODY_AIM_H
#define AMBLE_BODY_AIM_H

#include "base/settings.h"
#include "body/tick.h"
#include "math/spring.h"

typedef struct AimSettings {
    float limit;
    float chest_share;
    float half_life;
    float on_time;
    float off_time;
    float dead_blending;
} AimSettings;

extern const Setting aim_setting_table[];

typedef enum AimTarget {
    AIM_NOWHERE,
    AIM_AT_VIEW,
    AIM_ALONG_STICK ///< Straight ahead while there is none.
} AimTarget;

/// What a controller asks of the aim in one tick. Any of it may change at once without a pop.
typedef struct AimRequest {
    AimTarget target;
    float firmness; ///< 0 only looks, mostly with the head. 1 turns the chest all the way, as a weapon needs.
    float mask;     ///< 1 takes the whole turn away.
} AimRequest;

/// Each Vec3 holds a yaw, a pitch and a firmness.
typedef struct Aim {
    Vec3 wanted;
    Vec3 blended;
    Vec3 velocity; ///< Of the blended value.
    Spring3 shown;
    Spring3 ghost;    ///< What is left from before the last switch: the gap, or with dead blending the value.
    float blend_left; ///< Seconds.
    float blend_time;
    uint32_t target;
} Aim;

/// `root_yaw` is the way that the visible root faces in the world.
void aim_update(Aim *aim, const AimSettings *settings, AimRequest wish, float root_yaw, const Tick *tick);

/// Turns a pose that is in the root's frame. A firm aim makes up for the `tilt` of a lean. With `arms` at 1
/// they will point a weapon, so the chest pitches no more than for a look. Returns the direction of the aim.
Vec3 aim_apply(const Aim *aim, const AimSettings *settings, Vec3 tilt, float arms, const Skeleton *skeleton,
               Pose *pose);

#endif
