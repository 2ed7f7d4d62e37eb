// The animate pass: the controller or an action chooses what plays, and everything but the bones advances.
#include "character/tick.h"

#include "module/draw.h"

static bool uses_root_motion(const amble_archetype *archetype)
{
    const Controller *controller = archetype->controller;
    return controller->uses_root_motion &&
           controller->uses_root_motion(archetype_settings(archetype, archetype->controller_index));
}

/// Whether the capsule or the host's physics goes by what is playing, or the game must hear of something at
/// once. The LOD must then not skip a tick.
static bool needs_every_tick(const amble_archetype *archetype, const Gameplay *gameplay)
{
    return gameplay->action.is_active || gameplay->action.pending_mode || gameplay->mover.crushed ||
           gameplay->montages.busy_slots || uses_root_motion(archetype);
}

/// Variants change over when the stick is let go and on landing: moments at which the idle has little weight.
static void count_variants(Locomotion *locomotion, const Tick *tick)
{
    const bool has_input = vec3_length(tick->mover->stick) > 0;
    locomotion->variant += (locomotion->had_input && !has_input) || tick->moved->landed;
    locomotion->had_input = has_input;
}

static int choose_action_clip(const amble_archetype *archetype, const amble_character *character,
                              const Tick *tick)
{
    const Action *action = owning_action(archetype, character);
    const ModuleData data = module_data(archetype, character, (int)tick->action->owner);
    return action->choose_clip ? action->choose_clip(&data, tick) : tick->action->clip;
}

/// Every change of owner, among controllers and actions alike, is hidden by the one inertializer.
static void blend_change_of_owner(const amble_archetype *archetype, amble_character *character,
                                  const Tick *tick, Graph *graph)
{
    Cosmetic *cosmetic = &character->cosmetic;
    const ActionState *state = tick->action;
    if (cosmetic->change_count == state->change_count)
        return;
    cosmetic->change_count = state->change_count;
    graph_inertialize(graph, state->change_time);
    if (state->is_active)
        cosmetic->action_player = (Player){choose_action_clip(archetype, character, tick), state->start_time};
}

/// Blends from what was predicted into what has turned out to be playing, which may be well under way.
static void blend_correction(const amble_archetype *archetype, amble_character *character, const Tick *tick,
                             Graph *graph)
{
    Cosmetic *cosmetic = &character->cosmetic;
    const ActionState *state = tick->action;
    const CorrectionSettings *settings = archetype_settings(archetype, CORRECTION_INDEX);
    graph_inertialize(graph, maximum(settings->blend_time, CUT_TIME));
    if (state->is_active) {
        if (cosmetic->correction.needs_clip)
            cosmetic->action_player.clip = choose_action_clip(archetype, character, tick);
        cosmetic->action_player.time = maximum(state->time - state->rate * tick->dt, 0);
    }
    cosmetic->correction.needs_blend = cosmetic->correction.needs_clip = false;
}

static HandUse hand_use(const amble_archetype *archetype, const amble_character *character, const Tick *tick)
{
    const Action *action = owning_action(archetype, character);
    const ModuleData data = module_data(archetype, character, (int)tick->action->owner);
    return action->hand_use ? action->hand_use(&data, tick) : (HandUse){.needs = {true, true}};
}

static PoseRef record_action(Player *player, const ActionState *action, Graph *graph)
{
    if (player->clip == NO_CLIP)
        return REST_POSE;
    const Clip *clip = &graph->pack->clips[player->clip];
    const bool has_looped = clip_loops(clip) && action->rate > 0 && action->time < player->time;
    return graph_seek(graph, player, action->time + (has_looped ? clip_duration(clip) : 0));
}

static PoseRef record_owner(const amble_archetype *archetype, amble_character *character, const Tick *tick,
                            Graph *graph)
{
    const Action *owner = owning_action(archetype, character);
    Player *player = &character->cosmetic.action_player;
    graph->label = ACTION_LABEL;
    if (!owner->record)
        return record_action(player, tick->action, graph);
    const ModuleData data = module_data(archetype, character, (int)tick->action->owner);
    return owner->record(&data, tick, graph, player);
}

/// Whether the body must be seen just where the capsule is: for an action, for sockets, or for a view.
static MassHold holds_mass(const amble_archetype *archetype, const Locomotion *locomotion, const Tick *tick)
{
    if (tick->action->is_active)
        return MASS_HELD_BY_ACTION;
    // A capsule that waits to stand up will do so as soon as it has room itself, wherever the body is.
    bool is_held = tick_holds_view(tick) || uses_root_motion(archetype) ||
                   (tick->mover->crouched && !tick->intent->move.crouch);
    for (BodyPart part = 0; part < PART_COUNT; part++)
        is_held |= locomotion->montage_weights[part] > 0;
    return is_held ? MASS_HELD : MASS_FREE;
}

/// Looks at the ground, and moves the centre of mass. The controller goes by both.
static void follow_capsule(const amble_archetype *archetype, Locomotion *locomotion, const Tick *tick)
{
    Mass *mass = &locomotion->mass;
    if (tick->moved->platform_yaw_delta != 0)
        locomotion_rotate(locomotion, tick->moved->platform_yaw_delta);
    terrain_update(&locomotion->terrain, mass_offset(mass), mass->velocity, locomotion->post.cadence, tick);
    mass_update(mass, &locomotion->terrain,
                root_limit(archetype_settings(archetype, ROOT_OFFSET_INDEX), tick),
                holds_mass(archetype, locomotion, tick), tick);
    trajectory_update(&locomotion->trajectory, mass->step, tick->dt);
}

/// Lets a standing body lose what is left of its lag, once no clip is turning it. The feet step after it.
static void square_up(Locomotion *locomotion, const Tick *tick)
{
    const float slowest_turn = 30 * DEGREES; // In a second.
    if (fabsf(locomotion->root.yaw) <= SQUARING_ANGLE &&
        fabsf(locomotion->attributes.motion.yaw) <= slowest_turn * tick->dt &&
        locomotion->post.root.rotation == OFFSET_ACCUMULATE)
        locomotion->post.root.rotation = OFFSET_INTERPOLATE;
}

/// Fits the stride and the visible root to the mass, and balances the body on them.
static void carry_body(const amble_archetype *archetype, Locomotion *locomotion, bool is_cut,
                       const Tick *tick)
{
    const PostProcess *post = &locomotion->post;
    PoseAttributes *attributes = &locomotion->attributes;
    stride_update(&locomotion->stride, archetype_settings(archetype, STRIDE_WARP_INDEX), post->stride_weight,
                  post->extra_stretch, &attributes->motion, locomotion->mass.step, tick->dt);
    root_offset_update(&locomotion->root, archetype_settings(archetype, ROOT_OFFSET_INDEX), post->root,
                       attributes->motion, &locomotion->mass, &locomotion->terrain, is_cut, tick);
    balance_update(&locomotion->balance, &locomotion->mass, &locomotion->terrain, attributes,
                   visible_root(&locomotion->root, tick).yaw, post->cadence.steps,
                   post->in_action ? 0 : 1 - full_body_montage_weight(tick), tick);
}

void pass_animate(const amble_context *context, amble_character *character)
{
    const amble_archetype *archetype = context->archetype;
    Cosmetic *cosmetic = &character->cosmetic;
    if (correction_holds_pose(&cosmetic->correction))
        return;
    Montages *montages = &character->gameplay.montages;
    const float montage_jump_time = montages_publish(montages);
    const bool every_tick = needs_every_tick(archetype, &character->gameplay);
    if (!lod_is_due(&cosmetic->lod, context->dt, every_tick)) {
        cosmetic->events.count = 0;
        return;
    }
    Mover shown;
    const Tick tick = animated_tick(context, character, !every_tick, &shown);
    Locomotion *locomotion = &cosmetic->locomotion;
    const ActionState *action = tick.action;
    const ModuleData controller = controller_data(archetype, character);
    unseen_movement(cosmetic);
    events_begin(&cosmetic->events, tick.dt);
    if (tick.moved->crush_began)
        events_add(&cosmetic->events, (Event){.kind = AMBLE_EVENT_CRUSH, .body = tick.moved->crushing_body});
    count_variants(locomotion, &tick);
    montages_weigh_parts(montages, tick.rig, locomotion->montage_weights);
    follow_capsule(archetype, locomotion, &tick);
    modules_run(archetype, character, PHASE_PRE_UPDATE, &tick);

    Graph graph;
    PostProcess *post = &locomotion->post;
    *post = (PostProcess){0};
    PoseRef pose;
    graph_begin(&graph, &archetype->rig, tick.dt);
    blend_change_of_owner(archetype, character, &tick, &graph);
    if (cosmetic->correction.needs_blend)
        blend_correction(archetype, character, &tick, &graph);
    if (action->is_active) {
        character_restart_controller(archetype, character);
        pose = record_owner(archetype, character, &tick, &graph);
        post->in_action = true;
        post->on_obstacle = action->drives && action->is_anchored;
        post->has_fallen = action->mode == AMBLE_MODE_RAGDOLL || action->mode == AMBLE_MODE_GETUP;
        post->is_down = post->has_fallen || action->mode == AMBLE_MODE_SLIDE;
        post->action_drives = action->drives;
        post->hands = hand_use(archetype, character, &tick);
        post->off_feet = action->drives && action->off_feet;
    } else {
        locomotion_state_update(&locomotion->state, &locomotion->mass, &tick, locomotion->root.yaw,
                                locomotion->item);
        locomotion->state.squares_up = path_holds_yaw(&character->gameplay.path);
        pose = archetype->controller->record(&controller, &tick, &graph, post);
        post->root.view_rate = locomotion->state.view_rate;
        post->root.hips_rate = uses_root_motion(archetype) ? 0 : pose_history_hips_rate(&locomotion->history);
        post->root.is_on_feet = !tick_holds_view(&tick);
    }
    post->off_feet |= tick.mover->crushed; // What it stands on may be passing through it.
    if (montages_move_capsule(montages))
        post->root = (RootModes){.translation = OFFSET_RELEASE, .rotation = OFFSET_RELEASE};
    graph_inertialize(&graph, montage_jump_time);
    pose = montages_record(montages, &graph, pose);
    graph_resolve(&graph, pose, &cosmetic->task_list, &locomotion->attributes, &cosmetic->events);
    montages_add_curves(montages, tick.rig, locomotion->attributes.curves);

    if (locomotion->state.squares_up)
        square_up(locomotion, &tick);
    carry_body(archetype, locomotion, graph.inertial_time == CUT_TIME, &tick);
    modules_run(archetype, character, PHASE_POST_UPDATE, &tick);
    draw_capsule(&tick);
    if (path_is_active(&character->gameplay.path))
        path_draw(&character->gameplay.path, &tick);
    cosmetic->moved_was_seen = true;
}
