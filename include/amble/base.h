/// Types that every part of Amble shares.
///
/// Units are metres, seconds and radians. Axes are glTF's: right-handed, +Y up, and a character at yaw 0
/// faces +Z with +X to its left, so positive yaw turns left.
///
/// A struct that starts with `size` may gain fields at its end. Set `size` to its `sizeof` and leave what
/// you do not need at zero, which always means the default. Amble reads and writes no more than `size` bytes,
/// so a program goes on working with later releases.
///
/// What a call is given is only borrowed for that call, unless it says otherwise. A handle that a call
/// returns is yours to give to its `_destroy`, which accepts NULL.
///
/// Amble has no globals and starts no threads. Any thread may make any call, as long as nothing that the call
/// changes is in use on another. A call changes only what it takes by a pointer that is not const, and a
/// context's scratch, debug buffer and recorder.
///
/// On x86 and ARM, calls compute in IEEE 754's default floating-point mode, and then put the thread's own
/// back.
#ifndef AMBLE_BASE_H
#define AMBLE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(AMBLE_BUILDING_DLL)
#define AMBLE_VISIBLE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define AMBLE_VISIBLE __attribute__((visibility("default")))
#else
#define AMBLE_VISIBLE
#endif

#ifdef __cplusplus
#define AMBLE_API extern "C" AMBLE_VISIBLE
#else
#define AMBLE_API AMBLE_VISIBLE
#endif

/// Why a call failed: the file, the location and the cause, as UTF-8. Calls accept NULL in its place.
typedef struct amble_error {
    char message[512];
} amble_error;

/// The host's memory. Calls accept NULL in its place and then use malloc. Amble keeps a copy.
typedef struct amble_allocator {
    uint32_t size;
    void *user;
    /// Returns memory with any alignment, or NULL. Never called in a tick.
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *memory);
} amble_allocator;

/// One row of the settings table. The strings are static.
typedef struct amble_setting {
    uint32_t size;
    float initial;
    float low;
    float high;
    const char *name;
    const char *unit;
    const char *help;
} amble_setting;

/// Scales, then rotates, then translates.
typedef struct amble_transform {
    float translation[3];
    float rotation[4]; ///< A unit quaternion: x, y, z, w.
    float scale[3];
} amble_transform;

/// An affine 4 by 4 matrix, column by column as OpenGL and glTF store it.
typedef struct amble_matrix {
    float m[16];
} amble_matrix;

#endif
