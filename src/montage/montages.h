/// The game's montages, in their slots. They are gameplay state, and advance in the move pass.
///
///     playhead.h      the way through a clip's sections and loops
///     notifies.h      the events on that way
///     slot.h          starting, stopping and fading
///     root_motion.h   moving the capsule, with motion_warp.h
///     montage_pose.h  putting them over a pose
#ifndef AMBLE_MONTAGE_MONTAGES_H
#define AMBLE_MONTAGE_MONTAGES_H

#include "base/validator.h"
#include "montage/slot.h"

#include <amble/montage.h>

/// What the montage in the full body's slot asks of the capsule.
typedef struct RootMotionPlan {
    WarpTarget warp_targets[MAX_WARP_TARGETS];
    Window flight;    ///< From the first to the last time at which the clip's root rises or falls.
    bool is_enabled;  ///< Its root motion moves the capsule.
    bool covers_body; ///< It overrides the hips.
    bool ended_action;
    uint8_t unused[5];
} RootMotionPlan;

typedef struct Montages {
    RootMotionPlan root_motion;
    uint32_t busy_slots;    ///< A bit for each slot that is not all zero.
    float change_time;      ///< Seconds over which a jump in the pose is yet to be inertialized, or 0.
    uint32_t was_published; ///< No move has come since the last tick ended.
    float last_dt;          ///< The last move's, which is the best guess at the next one's.
    uint32_t was_warped;    ///< A warp has set the capsule's velocity in the last move.
    Vec3 clip_velocity;     ///< What the root motion would have been without it.
    Slot slots[AMBLE_SLOT_COUNT];
    MontageEvents events;
} Montages;

static inline SlotContext montages_slot(Montages *montages, const amble_pack *pack, int slot)
{
    return (SlotContext){&montages->slots[slot], slot, pack, &montages->events};
}

/// Takes what a slot's function has returned. Of several jumps before the next pose, the shortest blend wins.
void montages_note_jump(Montages *montages, float blend_time);

void montages_play(Montages *montages, const amble_pack *pack, int slot, const Montage *montage);

void montages_stop_all(Montages *montages, float blend_out);

/// Call it once in each move.
void montages_advance(Montages *montages, const amble_pack *pack, float dt);

/// Ends a tick: the game may now read what has happened since the last call. Returns the seconds over
/// which to inertialize the next pose, or 0.
float montages_publish(Montages *montages);

/// Whether the full body's montage has ended an action or will hold its last frame, as a death does. The
/// player can then not even jump.
static inline bool montages_take_control(const Montages *montages)
{
    const Slot *slot = &montages->slots[AMBLE_SLOT_FULL_BODY];
    const RootMotionPlan *plan = &montages->root_motion;
    return slot_is_active(slot) &&
           (plan->ended_action || (plan->covers_body && slot->playhead.ending == AMBLE_ENDING_HOLD));
}

static inline void montages_end_warps(Montages *montages)
{
    for (int i = 0; i < MAX_WARP_TARGETS; i++)
        montages->root_motion.warp_targets[i] = (WarpTarget){0};
}

extern const StateField MONTAGES_FIELDS[];

/// Checks the fields against each other.
void montages_validate(Validator *validator, const Montages *montages);

#endif
