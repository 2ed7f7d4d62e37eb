/// Going limp, in the host's physics or without any, and getting up again.
///
/// The tick in which it is asked for is an ordinary one, so the bodies are handed over with the motion that
/// was on screen. From the next, the ragdoll is an action. The capsule follows only what the host writes,
/// never the bones.
#ifndef AMBLE_BODY_RAGDOLL_RAGDOLL_H
#define AMBLE_BODY_RAGDOLL_RAGDOLL_H

#include "base/settings.h"
#include "body/action.h"
#include "body/ragdoll/clearance.h"
#include "body/ragdoll/clips.h"
#include "body/ragdoll/seam.h"

#include <amble/ragdoll.h>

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

extern const Setting ragdoll_setting_table[];

/// What all of an archetype's characters share.
typedef struct RagdollSetup {
    PhysicsAsset asset;
    RagdollClips clips;
} RagdollSetup;

typedef enum RagdollState {
    RAGDOLL_INACTIVE,
    RAGDOLL_PENDING,   ///< The host has yet to write a body.
    RAGDOLL_SIMULATED, ///< It has.
    RAGDOLL_FALLBACK   ///< It never did, and a clip plays instead.
} RagdollState;

/// The last two poses on screen, which give the bodies their first motion.
typedef struct RagdollHistory {
    RagdollPose postures[2];
    float interval; ///< Seconds between them; 0 if there is only the newer.
    float age;      ///< Seconds since the newer.
    uint32_t newer;
    uint32_t has_any;
} RagdollHistory;

/// The ground under a body that lies.
typedef struct GroundPlane {
    float weight; ///< From 0, on its feet, to 1.
    float height; ///< Over the capsule's bottom.
    Vec3 normal;
} GroundPlane;

/// Plain bytes, zeroed at first.
typedef struct Ragdoll {
    Bodies bodies;
    RagdollHistory history;

    uint32_t state;           ///< A RagdollState.
    uint32_t lying_side;      ///< A LyingSide.
    float limp_for;           ///< Seconds.
    float cooldown;           ///< Seconds before it may go limp again.
    float still_for;          ///< Seconds.
    float time_since_physics; ///< Seconds since the host last wrote.
    float effort;             ///< From 0 to 1: how hard it flails.
    float flail_phase;        ///< From 0 to 1.
    float hips_height;        ///< Over the capsule's bottom.
    float limp_yaw;           ///< The capsule's, when it last followed the bodies.
    float getup_time;         ///< In the get-up: where a faint would start to play it backward.
    Vec3 slide;               ///< The velocity over the ground that is left from before.
    bool has_bodies;          ///< They have been taken from the sightings.
    bool was_written;         ///< Since the last move.
    bool host_has_them;       ///< As they are: no teleport has come since.
    bool stunned;             ///< A hard landing keeps it limp until it has come to rest.

    // What only the bones depend on.
    Seam seam;
    GroundPlane ground;
    Clearance clearance;
    bool shows_bodies; ///< They made the last pose.
    bool is_cleared;   ///< The clearance moved something.
    uint8_t unused[6];
} Ragdoll;

/// What the ragdoll works with in one tick.
typedef struct RagdollWork {
    Ragdoll *ragdoll;
    Action *action;
    Slot *slots;
    const RagdollSetup *setup;
    const RagdollSettings *settings;
    const Tick *tick;
} RagdollWork;

/// Whether the bodies make the pose.
static inline bool ragdoll_is_limp(const Ragdoll *ragdoll)
{
    return ragdoll->state == RAGDOLL_PENDING || ragdoll->state == RAGDOLL_SIMULATED;
}

static inline Vec3 velocity_in_world(const Mover *mover)
{
    return mover->mode == AMBLE_MODE_GROUND ? vec3_add(mover->velocity, mover->platform_velocity)
                                            : mover->velocity;
}

// The capsule (ragdoll.c)

/// Call it in every move, before any other action. Returns false if it has left the capsule alone.
bool ragdoll_move(const RagdollWork *work, Mover *mover);

// The bodies (handover.c)

/// Notes a final pose, in stage space.
void ragdoll_sight(Ragdoll *ragdoll, const PhysicsAsset *asset, const Tick *tick, const Pose *pose);

/// The bodies as the host should have them now.
Bodies ragdoll_bodies(const Ragdoll *ragdoll, const PhysicsAsset *asset, const Mover *mover);

/// Makes sure that the ragdoll holds those.
void ragdoll_take_bodies(Ragdoll *ragdoll, const PhysicsAsset *asset, const Mover *mover);

/// Takes everything along with a capsule that is moved and turned at once.
void ragdoll_teleport(Ragdoll *ragdoll, Point from, Point to, float turn);

float ragdoll_mass(const PhysicsAsset *asset, const RagdollSettings *settings);
amble_ragdoll_motor ragdoll_motor(const Ragdoll *ragdoll, const RagdollSetup *setup,
                                  const RagdollSettings *settings, int index);

#endif
