// amble_montage_warp.
#include "base/error.h"
#include "base/float_mode.h"
#include "character/character.h"
#include "character/input.h"

#include <string.h>

static bool is_finite(const amble_warp *warp)
{
    return vec3_is_finite(point_sub(point_load(warp->position), (Point){0})) && isfinite(warp->yaw) &&
           isfinite(warp->from) && isfinite(warp->to);
}

/// The first window with a name that ends within a span.
static bool find_within(const amble_pack *pack, const Clip *clip, const char *name, Window span,
                        Window *window)
{
    const Notify *events = pack->notifies + clip->events.first;
    for (const Notify *event = events; event < events + clip->events.count; event++) {
        *window = (Window){event->time, notify_end(clip, event)};
        if (windows_overlap(*window, span) && strcmp(pack_text(pack, event->name), name) == 0)
            return true;
    }
    return false;
}

/// Looks ahead of the playhead, then in the section that follows, and then anywhere in the clip.
static bool find_window(const amble_pack *pack, Playhead playhead, const char *name, Window *window)
{
    const Clip *clip = &pack->clips[playhead.clip];
    if (find_within(pack, clip, name, (Window){playhead.time, playhead_span(&playhead, pack).to}, window))
        return true;
    playhead.section = playhead.next == NO_SECTION ? playhead.section : playhead.next;
    return find_within(pack, clip, name, playhead_span(&playhead, pack), window) ||
           clip_window(pack, clip, name, window);
}

/// Frees the targets whose windows overlap the new one. Gives a free one, or else one that has passed, or
/// NULL.
static WarpTarget *choose_target(WarpTarget targets[MAX_WARP_TARGETS], Window window, float time)
{
    WarpTarget *chosen = NULL;
    for (WarpTarget *target = targets; target < targets + MAX_WARP_TARGETS; target++) {
        if (windows_overlap(target->window, window))
            *target = (WarpTarget){0};
        if (target->window.to <= time && (!chosen || target->window.to < chosen->window.to))
            chosen = target;
    }
    return chosen;
}

bool amble_montage_warp(const amble_context *given, amble_character *character, const amble_warp *wanted,
                        amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_montage_warp(given, character, wanted, error));
    amble_context context;
    amble_warp warp;
    sized_read(&warp, sizeof warp, wanted);
    if (!context_require(&context, given, error))
        return false;
    const amble_pack *pack = context.archetype->rig.pack;
    Montages *montages = &character->gameplay.montages;
    if (!montages_move_capsule(montages))
        return FAIL(error, "there is nothing to warp: first play a full-body montage with root_motion");
    if (!is_finite(&warp))
        return FAIL(error, "amble_warp's position, yaw and times must be finite");
    const Playhead playhead = montages->slots[AMBLE_SLOT_FULL_BODY].playhead;
    const Clip *clip = &pack->clips[playhead.clip];
    Window window = {warp.from, warp.to};
    if (warp.window && !find_window(pack, playhead, warp.window, &window))
        return FAIL(error, "clip \"%s\" has no event \"%.80s\"", pack_text(pack, clip->name), warp.window);
    if (!(window.from >= 0 && window.to > window.from && window.to <= clip_duration(clip)))
        return FAIL(error, "a warp's window, here %g to %g s, must be a span within the clip's %g s",
                    window.from, window.to, clip_duration(clip));
    WarpTarget *target = choose_target(montages->root_motion.warp_targets, window, playhead.time);
    if (!target)
        return FAIL(error, "a montage can have %d warps", MAX_WARP_TARGETS);
    NOTE_CALL(character, NULL, GAME_WARP, .warp = warp);
    const Point position = point_load(warp.position);
    const float yaw = wrap_angle(warp.yaw);
    *target = (WarpTarget){body_relative_make(context.collision, warp.body, position, yaw),
                           position,
                           window,
                           yaw,
                           warp.turns != 0,
                           .is_vertical = warp.vertical != 0};
    return true;
}
