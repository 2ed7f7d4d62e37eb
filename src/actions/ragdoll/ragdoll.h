/// Going limp, in the host's physics or without any, and getting up again.
///
/// The tick in which it is asked for is an ordinary one, so the bodies are handed over with the motion that
/// was on screen. From the next, the ragdoll has the character, and the capsule follows the host's physics.
/// A *powered* ragdoll leaves the character to its controller: the host simulates some parts, whose motors
/// follow the animation, and they are blended into the finished pose.
///
///     ragdoll.c        the descriptor and the settings
///     capsule.c        the move pass: states, following the bodies, the get-up
///     fallback.c       the fall with no physics, to where lying_room.c finds room
///     handover.c       the bodies' first motion, and the motors
///     impulse.c        hits
///     power.c          what the game has asked of each part
///     powered.c        the powered ragdoll's bodies, motors and pose
///     ragdoll_pose.c   the evaluate pass
#ifndef AMBLE_ACTIONS_RAGDOLL_RAGDOLL_H
#define AMBLE_ACTIONS_RAGDOLL_RAGDOLL_H

#include "actions/action.h"
#include "actions/ragdoll/clips.h"
#include "actions/ragdoll/power.h"

#include <amble/ragdoll.h>

extern const Action RAGDOLL_ACTION;

/// Seconds that the host's physics may be silent. It is longer than one step of a slow simulation.
#define PHYSICS_TIMEOUT 0.07f

typedef struct RagdollSettings {
    float mass;
    float tone;
    float brace;
    float power;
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
    RagdollPower power;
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
    bool is_powered;          ///< Some part of `power` has weight, or is about to.
    uint8_t unused[1];
} Ragdoll;

/// The last two output poses, without a powered ragdoll's physics. They give the bodies their initial
/// velocities, and a powered ragdoll its targets.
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
    float physics_shown;      ///< From 0 to 1: scales a powered ragdoll's weights, and is 0 with no physics.
    float sag;                ///< How far a weakening pelvis has sunk, as a fraction of its height.
    bool was_limp;            ///< In the last pose.
    uint8_t unused[3];
} RagdollCosmetic;

/// Whether the bodies make the pose.
static inline bool ragdoll_is_limp(const Ragdoll *ragdoll)
{
    return ragdoll->state == RAGDOLL_PENDING || ragdoll->state == RAGDOLL_SIMULATED;
}

/// Whether some bodies are the host's to simulate while the character goes on.
static inline bool ragdoll_is_powered(const Ragdoll *ragdoll)
{
    return ragdoll->is_powered && ragdoll->state == RAGDOLL_INACTIVE;
}

// capsule.c

void ragdoll_before_move(const ActionContext *action, bool may_begin);
bool ragdoll_move(const ActionContext *action);

// handover.c

/// Adds the pose that is being made to the history.
void ragdoll_record_pose(RagdollHistory *history, const PhysicsAsset *asset, const Tick *tick);

/// The last pose grows stale with each move, whether or not the host animates.
void ragdoll_age_history(const ModuleData *module, const Tick *tick);

bool ragdoll_has_recent_pose(const RagdollHistory *history);

/// The animation as bodies, carried `lead` seconds forward. Only the segments in the mask are filled in, and
/// it must hold their parents.
Bodies ragdoll_animated_bodies(const ModuleData *module, const Mover *mover, uint32_t segments, float lead);

/// Gives the pose of the simulated bodies, or else the one on screen. If neither is known it gives nothing.
void ragdoll_find_pose(const ModuleData *module, const Mover *mover, RagdollPose *pose);

/// Counts a move's time since the host last wrote. Meanwhile the hips go on as they were going.
void ragdoll_await_physics(Ragdoll *ragdoll, const Tick *tick);

/// The bodies as the host should have them now. At first they come from the history, and so from the bones.
Bodies ragdoll_bodies(const ModuleData *module, const Mover *mover);

/// Stores the result of ragdoll_bodies in the gameplay state, if it is not there yet.
void ragdoll_take_bodies(const ModuleData *module, const Mover *mover);

void ragdoll_teleport(const ModuleData *module, const Teleport *teleport);
float ragdoll_mass(const PhysicsAsset *asset, const RagdollSettings *settings);
amble_ragdoll_motor ragdoll_motor(const ModuleData *module, int index);

// impulse.c

/// Gives a blow to the bodies, if the one that is struck is simulated.
void ragdoll_add_blow(const ModuleData *module, const Mover *mover, Blow blow);

// powered.c

/// As power_set, and has the host start its bodies if it has none.
void powered_set(const ModuleData *module, BoneMask parts, PowerLevel wanted, float blend_time,
                 float recovery_time, bool is_resimulated);

/// One move, while `is_powered`. Returns whether the pelvis gives way.
bool powered_move(const ModuleData *module, const Tick *tick);

amble_ragdoll_motor powered_motor(const ModuleData *module, const Mover *mover, int index);

/// Lowers a weakening pelvis over the feet, before the limbs are solved.
void powered_sag(const ModuleData *module, const Tick *tick);

/// Blends the bodies into the finished pose.
void powered_blend_pose(const ModuleData *module, const Tick *tick);

// ragdoll_pose.c

/// Replaces the base pose with the bodies', or blends out of theirs.
void ragdoll_make_base_pose(const ModuleData *module, const Tick *tick);

/// Lets a powered ragdoll sag, and limits knees and elbows during a blend into the ragdoll or out of it. It
/// comes before IK, which would straighten them another way.
void ragdoll_fit_limbs(const ModuleData *module, const Tick *tick);

/// Records the finished pose, and starts the blend into the bodies' as the character goes limp.
void ragdoll_finish_pose(const ModuleData *module, const Tick *tick);

#endif
