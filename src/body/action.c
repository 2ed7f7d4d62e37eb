#include "body/action.h"

static const float JUST_ENDED_TIME = 0.3f;

void action_begin(Action *action, uint32_t mode, Montage montage)
{
    action->mode = mode;
    action->player = montage.player;
    action->time = montage.player.time;
    action->rate = montage.rate;
    action->blend_out = montage.blend_out;
    action->switch_time = montage.blend_in;
    action->just_ended = 0;
    action->drives = true;
    action->shows = true;
    action->off_feet = false;
}

Root action_advance(Action *action, const amble_pack *pack, float dt)
{
    if (action->player.clip == NO_CLIP)
        return (Root){0};
    const Clip *clip = &pack->clips[action->player.clip];
    const float from = action->time;
    const float to = from + action->rate * dt;
    action->time = clip_loops(clip) ? to : minimum(to, clip_duration(clip));
    return clip_root_step(pack, clip, from, action->time);
}

void action_release(Action *action)
{
    action->drives = false;
}

void action_end(Action *action)
{
    if (!action->shows)
        return;
    action->drives = false;
    action->shows = false;
    action->switch_time = action->blend_out;
    action->just_ended = JUST_ENDED_TIME;
}

void action_play_tail(Action *action, const Tick *tick)
{
    action->just_ended = maximum(action->just_ended - tick->dt, 0);
    if (!action->shows)
        return;
    const amble_pack *pack = tick->rig->pack;
    const Player player = {action->player.clip, action->time};
    const bool wanted_elsewhere =
        vec3_length(tick->intent->move.stick) > 0 || tick->mover->crouched || !tick_is_grounded(tick);
    if (wanted_elsewhere || player_time_left(&player, pack) <= 0)
        action_end(action);
    else
        action_advance(action, pack, tick->dt);
}

PoseRef action_record(Action *action, Graph *graph)
{
    graph_inertialize(graph, action->switch_time);
    action->switch_time = 0;
    if (!action->shows || action->player.clip == NO_CLIP)
        return REST_POSE;
    graph->label = ACTION_LABEL;
    const PoseRef pose = graph_seek(graph, &action->player, action->time);
    action->time = clip_time(&graph->pack->clips[action->player.clip], action->time);
    return pose;
}

const char *action_name(const Action *action)
{
    static const char *const NAMES[] = {"traverse", "roll", "ragdoll", "getup"};
    return NAMES[action->mode - AMBLE_MODE_TRAVERSE];
}
