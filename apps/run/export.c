#include "run/export.h"

#include "formats/common/poses.h"
#include "pack/overlays.h"
#include "scenario/held.h"

#include <string.h>

enum {
    MAX_EXPORT_BYTES = 512 << 20
};

static void list_props(Export *export, Arena *arena, const Scenario *scenario, const amble_pack *pack)
{
    for (uint32_t index = 1; index <= (uint32_t)pack->overlay_count; index++) {
        bool is_used = false;
        for (int i = 0; i < scenario->entry_count; i++)
            is_used |= strcmp(scenario->entries[i].overlay, pack_overlay_name(pack, index)) == 0;
        if (is_used && pack_text(pack, pack_overlay(pack, index)->prop)[0])
            *ARENA_PUSH(arena, export->props, export->prop_count) = index;
    }
}

/// Moves each prop from its hand to a node of its own, whose scale can then put it away.
static void add_prop_nodes(const Export *export, Arena *arena, const amble_pack *pack, Scene *scene)
{
    for (int i = 0; i < export->prop_count; i++) {
        SkinJoint *skin = &scene->mesh.skin[scene->mesh.skin_count - export->prop_count + i];
        const Node node = {
            .name = arena_format(arena, "amble_held_%s", pack_overlay_name(pack, export->props[i])),
            .parent = (int)skin->joint,
            .local = pack_overlay(pack, export->props[i])->socket,
            .is_joint = true};
        *skin = (SkinJoint){(uint32_t)scene->node_count, MATRIX_IDENTITY};
        *ARENA_PUSH(arena, scene->nodes, scene->node_count) = node;
    }
}

static Scene rest_scene(const Export *export, Arena *arena, const amble_pack *pack)
{
    const Skeleton *skeleton = &pack->skeleton;
    const Mesh body = body_mesh(arena, pack);
    Scene scene = {.units_known = true,
                   .mesh = mesh_with_props(arena, &body, pack, export->props, export->prop_count)};
    *ARENA_PUSH(arena, scene.nodes, scene.node_count) =
        (Node){.name = CAPSULE_NODE, .parent = NO_JOINT, .local = TRANSFORM_IDENTITY};
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        *ARENA_PUSH(arena, scene.nodes, scene.node_count) = (Node){.name = pack_joint_name(pack, joint),
                                                                   .parent = skeleton->parents[joint] + 1,
                                                                   .local = skeleton->rest[joint],
                                                                   .is_joint = true};
    for (int i = 0; i < scene.mesh.skin_count; i++)
        scene.mesh.skin[i].joint++;
    add_prop_nodes(export, arena, pack, &scene);
    return scene;
}

bool export_start(Export *export, Arena *arena, const Simulation *simulation, amble_error *error)
{
    const int tick_count = scenario_tick_count(simulation->scenario);
    *export = (Export){0};
    list_props(export, arena, simulation->scenario, simulation->pack);
    const int node_count = 1 + simulation->pack->skeleton.joint_count + export->prop_count;
    if ((double)tick_count * node_count * sizeof(Transform) > MAX_EXPORT_BYTES)
        return FAIL(error, "%s: %d ticks make a GLB of over %d MiB; shorten the run or lower --hz",
                    simulation->scenario->path, tick_count, MAX_EXPORT_BYTES >> 20);
    export->scene = rest_scene(export, arena, simulation->pack);
    export->times = ARENA_ARRAY(arena, float, tick_count);
    export->locals = ARENA_ARRAY(arena, Transform, tick_count * node_count);
    return true;
}

static Transform node_local(const Export *export, const Simulation *simulation, int node)
{
    const BodySnapshot *now = &simulation->now;
    const int prop = node - 1 - simulation->pack->skeleton.joint_count;
    if (node == 0)
        return root_transform((Root){point_sub(now->position, (Point){0, 0, 0}), now->yaw});
    if (prop < 0)
        return simulation->locals[node - 1];
    Transform socket = export->scene.nodes[node].local;
    socket.scale = vec3_scale(socket.scale, now->held == export->props[prop] ? now->held_presence : 0);
    return socket;
}

void export_add(Export *export, const Simulation *simulation)
{
    const int key = export->key_count++;
    export->times[key] = (float)simulation->now.time;
    const int node_count = export->scene.node_count;
    for (int node = 0; node < node_count; node++)
        export->locals[key * node_count + node] = node_local(export, simulation, node);
}

const Scene *export_finish(Export *export, Arena *arena)
{
    scene_add_poses(arena, &export->scene, "run", export->locals, export->times, export->key_count);
    return &export->scene;
}
