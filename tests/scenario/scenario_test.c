// Tests of reading and playing scenarios.
#include "scenario/script.h"

#include "base/memory.h"
#include "support/program.h"

static Scenario read_text(Arena *arena, const char *text)
{
    Scenario scenario;
    amble_error error;
    if (!scenario_read(arena, scratch_file(arena, "given.json", text), &scenario, &error))
        cr_assert_fail("%s", error.message);
    return scenario;
}

Test(scenario, each_fault_is_named_with_its_location)
{
    static const char *const CASES[][2] = {
        {"{}", "duration: is missing"},
        {"{\"duration\": 0}", "duration: is 0, but must be from"},
        {"{\"duration\": 1e9}", "to 3600"},
        {"{\"duration\": \"8\"}", "duration: must be a number, not text"},
        {"{\"duration\": 1, \"hz\": 0}", "hz: is 0"},
        {"{\"duration\": 1, \"inputs\": []}", "unknown key \"inputs\"; did you mean \"input\"?"},
        {"{\"duration\": 1, \"start\": {\"Yaw\": 1}}", "start: unknown key \"Yaw\"; did you mean \"yaw\"?"},
        {"{\"duration\": 1, \"settings\": {\"speed.run\": true}}", "settings.speed.run: must be a number"},
        {"{\"duration\": 1, \"boxes\": [{\"centre\": [0, 0, 0]}]}", "did you mean \"center\"?"},
        {"{\"duration\": 1, \"boxes\": [{\"center\": [0, 0, 0]}]}", "boxes[0].size: is missing"},
        {"{\"duration\": 1, \"boxes\": [{\"center\": [0, 0, 0], \"size\": [1, -1, 1]}]}", "size[1]: is -1"},
        {"{\"duration\": 1, \"input\": [{\"move\": [0, 1]}]}", "input[0].t: is missing"},
        {"{\"duration\": 1, \"input\": [7]}", "input[0]: must be an object"},
        {"{\"duration\": 1, \"input\": [{\"t\": 0, \"move\": [1, 1]}]}", "input[0].move: has length 1.41"},
        {"{\"duration\": 1, \"input\": [{\"t\": 0, \"move\": [0, 0, 1]}]}", "must hold 2 numbers, not 3"},
        {"{\"duration\": 1, \"input\": [{\"t\": 0, \"gait\": \"wlak\"}]}", "did you mean \"walk\"?"},
        {"{\"duration\": 1, \"input\": [{\"t\": 0, \"overlay\": 5}]}", "input[0].overlay: must be"},
        {"{\"duration\": 1, \"input\": [{\"t\": 0, \"view\": [0, 91]}]}", "input[0].view[1]: is 91"},
        {"{\"duration\": 1, \"input\": [{\"t\": 0, \"teleport\": {}}]}", "teleport.position: is missing"},
        {"{\"duration\": 1,\n}", "line 2"},
    };
    Arena arena = {0};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Scenario scenario;
        amble_error error;
        CHECK(!scenario_read(&arena, scratch_file(&arena, "bad.json", CASES[i][0]), &scenario, &error));
        CHECK_CONTAINS(error.message, "bad.json: ");
        CHECK_CONTAINS(error.message, CASES[i][1]);
    }
    arena_free(&arena);
}

Test(scenario, an_input_starts_in_its_tick_and_holds_in_whatever_order_it_is_listed)
{
    Arena arena = {0};
    // 0.07 * 100 is a little over 7 in doubles.
    const Scenario scenario = read_text(&arena, "{\"duration\": 1, \"hz\": 100, \"input\": ["
                                                "{\"t\": 0.201, \"crouch\": true},"
                                                "{\"t\": 0.07, \"move\": [0, 1], \"do\": \"jump\"},"
                                                "{\"t\": 0.07, \"gait\": \"walk\"}]}");
    Script script = script_start(&scenario);
    for (int tick = 0; tick < scenario_tick_count(&scenario); tick++) {
        script_advance(&script, tick, 0);
        CHECK(script.input.move[1] == (tick >= 7 ? 1.0f : 0.0f));
        CHECK(script.input.gait == (tick >= 7 ? AMBLE_GAIT_WALK : AMBLE_GAIT_RUN));
        CHECK(((script.input.buttons & AMBLE_BUTTON_JUMP) != 0) == (tick == 7));
        CHECK(((script.input.buttons & AMBLE_BUTTON_CROUCH) != 0) == (tick >= 21));
    }
    arena_free(&arena);
}

Test(scenario, the_view_turns_at_its_rate_and_with_a_teleport)
{
    Arena arena = {0};
    const Scenario scenario = read_text(
        &arena, "{\"duration\": 4, \"hz\": 10, \"start\": {\"yaw\": 20}, \"input\": ["
                "{\"t\": 1, \"view_rate\": 30}, {\"t\": 2, \"view\": [-90, 10]},"
                "{\"t\": 3, \"view_rate\": 0, \"teleport\": {\"position\": [1, 2, 3], \"yaw\": 65}}]}");
    const float at_each_second[] = {20, 50, -60, -15};
    Script script = script_start(&scenario);
    for (int tick = 0; tick < 40; tick++) {
        script_advance(&script, tick, 20 * DEGREES);
        CHECK((script.teleport != NULL) == (tick == 30));
        if (tick % 10 == 9)
            CHECK_NEAR(script.input.view_yaw / DEGREES, at_each_second[tick / 10], 1e-3);
    }
    CHECK_NEAR(script.input.view_pitch / DEGREES, 10, 1e-4);
    arena_free(&arena);
}

Test(scenario, a_box_is_sloped_then_turned_then_carried)
{
    Arena arena = {0};
    const Scenario scenario =
        read_text(&arena, "{\"duration\": 1, \"boxes\": [{\"center\": [1, 2, 3], \"size\": [1, 1, 4],"
                          "\"slope\": 30, \"yaw\": 30, \"spin\": 20, \"velocity\": [0, 0, 2]}]}");
    const Point end = box_to_world(&scenario.boxes[0], vec3(0, 0, 2), 3); // By then its +Z is the world's +X.
    CHECK_VEC3(point_sub(end, (Point){1, 2, 9}), vec3(sqrtf(3), 1, 0), 1e-5);
    CHECK_VEC3(box_local(&scenario.boxes[0], end, 3), vec3(0, 0, 2), 1e-5);
    arena_free(&arena);
}
