/// Fitting an action's pose to the world: hands onto the ledge, and the whole body out of what it climbs or
/// rolls on. A clip was made for another obstacle and perhaps another body, so its own contacts are only
/// near.
#ifndef AMBLE_BODY_CONTACT_H
#define AMBLE_BODY_CONTACT_H

#include "body/feet.h"
#include "body/traversal.h"

typedef struct Grip {
    Vec3 place;   ///< Of the wrist, in ledge space.
    Vec3 shift;   ///< From the animated wrist to that place, when it was last held.
    float weight; ///< From 0 to 1, at an even pace, as are those below.
} Grip;

/// What keeps a limb clear. Each changes at a limited rate, so that passing a corner is no pop.
typedef struct Dodge {
    Vec3 push;
    float swivel;
} Dodge;

/// Plain bytes, zeroed at first.
typedef struct Contact {
    Grip grips[SIDE_COUNT];
    Dodge arms[SIDE_COUNT];
    Dodge legs[SIDE_COUNT];
    Vec3 body_push;
    float off_feet;
    float on_ledge;
    float rolling;
    float landing_left; ///< Seconds for which a body may still be bent from a landing.
    Vec3 wall_push;     ///< Of a roll or a jump, on the stage.
} Contact;

/// Moves a pose that is in stage space back from walls, before its feet are placed. A rolling body is longer
/// than its capsule is wide, and one that jumps or lands sticks out its knees.
void contact_avoid_walls(Contact *contact, const Action *action, const Tick *tick, Pose *pose);

/// feet_place, which lets go while an action is off its feet.
void contact_place_feet(Contact *contact, const Action *action, Feet *feet, const FeetSettings *settings,
                        const FootPlacementInput *gait, const Tick *tick, Pose *pose);

/// Changes a pose that is in stage space. It costs next to nothing on the ground outside of an action.
void contact_fit(Contact *contact, const Action *action, const TraversalPlan *plan, const Tick *tick,
                 Pose *pose);

#endif
