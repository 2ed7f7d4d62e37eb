// The second phase: the controller chooses what plays, and everything but the bones advances.
#include "character/phases.h"

#include "body/draw.h"
#include "pack/items.h"

#include <string.h>

/// Whether the capsule, or the host's physics, goes by what is playing. Detail must then not change that.
static bool playing_matters(const amble_archetype *archetype, const amble_character *character)
{
    const Body *body = &character->body;
    const Controller *controller = archetype->controller;
    return body->action.shows || character->ragdoll.state != RAGDOLL_INACTIVE ||
           slot_is_playing(&body->slots[AMBLE_SLOT_FULL_BODY]) ||
           slot_is_playing(&body->slots[AMBLE_SLOT_UPPER_BODY]) ||
           (controller->may_drive && controller->may_drive(archetype->controller_settings));
}

/// Variants change over when the stick is let go and on landing: moments at which the idle hardly shows.
static void count_variant_turn(Body *body, const Tick *tick)
{
    const bool is_pushed = vec3_length(tick->mover->stick) > 0;
    body->variant_turn += (body->was_pushed && !is_pushed) || tick->travel->landed;
    body->was_pushed = is_pushed;
}

void phase_animate(const amble_context *context, amble_character *character)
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
    count_variant_turn(body, &tick);
    if (overlay_choose(&body->overlay, &archetype->settings.overlay, &tick))
        body->item = pack_item_named(tick.rig->pack, pack_overlay_name(tick.rig->pack, tick.intent->overlay));

    Graph graph;
    PostProcess wishes = {0};
    graph_begin(&graph, &archetype->rig, tick.dt);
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
    graph_resolve(&graph, result, &character->task_list, &body->attributes, &character->events);
    stride_update(&body->stride, &archetype->settings.stride, wishes.stride, wishes.given_stretch,
                  &body->attributes.motion, &tick);
    root_offset_update(&body->root, &archetype->settings.root, wishes.root, body->attributes.motion, &tick);
    lean_update(&body->lean, &archetype->settings.lean, wishes.lean, tick.dt);
    wishes.aim.mask = maximum(wishes.aim.mask, slot_weight(&body->slots[AMBLE_SLOT_FULL_BODY]));
    aim_update(&body->aim, &archetype->settings.aim, wishes.aim, visible_root(&body->root, &tick).yaw, &tick);
    wishes.overlay.stows |= body->action.drives;
    wishes.overlay.mask = maximum(wishes.overlay.mask, slots_weight(body->slots));
    overlay_update(&body->overlay, &archetype->settings.overlay, wishes.overlay, &body->attributes, &tick);
    if (!body->action.shows && archetype->controller->review)
        archetype->controller->review(&control);
    draw_capsule(&tick);
    traversal_draw(&body->traversal, &tick);
    character->travel_was_seen = true;
}
