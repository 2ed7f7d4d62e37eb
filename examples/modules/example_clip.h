/// Finding the clips that a module needs.
#ifndef AMBLE_EXAMPLES_EXAMPLE_CLIP_H
#define AMBLE_EXAMPLES_EXAMPLE_CLIP_H

#include <amble/module.h>

#include <stdio.h>

typedef struct ExampleClip {
    int32_t index;
    float duration;
} ExampleClip;

static inline bool example_clip_find(ExampleClip *found, const amble_pack *pack, const char *name,
                                     amble_error *error)
{
    amble_clip clip = {.size = sizeof clip};
    found->index = amble_pack_find_clip(pack, name);
    if (!amble_pack_clip(pack, (uint32_t)found->index, &clip) || clip.duration <= 0) {
        snprintf(error->message, sizeof error->message,
                 "the pack has no clip \"%s\"; bake it again, with the starter clips", name);
        return false;
    }
    found->duration = clip.duration;
    return true;
}

#endif
