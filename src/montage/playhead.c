#include "montage/playhead.h"

#include <amble/montage.h>

Window playhead_span(const Playhead *playhead, const amble_pack *pack)
{
    if (playhead->section == NO_SECTION)
        return (Window){0, clip_duration(&pack->clips[playhead->clip])};
    return (Window){pack->sections[playhead->section].from, pack->sections[playhead->section].to};
}

static bool loops(const Playhead *playhead, const amble_pack *pack)
{
    return playhead->ending == AMBLE_ENDING_LOOP ||
           (playhead->ending == AMBLE_ENDING_DEFAULT && playhead->section == NO_SECTION &&
            clip_loops(&pack->clips[playhead->clip]));
}

void playhead_enter(Playhead *playhead, const amble_pack *pack, int section, float time)
{
    playhead->section = section;
    playhead->next =
        section == NO_SECTION || loops(playhead, pack) ? NO_SECTION : pack->sections[section].next;
    const Window span = playhead_span(playhead, pack);
    const bool wraps = section == NO_SECTION && loops(playhead, pack);
    playhead->time =
        clamp(wraps ? clip_time(&pack->clips[playhead->clip], time) : span.from + time, span.from, span.to);
}

bool playhead_is_on_last_span(const Playhead *playhead, const amble_pack *pack)
{
    return playhead->next == NO_SECTION && !loops(playhead, pack);
}

StepEnd playhead_step(Playhead *playhead, const amble_pack *pack, float *seconds, Window *played)
{
    const float end = playhead_span(playhead, pack).to;
    const float to = playhead->time + *seconds;
    *played = (Window){playhead->time, minimum(to, end)};
    *seconds = maximum(to - end, 0);
    playhead->time = played->to;
    if (to < end)
        return STEP_OUT_OF_TIME;
    if (playhead_is_on_last_span(playhead, pack))
        return STEP_FINISHED;
    playhead_enter(playhead, pack, playhead->next == NO_SECTION ? playhead->section : playhead->next, 0);
    return STEP_JUMPED;
}

StepEnd playhead_advance(Playhead *playhead, const amble_pack *pack, float seconds)
{
    StepEnd end = STEP_JUMPED;
    Window played;
    for (int jumps = 0; jumps < MAX_JUMPS && end == STEP_JUMPED; jumps++)
        end = playhead_step(playhead, pack, &seconds, &played);
    return end;
}
