/// The state that all controllers share.
#ifndef AMBLE_BODY_BODY_H
#define AMBLE_BODY_BODY_H

#include "body/action.h"
#include "body/aim.h"
#include "body/contact.h"
#include "body/feet.h"
#include "body/hands.h"
#include "body/history.h"
#include "body/lean.h"
#include "body/overlay.h"
#include "body/roll.h"
#include "body/root_offset.h"
#include "body/slots.h"

typedef struct Body {
    RootOffset root;
    TrajectoryHistory trail;
    PoseHistory history;
    Feet feet;
    Lean lean;
    Aim aim;
    Stride stride;
    Hands hands;
    Overlay overlay;
    Slot slots[SLOT_COUNT];
    WarpTarget warp_targets[MAX_WARP_TARGETS]; ///< Of the full-body montage.
    Action action;
    Traversal traversal;
    Roll roll;
    Contact contact;
    uint32_t item;             ///< Among the pack's items: the set of clips that goes with the overlay.
    uint32_t variant_turn;     ///< Counts halts and landings. A role's variants take turns by it.
    uint32_t was_pushed;       ///< 1 if the stick was pushed in the last tick.
    PoseAttributes attributes; ///< Of the last pose that was resolved.
} Body;

/// Forgets how the feet and the hands were placed.
static inline void body_let_go(Body *body)
{
    body->feet = (Feet){0};
    body->hands = (Hands){0};
    body->contact = (Contact){0};
}

/// What a controller asks of the body in one tick, besides a pose.
typedef struct PostProcess {
    RootModes root;
    Vec3 lean; ///< In the character's frame, of length up to 1.
    AimRequest aim;
    float stride;        ///< The weight of stride warping.
    float given_stretch; ///< Added to the stride's own, as for a last step that must land on a mark.
    OverlayRequest overlay;
} PostProcess;

#endif
