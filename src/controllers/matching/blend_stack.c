#include "controllers/matching/blend_stack.h"

#include <string.h>

void stack_advance(BlendStack *stack, float dt)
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

StackLayer *stack_push(BlendStack *stack, Player player, int database, float blend_time)
{
    StackLayer *layer = &stack->layers[stack->count];
    *layer = (StackLayer){player, database, .blend_time = stack->count ? blend_time : 0, .rate = 1,
                          .wanted_rate = 1};
    stack->count++;
    return layer;
}
