#include "controllers/layered/hips.h"
#include "graph/graph_audit.h"
#include "support/check.h"

static bool passes(Machine machine)
{
    Audit audit = {.state = &machine, .copy = (const unsigned char *)&machine};
    audit_machine(&audit, &machine, &HIPS_CHART, HIPS_COUNT);
    return audit_finish(&audit, sizeof machine);
}

Test(audit, a_machine_must_be_in_a_state_that_it_could_have_reached)
{
    CHECK(passes((Machine){0}) && passes((Machine){.state = HIPS_COUNT - 1, .rule = 1, .started = true}));
    CHECK(!passes((Machine){.state = HIPS_BACKWARD}));
    CHECK(!passes((Machine){.state = HIPS_COUNT, .started = true}));
    CHECK(!passes((Machine){.rule = UINT8_MAX, .started = true}));
    CHECK(!passes((Machine){.started = true, .earlier[1][HIPS_COUNT] = 1}));
    CHECK(!passes((Machine){.started = true, .time = NAN}));
}
