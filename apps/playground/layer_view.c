#include "playground/layer_view.h"

#include "scenario/held.h"

enum {
    COLOR_PLAIN = 0xc4c8cf,
    COLOR_COVERED = 0xe0322a
};

/// The part of the joint that moves a vertex most.
static BodyPart part_of_vertex(const Mesh *mesh, const BodyPartMap *map, const Vertex *vertex)
{
    int heaviest = 0;
    for (int i = 1; i < 4; i++)
        if (vertex->weights[i] > vertex->weights[heaviest])
            heaviest = i;
    return map->parts[mesh->skin[vertex->joints[heaviest]].joint];
}

LayerView layer_view_create(Arena *arena, const Mesh *body, const amble_pack *pack)
{
    BodyPartMap map;
    body_part_map_build(&map, &pack->skeleton);
    LayerView view = {0};
    for (int joint = 0; joint < pack->skeleton.joint_count; joint++)
        view.joints[map.parts[joint]] = joint;

    Mesh mesh = {.vertices = body->vertices,
                 .vertex_count = body->vertex_count,
                 .skin = body->skin,
                 .skin_count = body->skin_count};
    for (BodyPart part = 0; part < PART_COUNT; part++) {
        const int first = mesh.index_count;
        for (int i = 0; i < body->index_count; i++)
            if (part_of_vertex(body, &map, &body->vertices[body->indices[i - i % 3]]) == part)
                *ARENA_PUSH(arena, mesh.indices, mesh.index_count) = body->indices[i];
        *ARENA_PUSH(arena, mesh.parts, mesh.part_count) = (MeshPart){
            {(uint32_t)first, (uint32_t)(mesh.index_count - first)}, {1, 1, 1, 1}, .image = NO_IMAGE};
    }
    mesh = mesh_with_every_prop(arena, &mesh, pack);
    view.model = model_create(arena, &mesh);
    return view;
}

void layer_view_update(const LayerView *view, const Simulation *simulation)
{
    for (BodyPart part = 0; part < PART_COUNT; part++) {
        const float weight = amble_character_overlay_weight(simulation->archetype, simulation->character,
                                                            (uint32_t)view->joints[part]);
        vec3_store(view->model.mesh.parts[part].color,
                   vec3_lerp(color_to_linear(COLOR_PLAIN), color_to_linear(COLOR_COVERED), weight));
    }
}
