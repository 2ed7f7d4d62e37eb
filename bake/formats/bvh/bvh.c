#include "formats/bvh/bvh.h"

#include "formats/common/scanner.h"
#include "formats/io/encoding.h"

#include <string.h>

enum {
    COLUMN_KINDS = 9 ///< Three axes of each Property.
};

/// What one number of a frame means.
typedef struct Column {
    int node;
    Property property;
    int axis;
} Column;

typedef struct Reader {
    Arena *arena;
    Scene *scene;
    amble_error *error;
    Scanner scanner;
    Column *columns;
    int column_count;
} Reader;

static bool expect(Reader *reader, const char *word)
{
    return scanner_accept(&reader->scanner, word) ||
           scanner_expected(&reader->scanner, arena_format(reader->arena, "\"%s\"", word), reader->error);
}

static bool read_count(Reader *reader, const char *what, int limit, int *count)
{
    double number;
    if (!scanner_number(&reader->scanner, &number))
        return scanner_expected(&reader->scanner, what, reader->error);
    if (number < 0 || number > limit || number != floor(number))
        return FAIL(reader->error,
                    "line %d: %s is %.12g, but must be a whole number from 0 to the limit of %d",
                    reader->scanner.line, what, number, limit);
    *count = (int)number;
    return true;
}

static bool read_offset(Reader *reader, Vec3 *offset)
{
    double xyz[3];
    for (int axis = 0; axis < 3; axis++)
        if (!scanner_number(&reader->scanner, &xyz[axis]))
            return scanner_expected(&reader->scanner, "a number of the OFFSET", reader->error);
    *offset = vec3((float)xyz[0], (float)xyz[1], (float)xyz[2]);
    return true;
}

static bool read_columns(Reader *reader, int node)
{
    static const char *const names[COLUMN_KINDS] = {"Xposition", "Yposition", "Zposition",
                                                    "Xrotation", "Yrotation", "Zrotation",
                                                    "Xscale",    "Yscale",    "Zscale"};
    int count = 0;
    if (!read_count(reader, "the number of channels", COLUMN_KINDS, &count))
        return false;
    for (int i = 0; i < count; i++) {
        int kind = 0;
        while (kind < COLUMN_KINDS && !scanner_accept(&reader->scanner, names[kind]))
            kind++;
        if (kind == COLUMN_KINDS)
            return scanner_expected(&reader->scanner, "a channel such as Xposition or Zrotation",
                                    reader->error);
        *ARENA_PUSH(reader->arena, reader->columns, reader->column_count) =
            (Column){node, (Property)(kind / 3), kind % 3};
    }
    return true;
}

static bool read_end_site(Reader *reader, Node *node)
{
    scanner_name(&reader->scanner, reader->arena);
    return expect(reader, "{") && expect(reader, "OFFSET") && read_offset(reader, &node->tip) &&
           expect(reader, "}");
}

/// Reads a joint and all below it, from just after its keyword.
static bool read_joint(Reader *reader, int parent, int depth)
{
    Scene *scene = reader->scene;
    Scanner *scanner = &reader->scanner;
    if (scene->node_count == MAX_NODES || depth == MAX_NESTING)
        return FAIL(reader->error, "line %d: the skeleton is past the limit of %d joints, nested %d deep",
                    scanner->line, MAX_NODES, MAX_NESTING);
    const int node = scene->node_count;
    *ARENA_PUSH(reader->arena, scene->nodes, scene->node_count) = (Node){
        .name = scanner_name(scanner, reader->arena),
        .parent = parent,
        .local = TRANSFORM_IDENTITY,
        .is_joint = true,
    };
    bool good = expect(reader, "{") && expect(reader, "OFFSET") &&
                read_offset(reader, &scene->nodes[node].local.translation);
    if (good && scanner_accept(scanner, "CHANNELS"))
        good = read_columns(reader, node);
    while (good && !scanner_accept(scanner, "}")) {
        if (scanner_accept(scanner, "JOINT"))
            good = read_joint(reader, node, depth + 1);
        else if (scanner_accept(scanner, "End") || scanner_accept(scanner, "EndSite"))
            good = read_end_site(reader, &scene->nodes[node]);
        else
            good = scanner_expected(scanner, "\"JOINT\", \"End Site\" or \"}\"", reader->error);
    }
    return good;
}

static bool read_hierarchy(Reader *reader)
{
    if (!expect(reader, "HIERARCHY") || !expect(reader, "ROOT"))
        return false;
    do {
        if (!read_joint(reader, NO_JOINT, 0))
            return false;
    } while (scanner_accept(&reader->scanner, "ROOT"));
    return true;
}

static bool read_frame_time(Reader *reader, int frame_count, double *frame_time)
{
    const double shortest = 1e-4;
    if (!expect(reader, "Frame") || !expect(reader, "Time") || !expect(reader, ":"))
        return false;
    if (!scanner_number(&reader->scanner, frame_time))
        return scanner_expected(&reader->scanner, "the seconds between frames", reader->error);
    if (frame_count > 1 && *frame_time < shortest)
        return FAIL(reader->error, "line %d: the Frame Time is %g, but must be at least %g seconds",
                    reader->scanner.line, *frame_time, shortest);
    if (*frame_time * (frame_count - 1) > MAX_SECONDS)
        return FAIL(reader->error, "line %d: %d frames of %g seconds are past the limit of %d seconds",
                    reader->scanner.line, frame_count, *frame_time, MAX_SECONDS);
    return true;
}

/// How the numbers of the motion lie on its lines.
typedef struct Tally {
    size_t total;
    size_t lines;
    int odd_line; ///< The first line that is not exactly one frame, or 0.
    size_t odd_count;
    bool odd_is_last;
} Tally;

/// Reads every number that is left, and keeps as many as there is room for.
static bool read_numbers(Reader *reader, float *numbers, size_t room, Tally *tally)
{
    Scanner *scanner = &reader->scanner;
    bool more = scanner_skip_space(scanner);
    while (more) {
        const int line = scanner->line;
        const size_t first = tally->total;
        for (; more && scanner->line == line; more = scanner_skip_space(scanner)) {
            double number;
            if (!scanner_number(scanner, &number))
                return scanner_expected(scanner, "a finite number", reader->error);
            if (tally->total < room)
                numbers[tally->total] = (float)number;
            tally->total++;
        }
        tally->lines++;
        if (!tally->odd_line && tally->total - first != (size_t)reader->column_count) {
            tally->odd_line = line;
            tally->odd_count = tally->total - first;
            tally->odd_is_last = !more;
        }
    }
    return true;
}

/// Some exporters wrap their frames over several lines, so odd lines are wrong only if they leave the total
/// wrong, or if the file otherwise has a line for each frame.
static bool check_tally(const Reader *reader, const Tally *tally, int frame_count, int count_line)
{
    const bool adds_up = tally->total == (size_t)frame_count * reader->column_count;
    if (tally->odd_line && (!adds_up || tally->lines == (size_t)frame_count))
        return FAIL(reader->error, "line %d: the frame has %zu numbers, but the skeleton has %d channels%s",
                    tally->odd_line, tally->odd_count, reader->column_count,
                    tally->odd_is_last ? "; the file may be cut short" : "");
    if (!adds_up)
        return FAIL(reader->error,
                    "line %d: the file promises %d frames but holds %zu; %scorrect \"Frames:\"", count_line,
                    frame_count, tally->lines,
                    tally->lines < (size_t)frame_count ? "if it is not cut short, " : "");
    return true;
}

/// Positions usually replace a joint's OFFSET, but some exporters write zeros and mean "add".
/// Bones keep their lengths, so the first frame tells which.
static bool positions_are_added(const Reader *reader, const float *frame)
{
    const float near = 0.1f; // As a fraction of the offset.
    int votes = 0;
    for (int i = 0; i < reader->column_count; i++) {
        const Column *column = &reader->columns[i];
        const Node *node = &reader->scene->nodes[column->node];
        if (column->property != PROPERTY_TRANSLATION || node->parent == NO_JOINT)
            continue;
        float offset[3];
        vec3_store(offset, node->local.translation);
        const float tolerance = near * fabsf(offset[column->axis]);
        votes += (fabsf(frame[i]) < tolerance) - (fabsf(frame[i] - offset[column->axis]) < tolerance);
    }
    return votes > 0;
}

/// One property of one joint in one frame, from the joint's columns and their numbers.
static void make_key(const Node *node, Property property, const Column *columns, const float *numbers,
                     int count, bool added, float *key)
{
    static const Vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    Quat rotation = QUAT_IDENTITY;
    vec3_store(key, property == PROPERTY_SCALE ? VEC3_ONE : node->local.translation);
    for (int i = 0; i < count; i++) {
        const int axis = columns[i].axis;
        if (columns[i].property != property)
            continue;
        if (property != PROPERTY_ROTATION)
            key[axis] = added ? key[axis] + numbers[i] : numbers[i];
        else if (numbers[i] != 0)
            rotation = quat_mul(rotation, quat_from_axis_angle(axes[axis], numbers[i] * DEGREES));
    }
    if (property == PROPERTY_ROTATION)
        memcpy(key, &rotation, sizeof rotation);
}

/// Adds a channel for each property in one joint's run of columns.
static void add_channels(const Reader *reader, int first, int count, const float *numbers, bool added,
                         Channel channel)
{
    const Column *columns = reader->columns + first;
    const Node *node = &reader->scene->nodes[columns->node];
    Animation *animation = reader->scene->animations;
    bool done[3] = {false};
    for (int i = 0; i < count; i++) {
        const Property property = columns[i].property;
        if (done[property])
            continue;
        done[property] = true;
        const int width = property_width(property);
        const bool adds = added && property == PROPERTY_TRANSLATION && node->parent != NO_JOINT;
        float *values = ARENA_ARRAY(reader->arena, float, width *channel.key_count);
        for (size_t frame = 0; frame < (size_t)channel.key_count; frame++)
            make_key(node, property, columns, numbers + frame * reader->column_count + first, count, adds,
                     values + frame * width);
        channel.node = columns->node;
        channel.property = property;
        channel.values = values;
        animation_add_channel(reader->arena, animation, channel);
    }
}

static void make_animation(const Reader *reader, const float *numbers, int frame_count, double frame_time)
{
    Scene *scene = reader->scene;
    float *times = ARENA_ARRAY(reader->arena, float, frame_count);
    for (int frame = 0; frame < frame_count; frame++)
        times[frame] = (float)(frame * frame_time);
    *ARENA_PUSH(reader->arena, scene->animations, scene->animation_count) = (Animation){.name = scene->stem};
    const bool added = positions_are_added(reader, numbers);
    if (added)
        scene_note(reader->arena, scene, "position channels are near zero, so they are added to the offsets");
    for (int first = 0, end = 0; first < reader->column_count; first = end) {
        while (end < reader->column_count && reader->columns[end].node == reader->columns[first].node)
            end++;
        add_channels(reader, first, end - first, numbers, added,
                     (Channel){.key_count = frame_count, .times = times});
    }
}

static bool read_motion(Reader *reader)
{
    int frame_count = 0;
    double frame_time = 0;
    if (!expect(reader, "MOTION") || !expect(reader, "Frames") || !expect(reader, ":") ||
        !read_count(reader, "the number of frames", MAX_KEYS, &frame_count))
        return false;
    const int count_line = reader->scanner.line;
    if (!read_frame_time(reader, frame_count, &frame_time))
        return false;
    // A number and its space take two bytes, so a count that lies cannot claim much memory.
    const size_t promised = (size_t)frame_count * reader->column_count;
    const size_t room = promised <= (size_t)(reader->scanner.end - reader->scanner.at) / 2 ? promised : 0;
    Arena scratch = {0};
    float *numbers = ARENA_ARRAY(&scratch, float, room);
    Tally tally = {0};
    const bool good =
        read_numbers(reader, numbers, room, &tally) && check_tally(reader, &tally, frame_count, count_line);
    if (good && room > 0)
        make_animation(reader, numbers, frame_count, frame_time);
    arena_free(&scratch);
    return good;
}

/// DOS ended a text with Ctrl-Z, and some tools pad a file with that or with zeros.
static Bytes without_end_mark(Arena *arena, Bytes text)
{
    size_t size = text.size;
    while (size > 0 && strchr("\x1a \t\r\n", text.data[size - 1]))
        size--;
    const size_t kept = size + strspn((const char *)text.data + size, " \t\r\n");
    if (kept == text.size)
        return text;
    return (Bytes){memcpy(arena_allocate(arena, kept + 1, 1), text.data, kept), kept};
}

bool bvh_read(Arena *arena, Bytes file, Scene *scene, amble_error *error)
{
    Reader reader = {.arena = arena, .scene = scene, .error = error};
    reader.scanner = scanner_start(without_end_mark(arena, encoding_decode_file(arena, file)));
    scene->format = "BVH";
    return read_hierarchy(&reader) && read_motion(&reader);
}
