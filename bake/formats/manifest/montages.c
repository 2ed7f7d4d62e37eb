#include "formats/manifest/montages.h"

#include "formats/json/writer.h"
#include "formats/manifest/table.h"
#include "pack/montage_data.h"

static const char *const SPACE_NAMES[] = {"local", "mesh", NULL};

static MaskPlan read_mask(Field field, const char *name)
{
    MaskPlan plan = {.name = name, .location = field_location(field)};
    for (const char **joint = field_keys(field); *joint; joint++)
        *ARENA_PUSH(field.document->arena, plan.weights, plan.weight_count) =
            (NamedValue){*joint, (float)field_number(field_get(field, *joint), 0, 0, 1)};
    if (!name[0] || plan.weight_count == 0)
        field_fail(field, "needs a name, and a weight for at least one joint");
    return plan;
}

void manifest_read_masks(Field masks, Manifest *manifest)
{
    for (const char **name = field_keys(masks); *name && !masks.document->failed; name++) {
        TABLE_PUT(masks.document->arena, manifest->masks, manifest->mask_count,
                  read_mask(field_get(masks, *name), *name));
        if (manifest->mask_count > MAX_PACK_MASKS)
            field_fail(masks, "holds more than the limit of %d", MAX_PACK_MASKS);
    }
}

static SocketPlan read_socket(Field field, const char *name)
{
    field_check_keys(field, KEYS("joint", "overlay", "position", "rotation"));
    SocketPlan plan = {.name = name, .location = field_location(field)};
    plan.joint = field_text(field_get(field, "joint"), NULL);
    plan.overlay = field_text(field_get(field, "overlay"), NULL);
    manifest_read_offset(field, &plan.position, &plan.angles);
    if (!name[0] || !plan.joint == !plan.overlay)
        field_fail(field, "needs a name, and either a \"joint\" or an \"overlay\"");
    return plan;
}

void manifest_read_sockets(Field sockets, Manifest *manifest)
{
    for (const char **name = field_keys(sockets); *name && !sockets.document->failed; name++) {
        TABLE_PUT(sockets.document->arena, manifest->sockets, manifest->socket_count,
                  read_socket(field_get(sockets, *name), *name));
        if (manifest->socket_count > MAX_SOCKETS)
            field_fail(sockets, "holds more than the limit of %d", MAX_SOCKETS);
    }
}

TakeReference manifest_read_additive(Field additive)
{
    if (!field_exists(additive))
        return (TakeReference){0};
    field_check_keys(additive, KEYS("clip", "time", "space"));
    TakeReference reference = {.is_additive = true, .clip = field_text(field_get(additive, "clip"), NULL)};
    const Field time = field_get(additive, "time");
    if (!reference.clip && !field_exists(time))
        field_fail(additive, "needs its reference pose: a \"clip\", or a \"time\" in this one, such as 0");
    reference.time = (float)field_number(time, 0, 0, MAX_SECONDS);
    reference.in_mesh_space = field_choice(field_get(additive, "space"), 0, SPACE_NAMES);
    return reference;
}

json_t *json_of_masks(const Manifest *manifest)
{
    json_t *masks = json_object();
    for (int i = 0; i < manifest->mask_count; i++)
        json_put(masks, manifest->masks[i].name,
                 json_of_values(manifest->masks[i].weights, manifest->masks[i].weight_count));
    return masks;
}

json_t *json_of_sockets(const Manifest *manifest)
{
    json_t *sockets = json_object();
    for (int i = 0; i < manifest->socket_count; i++) {
        const SocketPlan *plan = &manifest->sockets[i];
        json_t *socket = json_of_offset(plan->position, plan->angles);
        json_put(socket, plan->joint ? "joint" : "overlay",
                 json_of_text(plan->joint ? plan->joint : plan->overlay));
        json_put(sockets, plan->name, socket);
    }
    return sockets;
}

json_t *json_of_additive(TakeReference reference)
{
    if (!reference.is_additive)
        return NULL;
    return json_pack("{ss* so ss}", "clip", reference.clip, "time", json_of_float(reference.time), "space",
                     SPACE_NAMES[reference.in_mesh_space]);
}
