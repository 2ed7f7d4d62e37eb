/// Setting an actor up for an action, and playing it through.
#ifndef AMBLE_TESTS_ACTIONS_ACTION_HELPERS_H
#define AMBLE_TESTS_ACTIONS_ACTION_HELPERS_H

#include "character/actor.h"

/// A box on the floor whose near face is at z = 2.
TestBox block(float height, float depth);

/// A new character in a new world.
void begin(Actor *actor, TestWorld *world, const TestBox *boxes, int count, TestWorldOptions options);

/// For one tick.
void press(Actor *actor, uint32_t button);

void tick_without_bones(Actor *actor);

/// Ticks until the mode changes.
void finish(Actor *actor, void (*tick)(Actor *));

#endif
