// Tests of snapshot validation.
#include "controllers/layered/hips.h"
#include "graph/validate.h"
#include "support/check.h"

static bool passes(StateMachine machine)
{
    Validator validator = {.state = &machine, .copy = (const unsigned char *)&machine};
    validate_machine(&validator, &machine, &HIPS_MACHINE, HIPS_COUNT);
    return validate_finish(&validator, sizeof machine);
}

Test(validator, a_machine_must_be_in_a_state_that_it_could_have_reached)
{
    CHECK(passes((StateMachine){0}) &&
          passes((StateMachine){.state = HIPS_COUNT - 1, .transition = 1, .started = true}));
    CHECK(!passes((StateMachine){.state = HIPS_BACKWARD}));
    CHECK(!passes((StateMachine){.state = HIPS_COUNT, .started = true}));
    CHECK(!passes((StateMachine){.transition = UINT8_MAX, .started = true}));
    CHECK(!passes((StateMachine){.started = true, .earlier[1][HIPS_COUNT] = 1}));
    CHECK(!passes((StateMachine){.started = true, .time = NAN}));
}
