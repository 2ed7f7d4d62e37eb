// Picks the clip, and the time in it, through which an interaction is reached soonest.
#include "character/interaction.h"

static const float ENTRY_INTERVAL = 0.1f; ///< Seconds between the times that are tried.
static const int MOST_ENTRIES = 50;       ///< In one clip.
static const float SHORTEST_WARP = 0.4f;  ///< Seconds of the window that a late entry must leave.

// A clip can be walked into where its root goes ahead this fast, in m/s, and turns no faster than this.
static const float SLOWEST_ENTRY = 0.5f;
static const float AHEAD_COSINE = 0.9f;
static const float FASTEST_ENTRY_TURN = 45 * DEGREES;

static const float LEAD_IN =
    0.8f; ///< Metres before such an entry from which the character walks straight at it.
static const float WIDEST_ENTRY = 30 * DEGREES; ///< It needs no lead-in from within this angle.
static const float NEAR = 0.15f;                ///< Metres within which the way to a place has no direction.

// The cost of an entry is in seconds.
static const float WALKING_SPEED = 1.3f;
static const float TURNING_SPEED = 120 * DEGREES;
static const float STOPPING_COST = 0.5f;
static const float CLAMBERING_COST =
    10; ///< For a way that leads over something at the shins, such as the bench.

static const float SHIN_HEIGHT = 0.25f;
static const float THINNING =
    0.8f; ///< Of the capsule's radius, so that an entry beside a wall counts as clear.

typedef struct Entry {
    Point position;
    Point lead_in;
    float yaw;
    float speed; ///< 0 unless it can be walked into.
    bool has_lead_in;
} Entry;

/// Where the character sets out from.
typedef struct Origin {
    Point position;
    float yaw;
} Origin;

bool interaction_window(const amble_pack *pack, uint32_t clip, const char *name, Window *window)
{
    *window = (Window){0};
    return clip_window(pack, &pack->clips[clip], name ? name : "align", window) || !name;
}

static float walking_speed_at(const amble_pack *pack, const Clip *clip, float time, float size)
{
    const Root step = clip_root_step(pack, clip, time, time + ENTRY_INTERVAL);
    const float speed = vec3_length(vec3_flat(step.position)) / ENTRY_INTERVAL;
    const bool walks = speed > SLOWEST_ENTRY * size &&
                       step.position.z > AHEAD_COSINE * speed * ENTRY_INTERVAL &&
                       fabsf(step.yaw) < FASTEST_ENTRY_TURN * ENTRY_INTERVAL;
    return walks ? speed : 0;
}

/// The seconds to turn toward a place and walk there. It moves the origin to that place.
static float walk_cost(Origin *from, Point to, float size)
{
    const Vec3 way = vec3_flat(point_sub(to, from->position));
    const float yaw = vec3_length(way) > NEAR * size ? vec3_yaw(way) : from->yaw;
    const float turn = fabsf(wrap_angle(yaw - from->yaw));
    *from = (Origin){to, yaw};
    return vec3_length(way) / (WALKING_SPEED * size) + turn / TURNING_SPEED;
}

static float approach_cost(Origin from, Entry *entry, float size)
{
    const Vec3 way = vec3_flat(point_sub(entry->position, from.position));
    const float heading = vec3_length(way) > NEAR * size ? vec3_yaw(way) : from.yaw;
    entry->has_lead_in = entry->speed > 0 && fabsf(wrap_angle(heading - entry->yaw)) > WIDEST_ENTRY;
    entry->lead_in = point_add(entry->position, vec3_scale(vec3_from_yaw(entry->yaw), -LEAD_IN * size));
    float cost = entry->has_lead_in ? walk_cost(&from, entry->lead_in, size) : 0;
    cost += walk_cost(&from, entry->position, size);
    return cost + fabsf(wrap_angle(entry->yaw - from.yaw)) / TURNING_SPEED +
           (entry->speed == 0 && vec3_length(way) > NEAR * size ? STOPPING_COST : 0);
}

static bool is_clear(const Tick *tick, Point from, Point to, float above)
{
    Capsule capsule = mover_capsule(tick->mover, tick->mover_settings);
    capsule.bottom = point_raise(from, above);
    capsule.radius *= THINNING;
    capsule.height = maximum(capsule.height - above, 2 * capsule.radius);
    Hit hit;
    return !collision_sweep(tick->collision, capsule, vec3_flat(point_sub(to, from)), &hit) ||
           (above >= tick->mover_settings->step_height &&
            mover_can_walk_on(tick->mover_settings, hit.normal));
}

static float obstacle_cost(const Tick *tick, Point from, const Entry *entry)
{
    const float heights[] = {tick->mover_settings->step_height, SHIN_HEIGHT * tick->rig->metrics.size};
    Point via = entry->has_lead_in ? entry->lead_in : from;
    via.y = from.y;
    for (int i = 0; i < 2; i++)
        if (!is_clear(tick, from, via, heights[i]) || !is_clear(tick, via, entry->position, heights[i]))
            return i == 0 ? INFINITY : CLAMBERING_COST;
    return 0;
}

static Origin origin_of(const PathPlan *plan, const Mover *mover)
{
    Origin origin = {mover->position, mover->yaw};
    for (int i = 0; i < plan->count; i++)
        walk_cost(&origin, plan->points[i], 1);
    return origin;
}

bool interaction_choose(Interaction *interaction, PathPlan *plan, const amble_interaction *asked,
                        const Tick *tick)
{
    const amble_pack *pack = tick->rig->pack;
    const float size = tick->rig->metrics.size;
    const Origin origin = origin_of(plan, tick->mover);
    float least = INFINITY;
    Entry best = {0};
    for (uint32_t choice = 0; choice < asked->clip_count; choice++) {
        const amble_interaction_clip *option = &asked->clips[choice];
        const Clip *clip = &pack->clips[option->clip];
        const Point target = point_add(point_load(asked->position),
                                       vec3_turn(vec3_flat(vec3_load(option->offset)), asked->yaw));
        const float target_yaw = wrap_angle(asked->yaw + option->yaw);
        Window window;
        interaction_window(pack, option->clip, asked->window, &window);
        for (int i = 0; i < MOST_ENTRIES; i++) {
            const float time = (float)i * ENTRY_INTERVAL;
            const bool may_walk_in = !asked->waits && time + SHORTEST_WARP <= window.to;
            const Root left = clip_root_step(pack, clip, time, maximum(window.to, time));
            Entry entry = {.yaw = wrap_angle(target_yaw - left.yaw),
                           .speed = may_walk_in ? interaction->rate * walking_speed_at(pack, clip, time, size)
                                                : 0};
            if (i > 0 && entry.speed == 0)
                continue;
            entry.position =
                point_add(target, vec3_turn(vec3_scale(vec3_flat(left.position), -1), entry.yaw));
            float cost = approach_cost(origin, &entry, size) + (window.to - time) / interaction->rate;
            cost += cost < least ? obstacle_cost(tick, origin.position, &entry) : 0;
            if (cost >= least)
                continue;
            least = cost;
            best = entry;
            interaction->target = body_relative_make(tick->collision, asked->body, target, target_yaw);
            interaction->window = window;
            interaction->choice = choice;
            interaction->clip = option->clip;
            interaction->entry_time = time;
        }
    }
    if (best.has_lead_in)
        plan->points[plan->count++] = best.lead_in;
    plan->points[plan->count++] = best.position;
    plan->yaw = best.yaw;
    plan->turns = true;
    plan->end_speed = best.speed;
    plan->body = asked->body;
    return least < INFINITY;
}

static bool needs_clip(const void *interaction)
{
    return interaction_is_active(interaction);
}

const StateField INTERACTION_FIELDS[] = {
    {MEMBER(Interaction, target), FIELD_STRUCT, BODY_RELATIVE_FIELDS},
    {MEMBER(Interaction, window), FIELD_FLOAT},
    {MEMBER(Interaction, status), FIELD_INT, .count = AMBLE_INTERACTION_FAILED + 1},
    {MEMBER(Interaction, choice), FIELD_INT},
    {MEMBER(Interaction, clip), FIELD_CLIP, .is_in_use = needs_clip},
    {MEMBER(Interaction, ending), FIELD_INT, .count = AMBLE_ENDING_LOOP + 1},
    {MEMBER(Interaction, entry_time), FIELD_FLOAT},
    {MEMBER(Interaction, rate), FIELD_FLOAT},
    {MEMBER(Interaction, waits), FIELD_FLAG},
    {MEMBER(Interaction, has_lined_up), FIELD_FLAG},
    {MEMBER(Interaction, unused), FIELD_UNUSED},
    {0},
};
