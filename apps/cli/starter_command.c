// The options and the work of `amble starter`.
#include "cli/command.h"
#include "core/starter/mannequin.h"
#include "core/starter/outfit.h"
#include "core/starter/starter.h"
#include "core/support/text.h"
#include "formats/common/poses.h"
#include "formats/gltf/glb_writer.h"
#include "formats/io/paths.h"

static Scene starter_scene(Arena *arena, const Starter *starter)
{
    const Rig *rig = starter->rig;
    Scene scene = {.units_known = true, .mesh = rig->mesh};
    for (int joint = 0; joint < rig->skeleton.joint_count; joint++)
        *ARENA_PUSH(arena, scene.nodes, scene.node_count) = (Node){.name = rig->names[joint],
                                                                   .parent = rig->skeleton.parents[joint],
                                                                   .local = rig->skeleton.rest[joint],
                                                                   .is_joint = true};
    for (int i = 0; i < starter->take_count; i++) {
        const Take *take = &starter->takes[i];
        float *times = ARENA_ARRAY(arena, float, take->frame_count);
        for (int frame = 0; frame < take->frame_count; frame++)
            times[frame] = (float)frame / take->rate;
        scene_add_poses(arena, &scene, take->name, take->locals, times, take->frame_count);
    }
    return scene;
}

static bool run_starter(Call *call, amble_error *error)
{
    const char *path = call_text(call, "--output");
    if (path_has_extension(path, ".amble") && !call_has(call, "--force"))
        return WRONG_CALL(call, error, "this writes a GLB; for the starter pack, use `amble bake -o %s`",
                          path);
    const StarterStyle style = (StarterStyle)call_choice(call, "--style", STARTER_DEFAULT);
    const bool is_dressed = call_has(call, "--dressed");
    if (is_dressed && call_has(call, "--style"))
        return WRONG_CALL(call, error, "--dressed writes no clips, so give --style to `amble bake`");
    const Starter starter = is_dressed ? (Starter){.rig = mannequin_rig(&call->arena)}
                                       : starter_create_with_items(&call->arena, style);
    Scene scene = starter_scene(&call->arena, &starter);
    if (is_dressed)
        outfit_add(&call->arena, &scene);
    if (!glb_write(path, &scene, error))
        return false;
    fprintf(stderr, "Wrote %s: %d joints and %d clips.\n", text_printable(&call->arena, path),
            scene.node_count, scene.animation_count);
    return true;
}

static const Option OPTIONS[] = {
    {.name = "--output",
     .alias = "-o",
     .kind = OPTION_TEXT,
     .required = true,
     .writes = &STARTER_GLB_FILE,
     .value = "FILE.glb",
     .help = "Where to write it"},
    {.name = "--dressed",
     .kind = OPTION_FLAG,
     .help = "Write no clips, but a ponytail and a skirt with spring bones"},
    STYLE_OPTION,
    FORCE_OPTION,
    {0},
};

const Command STARTER_COMMAND = {
    .name = "starter",
    .summary = "Export the starter mannequin and its clips as a GLB",
    .details =
        "The joints have the names of Unreal's mannequin, and the \"root\" joint carries the root motion.\n"
        "Each clip is named after its role. You may use and ship all of it in any game.\n",
    .options = OPTIONS,
    .run = run_starter,
};
