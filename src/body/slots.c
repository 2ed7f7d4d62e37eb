#include "body/slots.h"

PoseRef slots_update(Slot slots[SLOT_COUNT], Graph *graph, PoseRef base)
{
    graph->label = FIRST_SLOT_LABEL + AMBLE_SLOT_UPPER_BODY;
    const PoseRef upper = slot_update(&slots[AMBLE_SLOT_UPPER_BODY], graph, base, UPPER_BODY);
    graph->label = FIRST_SLOT_LABEL + AMBLE_SLOT_FULL_BODY;
    return slot_update(&slots[AMBLE_SLOT_FULL_BODY], graph, upper, WHOLE_BODY);
}

bool slots_drive(const Slot slots[SLOT_COUNT], const amble_pack *pack, float yaw, float dt, Root *pace)
{
    const float look = maximum(dt, SHORTEST_LOOK);
    Root step;
    if (!slot_root_motion(&slots[AMBLE_SLOT_FULL_BODY], pack, look, &step))
        return false;
    *pace = (Root){vec3_scale(vec3_turn(vec3_flat(step.position), yaw), 1 / look), step.yaw / look};
    return true;
}

float slots_weight(const Slot slots[SLOT_COUNT])
{
    return lerp(slot_weight(&slots[AMBLE_SLOT_UPPER_BODY]), 1, slot_weight(&slots[AMBLE_SLOT_FULL_BODY]));
}

const char *slot_name(int slot)
{
    return slot == AMBLE_SLOT_FULL_BODY ? "full body" : "upper body";
}
