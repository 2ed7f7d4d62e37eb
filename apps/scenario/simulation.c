#include "scenario/simulation.h"

#include "base/spelling.h"
#include "scenario/modules.h"

#include <amble/matching.h>
#include <amble/recording.h>

#include <string.h>
#include <time.h>

/// Shapes are floats in their body's frame, so a box further out than this gets a body of its own.
static const float FIXED_WORLD_REACH = 1000;

static bool add_box(Simulation *simulation, int index, amble_error *error)
{
    const Box *box = &simulation->scenario->boxes[index];
    if (box_moves(box) || vec3_length(point_sub(box->center, (Point){0, 0, 0})) > FIXED_WORLD_REACH) {
        simulation->bodies[index] = simulation->physics->add_body(simulation->physics, error);
        if (simulation->bodies[index] == 0)
            return false;
    }
    const amble_box shape = box_shape(box, simulation->bodies[index]);
    return simulation->physics->add_box(simulation->physics, &shape, error);
}

static void move_boxes(const Simulation *simulation, double time, float dt)
{
    for (int i = 0; i < simulation->scenario->box_count; i++) {
        if (simulation->bodies[i] == 0)
            continue;
        const amble_frame frame = box_frame(&simulation->scenario->boxes[i], time);
        simulation->physics->move_body(simulation->physics, simulation->bodies[i], &frame, dt);
    }
}

bool simulation_set_physics(Simulation *simulation, PhysicsCreate *create, amble_error *error)
{
    if (simulation->physics)
        simulation->physics->destroy(simulation->physics);
    simulation->physics = create(!simulation->scenario->floorless, error);
    if (!simulation->physics)
        return false;
    for (int i = 0; i < simulation->scenario->box_count; i++)
        if (!add_box(simulation, i, error))
            return FAIL_AT(error, "%s: boxes[%d]", simulation->scenario->path, i);
    simulation->context.collision = simulation->physics->build(simulation->physics, error);
    return simulation->context.collision != NULL;
}

/// Notes the archetype's settings, then gives it those of `earlier` that had been changed. That may be NULL.
static void carry_settings(Simulation *simulation, const amble_archetype *earlier)
{
    amble_setting setting = {.size = sizeof setting};
    for (uint32_t i = 0; amble_archetype_setting_at(simulation->archetype, i, &setting); i++) {
        float value = 0;
        const bool changed = earlier && amble_archetype_get(earlier, setting.name, &value) &&
                             (simulation->is_pinned[i] || value != simulation->first_settings[i]);
        amble_archetype_get(simulation->archetype, setting.name, &simulation->first_settings[i]);
        if (changed)
            amble_archetype_set(simulation->archetype, setting.name, value, NULL);
    }
}

int setting_count(void)
{
    amble_setting setting = {.size = sizeof setting};
    uint32_t count = 0;
    while (amble_setting_at(count, &setting))
        count++;
    return (int)count;
}

static int most_settings(void)
{
    return setting_count() + AMBLE_MAX_MODULES * AMBLE_MAX_MODULE_SETTINGS;
}

static bool check_overlay(const amble_pack *pack, const char *name, amble_error *error)
{
    if (amble_pack_find_overlay(pack, name) >= 0)
        return true;
    Spelling spelling = {.given = name};
    amble_overlay known = {.size = sizeof known};
    for (uint32_t index = 0; amble_pack_overlay(pack, index, &known); index++)
        spelling_offer(&spelling, known.name);
    return FAIL(error, "the pack has no overlay \"%.80s\"; did you mean \"%s\"?", name, spelling.nearest);
}

/// Gives the input's bits for some facts' names, which may be NULL.
static bool find_facts(const amble_pack *pack, const char *const *names, uint32_t *bits, amble_error *error)
{
    *bits = 0;
    for (const char *const *name = names; name && *name; name++) {
        const uint32_t bit = amble_pack_find_fact(pack, *name);
        Spelling spelling = {.given = *name};
        for (int i = 0; !bit && i < pack->plan.fact_count; i++)
            spelling_offer(&spelling, pack->plan.facts[i].name);
        if (!bit && pack->plan.fact_count == 0)
            return FAIL(error, "the pack has no fact \"%.80s\"; list it in the manifest's \"facts\"", *name);
        if (!bit)
            return FAIL(error, "the pack has no fact \"%.80s\"; did you mean \"%s\"?", *name,
                        spelling.nearest);
        *bits |= bit;
    }
    return true;
}

static bool check_names(const Scenario *scenario, const amble_pack *pack, amble_error *error)
{
    uint32_t facts;
    for (const InputEntry *entry = scenario->entries; entry < scenario->entries + scenario->entry_count;
         entry++)
        if (!check_overlay(pack, entry->overlay, error) || !find_facts(pack, entry->facts, &facts, error))
            return FAIL_AT(error, "%s: the input at %g s", scenario->path, entry->time);
    return true;
}

/// Tries each of the scenario's commands on a spare character.
static bool check_commands(const Scenario *scenario, const amble_pack *pack, const amble_archetype *archetype,
                           amble_error *error)
{
    const amble_context context = {sizeof context, (float)(1 / scenario->hz), archetype,
                                   .scratch = amble_scratch_create(NULL, error)};
    const CommandTarget target = {pack, &context, amble_character_create(archetype, NULL, error)};
    bool fits = context.scratch && target.character;
    for (int i = 0; fits && i < scenario->entry_count; i++)
        fits = commands_run(scenario->entries[i].commands, &target, error) ||
               FAIL_AT(error, "%s: the input at %g s", scenario->path, scenario->entries[i].time);
    amble_character_destroy(archetype, target.character);
    amble_scratch_destroy(context.scratch);
    return fits;
}

amble_archetype *scenario_archetype_create(const Scenario *scenario, const amble_pack *pack,
                                           uint32_t controller, amble_error *error)
{
    ExampleModules modules;
    example_modules_list(&modules, pack, scenario);
    const amble_archetype_desc desc = {sizeof desc, controller, pack, .modules = modules.list,
                                       .module_count = modules.count};
    amble_archetype *archetype =
        check_names(scenario, pack, error) ? amble_archetype_create(&desc, error) : NULL;
    bool fits = archetype != NULL;
    for (int i = 0; fits && i < scenario->setting_count; i++)
        fits =
            amble_archetype_set(archetype, scenario->settings[i].name, scenario->settings[i].value, error) ||
            FAIL_AT(error, "%s: settings", scenario->path);
    if (fits && check_commands(scenario, pack, archetype, error))
        return archetype;
    amble_archetype_destroy(archetype);
    return NULL;
}

static void take_archetype(Simulation *simulation, amble_archetype *archetype, uint32_t controller)
{
    amble_archetype *earlier = simulation->archetype;
    simulation->context.archetype = simulation->archetype = archetype;
    simulation->controller = controller;
    carry_settings(simulation, earlier);
    amble_archetype_destroy(earlier);
}

bool simulation_switch(Simulation *simulation, uint32_t controller, amble_error *error)
{
    amble_archetype *archetype =
        scenario_archetype_create(simulation->scenario, simulation->pack, controller, error);
    if (!archetype ||
        !amble_character_switch(simulation->archetype, archetype, simulation->character, error)) {
        amble_archetype_destroy(archetype);
        return false;
    }
    take_archetype(simulation, archetype, controller);
    return true;
}

void character_peek(const amble_context *context, const amble_character *character, const amble_pose *pose)
{
    Arena arena = {0};
    amble_context still = *context;
    still.dt = 0;
    still.recorder = NULL;
    still.debug = NULL;
    const size_t size = amble_character_size(context->archetype);
    amble_character *copy = memcpy(arena_allocate(&arena, size, 1), character, size);
    amble_animate(&still, copy);
    amble_evaluate(&still, copy, pose);
    arena_free(&arena);
}

bool simulation_prepare_reload(const Simulation *simulation, Simulation *next, Arena *arena, amble_pack *pack,
                               amble_archetype *archetype, amble_losses *losses, amble_error *error)
{
    *next = *simulation;
    next->pack = pack;
    next->context.archetype = next->archetype = archetype;
    next->now.models = ARENA_ARRAY(arena, Matrix, pack->skeleton.joint_count);
    next->locals = ARENA_ARRAY(arena, Transform, pack->skeleton.joint_count);
    next->first_settings = ARENA_COPY(arena, float, simulation->first_settings, most_settings());
    carry_settings(next, simulation->archetype);
    next->character =
        amble_character_reload(simulation->archetype, archetype, simulation->character, losses, error);
    if (!next->character)
        return false;
    character_peek(&next->context, next->character,
                   &(amble_pose){sizeof(amble_pose), .local = (amble_transform *)next->locals,
                                 .model = next->now.models});
    simulation_read(next);
    return true;
}

void simulation_reload(Simulation *simulation, const Simulation *next)
{
    amble_character_destroy(simulation->archetype, simulation->character);
    amble_archetype_destroy(simulation->archetype);
    amble_pack_destroy(simulation->pack);
    *simulation = *next;
}

bool simulation_open(Simulation *simulation, Arena *arena, const Scenario *scenario, amble_pack *pack,
                     uint32_t controller, amble_error *error)
{
    *simulation = (Simulation){
        .scenario = scenario,
        .pack = pack,
        .first_settings = ARENA_ARRAY(arena, float, most_settings()),
        .is_pinned = ARENA_ARRAY(arena, bool, most_settings()),
        .bodies = ARENA_ARRAY(arena, uint32_t, scenario->box_count),
        .context = {.size = sizeof(amble_context),
                    .dt = (float)(1 / scenario->hz),
                    .scratch = amble_scratch_create(NULL, error)},
        .now.models = ARENA_ARRAY(arena, Matrix, pack->skeleton.joint_count),
        .locals = ARENA_ARRAY(arena, Transform, pack->skeleton.joint_count),
        .motion.size = sizeof(amble_motion),
    };
    amble_archetype *archetype =
        simulation->context.scratch ? scenario_archetype_create(scenario, pack, controller, error) : NULL;
    if (!archetype)
        return false;
    take_archetype(simulation, archetype, controller);
    return simulation_set_physics(simulation, builtin_physics_create, error);
}

void simulation_read(Simulation *simulation)
{
    amble_character_motion(simulation->character, &simulation->motion);
    simulation->now.position = point_load(simulation->motion.position);
    simulation->now.yaw = simulation->motion.yaw;
    amble_held held = {.size = sizeof held};
    amble_character_held(simulation->character, &held);
    simulation->now.held = held.overlay;
    simulation->now.held_presence = held.presence;
}

bool simulation_start(Simulation *simulation, amble_error *error)
{
    amble_character *character =
        amble_character_create(simulation->archetype, &simulation->scenario->start, error);
    if (!character)
        return false;
    if (simulation->character)
        amble_character_destroy(simulation->archetype, simulation->character);
    amble_character_set_seed(character, simulation->scenario->seed);
    simulation->character = character;
    simulation->script = script_start(simulation->scenario);
    simulation->tick_count = 0;
    simulation->now.time = 0;
    move_boxes(simulation, 0, 0);
    simulation_read(simulation);
    if (simulation->recording_capacity == 0 || simulation->context.recorder)
        return true;
    simulation->context.recorder =
        amble_recorder_create(simulation->archetype, simulation->recording_capacity, NULL, error);
    return simulation->context.recorder != NULL;
}

static double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void simulation_advance_world(Simulation *simulation)
{
    simulation->tick_count++;
    simulation->now.time = simulation->tick_count / simulation->scenario->hz;
    move_boxes(simulation, simulation->now.time, simulation->context.dt);
}

void simulation_tick(Simulation *simulation, const amble_input *input)
{
    const amble_placement *destination = simulation->destination;
    if (!input) {
        script_advance(&simulation->script, simulation->tick_count, simulation->now.yaw);
        simulation->script.input.overlay =
            (uint32_t)amble_pack_find_overlay(simulation->pack, simulation->script.overlay);
        find_facts(simulation->pack, simulation->script.facts, &simulation->script.input.facts, NULL);
        destination = destination ? destination : simulation->script.teleport;
    }
    if (destination)
        amble_character_teleport(simulation->character, destination);
    const CommandTarget target = {simulation->pack, &simulation->context, simulation->character};
    for (int i = simulation->script.first_entry; !input && i < simulation->script.next_entry; i++)
        commands_run(simulation->scenario->entries[i].commands, &target, NULL);
    example_modules_inform(simulation->scenario, simulation->archetype, simulation->character);
    simulation->teleported = destination != NULL;
    simulation->destination = NULL;
    simulation_advance_world(simulation);
    simulation->physics->step(simulation->physics, &simulation->context, simulation->character);

    const amble_pose pose = {
        .size = sizeof pose, .local = (amble_transform *)simulation->locals, .model = simulation->now.models};
    const double start = clock_seconds();
    simulation->physics->tick(simulation->physics, &simulation->context, simulation->character,
                              input ? input : &simulation->script.input, &pose);
    simulation->tick_seconds = clock_seconds() - start;
    simulation_read(simulation);
}

void simulation_close(Simulation *simulation)
{
    if (simulation->character)
        amble_character_destroy(simulation->archetype, simulation->character);
    if (simulation->archetype)
        amble_archetype_destroy(simulation->archetype);
    if (simulation->context.scratch)
        amble_scratch_destroy(simulation->context.scratch);
    if (simulation->physics)
        simulation->physics->destroy(simulation->physics);
    amble_recorder_destroy(simulation->context.recorder);
    amble_pack_destroy(simulation->pack);
}

const char *simulation_mode(const Simulation *simulation)
{
    static const char *const NAMES[] = {"ground", "air", "traverse", "roll", "ragdoll", "getup", "slide"};
    const uint32_t mode = simulation->motion.mode;
    return mode < AMBLE_MODE_GAME ? NAMES[mode] : example_mode_name(mode);
}

const char *controller_name(uint32_t controller)
{
    static const char *const NAMES[] = {"matching", "layered", "distance"};
    return controller < sizeof NAMES / sizeof NAMES[0] ? NAMES[controller] : NULL;
}

const char *playing_clip_name(const amble_pack *pack, const amble_playing *playing)
{
    amble_clip clip = {.size = sizeof clip};
    return amble_pack_clip(pack, playing->clip, &clip) ? clip.name : "";
}

const char *simulation_state(Arena *arena, const Simulation *simulation)
{
    amble_state state = {.size = sizeof state};
    amble_character_state(simulation->archetype, simulation->character, &state);
    if (state.name[0])
        return state.previous[0]
                   ? arena_format(arena, "%s, from %s: %s", state.name, state.previous, state.reason)
                   : state.name;
    amble_playing playing = {.size = sizeof playing};
    if (!amble_character_playing(simulation->archetype, simulation->character, 0, &playing))
        return "";
    return arena_format(arena, "%.2f s in %s (%s)", (double)playing.time,
                        playing_clip_name(simulation->pack, &playing), playing.label);
}
