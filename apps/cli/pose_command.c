// The options and the work of `amble pose`.
#include "base/spelling.h"
#include "cli/command.h"
#include "core/rig/import.h"
#include "core/support/text.h"
#include "formats/json/writer.h"
#include "formats/read.h"

#include <stdlib.h>
#include <string.h>

/// Gives an empty animation, which is the zero pose under the constraints, if the file has none and none was
/// asked for.
static bool find_clip(const Scene *scene, const char *wanted, const Animation **animation, amble_error *error)
{
    static const Animation STILL = {0};
    *animation = scene->animation_count > 0 ? scene->animations : &STILL;
    if (!wanted)
        return true;
    if (scene->animation_count == 0)
        return FAIL(error, "%s: has no clips; leave out --clip to see its zero pose", scene->path);
    char *end;
    const long index = strtol(wanted, &end, 10);
    const bool is_number = end != wanted && *end == 0;
    if (is_number && index >= 0 && index < scene->animation_count) {
        *animation = &scene->animations[index];
        return true;
    }
    Spelling spelling = {.given = wanted};
    for (int i = 0; i < scene->animation_count; i++) {
        *animation = &scene->animations[i];
        if (strcmp((*animation)->name, wanted) == 0)
            return true;
        spelling_offer(&spelling, (*animation)->name);
    }
    if (is_number || !spelling.nearest)
        return FAIL(error, "%s: has no clip %s; its clips go from 0 to %d", scene->path, wanted,
                    scene->animation_count - 1);
    return FAIL(error, "%s: has no clip \"%s\"; did you mean \"%s\"?", scene->path, wanted, spelling.nearest);
}

/// For each name, the node that it stands for: the first joint of that name, or else the first node.
static json_t *choose_nodes(const Scene *scene)
{
    json_t *chosen = json_object();
    for (int i = 0; i < scene->node_count; i++) {
        const Node *node = &scene->nodes[i];
        const json_t *rival = json_object_get(chosen, node->name);
        if (node->name[0] &&
            (!rival || (node->is_joint && !scene->nodes[json_integer_value(rival)].is_joint)))
            json_object_set_new(chosen, node->name, json_integer(i));
    }
    return chosen;
}

static void write_positions(const Scene *scene, const Vec3 *positions)
{
    json_t *chosen = choose_nodes(scene);
    for (void *at = json_object_iter(chosen); at; at = json_object_iter_next(chosen, at)) {
        const Vec3 position = positions[json_integer_value(json_object_iter_value(at))];
        json_object_iter_set_new(chosen, at, json_of_position(position));
    }
    json_print(chosen, stdout);
}

/// The scene with the joints that a bake adds to it. Those are placed by the mesh, which is slow to read, so
/// a humanoid that is whole does without it.
static Scene with_added_joints(Arena *arena, const Scene *scene, ReadOptions options)
{
    Import import;
    if (rig_import(arena, scene, NULL, &import, NULL) && import.scene->node_count == scene->node_count)
        return *scene;
    Scene whole;
    options.skip_mesh = false;
    const bool found = scene_read(arena, scene->path, &options, &whole, NULL) &&
                       rig_import(arena, &whole, NULL, &import, NULL);
    return found ? *import.scene : *scene;
}

static bool run_pose(Call *call, amble_error *error)
{
    Arena *arena = &call->arena;
    const ReadOptions options = {.allow_outside_files = call_has(call, "--allow-outside-files"),
                                 .skip_mesh = true};
    Scene scene;
    const Animation *animation;
    if (!scene_read(arena, call->operands[0], &options, &scene, error) ||
        !find_clip(&scene, call_text(call, "--clip"), &animation, error))
        return false;
    const Transform to_metres = scene_to_metres(&scene);
    scene = with_added_joints(arena, &scene, options);
    const Matrix *worlds = scene_matrices_at(arena, &scene, animation, (float)call_number(call, "--time", 0));
    Vec3 *positions = ARENA_ARRAY(arena, Vec3, scene.node_count);
    for (int i = 0; i < scene.node_count; i++) {
        positions[i] = transform_point(to_metres, matrix_column(&worlds[i], 3));
        if (!vec3_is_finite(positions[i]))
            return FAIL(error, "%s: the position of \"%.60s\" is not finite at that time", scene.path,
                        scene.nodes[i].name);
    }
    for (int i = 0; i < scene.note_count; i++)
        fprintf(stderr, "note: %s\n", text_printable(arena, scene.notes[i]));
    write_positions(&scene, positions);
    return true;
}

static const Option OPTIONS[] = {
    {.name = "--time",
     .kind = OPTION_NUMBER,
     .required = true,
     .value = "SECONDS",
     .help = "A glTF's own time; or from a BVH's first frame, or an FBX take's start",
     .low = -MAX_SECONDS,
     .high = MAX_SECONDS},
    {.name = "--clip",
     .kind = OPTION_TEXT,
     .value = "INDEX_OR_NAME",
     .help = "The clip, counted from 0; the first if this is not given"},
    OUTSIDE_FILES_OPTION,
    {0},
};

const Command POSE_COMMAND = {
    .name = "pose",
    .summary = "Print where a source file puts its joints at one time",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .details =
        "Prints {\"joint name\": [x, y, z], ...}: the world position of every named joint or node of a\n"
        "BVH, glTF, GLB, VRM, VRMA or FBX file, in metres with +Y up, before any retargeting, resizing\n"
        "or compression. A BVH's unit and up axis are worked out from the body. Before a clip's first\n"
        "key and after its last, the pose holds.\n",
    .options = OPTIONS,
    .run = run_pose,
};
