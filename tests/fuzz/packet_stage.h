/// The character and the world that the packet fuzzer and its seeds have in common.
///
/// An input is one byte, which picks the controller and the tick's length, and then packets. Each has a byte
/// for its size before it, and no checksum.
#ifndef AMBLE_TESTS_FUZZ_PACKET_STAGE_H
#define AMBLE_TESTS_FUZZ_PACKET_STAGE_H

#include "fuzz.h"

#include "network/packet.h"

#include <ladder.h>
#include <swimming.h>

/// It has a ledge at z = 3.
static inline amble_context packet_stage(uint32_t controller)
{
    static const amble_module *const MODULES[] = {&LADDER_MODULE, &SWIMMING_MODULE};
    static amble_context contexts[CONTROLLER_COUNT];
    amble_context *context = &contexts[controller];
    if (context->archetype)
        return *context;
    const amble_archetype_desc desc = {sizeof desc, controller, fuzz_pack(), .modules = MODULES,
                                       .module_count = COUNT_OF(MODULES)};
    amble_world *world =
        amble_world_create(&(amble_world_desc){sizeof(amble_world_desc), .has_floor = 1}, NULL);
    amble_world_add_box(world, &(amble_box){sizeof(amble_box), .center = {0, 0.5f, 4}, .extent = {30, 1, 2}},
                        NULL);
    *context = (amble_context){sizeof *context, 1.0f / 60, amble_archetype_create(&desc, NULL),
                               amble_scratch_create(NULL, NULL), .collision = amble_world_build(world, NULL)};
    REQUIRE(context->archetype && context->scratch && context->collision);
    return *context;
}

#endif
