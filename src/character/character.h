/// A character's block of plain bytes.
#ifndef AMBLE_CHARACTER_CHARACTER_H
#define AMBLE_CHARACTER_CHARACTER_H

#include "character/archetype.h"
#include "character/detail.h"
#include "pose/inertialize.h"

/// Room for any controller's state follows this, then the inertializer, the ragdoll's gaps and the detail's
/// poses.
struct amble_character {
    Mover mover;
    Intent intent;
    MovementDelta travel;
    bool travel_was_seen; ///< The next move starts a new MovementDelta.
    bool left_to_host;    ///< amble_act has left this move to the host's mover.
    uint32_t bad_inputs;
    float switch_time; ///< Seconds over which the next pose hides a change of controller.

    Detail detail;
    Body body;
    Ragdoll ragdoll;
    Events events;
    TaskList task_list;
};

struct amble_scratch {
    amble_allocator allocator;
    void *poses;      ///< POSE_POOL_SIZE of the largest size.
    Pose *unfinished; ///< One more.
    Matrix models[MAX_JOINTS];
};

void *character_controller_state(amble_character *character);
Inertializer *character_inertializer(amble_character *character);
OffsetBlock *character_ragdoll_gaps(amble_character *character, int joint_count);
void *character_detail_poses(amble_character *character, int joint_count);
RagdollWork character_ragdoll_work(const amble_archetype *archetype, amble_character *character,
                                   const Tick *tick);

/// As slots_drive, with the warping that the host has asked for.
bool character_montage_pace(const amble_archetype *archetype, const amble_character *character, float dt,
                            Root *pace);

#endif
