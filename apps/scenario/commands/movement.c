// The scenario keys "launch", "speed_scale" and "go_to", and the part of "move" that cancels a path.
#include "scenario/scenario.h"

#include <amble/movement.h>

#include <float.h>

static const void *read_launch(Field field)
{
    amble_launch *launch = ARENA_ARRAY(field.document->arena, amble_launch, 1);
    launch->size = sizeof *launch;
    field_floats(field, launch->velocity, 3, FLT_MAX);
    return launch;
}

static bool launch(const CommandTarget *target, const void *arguments, amble_error *error)
{
    return amble_character_launch(target->character, arguments, error);
}

static const void *read_speed_scale(Field field)
{
    float *scale = ARENA_ARRAY(field.document->arena, float, 1);
    *scale = (float)field_number(field, 1, -FLT_MAX, FLT_MAX);
    return scale;
}

static bool set_speed_scale(const CommandTarget *target, const void *arguments, amble_error *error)
{
    return amble_character_set_speed_scale(target->character, *(const float *)arguments, error);
}

amble_path *read_path(Field list, double height)
{
    Arena *arena = list.document->arena;
    const int count = field_count(list);
    if (count == 0 || count > AMBLE_PATH_MAX_POINTS) {
        field_fail(list, "holds %d points, but must hold from 1 to %d", count, AMBLE_PATH_MAX_POINTS);
        return NULL;
    }
    double *points = ARENA_ARRAY(arena, double, 3 * count);
    for (int i = 0; i < count; i++) {
        double point[2] = {0};
        field_doubles(field_at(list, i), point, 2, MAX_COORDINATE);
        point_store(points + 3 * (size_t)i, (Point){point[0], height, point[1]});
    }
    amble_path *path = ARENA_ARRAY(arena, amble_path, 1);
    *path = (amble_path){.size = sizeof *path, .point_count = (uint32_t)count, .points = points};
    return path;
}

static const void *read_go_to(Field field)
{
    if (json_is_null(field.value))
        return NULL;
    field_check_keys(field, KEYS("path", "yaw"));
    amble_path *path = read_path(field_require(field_get(field, "path")), 0);
    if (path) {
        path->turns = field_exists(field_get(field, "yaw"));
        path->yaw = read_angle(field_get(field, "yaw"), 0, MAX_DEGREES);
    }
    return path;
}

static const void *read_no_path(Field field)
{
    (void)field;
    return NULL;
}

static bool go_to(const CommandTarget *target, const void *arguments, amble_error *error)
{
    return amble_character_go_to(target->context, target->character, arguments, error);
}

const CommandKey LAUNCH_KEY = {"launch", read_launch, launch};
const CommandKey SPEED_SCALE_KEY = {"speed_scale", read_speed_scale, set_speed_scale};
const CommandKey MOVE_KEY = {"move", read_no_path, go_to};
const CommandKey GO_TO_KEY = {"go_to", read_go_to, go_to};
