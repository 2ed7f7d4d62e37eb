/// The settings that the baker fits to a body that is not of an adult's size.
#ifndef AMBLE_PACK_CAPSULE_SETTINGS_H
#define AMBLE_PACK_CAPSULE_SETTINGS_H

enum {
    CAPSULE_HEIGHT,
    CAPSULE_CROUCHED_HEIGHT,
    CAPSULE_RADIUS,
    CAPSULE_STEP, ///< From here on, they say what the body can do, and not what shape it has.
    CAPSULE_JUMP,
    CAPSULE_ROLLING_FALL,
    CAPSULE_HEAVY_FALL,
    CAPSULE_SETTINGS
};

static inline const char *capsule_setting_name(int setting)
{
    static const char *const NAMES[CAPSULE_SETTINGS] = {"mover.height",
                                                        "mover.crouched_height",
                                                        "mover.radius",
                                                        "mover.step_height",
                                                        "mover.jump_speed",
                                                        "roll.landing_speed",
                                                        "matching.heavy_landing_speed"};
    return NAMES[setting];
}

#endif
