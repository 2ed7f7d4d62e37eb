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
    Window flight;     ///< From the first to the last time at which the clip's root rises or falls.
    bool is_enabled;   ///< Its root motion moves the capsule.
    bool bars_actions; ///< It has ended an action or will hold its last frame, so none may be asked for.
    uint8_t unused[6];
} RootMotionPlan;

typedef struct Montages {
    RootMotionPlan root_motion;
    uint32_t busy_slots;    ///< A bit for each slot that is not all zero.
    float change_time;      ///< Seconds over which a jump in the pose is yet to be inertialized, or 0.
    uint32_t was_published; ///< No move has come since the last tick ended.
    uint32_t unused;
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

/// Whether the full body's montage keeps the player's own actions from beginning.
static inline bool montages_bar_actions(const Montages *montages)
{
    return slot_is_active(&montages->slots[AMBLE_SLOT_FULL_BODY]) &&
           (montages->root_motion.is_enabled || montages->root_motion.bars_actions);
}

static inline void montages_end_warps(Montages *montages)
{
    for (int i = 0; i < MAX_WARP_TARGETS; i++)
        montages->root_motion.warp_targets[i] = (WarpTarget){0};
}

void montages_validate(Validator *validator, const Montages *montages);

#endif
