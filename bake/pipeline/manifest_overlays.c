#include "pipeline/manifest_overlays.h"

#include "starter/props.h"

#include <string.h>

static const char *const HOLD_NAMES[HOLD_COUNT] = {"relaxed", "ready", "aiming"};
static const char *const HAND_NAMES[] = {"left", "right", NULL};

static const double FURTHEST_SOCKET = 10; ///< Metres.

static const LayerEdit *read_layers(Field object)
{
    field_check_keys(object, LAYER_NAMES);
    LayerEdit *edits = ARENA_ARRAY(object.document->arena, LayerEdit, LAYER_COUNT + 1);
    int count = 0;
    for (OverlayLayer layer = 0; layer < LAYER_COUNT; layer++) {
        const Field field = field_get(object, LAYER_NAMES[layer]);
        if (field_exists(field))
            edits[count++] =
                (LayerEdit){LAYER_NAMES[layer], (float)field_number(field, 0, layer_lowest(layer), 1)};
    }
    return edits;
}

/// A clip's name alone, or an object.
static HoldPlan read_hold(Field field, bool two_handed)
{
    if (!field_exists(field) || json_is_string(field.value))
        return (HoldPlan){.clips = {field_text(field, NULL)}, .two_handed = two_handed};
    field_check_keys(field, KEYS("clip", "crouched", "two_handed", "layers"));
    HoldPlan hold = {.two_handed = field_bool(field_get(field, "two_handed"), two_handed)};
    hold.clips[0] = field_text(field_require(field_get(field, "clip")), NULL);
    hold.clips[1] = field_text(field_get(field, "crouched"), NULL);
    hold.layers = read_layers(field_get(field, "layers"));
    return hold;
}

static Vec3 read_vector(Field field, double limit)
{
    float values[3] = {0};
    field_floats(field, values, 3, limit);
    return vec3_load(values);
}

static OverlayPlan read_overlay(Field field, const char *name)
{
    if (!name[0] || strcmp(name, "default") == 0)
        field_fail(field, "needs a name other than \"default\", which is the pose with no overlay");
    field_check_keys(field, KEYS("hand", "two_handed", "prop", "socket", "relaxed", "ready", "aiming"));
    OverlayPlan plan = {.name = name,
                        .place =
                            arena_format(field.document->arena, "%s: %s", field.document->path, field.path)};
    plan.hand = field_choice(field_get(field, "hand"), NO_HAND, HAND_NAMES);
    const int prop = field_choice(field_get(field, "prop"), -1, PROP_NAMES);
    plan.prop = prop < 0 ? NULL : PROP_NAMES[prop];
    const Field socket = field_get(field, "socket");
    field_check_keys(socket, KEYS("position", "rotation"));
    plan.socket_place = read_vector(field_get(socket, "position"), FURTHEST_SOCKET);
    plan.socket_angles = read_vector(field_get(socket, "rotation"), 360);

    field_require(field_get(field, HOLD_NAMES[HOLD_RELAXED]));
    const bool two_handed = field_bool(field_get(field, "two_handed"), false);
    bool needs_hand = plan.prop || field_exists(socket);
    for (Hold hold = 0; hold < HOLD_COUNT; hold++) {
        plan.holds[hold] = read_hold(field_get(field, HOLD_NAMES[hold]), two_handed);
        needs_hand |= plan.holds[hold].two_handed;
    }
    if (needs_hand && plan.hand == NO_HAND)
        field_fail(field, "holds something, so it needs a \"hand\": \"left\" or \"right\"");
    return plan;
}

void manifest_read_overlays(Field overlays, Manifest *manifest)
{
    for (const char **name = field_keys(overlays); *name && !overlays.document->failed; name++) {
        int index = 0;
        while (index < manifest->overlay_count && strcmp(manifest->overlays[index].name, *name) != 0)
            index++;
        if (index == manifest->overlay_count)
            ARENA_PUSH(overlays.document->arena, manifest->overlays, manifest->overlay_count)->name = *name;
        manifest->overlays[index] = read_overlay(field_get(overlays, *name), *name);
        if (manifest->overlay_count > MAX_OVERLAYS)
            field_fail(overlays, "holds more than the limit of %d", MAX_OVERLAYS);
    }
}

static void put_vector(Page *page, const char *key, Vec3 v)
{
    page_put(page, "\"%s\": [%s, %s, %s]", key, page_number(page, v.x), page_number(page, v.y),
             page_number(page, v.z));
}

static void put_hold(Page *page, const char *name, const HoldPlan *hold)
{
    page_begin(page, arena_format(&page->arena, "\"%s\": {", name));
    page_put(page, "\"clip\": %s", page_quoted(page, hold->clips[0]));
    if (hold->clips[1])
        page_put(page, "\"crouched\": %s", page_quoted(page, hold->clips[1]));
    page_put(page, "\"two_handed\": %s", hold->two_handed ? "true" : "false");
    if (hold->layers && hold->layers->name) {
        page_begin(page, "\"layers\": {");
        for (const LayerEdit *edit = hold->layers; edit->name; edit++)
            page_put(page, "\"%s\": %s", edit->name, page_number(page, edit->value));
        page_end(page, '}');
    }
    page_end(page, '}');
}

static void put_overlay(Page *page, const OverlayPlan *plan)
{
    page_begin(page, arena_format(&page->arena, "%s: {", page_quoted(page, plan->name)));
    if (plan->hand != NO_HAND) {
        page_put(page, "\"hand\": \"%s\"", HAND_NAMES[plan->hand]);
        page_begin(page, "\"socket\": {");
        put_vector(page, "position", plan->socket_place);
        put_vector(page, "rotation", plan->socket_angles);
        page_end(page, '}');
    }
    if (plan->prop)
        page_put(page, "\"prop\": \"%s\"", plan->prop);
    for (Hold hold = 0; hold < HOLD_COUNT; hold++)
        if (plan->holds[hold].clips[0])
            put_hold(page, HOLD_NAMES[hold], &plan->holds[hold]);
    page_end(page, '}');
}

void manifest_put_overlays(Page *page, const Manifest *manifest)
{
    if (manifest->overlay_count == 0)
        return;
    page_begin(page, "\"overlays\": {");
    for (int i = 0; i < manifest->overlay_count; i++)
        put_overlay(page, &manifest->overlays[i]);
    page_end(page, '}');
}
