#include "actions/action.h"

static const float JUST_ENDED_TIME = 0.3f;

// What foot_phase_cost charges for a foot whose contact, or whose swing, differs altogether.
static const float CONTACT_COST = 0.06f;
static const float SWING_COST = 0.06f;

static const float MIRRORED_GAP = 0.05f; ///< Metres by which the ends of mirrored clips may differ.

void action_play(ActionState *action, uint32_t mode, ActionClip clip)
{
    action->mode = mode;
    action->clip = clip.player.clip;
    action->start_time = clip.player.time;
    action->time = clip.player.time;
    action->rate = clip.rate;
    action->blend_out = clip.blend_out;
    action_note_change(action, clip.blend_in);
}

static void take_over(const ActionContext *context, uint32_t mode, ActionClip clip)
{
    ActionState *action = context->action;
    *action = (ActionState){.owner = context->module.index,
                            .change_count = action->change_count,
                            .pending_mode = action->steers ? 0 : action->pending_mode,
                            .is_active = true,
                            .drives = true};
    action_play(action, mode, clip);
    context->mover->knock = VEC3_ZERO; // The action takes over all of the velocity.
}

void action_begin(const ActionContext *context, uint32_t mode, ActionClip clip)
{
    take_over(context, mode, clip);
    montages_stop_all(context->montages, clip.blend_in);
}

void action_begin_as_controller(const ActionContext *context, uint32_t mode, ActionClip clip)
{
    take_over(context, mode, clip);
    context->action->is_controller = true;
}

Root action_advance(ActionState *action, const amble_pack *pack, float dt)
{
    if (action->clip == NO_CLIP)
        return (Root){0};
    const Clip *clip = &pack->clips[action->clip];
    const float from = action->time;
    const float to =
        clip_loops(clip) ? from + action->rate * dt : minimum(from + action->rate * dt, clip_duration(clip));
    action->time = clip_time(clip, to);
    return clip_root_step(pack, clip, from, to);
}

void action_end(ActionState *action)
{
    if (!action->is_active)
        return;
    action->drives = false;
    action->is_active = false;
    action_note_change(action, action->blend_out);
    action->just_ended = JUST_ENDED_TIME;
}

float foot_phase_cost(const Tick *tick, int index, float time)
{
    const amble_pack *pack = tick->rig->pack;
    const Clip *clip = &pack->clips[index];
    const float *curves = tick->locomotion->attributes.curves;
    float cost = 0;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const uint32_t contact = CURVE_CONTACT_LEFT + side;
        const int swing = tick->rig->curves[CURVE_SWING + side];
        cost += CONTACT_COST * fabsf(clip_curve(pack, clip, contact, time) - curves[contact]);
        if (swing >= 0) // Only whether it has far to go: a foot that is bound for a ledge has very far.
            cost += SWING_COST * fabsf(minimum(clip_curve(pack, clip, (uint32_t)swing, time), 1) -
                                       minimum(curves[swing], 1));
    }
    return cost;
}

bool clips_are_mirrored(const amble_pack *pack, int first, int second)
{
    const Clip *a = &pack->clips[first];
    const Clip *b = &pack->clips[second];
    if (a->frame_count != b->frame_count || a->rate != b->rate || clip_loops(a) != clip_loops(b))
        return false;
    const Vec3 gap = vec3_sub(clip_root(pack, a, clip_duration(a)).position,
                              clip_root(pack, b, clip_duration(b)).position);
    return fabsf(gap.y) + fabsf(gap.z) < MIRRORED_GAP;
}
