// The packet's format. Each function here both writes and reads its part: see bit_stream.h.
#include "network/packet.h"

#include "actions/ragdoll/ragdoll.h"
#include "actions/roll/roll.h"
#include "base/error.h"
#include "base/hash.h"
#include "network/bit_stream.h"

#include <amble/ik.h>

enum {
    PACKET_VERSION = 1, ///< Raise it with any change to the format.
    STAMPS_IN_A_SECOND = 1000,
    YAW_BITS = 10,
    STICK_BITS = 5,
    PELVIS_BITS = 8, ///< For each part of a rotation vector.
    HAND_BITS = 9
};

static const double POSITION_STEP = 1.0 / 512; ///< Metres.
static const double FURTHEST_POSITION = 1e10;

// Radians, for a ragdoll's joints.
static const float TRUNK_STEP = 0.04f;
static const float LIMB_STEP = 0.11f;

// In seconds, metres and radians.
static const Quantity AGE = {"age of a change", 1.0f / 128, 3, OLDEST_AGE, false};
static const Quantity BLEND = {"blend time", 1.0f / 64, 3, 60, false};
static const Quantity CLIP_TIME = {"time in a clip", CLIP_TIME_STEP, 8, 1 << 16, false};
static const Quantity ACTION_RATE = {"action's rate", 1.0f / 32, 6, 100, true};
static const Quantity MONTAGE_RATE = {"montage's rate", 1.0f / 128, 7, 100, false};
static const Quantity SPEED = {"velocity", 1.0f / 32, 7, 1024, true};
static const Quantity SIDE_SPEED = {"velocity", 1.0f / 32, 3, 1024, true};
static const Quantity STICK_ANGLE = {"stick", STICK_STEP, 2, PI, true};
static const Quantity VIEW_ANGLE = {"view", PI / 512, 6, PI, true};
static const Quantity VIEW_PITCH = {"view", PI / 512, 6, PI / 2, true};
static const Quantity SPEED_SCALE = {"speed scale", 1.0f / 64, 6, 10, false};
static const Quantity LENGTH = {"length", 1.0f / 64, 6, 1024, true};
static const Quantity LEDGE_OFFSET = {"ledge", 1.0f / 128, 8, 1024, true};
static const Quantity LEDGE_ANGLE = {"ledge", PI / 512, 2, PI, true};
static const Quantity SLOPE = {"ledge's slope", 1.0f / 128, 4, 64, true};
static const Quantity HIPS_HEIGHT = {"pelvis", 1.0f / 128, 7, 1024, true};
static const Quantity HIPS_OFFSET = {"pelvis", 1.0f / 128, 0, 1024, true};
static const Quantity LOOK_OFFSET = {"look", 1.0f / 64, 8, 1 << 20, true};
static const Quantity REACH_OFFSET = {"reach", 1.0f / 256, 8, 1 << 20, true};
static const Quantity WEIGHT = {"goal's weight", 1.0f / 64, 6, 1, false};
static const Quantity IMPULSE = {"hit", 1.0f / 64, 4, 64, true};
static const Quantity HIT_POINT = {"hit", 1.0f / 64, 5, 64, true};

typedef struct Coder {
    BitStream *stream;
    const amble_archetype *archetype;
    const amble_pack *pack;
    Packet *packet;
} Coder;

static Vec3 code_vector(BitStream *stream, Vec3 vector, const Quantity *x, const Quantity *y,
                        const Quantity *z)
{
    vector.x = stream_real(stream, vector.x, x);
    vector.y = y ? stream_real(stream, vector.y, y) : 0;
    vector.z = stream_real(stream, vector.z, z);
    return vector;
}

static Point code_position(BitStream *stream, Point point)
{
    point.x = stream_wide(stream, point.x, POSITION_STEP, FURTHEST_POSITION, "position");
    point.y = stream_wide(stream, point.y, POSITION_STEP, FURTHEST_POSITION, "position");
    point.z = stream_wide(stream, point.z, POSITION_STEP, FURTHEST_POSITION, "position");
    return point;
}

static double round_to(double value, float step)
{
    return (double)(int64_t)(value / step) * step;
}

/// A point near the capsule. It is rounded in the world, so one that is at rest does not shake.
static Point code_nearby(const Coder *coder, Point point, const Quantity *quantity)
{
    const Point capsule = coder->packet->capsule.position;
    const float step = quantity->step;
    const Point origin = {round_to(capsule.x, step), round_to(capsule.y, step), round_to(capsule.z, step)};
    return point_add(origin,
                     code_vector(coder->stream, point_sub(point, origin), quantity, quantity, quantity));
}

/// An angle near the capsule's yaw, which is likewise rounded in the world if the step divides the yaw's.
static float code_heading(const Coder *coder, float angle, const Quantity *quantity)
{
    const float yaw = coder->packet->capsule.yaw;
    return wrap_angle(yaw + stream_real(coder->stream, wrap_angle(angle - yaw), quantity));
}

static Quat code_rotation(BitStream *stream, Quat rotation, int bits)
{
    const float reach = 0.99f; // Keeps half a turn from wrapping.
    Vec3 vector = vec3_scale(stream->out ? quat_to_vector(rotation) : VEC3_ZERO, reach);
    vector.x = stream_angle(stream, vector.x, bits);
    vector.y = stream_angle(stream, vector.y, bits);
    vector.z = stream_angle(stream, vector.z, bits);
    return quat_from_vector(vec3_scale(vector, 1 / reach));
}

static uint32_t code_choice(BitStream *stream, uint32_t value, uint32_t last, const char *name)
{
    return (uint32_t)stream_index(stream, (int)value, (int)last + 1, name);
}

static uint32_t code_body(BitStream *stream, uint32_t body)
{
    return stream_flag(stream, body != 0) ? stream_count(stream, body, 3, UINT32_MAX, "body") : 0;
}

static float code_clip_time(const Coder *coder, int clip, float time)
{
    const float duration = clip_duration(&coder->pack->clips[clip]);
    time = stream_real(coder->stream, minimum(time, duration), &CLIP_TIME);
    stream_require(coder->stream, time <= duration + CLIP_TIME_STEP, CLIP_TIME.name);
    return minimum(time, duration);
}

static bool code_change(BitStream *stream, Change *change)
{
    change->is_recent = stream_flag(stream, change->is_recent);
    if (change->is_recent)
        change->age = stream_real(stream, change->age, &AGE);
    return change->is_recent;
}

// The action

static void code_owner(const Coder *coder, ActionReport *action)
{
    BitStream *stream = coder->stream;
    const uint8_t *owners = coder->archetype->actions;
    int count = 0;
    int index = 0;
    for (; owners[count]; count++)
        index = owners[count] == action->owner ? count : index;
    action->owner = owners[stream_index(stream, index, count, "action")];
    const Module *module = coder->archetype->list.modules[action->owner];
    const GameModule *games = game_module_at(&coder->archetype->game, action->owner);
    if (module == &RAGDOLL_ACTION.module)
        action->mode =
            stream_flag(stream, action->mode == AMBLE_MODE_GETUP) ? AMBLE_MODE_GETUP : AMBLE_MODE_RAGDOLL;
    else
        action->mode = games                                ? games->desc.mode
                       : module == &TRAVERSAL_ACTION.module ? AMBLE_MODE_TRAVERSE
                       : module == &ROLL_ACTION.module      ? AMBLE_MODE_ROLL
                                                            : AMBLE_MODE_SLIDE;
    action->drives = games || action->mode == AMBLE_MODE_RAGDOLL || stream_flag(stream, action->drives);
    action->off_feet = stream_flag(stream, action->off_feet);
    action->is_limp = action->mode == AMBLE_MODE_RAGDOLL && stream_flag(stream, action->is_limp);
    action->has_bodies = action->is_limp && stream_flag(stream, action->has_bodies);
}

static int code_action_clip(const Coder *coder, const ActionReport *action)
{
    if (!action->is_active || action->is_limp || action->mode >= AMBLE_MODE_GAME)
        return NO_CLIP;
    if (action->mode != AMBLE_MODE_TRAVERSE)
        return stream_index(coder->stream, action->clip + 1, coder->pack->clip_count + 1, "action's clip") -
               1;
    const LedgeClips *clips = coder->archetype->setups[action->owner];
    const int index = ledge_clips_find(clips, action->clip);
    return clips->clips[stream_index(coder->stream, index, clips->clip_count, "traversal's clip")].clip;
}

static void code_action(const Coder *coder, ActionReport *action)
{
    BitStream *stream = coder->stream;
    action->is_active = stream_flag(stream, action->is_active);
    if (action->is_active)
        code_owner(coder, action);
    action->clip = code_action_clip(coder, action);
    if (action->clip != NO_CLIP) {
        action->time = code_clip_time(coder, action->clip, action->time);
        action->rate = stream_usual(stream, action->rate, 1, &ACTION_RATE);
    }
    Change *change = &action->change;
    if (code_change(stream, change) || action->is_active)
        action->serial = code_choice(stream, action->serial, SERIAL_COUNT - 1, "serial");
    if (!change->is_recent)
        return;
    change->blend_time = stream_flag(stream, change->blend_time == CUT_TIME)
                             ? CUT_TIME
                             : stream_real(stream, change->blend_time, &BLEND);
    action->previous_time = stream_usual(stream, action->previous_time, 0, &CLIP_TIME);
    if (action->clip != NO_CLIP && stream_flag(stream, action->start_time > 0))
        action->start_time = code_clip_time(coder, action->clip, action->start_time);
}

static void code_ledge(const Coder *coder, LedgeReport *report)
{
    BitStream *stream = coder->stream;
    Ledge *ledge = &report->ledge;
    report->kind =
        AMBLE_TRAVERSAL_MANTLE + code_choice(stream, report->kind - AMBLE_TRAVERSAL_MANTLE,
                                             AMBLE_TRAVERSAL_HURDLE - AMBLE_TRAVERSAL_MANTLE, "kind");
    ledge->body = code_body(stream, ledge->body);
    if (ledge->body) {
        ledge->edge = code_position(stream, ledge->edge);
        ledge->yaw = stream_angle(stream, ledge->yaw, YAW_BITS);
    } else {
        ledge->edge = code_nearby(coder, ledge->edge, &LEDGE_OFFSET);
        ledge->yaw = code_heading(coder, ledge->yaw, &LEDGE_ANGLE);
    }
    ledge->slope_x = stream_usual(stream, ledge->slope_x, 0, &SLOPE);
    ledge->slope_z = stream_usual(stream, ledge->slope_z, 0, &SLOPE);
    ledge->lean = stream_usual(stream, ledge->lean, 0, &SLOPE);
    ledge->height = stream_real(stream, ledge->height, &LENGTH);
    ledge->depth = stream_real(stream, ledge->depth, &LENGTH);
    stream_require(stream, ledge->depth >= 0, "ledge's depth");
    ledge->beyond = code_choice(stream, ledge->beyond, BEYOND_DROP, "ledge");
    report->lands = report->kind == AMBLE_TRAVERSAL_HURDLE && stream_flag(stream, report->lands);
    if (report->lands)
        report->floor = stream_usual(stream, report->floor, -ledge->height, &LENGTH);
}

static float code_joint_angle(BitStream *stream, float angle, float limit, float step)
{
    const int most = (int)(limit / step + 0.5f);
    const int index = (int)(clamp(angle, -limit, limit) / step + (float)most + 0.5f);
    return clamp((float)(stream_index(stream, index, 2 * most + 1, "ragdoll's joint") - most) * step, -limit,
                 limit);
}

/// The pelvis and the trunk, and the arm and the leg of one side. Hands and feet are left out.
static void code_bodies(const Coder *coder, BodiesReport *bodies)
{
    BitStream *stream = coder->stream;
    const PhysicsAsset *asset = &coder->archetype->physics_asset;
    bodies->hips = code_vector(stream, bodies->hips, &HIPS_OFFSET, &HIPS_HEIGHT, &HIPS_OFFSET);
    bodies->pelvis = code_rotation(stream, bodies->pelvis, PELVIS_BITS);
    bodies->side = stream_flag(stream, bodies->side == SIDE_RIGHT) ? SIDE_RIGHT : SIDE_LEFT;
    for (int index = 1; index < asset->count; index++) {
        const Segment *segment = &asset->segments[index];
        const bool is_limb = segment->kind >= SEGMENT_THIGH;
        if (is_limb &&
            (segment->side != bodies->side || segment->kind == SEGMENT_FOOT || segment->kind == SEGMENT_HAND))
            continue;
        const float step = segment->kind >= SEGMENT_HEAD ? LIMB_STEP : TRUNK_STEP;
        Vec3 *angles = &bodies->angles[index];
        angles->x = code_joint_angle(stream, angles->x, segment->limits.x, step);
        angles->y = code_joint_angle(stream, angles->y, segment->limits.y, step);
        angles->z = code_joint_angle(stream, angles->z, segment->limits.z, step);
        bodies->told |= 1u << index;
    }
}

// Montages

/// A section goes by its number among its clip's, from 1.
static int code_section(const Coder *coder, int clip, int section)
{
    const amble_pack *pack = coder->pack;
    int count = 0;
    int number = 0;
    for (int i = 0; i < pack->section_count; i++) {
        count += (int)pack->sections[i].clip == clip;
        number = i == section ? count : number;
    }
    number = stream_index(coder->stream, number, count + 1, "section");
    for (int i = 0; number > 0; i++)
        if ((int)pack->sections[i].clip == clip && --number == 0)
            return i;
    return NO_SECTION;
}

static void code_playhead(const Coder *coder, Playhead *playhead)
{
    BitStream *stream = coder->stream;
    playhead->clip = stream_index(stream, playhead->clip, coder->pack->clip_count, "montage's clip");
    playhead->section = code_section(coder, playhead->clip, playhead->section);
    playhead->next = code_section(coder, playhead->clip, playhead->next);
    playhead->ending = stream_count(stream, playhead->ending, 0, AMBLE_ENDING_LOOP, "montage's ending");
    const Window span = playhead_span(playhead, coder->pack);
    const float played = stream_real(stream, minimum(playhead->time, span.to) - span.from, &CLIP_TIME);
    stream_require(stream, span.from + played <= span.to + CLIP_TIME_STEP, CLIP_TIME.name);
    playhead->time = minimum(span.from + played, span.to);
}

static void code_slot(const Coder *coder, int index)
{
    BitStream *stream = coder->stream;
    SlotReport *slot = &coder->packet->slots[index];
    Montage *montage = &slot->montage;
    slot->is_active = !code_change(stream, &slot->change) || stream_flag(stream, slot->is_active);
    if (!slot->is_active) {
        slot->change.blend_time = stream_usual(stream, slot->change.blend_time, USUAL_BLEND_TIME, &BLEND);
        return;
    }
    slot->serial = code_choice(stream, slot->serial, SERIAL_COUNT - 1, "serial");
    code_playhead(coder, &montage->playhead);
    montage->mask = (int)stream_count(stream, (uint32_t)montage->mask, 0,
                                      (uint32_t)joint_mask_count(coder->pack) - 1, "mask");
    montage->rate = stream_usual(stream, montage->rate, 1, &MONTAGE_RATE);
    montage->blend_in = stream_usual(stream, montage->blend_in, USUAL_BLEND_TIME, &BLEND);
    montage->blend_out = stream_usual(stream, montage->blend_out, USUAL_BLEND_TIME, &BLEND);
    slot->has_root_motion = index == AMBLE_SLOT_FULL_BODY && stream_flag(stream, slot->has_root_motion);
    stream_require(stream, !slot->has_root_motion || !pack_additive(coder->pack, montage->playhead.clip),
                   "root motion");
}

static void code_slots(const Coder *coder)
{
    uint32_t used = 0;
    for (int index = 0; index < AMBLE_SLOT_COUNT; index++) {
        const SlotReport *slot = &coder->packet->slots[index];
        used |= (uint32_t)(slot->is_active || slot->change.is_recent) << index;
    }
    used = stream_count(coder->stream, used, 0, (1 << AMBLE_SLOT_COUNT) - 1, "slot");
    for (int index = 0; index < AMBLE_SLOT_COUNT; index++)
        if (used >> index & 1)
            code_slot(coder, index);
}

// The capsule and the input

static void code_capsule(const Coder *coder, CapsuleReport *capsule)
{
    BitStream *stream = coder->stream;
    capsule->position = code_position(stream, capsule->position);
    capsule->yaw = stream_angle(stream, capsule->yaw, YAW_BITS);
    capsule->is_airborne = stream_flag(stream, capsule->is_airborne);
    capsule->is_crouched = stream_flag(stream, capsule->is_crouched);
    capsule->ground_body = capsule->is_airborne ? 0 : code_body(stream, capsule->ground_body);
    if (!packet_is_driven(coder->packet) && stream_flag(stream, vec3_length(capsule->velocity) > 0)) {
        const Vec3 own = code_vector(stream, vec3_turn(capsule->velocity, -capsule->yaw), &SIDE_SPEED,
                                     capsule->is_airborne ? &SPEED : NULL, &SPEED);
        capsule->velocity = vec3_turn(own, capsule->yaw);
    }
}

/// What most packets have none of.
static void code_unusual(const Coder *coder, CapsuleReport *capsule)
{
    BitStream *stream = coder->stream;
    const bool is_knocked = vec3_length(capsule->knock) > 0;
    if (!stream_flag(stream, is_knocked || capsule->speed_scale != 1 || capsule->low_height != 0 ||
                                 capsule->is_thrown || capsule->is_crushed || capsule->holds_yaw)) {
        capsule->speed_scale = 1;
        return;
    }
    if (stream_flag(stream, is_knocked))
        capsule->knock = code_vector(stream, capsule->knock, &SPEED, NULL, &SPEED);
    capsule->speed_scale = stream_usual(stream, capsule->speed_scale, 1, &SPEED_SCALE);
    capsule->low_height = stream_usual(stream, capsule->low_height, 0, &LENGTH);
    stream_require(stream, capsule->low_height >= 0, "capsule's height");
    capsule->is_thrown = capsule->is_airborne && stream_flag(stream, capsule->is_thrown);
    capsule->holds_yaw = stream_flag(stream, capsule->holds_yaw);
    capsule->is_crushed = stream_flag(stream, capsule->is_crushed);
    if (capsule->is_crushed)
        capsule->crushing_body = code_body(stream, capsule->crushing_body);
}

static void code_stick(const Coder *coder, amble_input *input)
{
    BitStream *stream = coder->stream;
    const Vec3 given = {input->move[0], 0, input->move[1]};
    if (!stream_flag(stream, vec3_length(given) > 0))
        return;
    const float levels = 1 << STICK_BITS;
    float level = clamp(floorf(vec3_length(given) * levels + 0.5f), 1, levels);
    level = stream_flag(stream, level == levels)
                ? levels
                : (float)stream_bits(stream, (uint64_t)level - 1, STICK_BITS) + 1;
    const Vec3 direction = vec3_from_yaw(code_heading(coder, vec3_yaw(given), &STICK_ANGLE));
    input->move[0] = direction.x * level / levels;
    input->move[1] = direction.z * level / levels;
}

static void code_input(const Coder *coder, amble_input *input)
{
    BitStream *stream = coder->stream;
    const Packet *packet = coder->packet;
    input->size = sizeof *input;
    code_change(stream, &coder->packet->input_change);
    input->facing = code_choice(stream, input->facing, AMBLE_FACING_FIRST_PERSON, "facing");
    input->overlay =
        stream_flag(stream, input->overlay != 0)
            ? code_choice(stream, input->overlay, (uint32_t)coder->pack->overlay_count, "overlay")
            : 0;
    input->gait = code_choice(stream, input->gait, AMBLE_GAIT_SPRINT, "gait");
    input->facts = (uint32_t)stream_bits(stream, input->facts, coder->pack->plan.fact_count);
    if (packet_has_stick(packet))
        code_stick(coder, input);
    // The others act only through the action that they begin, but a game's module may read any.
    const uint32_t last_button =
        packet->action.mode >= AMBLE_MODE_GAME ? AMBLE_BUTTON_ROLL : AMBLE_BUTTON_CROUCH;
    input->buttons =
        code_choice(stream, input->buttons & (2 * last_button - 1), 2 * last_button - 1, "buttons");
    if (packet_has_stick(packet) || input->facing != AMBLE_FACING_MOVEMENT) {
        input->view_yaw = code_heading(coder, input->view_yaw, &VIEW_ANGLE);
        input->view_pitch = stream_usual(stream, input->view_pitch, 0, &VIEW_PITCH);
    } else {
        input->view_yaw = packet->capsule.yaw;
    }
}

// Goals and the game's modules

static void code_goal(const Coder *coder, int index)
{
    BitStream *stream = coder->stream;
    GoalReport *goal = &coder->packet->goals[index];
    goal->is_set = stream_flag(stream, goal->is_set);
    goal->is_told = goal->is_set && stream_flag(stream, goal->is_told);
    if (!goal->is_told)
        return;
    const bool is_look = index == LOOK_GOAL;
    goal->position = code_nearby(coder, goal->position, is_look ? &LOOK_OFFSET : &REACH_OFFSET);
    goal->weight = maximum(stream_usual(stream, goal->weight, 1, &WEIGHT), WEIGHT.step);
    goal->blend_time = stream_usual(stream, goal->blend_time, 0, &BLEND);
    goal->option = code_choice(stream, goal->option, is_look ? AMBLE_LOOK_WITH_EYES : 1, "goal's parts");
    if (!is_look && stream_flag(stream, quat_dot(goal->rotation, goal->rotation) > 0))
        goal->rotation = code_rotation(stream, goal->rotation, HAND_BITS);
}

static void code_goals(const Coder *coder)
{
    bool has_any = false;
    for (int index = 0; index < GOAL_COUNT; index++)
        has_any |= coder->packet->goals[index].is_set;
    has_any = stream_flag(coder->stream, has_any);
    for (int index = 0; has_any && index < GOAL_COUNT; index++)
        code_goal(coder, index);
}

static int code_game_module(const Coder *coder, int index)
{
    const GameModules *modules = &coder->archetype->game;
    return modules->first + stream_index(coder->stream, index - modules->first, modules->count, "module");
}

/// Amble does not know what the bytes mean, so it leaves out only the words that are zero.
static void code_module(const Coder *coder, ModuleReport *report)
{
    BitStream *stream = coder->stream;
    const GameModules *modules = &coder->archetype->game;
    if (modules->count == 0 || !stream_flag(stream, report->index != 0))
        return;
    report->index = (uint32_t)code_game_module(coder, (int)report->index);
    const size_t size = game_module_at(modules, report->index)->desc.gameplay_size;
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        const size_t length = size - at < sizeof(uint32_t) ? size - at : sizeof(uint32_t);
        uint32_t word = 0;
        memcpy(&word, report->state + at, length);
        word = stream_flag(stream, word != 0) ? (uint32_t)stream_bits(stream, word, 8 * (int)length) : 0;
        memcpy(report->state + at, &word, length);
    }
    const ModuleData data = {archetype_settings(coder->archetype, (int)report->index),
                             coder->archetype->setups[report->index], report->state, NULL, report->index};
    if (stream->in && !stream->has_run_out)
        stream_require(stream, game_module_accepts(&data), "state of a game's module");
}

// Events

/// `latest` has the slot and the clip that are likeliest.
static void code_montage_event(const Coder *coder, LoggedEvent *event, LoggedEvent *latest)
{
    BitStream *stream = coder->stream;
    if (stream_flag(stream, event->slot != latest->slot || event->source != latest->source)) {
        latest->slot = (uint8_t)stream_index(stream, event->slot, AMBLE_SLOT_COUNT, "event's slot");
        latest->source = stream_index(stream, event->source, coder->pack->clip_count, "event's clip");
    }
    event->slot = latest->slot;
    event->source = latest->source;
    if (event->kind <= LOGGED_WINDOW_END)
        event->index =
            stream_index(stream, event->index, (int)coder->pack->clips[event->source].events.count, "notify");
}

static void code_event(const Coder *coder, LoggedEvent *event, LoggedEvent *latest)
{
    BitStream *stream = coder->stream;
    event->kind = (uint8_t)stream_count(stream, event->kind, 1, LOGGED_KINDS - 1, "event");
    if (event->kind <= LOGGED_INTERRUPTED) {
        code_montage_event(coder, event, latest);
    } else if (event->kind == LOGGED_HIT) {
        event->source = stream_index(stream, event->source, BONE_COUNT, "hit's bone");
        event->impulse = code_vector(stream, event->impulse, &IMPULSE, &IMPULSE, &IMPULSE);
        if (stream_flag(stream, vec3_length(event->point) > 0))
            event->point = code_vector(stream, event->point, &HIT_POINT, &HIT_POINT, &HIT_POINT);
    } else if (event->kind == LOGGED_LAUNCH) {
        event->impulse = code_vector(stream, event->impulse, &SPEED, NULL, &SPEED);
    } else {
        event->source = code_game_module(coder, event->source);
        const GameModule *module = game_module_at(&coder->archetype->game, (uint32_t)event->source);
        event->index =
            stream_index(stream, event->index, module ? (int)module->desc.event_count : 0, "module's event");
    }
}

/// The newest comes first, and each is dated by the one after it. `now` is on the clock of the events' times.
static void code_events(const Coder *coder, EventLog *log, double now)
{
    BitStream *stream = coder->stream;
    log->count = (int)stream_count(stream, (uint32_t)log->count, 0, MAX_LOGGED_EVENTS, "count of events");
    if (log->count == 0)
        return;
    if (stream->in)
        memset(log->list, 0, (size_t)log->count * sizeof *log->list);
    const uint8_t first = (uint8_t)stream_bits(stream, log->list[0].number, 8);
    LoggedEvent latest = {0};
    for (int slot = AMBLE_SLOT_COUNT - 1; slot >= 0; slot--)
        if (coder->packet->slots[slot].is_active)
            latest = (LoggedEvent){.source = coder->packet->slots[slot].montage.playhead.clip,
                                   .slot = (uint8_t)slot};
    float age = 0;
    for (int i = log->count - 1; i >= 0; i--) {
        LoggedEvent *event = &log->list[i];
        age += stream_usual(stream, (float)(now - event->time) - age, 0, &AGE);
        event->time = now - age;
        event->number = (uint8_t)(first + i);
        code_event(coder, event, &latest);
    }
    stream_require(stream, age <= OLDEST_AGE + AGE.step, "age of an event");
}

void event_log_drop(EventLog *log, int count)
{
    log->count -= count;
    memmove(log->list, log->list + count, (size_t)log->count * sizeof *log->list);
}

// The whole

static size_t code_packet(const Coder *coder, EventLog *events, double now)
{
    BitStream *stream = coder->stream;
    Packet *packet = coder->packet;
    const double given = packet->time;
    const int64_t period = (int64_t)STAMP_PERIOD * STAMPS_IN_A_SECOND;
    const int64_t stamp = (int64_t)(given * STAMPS_IN_A_SECOND + (given < 0 ? -0.5 : 0.5)) % period;
    stream_bits(stream, 0, 8 * CHECKSUM_SIZE);
    packet->time = (double)stream_index(stream, (int)((stamp + period) % period), (int)period, "time") /
                   STAMPS_IN_A_SECOND;
    code_action(coder, &packet->action);
    code_slots(coder);
    code_capsule(coder, &packet->capsule);
    code_unusual(coder, &packet->capsule);
    code_input(coder, &packet->input);
    if (packet->action.drives && packet->action.mode == AMBLE_MODE_TRAVERSE)
        code_ledge(coder, &packet->ledge);
    if (packet->action.has_bodies)
        code_bodies(coder, &packet->bodies);
    code_goals(coder);
    code_module(coder, &packet->module);
    code_events(coder, events, stream->out ? now : packet->time);
    return stream_finish(stream);
}

uint64_t packet_protocol(const amble_archetype *archetype)
{
    const uint64_t parts[] = {PACKET_VERSION, pack_identity(archetype->rig.pack), archetype->list.game_hash};
    return hash_bytes(parts, sizeof parts);
}

static uint64_t checksum_of(const amble_archetype *archetype, const uint8_t *bytes, size_t size)
{
    const uint64_t parts[] = {packet_protocol(archetype),
                              hash_bytes(bytes + CHECKSUM_SIZE, size - CHECKSUM_SIZE)};
    return hash_bytes(parts, sizeof parts);
}

void packet_seal(const amble_archetype *archetype, uint8_t *bytes, size_t size)
{
    const uint64_t checksum = checksum_of(archetype, bytes, size);
    memcpy(bytes, &checksum, CHECKSUM_SIZE);
}

size_t packet_write(const amble_archetype *archetype, const Packet *packet, const EventLog *events,
                    double now, uint8_t bytes[AMBLE_MAX_PACKET_SIZE])
{
    for (int count = events->count;; count /= 2) {
        BitStream stream = {.out = bytes, .size = AMBLE_MAX_PACKET_SIZE};
        Packet rounded = *packet;
        EventLog newest;
        newest.count = count;
        memcpy(newest.list, events->list + events->count - count, (size_t)count * sizeof *events->list);
        const size_t size =
            code_packet(&(Coder){&stream, archetype, archetype->rig.pack, &rounded}, &newest, now);
        if (!stream.has_run_out || count == 0) {
            packet_seal(archetype, bytes, size);
            return size;
        }
    }
}

bool packet_read(const amble_archetype *archetype, const void *bytes, size_t size, Packet *packet,
                 EventLog *events, amble_error *error)
{
    if (!bytes || size <= CHECKSUM_SIZE || size > AMBLE_MAX_PACKET_SIZE)
        return FAIL(error, "a packet has from %d to %d bytes, but this has %zu", CHECKSUM_SIZE + 1,
                    AMBLE_MAX_PACKET_SIZE, bytes ? size : 0);
    const uint64_t checksum = checksum_of(archetype, bytes, size);
    if (!same_bits(bytes, &checksum, CHECKSUM_SIZE))
        return FAIL(error,
                    "the packet fails its checksum: it is cut short or corrupt, or its sender has another "
                    "pack, release or list of game modules");
    BitStream stream = {.in = bytes, .size = size};
    *packet = (Packet){0};
    events->count = 0;
    const size_t used = code_packet(&(Coder){&stream, archetype, archetype->rig.pack, packet}, events, 0);
    if (stream.bad_value)
        return FAIL(error, "the packet's %s is out of range", stream.bad_value);
    if (stream.has_run_out)
        return FAIL(error, "the packet is cut short, at %zu bytes", size);
    return used == size || FAIL(error, "the packet ends after %zu of its %zu bytes", used, size);
}
