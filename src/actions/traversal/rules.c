#include "actions/traversal/rules.h"

#include "base/error.h"
#include "base/memory.h"
#include "pack/role.h"

#define RULE(kind, role, ...)                                                   \
    {                                                                           \
        sizeof(amble_traversal_rule), AMBLE_TRAVERSAL_##kind, role, __VA_ARGS__ \
    }

static const amble_traversal_rule DEFAULT_RULES[] = {
    RULE(HURDLE, "traverse.hurdle", .height = {0, 1.05f}, .depth = {0, 0.6f}, .speed = {2, 0}),
    RULE(HURDLE, "traverse.hurdle", .height = {0, 0.75f}, .depth = {0, 0.6f}),
    RULE(HURDLE, "traverse.vault", .height = {0, 1.3f}, .depth = {0, 0.6f}),
    RULE(VAULT, "traverse.hurdle", .height = {0, 0.75f}, .depth = {0, 0.6f}),
    RULE(VAULT, "traverse.vault", .height = {0, 1.3f}, .depth = {0, 0.6f}),
    RULE(MANTLE, "traverse.mantle", .depth = {0.28f, 0}),
    RULE(CATCH, "traverse.catch", .depth = {0.28f, 0}),
};

int ledge_clips_find(const LedgeClips *clip_table, int clip)
{
    for (int i = 0; i < clip_table->clip_count; i++)
        if (clip_table->clips[i].clip == clip)
            return i;
    return -1;
}

/// A clip with no release window is not a traversal clip, whatever its role.
static void add_clip(LedgeClips *clip_table, const amble_pack *pack, uint32_t index)
{
    const Clip *clip = &pack->clips[index];
    LedgeClip found = {.clip = (int32_t)index};
    for (LedgeWindow window = 0; window < LEDGE_WINDOWS; window++)
        clip_window(pack, clip, ledge_window_name(window), &found.windows[window]);
    Window *entry = &found.windows[LEDGE_ENTRY];
    const float release = minimum(found.windows[LEDGE_RELEASE].from, clip_duration(clip));
    found.windows[LEDGE_RELEASE].from = release;
    if (entry->to < release && !clip_loops(clip) && clip_table->clip_count < MAX_LEDGE_CLIPS)
        clip_table->clips[clip_table->clip_count++] = found;
}

void ledge_clips_gather(LedgeClips *clip_table, const RigBinding *rig)
{
    const amble_pack *pack = rig->pack;
    for (int item = 0; item < rig->items.count; item++) {
        for (const ClipRole *role = pack->roles; role < pack->roles + pack->role_count; role++) {
            const char *name = rig_role_of_item(rig, role, item);
            if (!name || !role_is_kind_of(name, "traverse"))
                continue;
            if (ledge_clips_find(clip_table, (int)role->clip) < 0)
                add_clip(clip_table, pack, role->clip);
            const int index = ledge_clips_find(clip_table, (int)role->clip);
            clip_table->item_clips[item] |= index < 0 ? 0 : 1u << index;
        }
    }
}

static uint32_t clips_with_role(const LedgeClips *clip_table, const amble_pack *pack, const char *name)
{
    uint32_t clips = 0;
    for (const ClipRole *role = pack->roles; role < pack->roles + pack->role_count; role++) {
        const int index = ledge_clips_find(clip_table, (int)role->clip);

        if (index >= 0 && role_is_kind_of(role_without_item(pack_text(pack, role->name)), name))
            clips |= 1u << index;
    }
    return clips;
}

static bool is_range(const float range[2])
{
    return range[0] >= 0 && (range[1] == 0 || range[1] >= range[0]);
}

static bool check_rule(const amble_traversal_rule *rule, uint32_t index, amble_error *error)
{
    if (rule->kind < AMBLE_TRAVERSAL_MANTLE || rule->kind > AMBLE_TRAVERSAL_HURDLE)
        return FAIL(error, "traversal rule %u: its kind is %u, which is no mantle, catch, vault or hurdle",
                    index, rule->kind);
    if (!rule->role)
        return FAIL(error, "traversal rule %u has no role", index);
    if (!is_range(rule->height) || !is_range(rule->depth) || !is_range(rule->speed))
        return FAIL(error, "traversal rule %u: each range must start at 0 or more, and not end below that",
                    index);
    return true;
}

bool rules_make(TraversalRules *made, const LedgeClips *clip_table, const amble_pack *pack,
                const amble_traversal_rule *given, uint32_t count, amble_error *error)
{
    const amble_traversal_rule *rules = given ? given : DEFAULT_RULES;
    count = given ? count : (uint32_t)COUNT_OF(DEFAULT_RULES);
    if (count > MAX_TRAVERSAL_RULES)
        return FAIL(error, "there are %u traversal rules, over the limit of %d", count, MAX_TRAVERSAL_RULES);
    TraversalRules table = {.count = count};
    for (uint32_t i = 0; i < count; i++) {
        amble_traversal_rule rule;
        sized_read(&rule, sizeof rule, (const char *)rules + (size_t)i * rules->size);
        if (!check_rule(&rule, i, error))
            return false;
        table.list[i] = (TraversalRule){rule.kind,
                                        clips_with_role(clip_table, pack, rule.role),
                                        {rule.height[0], rule.height[1]},
                                        {rule.depth[0], rule.depth[1]},
                                        {rule.speed[0], rule.speed[1]}};
        if (given && table.list[i].clips == 0)
            return FAIL(error, "traversal rule %u: the pack has no traversal clip with the role \"%.80s\"", i,
                        rule.role);
    }
    *made = table;
    return true;
}

static bool is_within(float value, const float range[2])
{
    return value >= range[0] && (range[1] == 0 || value <= range[1]);
}

bool rule_fits(const TraversalRule *rule, float height, float depth, float speed)
{
    return is_within(height, rule->height) && is_within(depth, rule->depth) && is_within(speed, rule->speed);
}
