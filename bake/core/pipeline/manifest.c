#include "core/pipeline/manifest.h"

#include "base/memory.h"

#include <string.h>

const char *const TAG_NAMES[] = {"idle",    "walk",   "run",    "crouch", "air",  "fidget", "glitch",
                                 "blocked", "start",  "stop",   "pivot",  "turn", "spin",   "landing",
                                 "heavy",   "sparse", "sprint", "filler", "fall", "shift",  "after_traversal",
                                 NULL};
const char *const AXIS_NAMES[] = {"+x", "-x", "+y", "-y", "+z", "-z", NULL};
const char *const ROOT_NAMES[] = {"authored", "derived", "none", NULL};
_Static_assert(COUNT_OF(TAG_NAMES) == TAG_COUNT + 1, "every tag needs a name");

Vec3 axis_direction(int axis)
{
    float direction[3] = {0};
    direction[axis / 2] = axis % 2 ? -1 : 1;
    return vec3_load(direction);
}

float manifest_setting(const Manifest *manifest, const char *name, float fallback)
{
    for (int i = 0; i < manifest->setting_count; i++)
        if (strcmp(manifest->settings[i].name, name) == 0)
            return manifest->settings[i].value;
    return fallback;
}

bool manifest_sets(const Manifest *manifest, const char *name)
{
    return !isnan(manifest_setting(manifest, name, NAN));
}

void manifest_set(Arena *arena, Manifest *manifest, const char *name, float value)
{
    int index = 0;
    while (index < manifest->setting_count && strcmp(manifest->settings[index].name, name) != 0)
        index++;
    if (index == manifest->setting_count)
        ARENA_PUSH(arena, manifest->settings, manifest->setting_count)->name = name;
    manifest->settings[index].value = value;
}

bool manifest_has_overlay(const Manifest *manifest, const char *name)
{
    for (int i = 0; i < manifest->overlay_count; i++)
        if (strcmp(manifest->overlays[i].name, name) == 0)
            return true;
    return false;
}

bool manifest_suits_body(const Manifest *manifest, amble_error *error)
{
    const char *key = manifest->overlay_count > 0          ? "overlays"
                      : manifest->mask_count > 0           ? "masks"
                      : manifest->response_curve_count > 0 ? "response_curves"
                      : manifest->fact_count > 0           ? "facts"
                      : manifest->plan.choosers            ? "matching"
                      : manifest->style != STARTER_DEFAULT ? "style"
                                                           : NULL;
    if (key)
        return FAIL(error, "a body has no \"%s\": that belongs to the pack whose clips it plays", key);
    for (const SocketPlan *socket = manifest->sockets;
         socket && socket < manifest->sockets + manifest->socket_count; socket++)
        if (!socket->joint)
            return FAIL(
                error,
                "%s: a body has no overlays; put the socket on a joint, or in the pack whose clips it plays",
                socket->location);
    return true;
}
