#include "network/sender.h"

#include "actions/ragdoll/ragdoll.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "base/hash.h"
#include "character/input.h"
#include "modifiers/look/look.h"
#include "modifiers/reach/reach.h"

// Packets in a second.
static const float DEFAULT_RATE = 20;
static const float LOWEST_RATE = 5;
static const float HIGHEST_RATE = 60;

static const double REFRESH_TIME = 0.4; ///< Seconds after which what has not changed is told again.

// A game's modules share a budget in bytes: so many for each packet, of which so many can be saved or owed.
static const int MODULE_ALLOWANCE = 7;
static const int MOST_SAVINGS = 128;

/// When to tell something that is not in every packet.
typedef struct Telling {
    uint64_t hash; ///< Of its value, or 0 while that has always been all zeros.
    double time;   ///< When it was last told.
    int repeats_left;
} Telling;

struct amble_sender {
    amble_allocator allocator;
    float interval;   ///< Seconds between packets.
    double last_time; ///< By the server's clock.
    double due_time;  ///< By the watch's.
    uint64_t protocol;
    Watch watch;
    Side side; ///< Whose limbs a ragdoll's next packet has.
    Telling goals[GOAL_COUNT];
    Telling modules[AMBLE_MAX_MODULES];
    int module_credit; ///< Bytes.
};

amble_sender *amble_sender_create(const amble_sender_desc *given, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(amble_sender *, amble_sender_create(given, error));
    amble_sender_desc desc;
    sized_read(&desc, sizeof desc, given);
    const float rate = desc.rate == 0 ? DEFAULT_RATE : desc.rate;
    if (sized_is_unset(given) || !(rate >= LOWEST_RATE && rate <= HIGHEST_RATE)) {
        error_write(error, "amble_sender_desc needs its size, and a rate of 0 or from %g to %g", LOWEST_RATE,
                    HIGHEST_RATE);
        return NULL;
    }
    const amble_allocator allocator = allocator_or_default(desc.allocator);
    amble_sender *sender = memory_allocate(&allocator, 1, sizeof *sender, error);
    if (sender) {
        sender->allocator = allocator;
        sender->interval = 1 / rate;
    }
    return sender;
}

void amble_sender_destroy(amble_sender *sender)
{
    if (sender)
        memory_release(&sender->allocator, sender);
}

static Change report_change(WatchedChange *change, double clock)
{
    if (change->repeats_left == 0)
        return (Change){0};
    change->repeats_left--;
    return (Change){true, (float)(clock - change->time), change->blend_time};
}

static void report_bodies(BodiesReport *report, const PhysicsAsset *asset, const RagdollPose *pose,
                          Point capsule)
{
    report->hips = point_sub(pose->hips, capsule);
    report->pelvis = pose->rotations[0];
    for (int index = 1; index < asset->count; index++) {
        const Segment *segment = &asset->segments[index];
        report->angles[index] =
            segment_angles(segment, pose->rotations[segment->parent], pose->rotations[index]);
    }
}

static LedgeReport report_ledge(const Traversal *traversal)
{
    const TraversalPlan *plan = &traversal->plan;
    LedgeReport report = {plan->ledge, plan->kind, plan->ends_on_ground != 0, plan->end.y};
    report.ledge.edge = traversal->base.position;
    report.ledge.yaw = traversal->base.yaw;
    return report;
}

static void report_action(amble_sender *sender, const amble_archetype *archetype,
                          const amble_character *character, Packet *packet)
{
    const ActionState *action = &character->gameplay.action;
    ActionReport *report = &packet->action;
    *report = (ActionReport){.is_active = action->is_active,
                             .serial = action->change_count % SERIAL_COUNT,
                             .change = report_change(&sender->watch.action_change, sender->watch.clock),
                             .previous_time = sender->watch.previous_time};
    if (!action->is_active)
        return;
    report->drives = action->drives;
    report->off_feet = action->off_feet;
    report->owner = action->owner;
    report->mode = action->mode;
    report->clip = action->clip;
    report->time = action->time;
    report->rate = action->rate;
    if (action->clip != NO_CLIP)
        report->start_time =
            time_between_notifies(archetype->rig.pack, (Player){action->clip, action->start_time});
    const void *state = module_data(archetype, character, (int)action->owner).gameplay;
    if (action->mode == AMBLE_MODE_TRAVERSE) {
        packet->ledge = report_ledge(state);
        // A climber's head is well to one side, so spectators must play the same mirror image.
        const Cosmetic *cosmetic = &character->cosmetic;
        report->clip =
            cosmetic->change_count == action->change_count ? cosmetic->action_player.clip : action->clip;
    }
    if (action->mode != AMBLE_MODE_RAGDOLL || owning_action(archetype, character) != &RAGDOLL_ACTION)
        return;
    const Ragdoll *ragdoll = state;
    report->is_limp = ragdoll_is_limp(ragdoll);
    report->has_bodies = ragdoll->state == RAGDOLL_SIMULATED;
    packet->bodies.side = sender->side = side_other(sender->side);
    report_bodies(&packet->bodies, &archetype->physics_asset, &ragdoll->bodies.pose,
                  character->gameplay.mover.position);
}

static void report_slots(Watch *watch, const Montages *montages, Packet *packet)
{
    for (int index = 0; index < AMBLE_SLOT_COUNT; index++) {
        const Slot *slot = &montages->slots[index];
        packet->slots[index] = (SlotReport){
            slot_is_active(slot),
            index == AMBLE_SLOT_FULL_BODY && montages_move_capsule(montages),
            watch->slots[index].serial % SERIAL_COUNT,
            {slot->playhead, slot->tracks[0].mask, slot->tracks[0].rate, slot->blend_in, slot->blend_out},
            report_change(&watch->slots[index].change, watch->clock)};
    }
}

static CapsuleReport report_capsule(const Watch *watch, const Gameplay *gameplay)
{
    const Mover *mover = &gameplay->mover;
    const amble_motion motion = mover_motion(mover);
    return (CapsuleReport){.position = mover->position,
                           .velocity = vec3_load(motion.velocity),
                           .knock = mover->knock,
                           .yaw = mover->yaw,
                           .speed_scale = mover->speed_scale,
                           .low_height = mover->low_height,
                           .ground_body = mover->ground.body,
                           .crushing_body = watch->crushing_body,
                           .is_airborne = mover->mode == AMBLE_MODE_AIR,
                           .is_crouched = mover->crouched,
                           .is_thrown = mover->is_thrown,
                           .is_crushed = mover->crushed,
                           .holds_yaw = path_holds_yaw(&gameplay->path)};
}

/// A stick that is straight behind could be rounded to either side, and a spectator's body would then turn
/// the other way from the capsule. So while the capsule turns to the stick, that is brought a little toward
/// it.
static Vec3 stick_on_turning_side(const Intent *intent, float yaw)
{
    const float angle = wrap_angle(vec3_yaw(intent->move.stick) - yaw);
    const bool turns = intent->facing == AMBLE_FACING_MOVEMENT && fabsf(angle) > 10 * STICK_STEP;
    return turns ? vec3_turn(intent->move.stick, -copysignf(STICK_STEP, angle)) : intent->move.stick;
}

/// The input that gives the character's intent, with the stick of any path that steers it.
static amble_input report_input(const amble_archetype *archetype, const Intent *intent, float yaw)
{
    const Vec3 stick = stick_on_turning_side(intent, yaw);
    amble_input input = {.size = sizeof input,
                         .move = {stick.x, stick.z},
                         .view_yaw = intent->view_yaw,
                         .view_pitch = intent->view_pitch,
                         .gait = intent->move.gait,
                         .facing = intent->first_person ? AMBLE_FACING_FIRST_PERSON : intent->facing,
                         .buttons = (intent->move.crouch ? AMBLE_BUTTON_CROUCH : 0) |
                                    (intent->move.jump ? AMBLE_BUTTON_JUMP : 0) |
                                    (intent->roll_is_down ? AMBLE_BUTTON_ROLL : 0),
                         .overlay = intent->overlay,
                         .facts = intent->facts >> FIRST_GAME_BIT};
    // A strafing speed limit has eased off the stick, and will do so again on the spectator.
    Intent again = *intent;
    uint32_t bad_inputs = 0;
    intent_read(&again, &input, archetype->rig.pack, archetype_settings(archetype, MOVER_INDEX), &bad_inputs);
    const float left = vec3_length(again.move.stick);
    for (int axis = 0; axis < 2 && left > 0; axis++)
        input.move[axis] *= vec3_length(intent->move.stick) / left;
    return input;
}

/// Takes the present value, and says whether it should be told.
static bool is_due(Telling *telling, const void *value, size_t size, double clock)
{
    if (telling->hash == 0 && bytes_are_zero(value, size))
        return false;
    const uint64_t hash = hash_bytes(value, size) | 1;
    telling->repeats_left = hash == telling->hash ? telling->repeats_left : CHANGE_REPEATS;
    telling->hash = hash;
    return telling->repeats_left > 0 || clock - telling->time >= REFRESH_TIME;
}

static void note_told(Telling *telling, double clock)
{
    telling->time = clock;
    telling->repeats_left = int_max(telling->repeats_left - 1, 0);
}

static void report_goals(amble_sender *sender, const amble_character *character, Packet *packet)
{
    const LookGoal *look = built_in_gameplay(character, &LOOK_MODIFIER);
    const ReachGoal *reaches = built_in_gameplay(character, &REACH_MODIFIER);
    for (int index = 0; index < GOAL_COUNT; index++) {
        const ReachGoal goal =
            index == LOOK_GOAL ? (ReachGoal){look->target, .arm_only = look->parts} : reaches[index];
        const bool is_told = is_due(&sender->goals[index], &goal, sizeof goal, sender->watch.clock);
        if (is_told)
            note_told(&sender->goals[index], sender->watch.clock);
        packet->goals[index] = (GoalReport){
            goal.target.weight > 0, is_told,      goal.arm_only, goal.target.position, goal.target.weight,
            goal.target.blend_time, goal.rotation};
    }
}

/// The bytes that a module's state takes in a packet, roughly.
static int module_cost(const unsigned char *state, size_t size)
{
    int cost = 1;
    for (size_t at = 0; at < size; at += sizeof(uint32_t))
        cost += state[at] | state[at + 1] | state[at + 2] | state[at + 3] ? (int)sizeof(uint32_t) : 0;
    return cost;
}

/// Tells the module that has waited longest, if the budget allows. One that has just taken the character
/// cannot be shown without its state, and does not wait.
static void report_module(amble_sender *sender, const amble_archetype *archetype,
                          const amble_character *character, Packet *packet)
{
    const GameModules *modules = &archetype->game;
    const double clock = sender->watch.clock;
    sender->module_credit =
        int_clamp(sender->module_credit + MODULE_ALLOWANCE, -2 * MOST_SAVINGS, MOST_SAVINGS);
    int chosen = -1;
    for (int i = 0; i < modules->count; i++) {
        Telling *telling = &sender->modules[i];
        const bool has_character =
            packet->action.is_active && (int)packet->action.owner == modules->first + i;
        telling->hash |= has_character; // Even zeros must be told then.
        const bool wants = is_due(telling, module_data(archetype, character, modules->first + i).gameplay,
                                  modules->list[i].desc.gameplay_size, clock);
        if (has_character && packet->action.change.is_recent) {
            chosen = i;
            break;
        }
        if (wants && sender->module_credit >= 0 &&
            (chosen < 0 || telling->time < sender->modules[chosen].time))
            chosen = i;
    }
    if (chosen < 0)
        return;
    const size_t size = modules->list[chosen].desc.gameplay_size;
    packet->module.index = (uint32_t)(modules->first + chosen);
    memcpy(packet->module.state, module_data(archetype, character, modules->first + chosen).gameplay, size);
    sender->module_credit -= module_cost(packet->module.state, size);
    note_told(&sender->modules[chosen], clock);
}

static size_t write_packet(amble_sender *sender, const amble_archetype *archetype,
                           const amble_character *character, uint8_t *bytes)
{
    Watch *watch = &sender->watch;
    Packet packet = {.time = sender->last_time,
                     .capsule = report_capsule(watch, &character->gameplay),
                     .input =
                         report_input(archetype, &character->gameplay.intent, character->gameplay.mover.yaw)};
    packet.input_change = report_change(&watch->input_change, watch->clock);
    report_action(sender, archetype, character, &packet);
    report_slots(watch, &character->gameplay.montages, &packet);
    report_goals(sender, character, &packet);
    report_module(sender, archetype, character, &packet);
    const size_t size = packet_write(archetype, &packet, &watch->log, watch->clock, bytes);
    watch_end_packet(watch);
    return size;
}

/// A re-baked pack numbers its clips otherwise, so what was noted of the old one means nothing.
static void start_afresh(amble_sender *sender, uint64_t protocol)
{
    *sender = (amble_sender){.allocator = sender->allocator,
                             .interval = sender->interval,
                             .protocol = protocol,
                             .watch.impulses = sender->watch.impulses,
                             .module_credit = MOST_SAVINGS};
}

size_t amble_sender_write(const amble_context *given, const amble_character *character, amble_sender *sender,
                          double time, uint8_t packet[AMBLE_MAX_PACKET_SIZE])
{
    REENTER_IN_DEFAULT_MODE(size_t, amble_sender_write(given, character, sender, time, packet));
    uint32_t bad_inputs = 0;
    const amble_context context = context_read(given, &bad_inputs);
    if (!context.archetype || !(fabs(time) <= LATEST_REPORT_TIME))
        return 0;
    const uint64_t protocol = packet_protocol(context.archetype);
    if (protocol != sender->protocol)
        start_afresh(sender, protocol);
    Watch *watch = &sender->watch;
    if (watch->has_started)
        watch->clock += time >= sender->last_time ? time - sender->last_time : context.dt;
    sender->last_time = time;
    watch_character(watch, context.archetype, character, context.dt);
    if (watch->clock + context.dt / 2 < sender->due_time)
        return 0;
    sender->due_time =
        (watch->clock > sender->due_time + sender->interval ? watch->clock : sender->due_time) +
        sender->interval;
    return write_packet(sender, context.archetype, character, packet);
}
