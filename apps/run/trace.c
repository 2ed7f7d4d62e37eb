#include "run/trace.h"

#include "run/skeleton_json.h"

enum {
    DECIMALS = 6,
    NUMBER_ROOM = 32,
};

/// Writes as "%.6f" does, less its trailing zeros, in a tenth of the time. Returns the end of the text.
static char *format_number(char *text, double value)
{
    if (!(fabs(value) < 1e12))
        return text + snprintf(text, NUMBER_ROOM, "%g", value);
    uint64_t rest = (uint64_t)(fabs(value) * 1e6 + 0.5);
    if (value < 0 && rest > 0)
        *text++ = '-';
    int decimals = DECIMALS;
    for (; decimals > 0 && rest % 10 == 0; decimals--)
        rest /= 10;
    char digits[NUMBER_ROOM];
    int count = 0;
    for (; rest > 0 || count <= decimals; rest /= 10)
        digits[count++] = (char)('0' + rest % 10);
    while (count > 0) {
        if (count == decimals)
            *text++ = '.';
        *text++ = digits[--count];
    }
    return text;
}

/// One of a list of positions. They are nearly all of a trace, which jansson would take five times as long
/// over.
static void write_position(FILE *stream, int index, Point position)
{
    const double coordinates[] = {position.x, position.y, position.z};
    char text[4 * NUMBER_ROOM];
    char *end = text;
    if (index > 0)
        *end++ = ',';
    for (int axis = 0; axis < 3; axis++) {
        *end++ = axis == 0 ? '[' : ',';
        end = format_number(end, coordinates[axis]);
    }
    *end++ = ']';
    fwrite(text, 1, (size_t)(end - text), stream);
}

void trace_write_header(FILE *stream, const amble_pack *pack)
{
    const Skeleton *skeleton = &pack->skeleton;
    json_t *rest = json_array();
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        json_array_append_new(
            rest, json_of_position(skeleton_joint_model(skeleton, skeleton->rest, joint).translation));
    json_t *header = json_object();
    json_put_joints(header, pack);
    json_put(header, "rest", rest);
    json_put(header, "roles", json_of_bones(skeleton));
    json_dumpf(header, stream, JSON_COMPACT | SHORT_REALS);
    fputc('\n', stream);
    json_decref(header);
}

static json_t *json_of_event(const amble_event *event)
{
    if (event->kind == AMBLE_EVENT_FOOTSTEP)
        return json_pack("{ss ss sI}", "kind", "footstep", "foot",
                         event->foot == SIDE_LEFT ? "left" : "right", "surface", (json_int_t)event->surface);
    if (event->kind == AMBLE_EVENT_CRUSH)
        return json_pack("{ss}", "kind", "crush");
    if (event->kind == AMBLE_EVENT_MODULE)
        return json_pack("{ss so}", "kind", "module", "name", json_of_text(event->name));
    static const char *const KINDS[] = {[AMBLE_EVENT_CLIP] = "clip",
                                        [AMBLE_EVENT_WINDOW_END] = "window_end",
                                        [AMBLE_EVENT_MONTAGE_FINISHED] = "montage_finished",
                                        [AMBLE_EVENT_MONTAGE_INTERRUPTED] = "montage_interrupted"};
    return json_pack("{ss so so*}", "kind", KINDS[event->kind], "name", json_of_text(event->name), "duration",
                     event->duration > 0 ? json_of_float(event->duration) : NULL);
}

static json_t *json_of_events(const Simulation *simulation)
{
    json_t *events = json_array();
    amble_event event = {.size = sizeof event};
    for (int i = 0; amble_character_event(simulation->archetype, simulation->character, i, &event); i++)
        json_array_append_new(events, json_of_event(&event));
    return events;
}

/// The way that is +Z at rest, as the head has turned it.
static Vec3 head_forward(const Skeleton *skeleton, const BodySnapshot *now)
{
    const int head = skeleton->bones[BONE_HEAD];
    const Quat rest = skeleton_joint_model(skeleton, skeleton->rest, head).rotation;
    const Vec3 forward = matrix_vector(&now->models[head], quat_unrotate(rest, VEC3_FORWARD));
    return vec3_turn(vec3_direction(forward, VEC3_FORWARD), now->yaw);
}

void trace_write_tick(FILE *stream, const Simulation *simulation)
{
    const BodySnapshot *now = &simulation->now;
    Arena arena = {0};
    json_t *tick =
        json_pack("{so s[ooo] so ss so so}", "t", json_of_rounded(now->time, 9), "position",
                  json_of_rounded(now->position.x, DECIMALS), json_of_rounded(now->position.y, DECIMALS),
                  json_of_rounded(now->position.z, DECIMALS), "yaw", json_of_rounded(now->yaw / DEGREES, 4),
                  "mode", simulation_mode(simulation), "state",
                  json_of_text(simulation_state(&arena, simulation)), "events", json_of_events(simulation));
    fputc('{', stream);
    json_dumpf(tick, stream, JSON_EMBED | JSON_COMPACT | SHORT_REALS);
    fputs(",\"head_forward\":", stream);
    write_position(stream, 0, point_from_vec3(head_forward(&simulation->pack->skeleton, now)));
    fputs(",\"joints\":[", stream);
    for (int joint = 0; joint < simulation->pack->skeleton.joint_count; joint++)
        write_position(stream, joint, snapshot_joint(now, joint));
    fputs("]}\n", stream);
    json_decref(tick);
    arena_free(&arena);
}
