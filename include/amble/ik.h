/// Looking at a point, and reaching for one with a hand, over any controller. See docs/ik.md.
///
/// Call these between the character's ticks, on its thread. A target is in the world, and holds until it is
/// changed or let go: set it before each tick if it moves. One that jumps is blended to. Neither a look nor a
/// reach moves or turns the capsule. A call that takes an amble_error changes nothing and returns false if it
/// is given a bad value.
#ifndef AMBLE_IK_H
#define AMBLE_IK_H

#include <amble/amble.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Which parts of the body turn toward a look's target.
enum {
    AMBLE_LOOK_WITH_SPINE = 0, ///< The eyes, the head and the spine.
    AMBLE_LOOK_WITH_HEAD = 1,  ///< The eyes and the head.
    AMBLE_LOOK_WITH_EYES = 2,  ///< Only the eyes, on a rig that has bones for them.
};

typedef struct amble_look {
    uint32_t size;
    uint32_t parts;     ///< An AMBLE_LOOK_WITH_ value.
    double position[3]; ///< Metres.
    float weight;       ///< Up to 1: how much of the way the head turns. 0 means 1.
    /// Seconds for a turn of 60 degrees, up to 60; a wider one takes longer. 0 takes `look.blend_time`.
    float blend_time;
} amble_look;

/// Turns the eyes, the head and the spine toward a point, whatever the facing. NULL lets go, in the last
/// look's blend time. The look is given up while the point is behind the character, and taken up again when
/// it comes back.
AMBLE_API bool amble_character_look_at(amble_character *character, const amble_look *look,
                                       amble_error *error);

enum {
    AMBLE_HAND_LEFT = 0,
    AMBLE_HAND_RIGHT = 1,
};

typedef struct amble_reach {
    uint32_t size;
    uint32_t arm_only;  ///< 1 keeps the trunk and the legs from helping.
    double position[3]; ///< Of the wrist, in metres.
    /// A quaternion (x, y, z, w) in the world, the same for any rig and either hand: it turns +Z to the way
    /// that the fingers point, and +Y to the back of the hand. All zeros leaves the rotation to the arm.
    float rotation[4];
    float weight; ///< Up to 1: how much of the way the hand goes. 0 means 1.
    /// Seconds for a move of half a metre, up to 60; a longer one takes longer. 0 takes `reach.blend_time`.
    float blend_time;
} amble_reach;

/// Brings a hand, an AMBLE_HAND_ value, to a frame, with whatever it holds. Each hand has a target of its
/// own. NULL lets go, in the last reach's blend time. A hand goes as near as it can to a target that is too
/// far, and gives up one that is behind the back.
AMBLE_API bool amble_character_reach(amble_character *character, uint32_t hand, const amble_reach *reach,
                                     amble_error *error);

/// How a look or a reach stood in the last pose. It is cosmetic, and is not kept up at AMBLE_DETAIL_NONE.
typedef struct amble_ik_state {
    uint32_t size;
    float weight; ///< From 0 to 1, as it blends in and out.
    /// Metres from the wrist to its target, or radians from the way that the head faces to its target.
    float error;
    uint32_t given_up; ///< 1 while the target is behind, or an action such as a roll has the body.
} amble_ik_state;

/// These return false, and write nothing, if there is no target or no pose has been made with it yet.
AMBLE_API bool amble_character_look_state(const amble_archetype *archetype, const amble_character *character,
                                          amble_ik_state *state);
AMBLE_API bool amble_character_reach_state(const amble_archetype *archetype, const amble_character *character,
                                           uint32_t hand, amble_ik_state *state);

#ifdef __cplusplus
}
#endif

#endif
