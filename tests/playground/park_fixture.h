/// The playground in its park, with no window. Each test is a process of its own, so they share one.
#ifndef AMBLE_TESTS_PLAYGROUND_PARK_FIXTURE_H
#define AMBLE_TESTS_PLAYGROUND_PARK_FIXTURE_H

#include "playground/playground.h"
#include "support/program.h"

typedef struct ParkFixture {
    Arena arena;
    Scenario scenario;
    Simulation simulation;
    Playground playground;
} ParkFixture;

extern ParkFixture fixture;
extern Playground *const playground;
extern Controls *const controls;

void open_park(void);
void close_park(void);

/// These two return how many ticks ran.
int play_frames(int count, float seconds);
int press_key(InputAction action);

#endif
