/// The thread's floating-point mode: how results are rounded, whether denormals are flushed to zero, and what
/// traps. Linking with -ffast-math changes it for a whole program, and physics and audio engines change it
/// for their threads. Amble's results must not depend on it, so every public call that computes starts with
/// one of the macros below. tests/platforms/game.c makes each such call in a mode that traps any rounding.
#ifndef AMBLE_BASE_FLOAT_MODE_H
#define AMBLE_BASE_FLOAT_MODE_H

#include "base/floats.h"

#include <stdbool.h>
#include <stdint.h>

/// The processor's control register.
typedef uintptr_t FloatMode;

/// IEEE 754's default is to round to nearest, keep denormals and trap nothing.
bool float_mode_is_default(void);

/// Sets the default mode, and returns the one that it replaced.
FloatMode float_mode_reset(void);

void float_mode_write(FloatMode mode);

#define REENTER(statement, result)                          \
    do {                                                    \
        if (!float_mode_is_default()) {                     \
            const FloatMode host_mode = float_mode_reset(); \
            statement;                                      \
            float_mode_write(host_mode);                    \
            return result;                                  \
        }                                                   \
    } while (0)

/// Takes a function's result type and a call to that same function. In the default mode it does nothing. In
/// any other it makes the call in the default mode, puts the host's back, and returns the result.
#define REENTER_IN_DEFAULT_MODE(Type, call) REENTER(Type reentered = (call), reentered)
#define REENTER_VOID_IN_DEFAULT_MODE(call) REENTER(call, )

#endif
