// Plays scenarios on every controller, and writes what check_platform has to repeat.
#include "formats/io/output.h"
#include "scenario/replay_view.h"
#include "trial.h"

#include <string.h>

enum {
    CAPACITY = 400 << 20,
    FIRST_SCENARIO = 4 ///< Among the arguments.
};

typedef struct Trial {
    const char *pack_path;
    amble_recorder *recorder;
    Output scenes;
    uint32_t tick_count;
} Trial;

static void write_scene(Trial *trial, Arena *arena, Simulation *simulation)
{
    const Scenario *scenario = simulation->scenario;
    const char *slash = strrchr(scenario->path, '/');
    TrialScene scene = {.first_tick = trial->tick_count,
                        .tick_count = (uint32_t)scenario_tick_count(scenario),
                        .box_count = (uint32_t)scenario->box_count};
    snprintf(scene.name, sizeof scene.name, "%s on %s", slash ? slash + 1 : scenario->path,
             controller_name(simulation->controller));
    amble_box *boxes = arena_allocate(arena, boxes_size(&scene), 1);
    for (uint32_t i = 0; i < scene.box_count; i++) {
        boxes[i] = box_shape(&scenario->boxes[i], simulation->bodies[i]);
        scene.body_count += simulation->bodies[i] != 0;
    }
    const size_t frame_count = (size_t)scene.tick_count * scene.body_count;
    amble_frame *frames = ARENA_ARRAY(arena, amble_frame, frame_count);
    const size_t pose_bytes = amble_pack_joint_count(simulation->pack) * sizeof(Matrix);
    simulation->context.recorder = trial->recorder;
    for (uint32_t tick = 0; tick < scene.tick_count; tick++) {
        simulation_tick(simulation, NULL);
        scene.pose_hash = hash_chain(scene.pose_hash, simulation->now.models, pose_bytes);
        for (uint32_t i = 0; i < scene.box_count; i++)
            if (boxes[i].body)
                frames[tick * scene.body_count + boxes[i].body - 1] =
                    box_frame(&scenario->boxes[i], simulation->now.time);
    }
    simulation->context.recorder = NULL;
    trial->tick_count += scene.tick_count;
    fwrite(&scene, sizeof scene, 1, trial->scenes.stream);
    fwrite(boxes, 1, boxes_size(&scene), trial->scenes.stream);
    fwrite(frames, sizeof *frames, frame_count, trial->scenes.stream);
}

static bool add_scene(Trial *trial, const char *path, uint32_t controller, amble_error *error)
{
    Arena arena = {0};
    Scenario scenario;
    Simulation simulation = {0};
    amble_pack *pack =
        scenario_read(&arena, path, &scenario, error) ? amble_pack_load(trial->pack_path, NULL, error) : NULL;
    bool done = pack && simulation_open(&simulation, &arena, &scenario, pack, controller, error) &&
                simulation_start(&simulation, error);
    if (done && !trial->recorder)
        trial->recorder = amble_recorder_create(simulation.archetype, CAPACITY, NULL, error);
    done = done && trial->recorder;
    if (done)
        write_scene(trial, &arena, &simulation);
    simulation_close(&simulation);
    arena_free(&arena);
    return done;
}

int main(int count, char **arguments)
{
    amble_error error = {"usage: write_trial PACK OUT_RECORDING OUT_SCENES SCENARIO..."};
    Arena arena = {0};
    Trial trial = {.pack_path = arguments[count > 1]};
    bool done = count > FIRST_SCENARIO && output_open(&trial.scenes, arguments[3], &error);
    for (int i = FIRST_SCENARIO; i < count; i++)
        for (uint32_t controller = 0; done && controller_name(controller); controller++)
            done = add_scene(&trial, arguments[i], controller, &error);
    done = done && file_write(arguments[2], recorder_file(&arena, trial.recorder), &error) &&
           output_commit(&trial.scenes, &error);
    if (!done)
        fprintf(stderr, "%s\n", error.message);
    output_discard(&trial.scenes);
    amble_recorder_destroy(trial.recorder);
    arena_free(&arena);
    return !done;
}
