/// Two small modules on the public headers alone, for the tests of that interface.
#ifndef AMBLE_TESTS_MODULES_SAMPLES_H
#define AMBLE_TESTS_MODULES_SAMPLES_H

#include <amble/module.h>

/// A modifier: nods the head once a second.
extern const amble_module NOD;

/// An action: pressing crouch while sprinting dashes straight ahead for a quarter of a second.
extern const amble_module DASH;

typedef struct Dash {
    float yaw;
    float time;
} Dash;

#endif
