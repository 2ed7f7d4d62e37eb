#include "core/pipeline/edits.h"

#include "core/pipeline/writer.h"

#include <string.h>

/// The animation's frame that is nearest to a time.
static int nearest_frame(const Take *take, float time)
{
    return (int)(minimum(time, MAX_SECONDS) * take->rate + 0.5f);
}

/// When the clip starts in its animation.
static float start_time(const ClipPlan *plan, const Take *take)
{
    return (float)nearest_frame(take, plan->time.from) / take->rate;
}

static bool add_notifies(Arena *arena, const ClipPlan *plan, const Take *take, const TakeNotify *given,
                         int given_count, TakeNotify **notifies, int *count, amble_error *error)
{
    const float start = start_time(plan, take);
    const float slack = 0.5f / take->rate;
    for (int i = 0; i < given_count; i++) {
        TakeNotify notify = given[i];
        notify.time -= start;
        if (notify.time < -slack || notify.time > take_duration(take) + slack)
            return FAIL(error, "\"%s\" is at %g s, outside the clip's %g to %g s of its animation",
                        notify.name, given[i].time, start, start + take_duration(take));
        *ARENA_PUSH(arena, *notifies, *count) = notify;
    }
    return true;
}

static bool add_sections(Arena *arena, const ClipPlan *plan, Take *take, amble_error *error)
{
    const float start = start_time(plan, take);
    const float duration = take_duration(take);
    const float slack = 0.5f / take->rate;
    for (const TakeSection *given = plan->sections; given && given < plan->sections + plan->section_count;
         given++) {
        const TakeSection section = {given->name, maximum(given->from - start, 0),
                                     minimum(given->to - start, duration), given->next};
        const bool is_outside = (given->from > 0 && given->from < start - slack) ||
                                (isfinite(given->to) && given->to > start + duration + slack);
        if (is_outside || section.to <= section.from)
            return FAIL(error, "section \"%.80s\" is outside the clip's %g to %g s of its animation",
                        given->name, start, start + duration);
        *ARENA_PUSH(arena, take->sections, take->section_count) = section;
    }
    return true;
}

/// A curve's value in each frame: linear between keys, and constant beyond them.
static float *sample_curve(Arena *arena, const CurveEdit *curve, const Take *take, float start)
{
    float *values = ARENA_ARRAY(arena, float, take->frame_count);
    const CurveKey *key = curve->keys;
    const CurveKey *last = key + curve->key_count - 1;
    for (int frame = 0; frame < take->frame_count; frame++) {
        const float time = start + (float)frame / take->rate;
        while (key < last && key[1].time <= time)
            key++;
        values[frame] =
            key < last ? lerp(key->value, key[1].value, ramp(time, key->time, key[1].time)) : key->value;
    }
    return values;
}

static void add_curve(Arena *arena, const ClipPlan *plan, const CurveEdit *curve, Take *take)
{
    float *values = sample_curve(arena, curve, take, start_time(plan, take));
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        if (strcmp(curve->name, CONTACT_CURVES[side]) != 0)
            continue;
        for (int frame = 0; frame < take->frame_count; frame++)
            values[frame] = clamp(values[frame], 0, 1);
        take->contacts[side] = values;
        return;
    }
    *ARENA_PUSH(arena, take->curves, take->curve_count) = (TakeCurve){curve->name, values};
}

bool edits_cut(Arena *arena, const Take *whole, const ClipPlan *plan, Take *take, amble_error *error)
{
    const int end = whole->frame_count - 1;
    const int first = nearest_frame(whole, plan->time.from);
    const int last = isinf(plan->time.to) ? end : nearest_frame(whole, plan->time.to);
    if (first >= end || last > end + 1)
        return FAIL(error, "\"%s\" is %g s, but the animation lasts %g s", first >= end ? "from" : "to",
                    first >= end ? plan->time.from : plan->time.to, take_duration(whole));
    if (last == first)
        return FAIL(error, "\"from\" and \"to\" fall on the same frame");
    *take = (Take){.name = plan->name, .rig = whole->rig, .rate = whole->rate};
    take->frame_count = int_min(last, end) - first + 1;
    take->locals = ARENA_COPY(arena, Transform, take_frame(whole, first),
                              take->frame_count * whole->rig->skeleton.joint_count);
    return true;
}

bool edits_label(Arena *arena, const ClipPlan *plan, Take *take, amble_error *error)
{
    if (plan->curve_count > MAX_CURVES)
        return FAIL(error, "it has %d curves, over the limit of %d", plan->curve_count, MAX_CURVES);
    for (int i = 0; i < plan->curve_count; i++)
        add_curve(arena, plan, &plan->curves[i], take);
    take->reference = plan->reference;
    return add_sections(arena, plan, take, error) &&
           add_notifies(arena, plan, take, plan->markers, plan->marker_count, &take->markers,
                        &take->marker_count, error) &&
           add_notifies(arena, plan, take, plan->events, plan->event_count, &take->events, &take->event_count,
                        error);
}

static TakeNotify *slice_notifies(Arena *arena, const TakeNotify *notifies, int *count, float from, float to)
{
    TakeNotify *kept = NULL;
    const int given_count = *count;
    *count = 0;
    for (int i = 0; i < given_count; i++)
        if (notifies[i].time >= from && notifies[i].time <= to)
            *ARENA_PUSH(arena, kept, *count) =
                (TakeNotify){notifies[i].name, notifies[i].time - from, notifies[i].duration};
    return kept;
}

Take take_slice(Arena *arena, const Take *take, int first, int last)
{
    Take slice = *take;
    slice.flags &= ~(uint32_t)CLIP_LOOPS;
    slice.frame_count = last - first + 1;
    slice.locals = take_frame(take, first);
    slice.root = ARENA_COPY(arena, Root, take->root + first, slice.frame_count);
    slice.tags = ARENA_COPY(arena, uint32_t, take->tags + first, slice.frame_count);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        slice.contacts[side] += first;
    slice.curves = ARENA_COPY(arena, TakeCurve, take->curves, take->curve_count);
    for (int i = 0; i < slice.curve_count; i++)
        slice.curves[i].values += first;
    const float from = (float)first / take->rate;
    slice.markers = slice_notifies(arena, take->markers, &slice.marker_count, from, (float)last / take->rate);
    slice.events = slice_notifies(arena, take->events, &slice.event_count, from, (float)last / take->rate);
    slice.section_count = 0;
    slice.role_count = 0;
    return slice;
}

/// The frames of a clip's take that an edit covers.
static Range edited_frames(const ClipPlan *plan, const TagEdit *edit, const Take *take)
{
    const int start = nearest_frame(take, plan->time.from);
    const int first = int_max(nearest_frame(take, edit->time.from) - start, 0);
    const int end = int_min(nearest_frame(take, edit->time.to) - start, take->frame_count);
    return (Range){(uint32_t)first, (uint32_t)int_max(end - first, 0)};
}

void edits_tag(const ClipPlan *plan, Take *take)
{
    for (const TagEdit *edit = plan->tags; edit && edit < plan->tags + plan->tag_count; edit++) {
        const Range frames = edited_frames(plan, edit, take);
        const bool only_adds = edit->tags && !(edit->tags & ~GAME_BITS);
        for (uint32_t i = 0; i < frames.count && !only_adds; i++)
            take->tags[frames.first + i] = edit->tags & ~GAME_BITS;
    }
}

uint32_t *edits_frame_game_tags(Arena *arena, const ClipPlan *plan, const Take *take)
{
    uint32_t *tags = ARENA_ARRAY(arena, uint32_t, take->frame_count);
    for (const TagEdit *edit = plan->tags; edit && edit < plan->tags + plan->tag_count; edit++) {
        const Range frames = edited_frames(plan, edit, take);
        for (uint32_t i = 0; i < frames.count; i++)
            tags[frames.first + i] |= edit->tags & GAME_BITS;
    }
    return tags;
}

uint32_t edits_game_tags(const ClipPlan *plan, const Take *whole)
{
    Arena arena = {0};
    Take cut = {.rate = whole->rate};
    const int last = int_min(nearest_frame(whole, plan->time.to), whole->frame_count - 1);
    cut.frame_count = int_max(last - nearest_frame(whole, plan->time.from), 0);
    const uint32_t *tags = edits_frame_game_tags(&arena, plan, &cut);
    uint32_t common = cut.frame_count > 0 ? GAME_BITS : 0;
    for (int frame = 0; frame < cut.frame_count; frame++)
        common &= tags[frame];
    arena_free(&arena);
    return common;
}

void edits_record_tags(Arena *arena, ClipPlan *plan, const Take *take)
{
    const int first = nearest_frame(take, plan->time.from);
    plan->tags = NULL;
    plan->tag_count = 0;
    for (int frame = 0; frame < take->frame_count; frame++) {
        if (frame > 0 && take->tags[frame] == take->tags[frame - 1])
            continue;
        // Milliseconds are easier to read, and still name the frame.
        const float time = roundf(1000 * (float)(first + frame) / take->rate) / 1000;
        if (frame > 0)
            plan->tags[plan->tag_count - 1].time.to = time;
        *ARENA_PUSH(arena, plan->tags, plan->tag_count) = (TagEdit){{time, INFINITY}, take->tags[frame]};
    }
}
