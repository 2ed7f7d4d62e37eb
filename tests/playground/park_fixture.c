#include "playground/park_fixture.h"

ParkFixture fixture;
Playground *const playground = &fixture.playground;
Controls *const controls = &fixture.playground.controls;

void open_park(void)
{
    fixture.scenario = (Scenario){.path = "park", .hz = 60};
    amble_pack *pack = starter_pack_load();
    playground->simulation = &fixture.simulation;
    playground->park = park_build(&fixture.arena, &fixture.scenario, pack);
    CHECK(simulation_open(&fixture.simulation, &fixture.arena, &fixture.scenario, pack,
                          AMBLE_CONTROLLER_MATCHING, NULL));
    CHECK(playground_open(playground, &fixture.arena, NULL) && playground_restart(playground, NULL));
}

void close_park(void)
{
    playground_close(playground);
    simulation_close(&fixture.simulation);
    arena_free(&fixture.arena);
}

int play_frames(int count, float seconds)
{
    const int before = fixture.simulation.tick_count;
    for (int i = 0; i < count; i++)
        CHECK(playground_update(playground, seconds, NULL));
    return fixture.simulation.tick_count - before;
}

int press_key(InputAction action)
{
    controls->pressed[action] = true;
    const int ticks = play_frames(1, 0);
    controls->pressed[action] = false;
    return ticks;
}
