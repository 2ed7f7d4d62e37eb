/// The blend stack: each new clip fades in over all that is playing, which keeps running beneath it.
#ifndef AMBLE_CONTROLLERS_MATCHING_BLEND_STACK_H
#define AMBLE_CONTROLLERS_MATCHING_BLEND_STACK_H

#include "graph/graph.h"
#include "math/spring.h"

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
void stack_advance(BlendStack *stack, float dt);

/// Adds a layer on top of a stack that is not full. The first layer needs no fade.
StackLayer *stack_push(BlendStack *stack, Player player, int database, float blend_time);

#endif
