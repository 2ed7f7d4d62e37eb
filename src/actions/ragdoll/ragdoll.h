/// Going limp, in the host's physics or without any, and getting up again.
///
/// The tick in which it is asked for is an ordinary one, so the bodies are handed over with the motion that
/// was on screen. From the next, the ragdoll has the character, and the capsule follows the host's physics.
///
///     ragdoll.c        the descriptor and the settings
///     capsule.c        the move pass: states, following the bodies, the get-up
///     fallback.c       the fall with no physics, to where lying_room.c finds room
///     handover.c       the bodies' first motion, and the motors
///     ragdoll_pose.c   the evaluate pass
#ifndef AMBLE_ACTIONS_RAGDOLL_RAGDOLL_H
#define AMBLE_ACTIONS_RAGDOLL_RAGDOLL_H

#include "actions/action.h"
#include "actions/ragdoll/clips.h"

#include <amble/ragdoll.h>

extern const Action RAGDOLL_ACTION;

typedef struct RagdollSettings {
    float mass;
    float tone;
    float brace;
    float flail;
    float flail_speed;
    float landing_speed;
    float rest_time;
    float getup_rate;
    float getup_blend;
} RagdollSettings;

typedef struct RagdollSetup {
    const PhysicsAsset *asset;
    RagdollClips clips;
    Pose *relaxed; ///< For the joints that have no body: at rest, with the fingers at ease.
} RagdollSetup;

typedef enum RagdollState {
    RAGDOLL_INACTIVE,  ///< Also during the get-up.
    RAGDOLL_PENDING,   ///< The host has yet to write a body.
    RAGDOLL_SIMULATED, ///< The host's physics writes the bodies.
    RAGDOLL_FALLBACK   ///< The host wrote none in time, and a clip plays instead.
} RagdollState;

/// Gameplay state. Times are in seconds.
typedef struct Ragdoll {
    Bodies bodies;
    BodyRelativeTransform rest; ///< Where the fallback is to lie.
    uint32_t state;             ///< A RagdollState.
    uint32_t lying_side;        ///< A LyingSide.
    uint32_t item;              ///< The one that it held as it fell, whose get-ups it takes.
    float limp_for;
    float cooldown; ///< Before it may go limp again.
    float still_for;
    float time_since_physics; ///< Since the host last wrote.
    float flail_strength;     ///< From 0 to 1: how hard it flails.
    float flail_phase;        ///< From 0 to 1.
    float hips_height;        ///< Metres over the capsule's bottom.
    float getup_time;         ///< Where the get-up clip would start, or the fallback play it backward from.
    float lowest_time;        ///< The fallback plays no further back, if it has no room to lie.
    float steering_left;      ///< For which it is still steered to `rest`.
    Vec3 slide;               ///< The horizontal velocity that braking has yet to remove, in m/s.
    bool has_bodies;          ///< `bodies` has been filled from the history.
    bool was_written;         ///< The host has written the pelvis since the last move.
    bool host_has_bodies;     ///< The host's bodies match these: no teleport has come since.
    bool stunned;             ///< A hard landing keeps it limp until it has come to rest.
    bool has_sought_room;     ///< The fallback has, since it was last on its feet, in the air or teleported.
    bool was_down;            ///< A montage had laid it down already, so it has no fall to brace for.
    uint8_t unused[2];
} Ragdoll;

/// The last two output poses, which give the bodies their initial velocities.
typedef struct RagdollHistory {
    RagdollPose poses[2]; ///< As ragdoll_read_joints gives them.
    float interval;       ///< Seconds between them; 0 if there is only the newer.
    float age;            ///< Seconds since the newer.
    uint32_t newer;
    uint32_t has_any;
} RagdollHistory;

typedef struct RagdollCosmetic {
    RagdollHistory history;
    float hinge_limit_weight; ///< 1 during a blend into the ragdoll or out of it.
    bool was_limp;            ///< In the last pose.
    uint8_t unused[3];
} RagdollCosmetic;

/// Whether the bodies make the pose.
static inline bool ragdoll_is_limp(const Ragdoll *ragdoll)
{
    return ragdoll->state == RAGDOLL_PENDING || ragdoll->state == RAGDOLL_SIMULATED;
}

// capsule.c

void ragdoll_before_move(const ActionContext *action, bool may_begin);
bool ragdoll_move(const ActionContext *action);

// handover.c

/// Adds the pose that is being made to the history.
void ragdoll_record_pose(RagdollHistory *history, const PhysicsAsset *asset, const Tick *tick);

/// The bodies as the host should have them now. At first they come from the history, and so from the bones.
Bodies ragdoll_bodies(const ModuleData *module, const Mover *mover);

/// Stores the result of ragdoll_bodies in the gameplay state, if it is not there yet.
void ragdoll_take_bodies(const ModuleData *module, const Mover *mover);

void ragdoll_teleport(const ModuleData *module, const Teleport *teleport);
float ragdoll_mass(const PhysicsAsset *asset, const RagdollSettings *settings);
amble_ragdoll_motor ragdoll_motor(const ModuleData *module, int index);

// ragdoll_pose.c

/// Replaces the base pose with the bodies', or blends out of theirs.
void ragdoll_make_base_pose(const ModuleData *module, const Tick *tick);

/// During a blend into the ragdoll or out of it. It comes before IK, which would straighten them another way.
void ragdoll_limit_hinges(const ModuleData *module, const Tick *tick);

/// Records the finished pose, and starts the blend into the bodies' as the character goes limp.
void ragdoll_finish_pose(const ModuleData *module, const Tick *tick);

#endif
