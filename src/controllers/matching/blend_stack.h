/// The blend stack: each new clip fades in over all that is playing, which keeps running beneath it.
#ifndef AMBLE_CONTROLLERS_MATCHING_BLEND_STACK_H
#define AMBLE_CONTROLLERS_MATCHING_BLEND_STACK_H

#include "graph/graph.h"
#include "math/spring.h"

#include <string.h>

enum {
    STACK_CAPACITY = 4
};

typedef struct StackLayer {
    Player player;
    int32_t database;
    float age; ///< Seconds since it was added.
    float blend_time;
    float rate;
    float wanted_rate;
    Spring warp; ///< The orientation warp, in radians.
    float wanted_warp;
    /// The weight of stride warping: for stairs, and for a loop whose play rate is at its limit.
    float stride;
} StackLayer;

typedef struct BlendStack {
    int count;
    StackLayer layers[STACK_CAPACITY]; ///< Oldest first.
} BlendStack;

/// A layer's blend weight over those beneath it.
static inline float layer_fade(const StackLayer *layer)
{
    return layer->age >= layer->blend_time ? 1 : smoothstep(layer->age / layer->blend_time);
}

/// Ages the layers, and drops those that a newer one has covered.
static inline void stack_advance(BlendStack *stack, float dt)
{
    int covered = 0;
    for (int i = 0; i < stack->count; i++) {
        StackLayer *layer = &stack->layers[i];
        layer->age = minimum(layer->age + dt, 1e3f);
        if (layer->age >= layer->blend_time)
            covered = i;
    }
    stack->count -= covered;
    memmove(stack->layers, stack->layers + covered, sizeof(StackLayer) * (size_t)stack->count);
}

/// Adds a layer on top of a stack that is not full. The first layer needs no fade.
static inline StackLayer *stack_push(BlendStack *stack, Player player, int database, float blend_time)
{
    StackLayer *layer = &stack->layers[stack->count];
    *layer = (StackLayer){player, database, .blend_time = stack->count ? blend_time : 0, .rate = 1,
                          .wanted_rate = 1};
    stack->count++;
    return layer;
}

#endif
