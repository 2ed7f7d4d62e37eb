#include "locomotion/montages.h"

PoseRef montages_record(Montages *montages, Graph *graph, PoseRef base)
{
    graph->label = FIRST_SLOT_LABEL + AMBLE_SLOT_UPPER_BODY;
    const PoseRef upper = slot_update(&montages->slots[AMBLE_SLOT_UPPER_BODY], graph, base, UPPER_BODY);
    graph->label = FIRST_SLOT_LABEL + AMBLE_SLOT_FULL_BODY;
    return slot_update(&montages->slots[AMBLE_SLOT_FULL_BODY], graph, upper, WHOLE_BODY);
}

bool montages_root_velocity(const Montages *montages, const amble_pack *pack, const Mover *mover, float dt,
                            Root *velocity)
{
    const Slot *slot = &montages->slots[AMBLE_SLOT_FULL_BODY];
    if (!slot_moves_capsule(slot))
        return false;
    const Montage *montage = &slot->newer.montage;
    const Clip *clip = &pack->clips[montage->player.clip];
    const float seconds = maximum(dt, SHORTEST_ROOT_STEP);
    const Window played = {montage->player.time, montage->player.time + montage->rate * seconds};
    const Root step = clip_root_step(pack, clip, played.from, played.to);
    *velocity =
        (Root){vec3_scale(vec3_turn(vec3_flat(step.position), mover->yaw), 1 / seconds), step.yaw / seconds};
    for (int i = 0; i < MAX_WARP_TARGETS; i++) {
        const Root correction =
            warp_correction(&montages->warp_targets[i], pack, clip, played, mover->position, mover->yaw);
        velocity->position = vec3_add_scaled(velocity->position, correction.position, 1 / seconds);
        velocity->yaw += correction.yaw / seconds;
    }
    return true;
}
