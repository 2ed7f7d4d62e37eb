/// The roll, on request and out of a hard landing. Its clip drives the mover, so it meets walls and slopes.
#ifndef AMBLE_BODY_ROLL_H
#define AMBLE_BODY_ROLL_H

#include "body/traversal.h"

typedef struct RollSettings {
    float rate;
    float landing_speed;
    float landing_rate;
} RollSettings;

extern const Setting roll_setting_table[];

/// Plain bytes, zeroed at first.
typedef struct Roll {
    Vec3 momentum; ///< The velocity that is left from before, over and above the clip's.
    float yaw;     ///< The way that it goes.
    float release; ///< The time in the clip at which the stick works again.
    int32_t clip;  ///< Whose root moves the capsule. A twin of it may be shown.
} Roll;

/// Rolls the way that the stick points, if the pack has a clip.
void roll_begin(Roll *roll, const RollSettings *settings, const TraversalContext *context, bool landing,
                Action *action);

/// Makes the tick's move while the roll drives, and while its tail plays.
void roll_move(Roll *roll, const Tick *tick, Action *action, Mover *mover);

#endif
