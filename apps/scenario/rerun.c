#include "scenario/rerun.h"

Bytes recorder_file(Arena *arena, const amble_recorder *recorder)
{
    const size_t size = amble_recorder_save(recorder, NULL, 0);
    unsigned char *data = arena_allocate(arena, size, 1);
    return (Bytes){data, amble_recorder_save(recorder, data, size)};
}

bool rerun_open(Rerun *rerun, const Simulation *stage, const char *path, amble_error *error)
{
    const int joint_count = stage->pack->skeleton.joint_count;
    *rerun = (Rerun){.view = {.scenario = stage->scenario, .pack = stage->pack, .context = stage->context}};
    rerun->view.now.models = ARENA_ARRAY(&rerun->arena, Matrix, joint_count);
    rerun->view.locals = ARENA_ARRAY(&rerun->arena, Transform, joint_count);
    rerun->view.motion.size = sizeof(amble_motion);
    Bytes file;
    if (!path)
        file = recorder_file(&rerun->arena, stage->context.recorder);
    else if (!file_read(&rerun->arena, path, MAX_RECORDING_BYTES, &file, error))
        return false;
    rerun->replay = amble_replay_create(stage->pack, file.data, file.size, NULL, error);
    rerun->tick_count = rerun->replay ? (int)amble_replay_tick_count(rerun->replay) : 0;
    if (rerun->replay && rerun->tick_count == 0)
        error_write(error, "the recording has no ticks");
    return rerun->tick_count > 0 || FAIL_AT(error, "%s", path ? path : "the timeline");
}

void rerun_close(Rerun *rerun)
{
    amble_replay_destroy(rerun->replay);
    arena_free(&rerun->arena);
    *rerun = (Rerun){0};
}

bool rerun_seek(Rerun *rerun, int tick, amble_error *error)
{
    Simulation *view = &rerun->view;
    const amble_pose pose = {
        .size = sizeof pose, .local = (amble_transform *)view->locals, .model = view->now.models};
    amble_moment moment = {.size = sizeof moment};
    if (view->context.debug)
        view->context.debug->line_count = 0;
    if (!amble_replay_seek(rerun->replay, (uint32_t)tick, &pose, view->context.debug, &moment, error))
        return false;
    rerun->tick = tick;
    rerun->input = *moment.input;
    rerun->is_exact = moment.exact;
    view->archetype = (amble_archetype *)moment.archetype;
    view->character = (amble_character *)moment.character;
    view->controller = moment.controller;
    view->tick_count = tick + 1;
    view->now.time = moment.time;
    simulation_read(view);
    return true;
}
