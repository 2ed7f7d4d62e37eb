#include "scenario/scenario.h"

#include "core/pipeline/conflicts.h"
#include "formats/json/reader.h"
#include "render/palette.h"

#include <float.h>
#include <stdlib.h>

static const double MAX_BOX_SIZE = 1e4;
static const double MIN_BOX_SIZE = 1e-3;
static const double MAX_BOX_SPEED = 100;
static const float MAX_MOVE = 1.02f; ///< Leaves room for a diagonal that is written to two places.

static amble_placement read_placement(Field field)
{
    field_check_keys(field, KEYS("position", "yaw"));
    amble_placement placement = {.yaw = wrap_angle(read_angle(field_get(field, "yaw"), 0, MAX_DEGREES))};
    field_doubles(field_get(field, "position"), placement.position, 3, MAX_COORDINATE);
    return placement;
}

static Box read_box(Field field)
{
    field_check_keys(field, KEYS("center", "size", "slope", "yaw", "velocity", "spin"));
    double center[3] = {0};
    float size[3] = {1, 1, 1};
    float velocity[3] = {0};
    field_doubles(field_require(field_get(field, "center")), center, 3, MAX_COORDINATE);
    field_floats(field_require(field_get(field, "size")), size, 3, FLT_MAX);
    for (int axis = 0; axis < 3; axis++)
        field_number(field_at(field_get(field, "size"), axis), 1, MIN_BOX_SIZE, MAX_BOX_SIZE);
    field_floats(field_get(field, "velocity"), velocity, 3, MAX_BOX_SPEED);
    Box box = {.center = point_load(center), .size = vec3_load(size), .velocity = vec3_load(velocity)};
    box.slope = read_angle(field_get(field, "slope"), 0, 180);
    box.yaw = read_angle(field_get(field, "yaw"), 0, MAX_DEGREES);
    box.spin = read_angle(field_get(field, "spin"), 0, MAX_DEGREES);
    box.color = box_moves(&box) ? COLOR_MOVING_BOX : COLOR_BOX;
    return box;
}

/// Its rungs divide its height evenly.
static Ladder read_ladder(Field field)
{
    const double usual_spacing = 0.3;
    field_check_keys(field, KEYS("position", "yaw", "height"));
    Ladder ladder = {.yaw = wrap_angle(read_angle(field_get(field, "yaw"), 0, MAX_DEGREES))};
    field_doubles(field_require(field_get(field, "position")), ladder.foot, 3, MAX_COORDINATE);
    const double height = field_number(field_require(field_get(field, "height")), 3, 1.7, 100);
    ladder.rungs = (uint32_t)(height / usual_spacing + 0.5);
    ladder.spacing = (float)(height / ladder.rungs);
    return ladder;
}

static Box read_pool(Field field)
{
    field_check_keys(field, KEYS("center", "size", "yaw"));
    return read_box(field);
}

static int limited_count(Field list, const char *noun, int limit)
{
    const int count = field_count(list);
    if (count > limit)
        field_fail(list, "holds %d %s, over the limit of %d", count, noun, limit);
    return list.document->failed ? 0 : count;
}

static void read_world(Arena *arena, Field root, Scenario *scenario)
{
    const Field boxes = field_get(root, "boxes");
    const Field ladders = field_get(root, "ladders");
    const Field water = field_get(root, "water");
    for (int i = 0; i < limited_count(boxes, "boxes", MAX_BOXES); i++)
        *ARENA_PUSH(arena, scenario->boxes, scenario->box_count) = read_box(field_at(boxes, i));
    for (int i = 0; i < limited_count(ladders, "ladders", MAX_FIXTURES); i++)
        *ARENA_PUSH(arena, scenario->ladders, scenario->ladder_count) = read_ladder(field_at(ladders, i));
    for (int i = 0; i < limited_count(water, "boxes", MAX_FIXTURES); i++)
        *ARENA_PUSH(arena, scenario->pools, scenario->pool_count) = read_pool(field_at(water, i));
}

/// A scenario's own speeds hold in any direction, whatever limits a pack puts on strafing.
static void read_settings(Arena *arena, Field object, Scenario *scenario)
{
    for (int i = 0; i < STRAFE_LIMIT_COUNT; i++)
        if (field_exists(field_get(object, STRAFE_LIMITS[i].speed)))
            *ARENA_PUSH(arena, scenario->settings, scenario->setting_count) =
                (SettingValue){STRAFE_LIMITS[i].limit, 0};
    for (const char **name = field_keys(object); *name; name++) {
        const float value = (float)field_number(field_get(object, *name), 0, -FLT_MAX, FLT_MAX);
        *ARENA_PUSH(arena, scenario->settings, scenario->setting_count) = (SettingValue){*name, value};
    }
}

static void read_button(Field field, uint32_t button, amble_input *input)
{
    const bool down = field_bool(field, input->buttons & button);
    input->buttons = down ? input->buttons | button : input->buttons & ~button;
}

static void read_held_inputs(Field field, amble_input *input)
{
    const Field move = field_get(field, "move");
    field_floats(move, input->move, 2, MAX_MOVE);
    if (field_exists(field_get(field, "go_to")) || field_exists(field_get(field, "interact")))
        input->move[0] = input->move[1] = 0;
    const float length = hypotf(input->move[0], input->move[1]);
    if (length > MAX_MOVE)
        field_fail(move, "has length %.3g, but must be no longer than 1; a diagonal is [0.707, 0.707]",
                   length);
    // Both lists are in the order of their AMBLE_ values.
    input->gait = field_choice(field_get(field, "gait"), input->gait, KEYS("run", "walk", "sprint"));
    input->facing = field_choice(field_get(field, "facing"), input->facing, KEYS("movement", "view", "aim"));
    read_button(field_get(field, "crouch"), AMBLE_BUTTON_CROUCH, input);
    read_button(field_get(field, "ragdoll"), AMBLE_BUTTON_RAGDOLL, input);
}

static void read_view(Field field, InputEntry *entry)
{
    const Field view = field_get(field, "view");
    float degrees[2] = {0};
    field_floats(view, degrees, 2, MAX_DEGREES);
    entry->first_person = field_bool(field_get(field, "first_person"), entry->first_person);
    entry->sets_view = field_exists(view);
    entry->input.view_yaw = degrees[0] * DEGREES;
    entry->input.view_pitch = read_angle(field_at(view, 1), 0, 90);
    entry->view_rate = read_angle(field_get(field, "view_rate"), entry->view_rate, MAX_DEGREES);
}

static const char **read_facts(Field list)
{
    const char **names = ARENA_ARRAY(list.document->arena, const char *, field_count(list) + 1);
    for (int i = 0; i < field_count(list); i++)
        names[i] = field_text(field_at(list, i), "");
    return names;
}

/// Changes the entry before it into this one.
static void read_entry(Field field, InputEntry *entry)
{
    enum {
        NOTHING = -1,
        JUMP,
        ROLL,
        SLIDE
    };
    read_held_inputs(field, &entry->input);
    read_view(field, entry);
    entry->overlay = field_text(field_get(field, "overlay"), entry->overlay);
    if (field_exists(field_get(field, "facts")))
        entry->facts = read_facts(field_get(field, "facts"));
    const int action = field_choice(field_get(field, "do"), NOTHING, KEYS("jump", "roll", "slide"));
    entry->jumps = action == JUMP;
    entry->rolls = action == ROLL;
    entry->slides = action == SLIDE;
    const Field teleport = field_get(field, "teleport");
    entry->teleports = field_exists(teleport);
    entry->destination = read_placement(teleport);
    if (entry->teleports)
        field_require(field_get(teleport, "position"));
    entry->commands = commands_read(field);
}

typedef struct EntryTime {
    double time;
    int index;
} EntryTime;

static int compare_entries(const void *first, const void *second)
{
    const EntryTime *a = first;
    const EntryTime *b = second;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time) : a->index - b->index;
}

static void read_entries(Arena *arena, Field list, Scenario *scenario)
{
    const int count = field_count(list);
    const char *const *keys =
        with_command_keys(arena, KEYS("t", "gait", "crouch", "facing", "view", "view_rate", "first_person",
                                      "overlay", "facts", "ragdoll", "do", "teleport"));
    EntryTime *times = ARENA_ARRAY(arena, EntryTime, count);
    for (int i = 0; i < count && !list.document->failed; i++) {
        const Field field = field_at(list, i);
        field_check_keys(field, keys);
        times[i] = (EntryTime){field_number(field_require(field_get(field, "t")), 0, 0, MAX_DURATION), i};
    }
    qsort(times, (size_t)count, sizeof *times, compare_entries);
    InputEntry entry = {.input.size = sizeof(amble_input), .overlay = "default"};
    for (int i = 0; i < count && !list.document->failed; i++) {
        entry.time = times[i].time;
        read_entry(field_at(list, times[i].index), &entry);
        *ARENA_PUSH(arena, scenario->entries, scenario->entry_count) = entry;
    }
}

bool scenario_read(Arena *arena, const char *path, Scenario *scenario, amble_error *error)
{
    Document document;
    if (!document_load(&document, arena, path, MAX_SCENARIO_BYTES, error))
        return false;
    const Field root = document_root(&document);
    field_check_keys(root, KEYS("duration", "hz", "settings", "start", "seed", "boxes", "ladders", "water",
                                "input", "about", "expect"));
    *scenario = (Scenario){.path = path};
    scenario->duration =
        field_number(field_require(field_get(root, "duration")), 1, 1.0 / HIGHEST_HZ, MAX_DURATION);
    scenario->hz = field_number(field_get(root, "hz"), DEFAULT_HZ, LOWEST_HZ, HIGHEST_HZ);
    scenario->start = read_placement(field_get(root, "start"));
    scenario->seed = (uint32_t)field_integer(field_get(root, "seed"), 0, 0, INT32_MAX);
    read_settings(arena, field_get(root, "settings"), scenario);
    read_world(arena, root, scenario);
    read_entries(arena, field_get(root, "input"), scenario);
    return document_close(&document);
}

int scenario_tick_count(const Scenario *scenario)
{
    return int_max((int)(scenario->duration * scenario->hz + 0.5), 1);
}
