/// Fitting the ladder's clips to a body and to real rungs.
///
/// Positions are in the climbing root's frame: x is to the left, y up and z toward the rungs.
#ifndef AMBLE_EXAMPLES_LADDER_FIT_H
#define AMBLE_EXAMPLES_LADDER_FIT_H

#include "example_clip.h"

enum {
    LADDER_LIMBS = 4, ///< In the order of the AMBLE_LIMB_ values.
    LADDER_SAMPLES = 32
};

typedef struct LadderLimb {
    int32_t end;      ///< The joint that IK moves: an ankle or a wrist.
    int32_t contact;  ///< The joint that keeps still on a rung: the ball of the foot if there is one, or else
                      ///< that.
    float in_loop[3]; ///< Its contact as the loop starts, when every limb holds a rung.
    float in_mount[3]; ///< And where the other clips meet the loop.
    float in_tops[2][3];
    float swing[LADDER_SAMPLES + 1]; ///< Through the loop, how far it is toward its next rung, from 0 to 1.
} LadderLimb;

/// What is measured once for an archetype.
typedef struct LadderSetup {
    ExampleClip mount;
    ExampleClip climb;   ///< A loop of two rungs.
    ExampleClip tops[2]; ///< From the start of that loop, and from halfway.
    float spacing;       ///< Of the rungs that these clips climb, on this body.
    float size;          ///< Of the body, where the mannequin's is 1.
    float distance;      ///< From the climbing root to the rungs.
    float mount_travel;  ///< How far the mount goes toward them.
    float top_rungs;     ///< How many the step off at the top climbs.
    LadderLimb limbs[LADDER_LIMBS];
} LadderSetup;

/// A `create` hook.
bool ladder_measure(void *memory, const void *user, amble_module_call *call, amble_error *error);

/// Where a limb's contact belongs when the root has climbed some rungs of that spacing.
void ladder_limb_position(const LadderSetup *setup, uint32_t index, float spacing, float rungs,
                          float position[3]);

#endif
