#include "network/replica.h"

#include <amble/ik.h>

/// The pace at which a joiner's first packets are shown, until it has fallen back by the remote's delay.
static const float JOINING_PACE = 0.7f;

/// A re-baked pack numbers its clips otherwise, so what came for the old one goes.
static void use_protocol(Replica *replica, const amble_archetype *archetype)
{
    const uint64_t protocol = packet_protocol(archetype);
    if (protocol == replica->protocol)
        return;
    replica->protocol = protocol;
    replica->is_between_packs = replica->has_joined;
    replica->queue.count = 0;
    replica->has_from = replica->has_to = false;
    replica->action = (ActionReport){0};
    replica->module = (KnownModule){0};
    memset(&replica->inbox, 0, sizeof replica->inbox);
}

void replica_add(Replica *replica, const amble_archetype *archetype, const Packet *packet,
                 const EventLog *events, const void *bytes, size_t size)
{
    use_protocol(replica, archetype);
    inbox_add(&replica->inbox, events);
    if (!replica->has_from || packet->time > replica->from.time)
        packet_queue_add(&replica->queue, packet->time, bytes, size);
}

void replica_restart(Replica *replica, double time)
{
    EventInbox *inbox = &replica->inbox;
    replica->queue.count = 0;
    replica->has_from = replica->has_to = false;
    replica->module.time = inbox->last.time = time;
    for (int i = 0; i < inbox->waiting.count; i++)
        inbox->waiting.list[i].time = time;
}

const Packet *replica_nearest(const Replica *replica)
{
    const bool is_past_half = replica->has_to && 2 * replica->time > replica->from.time + replica->to.time;
    return is_past_half ? &replica->to : &replica->from;
}

const Packet *replica_current(const Replica *replica)
{
    const Change change = replica->to.input_change;
    if (!replica_is_ahead(replica, change))
        return replica_nearest(replica);
    return replica_has_reached(replica, change) ? &replica->to : &replica->from;
}

// Looks and reaches

static void set_goal(const ReplicaContext *context, int index, const GoalReport *goal)
{
    context->replica->has_goals[index] = goal->is_set;
    if (index == LOOK_GOAL) {
        amble_look look = {sizeof look, goal->option, .weight = goal->weight, .blend_time = goal->blend_time};
        point_store(look.position, goal->position);
        amble_character_look_at(context->character, goal->is_set ? &look : NULL, NULL);
        return;
    }
    amble_reach reach = {sizeof reach, goal->option, .weight = goal->weight, .blend_time = goal->blend_time};
    point_store(reach.position, goal->position);
    quat_store(reach.rotation, goal->rotation);
    amble_character_reach(context->character, (uint32_t)index, goal->is_set ? &reach : NULL, NULL);
}

/// A goal that the spectator's own game has set stays, until the sender has one.
static void take_goals(const ReplicaContext *context, const Packet *packet)
{
    for (int index = 0; index < GOAL_COUNT; index++) {
        const GoalReport *goal = &packet->goals[index];
        if (goal->is_told || (!goal->is_set && context->replica->has_goals[index]))
            set_goal(context, index, goal);
    }
}

/// A target that moves is in every packet.
static void move_goals(const ReplicaContext *context)
{
    const Replica *replica = context->replica;
    for (int index = 0; replica->has_to && index < GOAL_COUNT; index++) {
        GoalReport goal = replica->from.goals[index];
        const GoalReport *next = &replica->to.goals[index];
        if (!goal.is_told || !next->is_told)
            continue;
        const float alpha =
            (float)((replica->time - replica->from.time) / (replica->to.time - replica->from.time));
        goal.position = point_add(goal.position, vec3_scale(point_sub(next->position, goal.position), alpha));
        goal.weight = minimum(lerp(goal.weight, next->weight, alpha), 1);
        if (quat_dot(goal.rotation, goal.rotation) * quat_dot(next->rotation, next->rotation) > 0)
            goal.rotation = quat_nlerp(goal.rotation, next->rotation, alpha);
        set_goal(context, index, &goal);
    }
}

// A tick

/// A joiner has nothing earlier than its first packet, so it starts there, ahead of its clock.
static double joiners_time(Replica *replica, double time, float dt)
{
    const bool knows_way = replica->queue.count > 0 || !packet_is_driven(&replica->from);
    const double own = replica->time + (knows_way ? JOINING_PACE * dt : 0);
    replica->is_early = own > time;
    return replica->is_early ? own : time;
}

bool replica_advance(const ReplicaContext *context, double time)
{
    Replica *replica = context->replica;
    PacketQueue *queue = &replica->queue;
    if (!replica->has_from && queue->count == 0)
        return false;
    use_protocol(replica, context->archetype);
    if (replica->is_between_packs) {
        if (queue->count == 0 || queue->list[0].time > time)
            return false;
        replica->is_between_packs = false;
        inbox_adopt_windows(context);
    }
    const bool had_from = replica->has_from;
    replica->from_is_new = false;
    if (had_from && replica->is_early)
        time = joiners_time(replica, time, context->context->dt);
    while (queue->count > 0 && (!replica->has_from || queue->list[0].time <= time)) {
        const bool had_bodies = replica->from.action.has_bodies;
        replica->velocity_before = replica->from.capsule.velocity;
        int event_count = 0;
        replica->has_from = packet_queue_read(queue, 0, context->archetype, &replica->from, &event_count);
        packet_queue_pop(queue);
        replica->from_is_new = true;
        replica->from_has_jumped = had_bodies != replica->from.action.has_bodies;
        replica->from_is_quiet = event_count == 0;
        if (replica->has_from) {
            take_goals(context, &replica->from);
            replica_take_module(context, &replica->from);
        }
    }
    if (!replica->has_from)
        return false;
    if (!replica->has_to || queue->count == 0 || replica->to.time != queue->list[0].time)
        replica->has_to = packet_queue_read(queue, 0, context->archetype, &replica->to, NULL);
    const double shown = time > replica->from.time ? time : replica->from.time;
    replica->step = had_from ? clamp((float)(shown - replica->time), 0, 2 * context->context->dt) : 0;
    replica->is_early = had_from ? replica->is_early : shown > time;
    replica->time = shown;
    replica->is_joining = !replica->has_joined;
    replica->has_joined = true;
    replica_choose_action(context);
    return true;
}

/// Keeps the view, which has been interpolated. The rest changes when the sender's did.
static void choose_input(const Replica *replica, amble_input *input)
{
    const Packet *current = replica_current(replica);
    const Packet *other = current == &replica->to || !replica->has_to ? &replica->from : &replica->to;
    amble_input chosen = current->input;
    if (!packet_has_stick(current))
        memcpy(chosen.move, other->input.move, sizeof chosen.move);
    chosen.view_yaw = input->view_yaw;
    chosen.view_pitch = input->view_pitch;
    *input = chosen;
}

static void prepare_move(const ReplicaContext *context, amble_input *input, Point position)
{
    Replica *replica = context->replica;
    Gameplay *gameplay = &context->character->gameplay;
    const Packet *nearest = replica_nearest(replica);
    choose_input(replica, input);
    gameplay->mover.speed_scale = nearest->capsule.speed_scale;
    if (replica->holds_yaw)
        gameplay->path = (PathFollower){0};
    move_goals(context);
    replica_step_module(context, input);
    replica_steer_montages(context);
    replica_hold_ragdoll(context, position);
    if (gameplay->action.is_active && !replica->action.is_active) // It may not have come from a packet.
        action_end(&gameplay->action);
    gameplay->action.is_active = gameplay->action.drives = false;
}

/// What amble_follow cannot tell from a motion.
static void show_capsule(const ReplicaContext *context, bool was_crushed)
{
    Replica *replica = context->replica;
    Gameplay *gameplay = &context->character->gameplay;
    Mover *mover = &gameplay->mover;
    MovementDelta *moved = &context->character->cosmetic.moved;
    const CapsuleReport *capsule = &replica_current(replica)->capsule;
    mover->knock = capsule->knock;
    mover->low_height = capsule->low_height;
    mover->is_thrown = capsule->is_thrown && mover->mode == AMBLE_MODE_AIR;
    mover_set_crushed(mover, was_crushed, capsule->is_crushed, capsule->crushing_body);
    if (mover->report.crush_began) {
        moved->crush_began = true;
        moved->crushing_body = capsule->crushing_body;
    }
    if (montages_move_capsule(&gameplay->montages))
        mover->stick = vec3_direction(vec3_flat(mover->velocity), VEC3_ZERO);
    replica->holds_yaw = capsule->holds_yaw;
    if (replica->holds_yaw) // The body then steps round to the capsule's facing.
        gameplay->path = (PathFollower){
            .goal = mover->position, .yaw = mover->yaw, .phase = PATH_HOLDING, .count = 1, .turns = true};
}

void replica_follow(const ReplicaContext *context, const amble_context *given, amble_input input,
                    const amble_motion *motion, bool is_exact)
{
    Mover *mover = &context->character->gameplay.mover;
    const bool was_crushed = mover->crushed;
    prepare_move(context, &input, point_load(motion->position));
    if (is_exact) { // An action's own path has no steps, jumps or landings for the animation to answer.
        mover->mode = motion->mode;
        mover->velocity.y = motion->velocity[1];
        mover->just_teleported = true;
    }
    if (replica_current(context->replica)->capsule.is_thrown) // Nor is a launch a jump.
        mover->velocity.y = motion->mode == AMBLE_MODE_AIR ? motion->velocity[1] : mover->velocity.y;
    amble_follow(given, context->character, &input, motion);
    show_capsule(context, was_crushed);
    replica_show_action(context);
    replica_show_ragdoll(context);
    replica_give_events(context);
}
