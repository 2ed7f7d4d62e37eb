#include "module/reload.h"

static const float SAME_PHASE = 1e-3f; ///< Strides. A time that is this near is left to the bit.

static int clip_of_same_role(const Reload *reload, int clip)
{
    const amble_pack *from = reload->from->pack;
    int found = NO_CLIP;
    for (int i = 0; i < from->role_count && found == NO_CLIP; i++)
        if ((int)from->roles[i].clip == clip)
            found = pack_clip_for_role(reload->to->pack, pack_text(from, from->roles[i].name));
    return found;
}

bool reload_player(const Reload *reload, Player *player)
{
    const Player was = *player;
    if (was.clip == NO_CLIP)
        return true;
    const int named = reload_index(reload, FIELD_CLIP, was.clip);
    const int index = named >= 0 ? named : clip_of_same_role(reload, was.clip);
    *player = (Player){0};
    if (index == NO_CLIP)
        return false;
    const Clip *old = &reload->from->pack->clips[was.clip];
    const Clip *clip = &reload->to->pack->clips[index];
    float time = named >= 0 ? reload->time(reload->transfer, index, was.time)
                            : was.time / clip_duration(old) * clip_duration(clip);
    float wanted;
    float phase;
    if (sync_phase(reload->from, old, was.time, &wanted) && sync_phase(reload->to, clip, time, &phase) &&
        fabsf(phase_gap(phase, wanted)) > SAME_PHASE)
        time = clip_time(clip, sync_time(reload->to, clip, wanted, time));
    *player = (Player){index, time};
    return true;
}

static bool is_shown(const TaskList *list, int clip)
{
    for (const PoseTask *task = list->tasks; task < list->tasks + list->count; task++)
        if (task->kind == TASK_CLIP && task->clip == clip)
            return true;
    return false;
}

bool reload_players(const Reload *reload, const PlayerRun *runs, int run_count)
{
    bool goes_on = true;
    for (const PlayerRun *run = runs; run < runs + run_count; run++) {
        for (Player *player = run->first; player < run->first + run->count; player++) {
            const bool matters = reload->may_hide_players || is_shown(reload->shown, player->clip);
            goes_on &= reload_player(reload, player) || !matters;
        }
    }
    return goes_on;
}

// A member that is not found joins the group again, at its phase.
void reload_sync_group(const Reload *reload, SyncGroup *group)
{
    for (int i = 0; i < group->count; i++) {
        const int32_t clip = group->clips[i];
        const bool is_clip = clip >= 0 && clip < reload->from->pack->clip_count; // Snapshots do not check.
        group->clips[i] = is_clip ? reload_index(reload, FIELD_CLIP, clip) : NO_CLIP;
    }
}
