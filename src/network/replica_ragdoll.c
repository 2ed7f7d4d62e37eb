// A spectator has no physics. It goes limp from its own pose, and then follows the sender's bodies.
#include "network/replica.h"

#include "actions/ragdoll/ragdoll.h"
#include "character/input.h"

static const float ENTRY_TIME = 0.2f; ///< Seconds from the spectator's own pose to the sender's.

enum {
    PACKETS_AHEAD = 4 ///< How many are searched for each side's limbs.
};

static ModuleData ragdoll_of(const ReplicaContext *context)
{
    return module_data_of(context->archetype, context->character, &RAGDOLL_ACTION.module);
}

/// The pose on screen, as it would be at the end of this tick, when the capsule is at a position.
static void take_own_pose(const ReplicaContext *context, const ModuleData *module, Point capsule)
{
    const PhysicsAsset *asset = &context->archetype->physics_asset;
    const Mover *mover = &context->character->gameplay.mover;
    const RagdollPose pose = ragdoll_animated_bodies(module, mover, ALL_SEGMENTS, context->context->dt).pose;
    ShownBodies *shown = &context->replica->bodies;
    *shown = (ShownBodies){point_sub(pose.hips, capsule), pose.rotations[0], .entry_left = ENTRY_TIME};
    for (int index = 1; index < asset->count; index++) {
        const Segment *segment = &asset->segments[index];
        shown->angles[index] =
            segment_angles(segment, pose.rotations[segment->parent], pose.rotations[index]);
    }
    if (context->replica->is_joining) {
        shown->hips = asset->segments[0].rest_position;
        shown->entry_left = 0;
    }
}

void replica_hold_ragdoll(const ReplicaContext *context, Point capsule)
{
    const ModuleData module = ragdoll_of(context);
    Ragdoll *ragdoll = module.gameplay;
    if (context->replica->action.is_limp && context->replica->action_is_new)
        take_own_pose(context, &module, capsule);
    ragdoll->state = RAGDOLL_INACTIVE;
    ragdoll->cooldown = 2 * LONGEST_TICK;
}

/// How far this tick takes a joint toward its angles in a packet.
static float fraction_toward(const Replica *replica, const Packet *packet)
{
    const double entry_end = replica->time + replica->bodies.entry_left;
    return replica->is_joining
               ? 1
               : replica_fraction(replica, packet->time > entry_end ? packet->time : entry_end);
}

/// Moves the joints in a mask that a packet tells of, and returns the rest of the mask.
static uint32_t move_joints(Replica *replica, const Packet *packet, uint32_t mask)
{
    const uint32_t told = packet->action.has_bodies ? packet->bodies.told & mask : 0;
    const float fraction = fraction_toward(replica, packet);
    for (int index = 1; index < MAX_SEGMENTS; index++)
        if (told >> index & 1)
            replica->bodies.angles[index] =
                vec3_lerp(replica->bodies.angles[index], packet->bodies.angles[index], fraction);
    return mask & ~told;
}

/// Each joint heads for the next packet that has it. Hands and feet are in none, and relax.
static void follow_joints(const ReplicaContext *context)
{
    Replica *replica = context->replica;
    const PhysicsAsset *asset = &context->archetype->physics_asset;
    uint32_t left = 0;
    for (int index = 1; index < asset->count; index++) {
        const Segment *segment = &asset->segments[index];
        Vec3 *angles = &replica->bodies.angles[index];
        if (segment->kind == SEGMENT_FOOT || segment->kind == SEGMENT_HAND)
            *angles = vec3_lerp(*angles, segment->relaxed, fraction_toward(replica, &replica->from));
        else
            left |= 1u << index;
    }
    if (replica->is_joining)
        left = move_joints(replica, &replica->from, left);
    if (replica->has_to)
        left = move_joints(replica, &replica->to, left);
    Packet later;
    for (int i = 1;
         left && i < PACKETS_AHEAD && packet_queue_read(&replica->queue, i, context->archetype, &later, NULL);
         i++)
        left = move_joints(replica, &later, left);
    move_joints(replica, &replica->from, left);
}

static void follow_bodies(const ReplicaContext *context)
{
    Replica *replica = context->replica;
    ShownBodies *shown = &replica->bodies;
    const bool has_next = replica->has_to && replica->to.action.has_bodies && !replica->is_joining;
    const Packet *packet = has_next ? &replica->to : &replica->from;
    if (!packet->action.has_bodies)
        return;
    const float fraction = fraction_toward(replica, packet);
    shown->hips = vec3_lerp(shown->hips, packet->bodies.hips, fraction);
    shown->pelvis = quat_slerp(shown->pelvis, packet->bodies.pelvis, fraction);
    follow_joints(context);
    shown->entry_left = maximum(shown->entry_left - replica->step, 0);
}

static void write_bodies(const ReplicaContext *context, Bodies *bodies)
{
    const ShownBodies *shown = &context->replica->bodies;
    const PhysicsAsset *asset = &context->archetype->physics_asset;
    const Mover *mover = &context->character->gameplay.mover;
    *bodies = (Bodies){.pose = {point_add(mover->position, shown->hips), {quat_normalize(shown->pelvis)}},
                       .velocity = mover_world_velocity(mover)};
    Quat *rotations = bodies->pose.rotations;
    for (int index = 1; index < asset->count; index++) {
        const Segment *segment = &asset->segments[index];
        rotations[index] = quat_mul(quat_mul(rotations[segment->parent], segment->neutral),
                                    joint_rotation(shown->angles[index]));
    }
}

/// Finds whose get-up a clip is, for the hands.
static void adopt_getup(const ModuleData *module, int clip)
{
    Ragdoll *ragdoll = module->gameplay;
    const RagdollClips *clips = &((const RagdollSetup *)module->setup)->clips;
    for (int item = MAX_ITEMS - 1; item >= 0; item--) {
        for (LyingSide side = LYING_FACE_DOWN; side < LYING_COUNT; side++) {
            if (clips->getups[item][side]->clip == clip) {
                ragdoll->item = (uint32_t)item;
                ragdoll->lying_side = side;
            }
        }
    }
}

void replica_show_ragdoll(const ReplicaContext *context)
{
    const Replica *replica = context->replica;
    const ActionReport *shown = &replica->action;
    const ModuleData module = ragdoll_of(context);
    Ragdoll *ragdoll = module.gameplay;
    const bool has_character = shown->is_active && shown->owner == module.index;
    ragdoll->cooldown = 0;
    if (replica->is_going_limp) {
        ragdoll->state = RAGDOLL_PENDING;
        ragdoll->has_bodies = false;
    } else if (has_character && shown->is_limp) {
        follow_bodies(context);
        write_bodies(context, &ragdoll->bodies);
        ragdoll->state = shown->has_bodies ? RAGDOLL_SIMULATED : RAGDOLL_PENDING;
        ragdoll->has_bodies = true;
        ragdoll->host_has_bodies = false;
    } else if (has_character) {
        ragdoll->state = shown->mode == AMBLE_MODE_RAGDOLL ? RAGDOLL_FALLBACK : RAGDOLL_INACTIVE;
        if (replica->action_is_new)
            adopt_getup(&module, shown->clip);
    }
}
