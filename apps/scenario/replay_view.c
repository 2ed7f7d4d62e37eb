#include "scenario/replay_view.h"

#include "scenario/modules.h"

Bytes recorder_file(Arena *arena, const amble_recorder *recorder)
{
    const size_t size = amble_recorder_save(recorder, NULL, 0);
    unsigned char *data = arena_allocate(arena, size, 1);
    return (Bytes){data, amble_recorder_save(recorder, data, size)};
}

bool replay_view_open(ReplayView *replay_view, const Simulation *live, const char *path, amble_error *error)
{
    const int joint_count = live->pack->skeleton.joint_count;
    *replay_view =
        (ReplayView){.view = {.scenario = live->scenario, .pack = live->pack, .context = live->context}};
    replay_view->view.now.models = ARENA_ARRAY(&replay_view->arena, Matrix, joint_count);
    replay_view->view.locals = ARENA_ARRAY(&replay_view->arena, Transform, joint_count);
    replay_view->view.motion.size = sizeof(amble_motion);
    Bytes file;
    if (!path)
        file = recorder_file(&replay_view->arena, live->context.recorder);
    else if (!file_read(&replay_view->arena, path, MAX_RECORDING_BYTES, &file, error))
        return false;
    ExampleModules modules;
    example_modules_list(&modules, live->pack, NULL);
    replay_view->replay = amble_replay_create_with_modules(live->pack, file.data, file.size, modules.list,
                                                           modules.count, NULL, error);
    replay_view->tick_count = replay_view->replay ? (int)amble_replay_tick_count(replay_view->replay) : 0;
    if (replay_view->replay && replay_view->tick_count == 0)
        error_write(error, "the recording has no ticks");
    return replay_view->tick_count > 0 || FAIL_AT(error, "%s", path ? path : "the timeline");
}

void replay_view_close(ReplayView *replay_view)
{
    amble_replay_destroy(replay_view->replay);
    arena_free(&replay_view->arena);
    *replay_view = (ReplayView){0};
}

bool replay_view_seek(ReplayView *replay_view, int tick, amble_error *error)
{
    Simulation *view = &replay_view->view;
    const amble_pose pose = {
        .size = sizeof pose, .local = (amble_transform *)view->locals, .model = view->now.models};
    amble_moment moment = {.size = sizeof moment};
    if (view->context.debug)
        view->context.debug->line_count = 0;
    if (!amble_replay_seek(replay_view->replay, (uint32_t)tick, &pose, view->context.debug, &moment, error))
        return false;
    replay_view->tick = tick;
    replay_view->input = *moment.input;
    replay_view->time = moment.time;
    replay_view->losses = moment.losses;
    replay_view->is_exact = moment.exact;
    replay_view->inexact_cause = moment.inexact_cause;
    view->archetype = (amble_archetype *)moment.archetype;
    view->character = (amble_character *)moment.character;
    view->controller = moment.controller;
    view->tick_count = tick + 1;
    view->now.time = moment.age;
    simulation_read(view);
    return true;
}
