// The three phases of a tick.
#include "character/character.h"

#include "base/memory.h"
#include "body/draw.h"
#include "body/ragdoll/show.h"
#include "character/actions.h"
#include "character/input.h"
#include "character/recorder.h"
#include "pack/items.h"
#include "pose/warp.h"

#include <string.h>

static Tick tick_of(const amble_context *context, amble_character *character)
{
    return (Tick){
        .dt = context->dt,
        .puppet = &context->archetype->puppet,
        .collision = context->collision,
        .mover_settings = &context->archetype->settings.mover,
        .mover = &character->mover,
        .intent = &character->intent,
        .travel = &character->travel,
        .events = &character->events,
        .debug = context->debug,
        .spare_poses = context->scratch ? context->scratch->poses : NULL,
    };
}

static Control control_of(const amble_archetype *archetype, amble_character *character, const Tick *tick)
{
    return (Control){archetype->controller_settings, archetype->setup, character_controller_state(character),
                     &character->body, tick};
}

static void start_travel(amble_character *character)
{
    if (character->travel_was_seen)
        character->travel = (Travel){0};
    character->travel_was_seen = false;
}

static void add_travel(amble_character *character, const Mover *before)
{
    const Mover *mover = &character->mover;
    const MoverReport *report = &mover->report;
    start_travel(character);
    Travel *travel = &character->travel;
    travel->step = vec3_add(
        travel->step, vec3_sub(point_sub(mover->position, before->position), report->carry.displacement));
    travel->speed_change = vec3_add(travel->speed_change, vec3_sub(mover->velocity, before->velocity));
    travel->turn += wrap_angle(mover->yaw - before->yaw - report->carry.yaw);
    travel->carried_turn += report->carry.yaw;
    travel->step_rise += report->step_rise;
    character->detail.moved.position.y -= character->detail.has_poses ? report->step_rise : 0;
    travel->landing_speed = maximum(travel->landing_speed, report->landing_speed);
    travel->landed |= report->landed;
    travel->jumped |= report->jumped;
}

/// Steps the built-in mover, for the controller or a montage.
static void walk(const amble_context *context, amble_character *character)
{
    const amble_archetype *archetype = context->archetype;
    const Tick tick = tick_of(context, character);
    const Control control = control_of(archetype, character, &tick);
    MoverIntent intent = character->intent.move;
    MoverSettings settings = archetype->settings.mover;
    if (archetype->controller->tune)
        archetype->controller->tune(&control, &settings, &intent);
    Root pace;
    warp_targets_follow(character->body.warp_targets, tick.collision);
    const bool in_montage = character_montage_pace(archetype, character, tick.dt, &pace);
    if (in_montage) {
        intent.driven = true;
        intent.driven_velocity = pace.position;
        intent.stick = vec3_direction(pace.position, VEC3_ZERO);
    } else if (archetype->controller->drive) {
        intent.driven = archetype->controller->drive(&control, &intent.driven_velocity);
    }
    mover_step(&character->mover, &settings, tick.collision, &intent, tick.dt);
    if (in_montage)
        character->mover.yaw = wrap_angle(character->mover.yaw + pace.yaw * tick.dt);
    else if (!character->body.action.shows)
        character->mover.yaw = wrap_angle(archetype->controller->face(&control));
}

/// Reads the input, and lets an action make the move. Returns false if none does.
static bool act(const amble_context *context, amble_character *character, const amble_input *input,
                const Tick *tick)
{
    intent_read(&character->intent, input, tick->puppet->pack, &character->bad_inputs);
    const RagdollWork ragdoll = character_ragdoll_work(context->archetype, character, tick);
    if (!ragdoll_move(&ragdoll, &character->mover))
        return actions_move(context->archetype, character, tick);
    character->body.traversal.run_up_left = 0;
    return true;
}

static void move(const amble_context *context, amble_character *character, const amble_input *input)
{
    const Mover before = character->mover;
    const Tick tick = tick_of(context, character);
    if (!act(context, character, input, &tick)) {
        const bool roll_waits = actions_roll_waits(character);
        walk(context, character);
        actions_after_step(context->archetype, character, roll_waits, &tick);
    }
    add_travel(character, &before);
}

/// Whether the capsule, or the host's physics, goes by what is playing. Detail must then not change that.
static bool playing_matters(const amble_archetype *archetype, const amble_character *character)
{
    const Body *body = &character->body;
    const Controller *controller = archetype->controller;
    return body->action.shows || character->ragdoll.stage != RAGDOLL_AWAKE ||
           slot_is_active(&body->slots[AMBLE_SLOT_FULL_BODY]) ||
           slot_is_active(&body->slots[AMBLE_SLOT_UPPER_BODY]) ||
           (controller->may_drive && controller->may_drive(archetype->controller_settings));
}

/// The tick as the animation sees it, which for a far character covers several of the capsule's.
static Tick animated_tick(const amble_context *context, amble_character *character, bool may_guess)
{
    Tick tick = tick_of(context, character);
    tick.dt = minimum(tick.dt + character->detail.caught_up, LONGEST_TICK);
    tick.guesses = may_guess && character->detail.level >= AMBLE_DETAIL_MEDIUM;
    return tick;
}

static void animate(const amble_context *context, amble_character *character)
{
    const amble_archetype *archetype = context->archetype;
    const bool matters = playing_matters(archetype, character);
    if (!detail_is_due(&character->detail, context->dt, matters)) {
        character->events.count = 0;
        return;
    }
    const Tick tick = animated_tick(context, character, !matters);
    const Control control = control_of(archetype, character, &tick);
    Body *body = &character->body;
    start_travel(character);
    events_begin(&character->events, tick.dt);
    trail_update(&body->trail, &tick);
    if (overlay_choose(&body->overlay, &archetype->settings.overlay, &tick))
        body->item =
            pack_item_named(tick.puppet->pack, pack_overlay_name(tick.puppet->pack, tick.intent->overlay));

    Graph graph;
    Wishes wishes = {0};
    graph_begin(&graph, &archetype->puppet, tick.dt);
    graph_inertialize(&graph, character->switch_time);
    character->switch_time = 0;
    PoseRef result = action_record(&body->action, &graph);
    if (body->action.shows) // The controller sleeps, and with no wishes the root, lean and aim let go.
        memset(control.state, 0, archetype->controller->state_size);
    else
        result = archetype->controller->record(&control, &graph, &wishes);
    if (slot_moves_capsule(&body->slots[AMBLE_SLOT_FULL_BODY]))
        wishes.root = (RootModes){.translation = OFFSET_RELEASE, .rotation = OFFSET_RELEASE};
    result = slots_update(body->slots, &graph, result);
    graph_resolve(&graph, result, &character->program, &body->signals, &character->events);
    stride_update(&body->stride, &archetype->settings.stride, wishes.stride, wishes.given_stretch,
                  &body->signals.motion, &tick);
    root_offset_update(&body->root, &archetype->settings.root, wishes.root, body->signals.motion, &tick);
    lean_update(&body->lean, &archetype->settings.lean, wishes.lean, tick.dt);
    wishes.aim.mask = maximum(wishes.aim.mask, slot_weight(&body->slots[AMBLE_SLOT_FULL_BODY]));
    aim_update(&body->aim, &archetype->settings.aim, wishes.aim, root_on_stage(&body->root, &tick).yaw,
               &tick);
    wishes.overlay.stows |= body->action.drives;
    wishes.overlay.mask = maximum(wishes.overlay.mask, slots_weight(body->slots));
    overlay_update(&body->overlay, &archetype->settings.overlay, wishes.overlay, &body->signals, &tick);
    if (!body->action.shows && archetype->controller->review)
        archetype->controller->review(&control);
    draw_capsule(&tick);
    traversal_draw(&body->traversal, &tick);
    character->travel_was_seen = true;
}

static Gait gait_of(const Body *body, Vec3 tilt, const Tick *tick)
{
    Gait gait = {
        .root = root_on_stage(&body->root, tick), .velocity = body->root.velocity, .stride = body->stride};
    gait.tilt = vec3_turn(tilt, gait.root.yaw);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        gait.contacts[side] = body->signals.curves[CURVE_CONTACT_LEFT + side];
        gait.swings[side] =
            tick->puppet->swing_curves[side] < 0 ? 0 : body->signals.curves[tick->puppet->swing_curves[side]];
        gait.swings[side] *= 1 + body->stride.stretch;
    }
    return gait;
}

static void write_pose(const amble_context *context, const Pose *pose, bool fingers_rest,
                       const amble_pose *given)
{
    const Puppet *puppet = &context->archetype->puppet;
    const amble_pack *pack = puppet->pack;
    amble_pose out;
    sized_read(&out, sizeof out, given);
    for (int joint = 0; out.local && joint < pack->skeleton.joint_count; joint++) {
        const Transform local = pose_get(pose, joint);
        memcpy(&out.local[joint], &local, sizeof local);
    }
    Matrix *models = out.model ? out.model : context->scratch->models;
    if (fingers_rest && out.skin && !out.model) {
        outline_skin(&context->archetype->outline, puppet, pose, models, out.skin);
        return;
    }
    if (out.model || out.skin)
        puppet->kernels->to_model(models, pose, &pack->skeleton);
    if (out.skin)
        puppet->kernels->skin(out.skin, models, pack->skin, pack->skin_count);
}

/// Fits the feet and the hands to the world, as far as the detail level has it.
static void place_limbs(const amble_context *context, amble_character *character, const Gait *gait,
                        const Tick *tick, Pose *pose)
{
    const amble_archetype *archetype = context->archetype;
    const int joint_count = tick->puppet->pack->skeleton.joint_count;
    const float finish = detail_finish(&character->detail);
    Body *body = &character->body;
    if (finish == 0) {
        body_let_go(body);
        return;
    }
    if (finish < 1)
        pose_copy(context->scratch->unfinished, pose, joint_count);
    if (ragdoll_is_off_feet(&character->ragdoll))
        body->feet = (Feet){0};
    else
        contact_place_feet(&body->contact, &body->action, &body->feet, &archetype->settings.feet, gait, tick,
                           pose);
    hands_avoid_walls(&body->hands, !body->action.drives, body->overlay.holding.grip, tick, pose);
    contact_fit(&body->contact, &body->action, &body->traversal.route, tick, pose);
    if (finish < 1)
        tick->puppet->kernels->blend(pose, context->scratch->unfinished, pose, finish, joint_count);
}

/// The final pose, in stage space.
static Pose *make_pose(const amble_context *context, amble_character *character)
{
    const amble_archetype *archetype = context->archetype;
    const Puppet *puppet = &archetype->puppet;
    const Skeleton *skeleton = &puppet->pack->skeleton;
    const Tick tick = animated_tick(context, character, true);
    Body *body = &character->body;
    Pose *pose = program_execute(&character->program, puppet, tick.spare_poses);
    Inertializer *inertializer = character_inertializer(character);
    if (character->program.inertial_time > 0)
        inertializer_request(inertializer, character->program.inertial_time);
    inertializer_apply(inertializer, puppet->kernels, pose, skeleton->joint_count, tick.dt);

    const float finish = detail_finish(&character->detail);
    Holding holding = body->overlay.holding;
    holding.aiming *= finish;
    holding.grip *= finish;
    overlay_apply(&body->overlay, &tick, pose);
    const Vec3 tilt = lean_apply(&body->lean, &archetype->settings.lean, skeleton, pose);
    const Vec3 line_of_aim =
        aim_apply(&body->aim, &archetype->settings.aim, tilt, holding.aiming, skeleton, pose);
    overlay_place_hands(&holding, puppet, line_of_aim, pose);
    const Gait gait = gait_of(body, tilt, &tick);
    warp_whole(pose, skeleton, gait.root);
    contact_avoid_walls(&body->contact, &body->action, &tick, pose);
    const RagdollWork ragdoll = character_ragdoll_work(archetype, character, &tick);
    const Pose *laid = ragdoll_lay(&ragdoll, pose);
    place_limbs(context, character, &gait, &tick, pose);
    ragdoll_show(&ragdoll, character_ragdoll_gaps(character, skeleton->joint_count), laid, pose);
    pose_history_record(&body->history, marks_from_root(marks_of_pose(puppet, pose), gait.root),
                        body->root.step, tick.dt);
    outline_rest_fingers(&archetype->outline, puppet, pose, 1 - finish);
    return pose;
}

static void evaluate(const amble_context *context, amble_character *character, const amble_pose *out)
{
    Detail *detail = &character->detail;
    if (detail->level == AMBLE_DETAIL_NONE)
        return;
    const amble_pack *pack = context->archetype->puppet.pack;
    const Tick tick = tick_of(context, character);
    Pose *pose = detail_show(detail, character_detail_poses(character, pack->skeleton.joint_count), &tick,
                             detail_wants_pose(detail) ? make_pose(context, character) : NULL);
    warp_whole(pose, &pack->skeleton, (Root){.yaw = -character->mover.yaw});
    overlay_find_socket(&character->body.overlay, pack, pose);
    write_pose(context, pose, detail_finish(detail) == 0, out);
}

void amble_move(const amble_context *given, amble_character *character, const amble_input *input)
{
    const amble_context context = call_begin(given, character, CALL_MOVE, input, NULL);
    move(&context, character, input);
    call_end(&context, character);
}

bool amble_act(const amble_context *given, amble_character *character, const amble_input *input)
{
    const amble_context context = call_begin(given, character, CALL_ACT, input, NULL);
    const Mover before = character->mover;
    const Tick tick = tick_of(&context, character);
    const bool acted = act(&context, character, input, &tick);
    const bool runs_up = character->body.traversal.run_up_left > 0;
    if (runs_up)
        walk(&context, character);
    if (acted || runs_up)
        add_travel(character, &before);
    character->left_to_host = !acted && !runs_up;
    call_end(&context, character);
    return acted || runs_up;
}

void amble_follow(const amble_context *given, amble_character *character, const amble_input *input,
                  const amble_motion *reported)
{
    const amble_context context = call_begin(given, character, CALL_FOLLOW, input, reported);
    const amble_motion motion = motion_read(reported, &character->mover, &character->bad_inputs);
    const Mover before = character->mover;
    const Tick tick = tick_of(&context, character);
    const RagdollWork ragdoll = character_ragdoll_work(context.archetype, character, &tick);
    const bool after_act = character->left_to_host;
    const bool roll_waits = actions_roll_waits(character);
    character->left_to_host = false;
    intent_read(&character->intent, input, tick.puppet->pack, &character->bad_inputs);
    if (after_act || !ragdoll_move(&ragdoll, &character->mover))
        mover_follow(&character->mover, tick.mover_settings, context.collision, &character->intent.move,
                     &motion, context.dt);
    warp_targets_follow(character->body.warp_targets, context.collision);
    if (after_act)
        actions_after_step(context.archetype, character, roll_waits, &tick);
    else
        actions_yield(character);
    add_travel(character, &before);
    call_end(&context, character);
}

void amble_animate(const amble_context *given, amble_character *character)
{
    const amble_context context = call_begin(given, character, CALL_ANIMATE, NULL, NULL);
    animate(&context, character);
    call_end(&context, character);
}

void amble_evaluate(const amble_context *given, amble_character *character, const amble_pose *pose)
{
    const amble_context context = call_begin(given, character, CALL_EVALUATE, NULL, NULL);
    evaluate(&context, character, pose);
    call_end(&context, character);
}

void amble_tick(const amble_context *given, amble_character *character, const amble_input *input,
                const amble_pose *pose)
{
    const amble_context context = call_begin(given, character, CALL_TICK, input, NULL);
    move(&context, character, input);
    animate(&context, character);
    evaluate(&context, character, pose);
    call_end(&context, character);
}
