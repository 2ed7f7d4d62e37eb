#include "formats/manifest/overlays.h"

#include "core/starter/props.h"
#include "formats/json/writer.h"
#include "formats/manifest/table.h"

#include <string.h>

static const char *const WEAPON_STANCE_NAMES[WEAPON_STANCES] = {"relaxed", "ready", "aiming"};
#define POSE_KEYS "clip", "crouched", "walk", "run", "sprint", "crouched_walk"
static const char *const POSE_NAMES[STANCE_POSES] = {POSE_KEYS};
static const char *const HAND_NAMES[] = {"left", "right", NULL};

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

/// Reads a weapon stance, given as a clip's name alone or as an object.
static WeaponStancePlan read_stance(Field field, bool two_handed)
{
    if (!field_exists(field) || json_is_string(field.value))
        return (WeaponStancePlan){.clips = {field_text(field, NULL)}, .two_handed = two_handed};
    field_check_keys(field, KEYS(POSE_KEYS, "two_handed", "layers"));
    WeaponStancePlan hold = {.two_handed = field_bool(field_get(field, "two_handed"), two_handed)};
    field_require(field_get(field, POSE_NAMES[POSE_STANDING]));
    for (StancePose pose = 0; pose < STANCE_POSES; pose++)
        hold.clips[pose] = field_text(field_get(field, POSE_NAMES[pose]), NULL);
    hold.layers = read_layers(field_get(field, "layers"));
    return hold;
}

static OverlayPlan read_overlay(Field field, const char *name)
{
    if (!name[0] || strcmp(name, "default") == 0)
        field_fail(field, "needs a name other than \"default\", which is the pose with no overlay");
    field_check_keys(field, KEYS("hand", "two_handed", "prop", "socket", "relaxed", "ready", "aiming"));
    OverlayPlan plan = {.name = name, .location = field_location(field)};
    plan.hand = field_choice(field_get(field, "hand"), NO_HAND, HAND_NAMES);
    const int prop = field_choice(field_get(field, "prop"), -1, PROP_NAMES);
    plan.prop = prop < 0 ? NULL : PROP_NAMES[prop];
    const Field socket = field_get(field, "socket");
    field_check_keys(socket, KEYS("position", "rotation"));
    manifest_read_offset(socket, &plan.socket_position, &plan.socket_angles);

    field_require(field_get(field, WEAPON_STANCE_NAMES[WEAPON_RELAXED]));
    const bool two_handed = field_bool(field_get(field, "two_handed"), false);
    bool needs_hand = plan.prop || field_exists(socket);
    for (WeaponStance hold = 0; hold < WEAPON_STANCES; hold++) {
        plan.holds[hold] = read_stance(field_get(field, WEAPON_STANCE_NAMES[hold]), two_handed);
        needs_hand |= plan.holds[hold].two_handed;
    }
    if (needs_hand && plan.hand == NO_HAND)
        field_fail(field, "holds something, so it needs a \"hand\": \"left\" or \"right\"");
    return plan;
}

void manifest_read_overlays(Field overlays, Manifest *manifest)
{
    for (const char **name = field_keys(overlays); *name && !overlays.document->failed; name++) {
        TABLE_PUT(overlays.document->arena, manifest->overlays, manifest->overlay_count,
                  read_overlay(field_get(overlays, *name), *name));
        if (manifest->overlay_count > MAX_OVERLAYS)
            field_fail(overlays, "holds more than the limit of %d", MAX_OVERLAYS);
    }
}

static json_t *json_of_stance(const WeaponStancePlan *hold)
{
    json_t *layers = json_object();
    for (const LayerEdit *edit = hold->layers; edit && edit->name; edit++)
        json_put(layers, edit->name, json_of_float(edit->value));
    json_t *stance = json_object();
    for (StancePose pose = 0; pose < STANCE_POSES; pose++)
        json_put(stance, POSE_NAMES[pose], hold->clips[pose] ? json_of_text(hold->clips[pose]) : NULL);
    json_put(stance, "two_handed", json_boolean(hold->two_handed));
    json_put(stance, "layers", json_unless_empty(layers));
    return stance;
}

static json_t *json_of_overlay(const OverlayPlan *plan)
{
    json_t *overlay = plan->hand == NO_HAND
                          ? json_object()
                          : json_pack("{ss so}", "hand", HAND_NAMES[plan->hand], "socket",
                                      json_of_offset(plan->socket_position, plan->socket_angles));
    if (plan->prop)
        json_put(overlay, "prop", json_string(plan->prop));
    for (WeaponStance hold = 0; hold < WEAPON_STANCES; hold++)
        if (plan->holds[hold].clips[0])
            json_put(overlay, WEAPON_STANCE_NAMES[hold], json_of_stance(&plan->holds[hold]));
    return overlay;
}

json_t *json_of_overlays(const Manifest *manifest)
{
    json_t *overlays = json_object();
    for (int i = 0; i < manifest->overlay_count; i++)
        json_put(overlays, manifest->overlays[i].name, json_of_overlay(&manifest->overlays[i]));
    return overlays;
}
