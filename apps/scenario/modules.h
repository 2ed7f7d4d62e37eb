/// The example modules of examples/modules/, and the ladders and the water that a scenario gives them.
#ifndef AMBLE_SCENARIO_MODULES_H
#define AMBLE_SCENARIO_MODULES_H

#include "scenario/scenario.h"

/// A list for an archetype or a replay. It points into itself, so it must not be copied.
typedef struct ExampleModules {
    amble_module modules[AMBLE_MAX_MODULES];
    const amble_module *list[AMBLE_MAX_MODULES];
    uint32_t count;
} ExampleModules;

/// Lists the modules that a pack and a scenario need. A NULL scenario needs all that any could.
void example_modules_list(ExampleModules *modules, const amble_pack *pack, const Scenario *scenario);

/// Before a tick, tells a character of the nearest ladder, and of the water that it is in or over.
void example_modules_inform(const Scenario *scenario, const amble_archetype *archetype,
                            amble_character *character);

/// "ladder" or "swim", or else "game".
const char *example_mode_name(uint32_t mode);

#endif
