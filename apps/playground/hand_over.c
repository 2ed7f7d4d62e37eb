// Handing the player, the partner and the crowd to a new edition of their pack.
#include "playground/playground.h"

#include "core/support/text.h"
#include "playground/snapshots.h"
#include "run/trace.h"

#include <amble/recording.h>

#include <string.h>

static const float NOTICE_TIME = 2.5f; ///< Seconds.

/// The successors of all that depends on the pack. Until they take over, a failure loses nothing.
typedef struct Successors {
    Simulation simulation;
    Partner partner;
    Crowd crowd;
    amble_losses losses; ///< The player's.
} Successors;

static bool prepare(Successors *next, const Playground *playground, Edition *edition, amble_error *error)
{
    const Simulation *simulation = playground->simulation;
    if (edition->controller != simulation->controller) { // The player has changed it during the bake.
        amble_archetype_destroy(edition->archetype);
        edition->archetype =
            scenario_archetype_create(simulation->scenario, edition->pack, simulation->controller, error);
    }
    return edition->archetype &&
           simulation_prepare_reload(simulation, &next->simulation, &edition->arena, edition->pack,
                                     edition->archetype, &next->losses, error) &&
           (!edition->partner_archetype ||
            partner_prepare_reload(&playground->attractions.partner, &next->partner, edition, error)) &&
           (!playground->crowd_view.pool ||
            crowd_view_prepare_reload(&playground->crowd_view, &next->crowd, edition->pack,
                                      edition->archetype, error)) &&
           (!simulation->context.recorder ||
            amble_recorder_reload(simulation->context.recorder, edition->archetype, error));
}

static uint32_t same_overlay(const amble_pack *from, const amble_pack *to, uint32_t index)
{
    amble_overlay overlay = {.size = sizeof overlay};
    return amble_pack_overlay(from, index, &overlay)
               ? (uint32_t)int_max(amble_pack_find_overlay(to, overlay.name), 0)
               : 0;
}

static bool have_same_joints(const amble_pack *a, const amble_pack *b)
{
    bool same = a->skeleton.joint_count == b->skeleton.joint_count;
    for (int joint = 0; same && joint < a->skeleton.joint_count; joint++)
        same = strcmp(pack_joint_name(a, joint), pack_joint_name(b, joint)) == 0;
    return same;
}

static void take_over(Playground *playground, const Successors *next, Edition *edition)
{
    Simulation *simulation = playground->simulation;
    const int joint_count = edition->pack->skeleton.joint_count;
    playground->overlay = same_overlay(simulation->pack, edition->pack, playground->overlay);
    playground_fit_camera(playground, edition->height);
    if (playground->trace && !have_same_joints(simulation->pack, edition->pack))
        trace_write_header(playground->trace, edition->pack);
    if (playground->crowd_view.pool)
        crowd_view_reload(&playground->crowd_view, &next->crowd);
    if (edition->partner_archetype) {
        partner_close(&playground->attractions.partner);
        playground->attractions.partner = next->partner;
    }
    simulation_reload(simulation, &next->simulation);

    playground->body = edition->body;
    playground->layer_view = edition->layer_view;
    layer_view_update(&playground->layer_view, simulation);
    playground->before.models = ARENA_ARRAY(&edition->arena, Matrix, joint_count);
    playground->interpolated.models = ARENA_ARRAY(&edition->arena, Matrix, joint_count);
    snapshot_copy(&playground->before, &simulation->now, joint_count);
    arena_free(&playground->edition_arena);
    playground->edition_arena = edition->arena;
    playground->reload_count++;
    *edition = (Edition){0};
}

static void announce(Playground *playground, const amble_losses *losses)
{
    Arena arena = {0};
    const char *names = "";
    for (uint32_t i = 0; i < losses->count; i++)
        names = text_listed(&arena, names, losses->list[i].name);
    error_write(&playground->notice, losses->count ? "Reloaded, without %s" : "Reloaded%s", names);
    playground->notice_left = NOTICE_TIME;
    arena_free(&arena);
}

static bool hand_over(Playground *playground, Edition *edition, amble_error *error)
{
    Successors next = {.losses.size = sizeof next.losses};
    if (!prepare(&next, playground, edition, error)) {
        amble_character_destroy(edition->archetype, next.simulation.character);
        amble_character_destroy(edition->partner_archetype, next.partner.character);
        crowd_close(&next.crowd);
        edition_close(edition);
        return false;
    }
    take_over(playground, &next, edition);
    announce(playground, &next.losses);
    return true;
}

void playground_take_reload(Playground *playground)
{
    Reloader *reloader = playground->reloader;
    if (!reloader)
        return;
    reloader->controller = playground->simulation->controller;
    const ReloadState state = reloader->state;
    if (state < RELOAD_READY)
        return;
    const bool is_done = state == RELOAD_READY && hand_over(playground, &reloader->edition, &reloader->error);
    playground->reload_error = is_done ? (amble_error){""} : reloader->error;
    if (reloader->bake.log) {
        Arena arena = {0};
        fprintf(reloader->bake.log, is_done ? "%s\n" : "Not reloaded: %s\n",
                text_printable(&arena, is_done ? playground->notice.message : reloader->error.message));
        arena_free(&arena);
    }
    reloader->state = RELOAD_WATCHING;
}
