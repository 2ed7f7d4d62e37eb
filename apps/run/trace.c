#include "run/trace.h"

#include "support/text.h"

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

static const char *separator(int index)
{
    return index > 0 ? "," : "";
}

/// One of a list of places.
static void write_place(FILE *stream, int index, Point place)
{
    const double coordinates[] = {place.x, place.y, place.z};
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
    Arena arena = {0};
    fputs("{\"joints\":[", stream);
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        fprintf(stream, "%s%s", separator(joint), text_json(&arena, pack_joint_name(pack, joint)));
    fputs("],\"parents\":[", stream);
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        fprintf(stream, "%s%d", separator(joint), skeleton->parents[joint]);
    fputs("],\"rest\":[", stream);
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        const Vec3 rest = skeleton_joint_model(skeleton, skeleton->rest, joint).translation;
        write_place(stream, joint, (Point){rest.x, rest.y, rest.z});
    }
    fputs("],\"roles\":{", stream);
    int written = 0;
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++)
        if (skeleton->bones[bone] != NO_JOINT)
            fprintf(stream, "%s\"%s\":%d", separator(written++), bone_name(bone), skeleton->bones[bone]);
    fputs("}}\n", stream);
    arena_free(&arena);
}

static void write_events(FILE *stream, Arena *arena, const Simulation *simulation)
{
    amble_event event = {.size = sizeof event};
    for (int i = 0; amble_character_event(simulation->archetype, simulation->character, i, &event); i++) {
        fputs(separator(i), stream);
        if (event.kind == AMBLE_EVENT_FOOTSTEP)
            fprintf(stream, "{\"kind\":\"footstep\",\"foot\":\"%s\",\"surface\":%u}",
                    event.foot == SIDE_LEFT ? "left" : "right", event.surface);
        else
            fprintf(stream, "{\"kind\":\"clip\",\"name\":%s}", text_json(arena, event.name));
    }
}

void trace_write_tick(FILE *stream, const Simulation *simulation)
{
    const BodySnapshot *now = &simulation->now;
    Arena arena = {0};
    fprintf(stream, "{\"t\":%.9g,\"position\":", now->time);
    write_place(stream, 0, now->position);
    fprintf(stream, ",\"yaw\":%.4f,\"mode\":\"%s\",\"state\":%s,\"events\":[", (double)(now->yaw / DEGREES),
            simulation_mode(simulation), text_json(&arena, simulation_state(&arena, simulation)));
    write_events(stream, &arena, simulation);
    fputs("],\"joints\":[", stream);
    for (int joint = 0; joint < simulation->pack->skeleton.joint_count; joint++)
        write_place(stream, joint, snapshot_joint(now, joint));
    fputs("]}\n", stream);
    arena_free(&arena);
}
