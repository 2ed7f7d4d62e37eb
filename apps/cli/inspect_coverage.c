#include "cli/inspect_coverage.h"

#include "base/memory.h"
#include "cli/simulate.h"
#include "core/analysis/tags.h"
#include "core/pipeline/outrun.h"
#include "pack/clip.h"
#include "render/font.h"
#include "render/palette.h"

#include <amble/amble.h>

/// Seconds of motion by whose it is: the user's, or the starter set's.
typedef struct Supply {
    float own;
    float starter;
} Supply;

/// What is plotted against speed.
typedef enum Axis {
    AXIS_TURN_RATE,
    AXIS_DIRECTION,
    AXIS_COUNT
} Axis;

enum {
    COLUMNS = 25,
    ROWS = 20,
    CELL = 22, ///< Pixels.
    LEFT = 70,
    TOP = 70,
    PLOT_STRIDE = COLUMNS * CELL + LEFT + 20,
    LINE = 22,
    MOST_ADVICE = 10,
    MOST_LINES = MOST_ADVICE + 10 ///< With two headings, and the settings that outrun the capture.
};

static const float PLENTY = 4; ///< Seconds in a cell that give it full colour.
static const char *const TITLES[AXIS_COUNT] = {
    "Speed (m/s) against turn rate (degrees a second; left is positive)",
    "Speed (m/s) against direction of travel (degrees from forward)"};

/// A kind of motion that games ask for: a band of speeds, and bands of the sizes of the other two.
typedef struct Need {
    const char *name;
    uint32_t tags;
    const char *speed; ///< The setting whose speed it is done at, or NULL for any.
    float turn_rates[2];
    float directions[2];
    float enough; ///< Seconds, with mirror images.
} Need;

#define ANY     \
    {           \
        0, 1e6f \
    }

/// In order of how much each is missed.
static const Need NEEDS[] = {
    {"standing still, with no fidgets", TAG_IDLE, NULL, ANY, ANY, 10},
    {"walking straight", 0, "speed.walk", {0, 25}, {0, 25}, 10},
    {"running straight", 0, "speed.run", {0, 25}, {0, 25}, 10},
    {"starts into a run", TAG_RUN | TAG_START, NULL, ANY, ANY, 10},
    {"stops from a run", TAG_RUN | TAG_STOP, NULL, ANY, ANY, 10},
    {"pivots at a run", TAG_RUN | TAG_PIVOT, NULL, ANY, ANY, 10},
    {"starts into a walk", TAG_WALK | TAG_START, NULL, ANY, ANY, 10},
    {"stops from a walk", TAG_WALK | TAG_STOP, NULL, ANY, ANY, 10},
    {"running in circles", 0, "speed.run", {25, 1e6f}, {0, 45}, 15},
    {"walking in circles", 0, "speed.walk", {25, 1e6f}, {0, 45}, 15},
    {"sprinting straight", 0, "speed.sprint", {0, 25}, {0, 25}, 10},
    {"turns on the spot", TAG_TURN, NULL, ANY, ANY, 10},
    {"walking sideways", 0, "speed.walk", ANY, {60, 120}, 15},
    {"walking backward", 0, "speed.walk", ANY, {150, 181}, 10},
    {"running sideways", 0, "speed.run", ANY, {60, 120}, 15},
    {"running backward", 0, "speed.run", ANY, {150, 181}, 10},
    {"moving in a crouch", TAG_CROUCH, NULL, ANY, ANY, 30},
    {"jumps and landings", TAG_AIR, NULL, ANY, ANY, 60},
};

typedef struct Survey {
    float top_speed;
    float need_speeds[COUNT_OF(NEEDS)];
    Supply needs[COUNT_OF(NEEDS)];
    Supply cells[AXIS_COUNT][ROWS][COLUMNS];
    const char **outruns;
} Survey;

static bool is_between(float value, const float range[2])
{
    return value >= range[0] && value < range[1];
}

static void add_seconds(Supply *supply, const Clip *clip)
{
    *(clip->flags & CLIP_STARTER ? &supply->starter : &supply->own) += 1 / clip->rate;
}

static void survey_frame(Survey *survey, const amble_pack *pack, const Clip *clip, int frame)
{
    const float speed_tolerance = 0.13f;
    const uint32_t stances = TAG_CROUCH | TAG_AIR;
    const uint32_t tags = clip_tags(pack, clip, frame);
    const Root *root = pack->roots + clip->first_root;
    const Vec3 velocity = root_velocity(root, (int)clip->frame_count, clip->rate, frame);
    const float speed = vec3_length(velocity);
    const float angles[AXIS_COUNT] = {(root[frame + 1].yaw - root[frame].yaw) * clip->rate / DEGREES,
                                      vec3_yaw(velocity) / DEGREES};
    if (tags & (TAG_FIDGET | TAG_GLITCH | TAG_BLOCKED | GAME_BITS))
        return;
    for (int i = 0; i < COUNT_OF(NEEDS); i++) {
        const Need *need = &NEEDS[i];
        if ((tags & (need->tags | stances)) == need->tags &&
            (!need->speed || fabsf(speed / survey->need_speeds[i] - 1) < speed_tolerance) &&
            is_between(fabsf(angles[AXIS_TURN_RATE]), need->turn_rates) &&
            is_between(fabsf(angles[AXIS_DIRECTION]), need->directions))
            add_seconds(&survey->needs[i], clip);
    }
    const int row = (int)clamp(speed / survey->top_speed * ROWS, 0, ROWS - 1);
    for (Axis axis = 0; axis < AXIS_COUNT && !(tags & stances); axis++)
        add_seconds(&survey->cells[axis][row][(int)clamp((angles[axis] + 180) / 360 * (COLUMNS - 1) + 0.5f, 0,
                                                         COLUMNS - 1)],
                    clip);
}

/// What the user's own takes cover, as the baker counted it: without cuts and mirror images.
static Coverage *measure_capture(Arena *arena, const amble_pack *pack)
{
    Coverage *coverage = ARENA_ARRAY(arena, Coverage, 1);
    for (const Clip *clip = pack->clips; clip < pack->clips + pack->clip_count; clip++) {
        Take take = {.flags = clip->flags, .frame_count = (int)clip->frame_count, .rate = clip->rate};
        take.root = ARENA_COPY(arena, Root, pack->roots + clip->first_root, take.frame_count);
        take.tags = ARENA_ARRAY(arena, uint32_t, take.frame_count);
        bool is_searched = false;
        for (int frame = 0; frame < take.frame_count; frame++) {
            take.tags[frame] = clip_tags(pack, clip, frame);
            is_searched |= !(take.tags[frame] & TAG_BLOCKED);
        }
        if (is_searched && !(clip->flags & (CLIP_GENERATED | CLIP_MIRRORED | CLIP_LOOPS)))
            coverage_add(coverage, &take);
    }
    return coverage;
}

static void survey_pack(Arena *arena, Survey *survey, const amble_pack *pack,
                        const amble_archetype *archetype)
{
    const float headroom = 1.2f;
    const Manifest settings = archetype_settings_list(arena, archetype);
    survey->outruns = outrun_describe(arena, measure_capture(arena, pack), &settings);
    for (int i = 0; i < COUNT_OF(NEEDS); i++)
        if (NEEDS[i].speed)
            amble_archetype_get(archetype, NEEDS[i].speed, &survey->need_speeds[i]);
    amble_archetype_get(archetype, "speed.sprint", &survey->top_speed);
    survey->top_speed = floorf(headroom * survey->top_speed) + 1;
    for (const Clip *clip = pack->clips; clip < pack->clips + pack->clip_count; clip++)
        for (int frame = 0; frame + 1 < (int)clip->frame_count; frame++)
            survey_frame(survey, pack, clip, frame);
}

static void draw_plot(Arena *arena, const Image *image, const Font *font, const Survey *survey, Axis axis)
{
    const int left = LEFT + (int)axis * PLOT_STRIDE;
    const int bottom = TOP + ROWS * CELL;
    font_draw(font, image, (Rect){left, TOP - LINE - 4, COLUMNS * CELL, LINE}, COLOR_INK, TITLES[axis]);
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const Supply *supply = &survey->cells[axis][row][column];
            const Rect cell = {left + column * CELL, bottom - (row + 1) * CELL, CELL - 1, CELL - 1};
            const float seconds = supply->own + supply->starter;
            image_fill(image, cell, 0, COLOR_HORIZON, 0.6f);
            if (seconds > 0)
                image_fill(image, cell, 0, supply->own >= supply->starter ? COLOR_LEFT : COLOR_RIGHT,
                           lerp(0.12f, 1, sqrtf(minimum(seconds / PLENTY, 1))));
        }
    }
    for (int row = 0; row <= ROWS; row += ROWS / 4)
        font_draw(font, image, (Rect){left - 40, bottom - row * CELL - LINE / 2, 40, LINE}, COLOR_FAINT_INK,
                  arena_format(arena, "%.3g", (double)survey->top_speed * row / ROWS));
    for (int degrees = -180; degrees <= 180; degrees += 90) {
        const char *text = arena_format(arena, "%d", degrees);
        const int x =
            left + (degrees + 180) * (COLUMNS - 1) / 360 * CELL + (CELL - font_width(font, text)) / 2;
        font_draw(font, image, (Rect){x, bottom + 4, 60, LINE}, COLOR_FAINT_INK, text);
    }
}

/// Lines for people, ended by NULL.
static const char **advise(Arena *arena, const Survey *survey)
{
    const char **lines = ARENA_ARRAY(arena, const char *, MOST_LINES + 1);
    int count = 1;
    for (int i = 0; i < COUNT_OF(NEEDS) && count <= MOST_ADVICE; i++) {
        const Supply *supply = &survey->needs[i];
        const char *speed =
            NEEDS[i].speed ? arena_format(arena, " at %.1f m/s", (double)survey->need_speeds[i]) : "";
        if (supply->own < NEEDS[i].enough)
            lines[count++] = arena_format(arena, "  %s%s: %.1f s of the %g s wanted%s", NEEDS[i].name, speed,
                                          (double)supply->own, (double)NEEDS[i].enough,
                                          supply->starter > 0 ? "; starter clips stand in" : "");
    }
    lines[0] = count > 1 ? "Record next (mirror images are counted):"
                         : "Your motion covers all that games usually ask for.";
    if (survey->outruns[0])
        lines[count++] = "Settings that outrun your capture:";
    for (const char **line = survey->outruns; *line && count < MOST_LINES; line++)
        lines[count++] = arena_format(arena, "  %s", *line);
    return lines;
}

bool inspect_coverage(Call *call, amble_error *error)
{
    Arena *arena = &call->arena;
    amble_pack *pack = amble_pack_load(call->operands[0], NULL, error);
    if (pack && pack_is_body(pack)) {
        amble_pack_destroy(pack);
        return FAIL(error, "%s: is a body, and has no clips to cover anything", call->operands[0]);
    }
    amble_archetype *archetype =
        pack ? amble_archetype_create(
                   &(amble_archetype_desc){.size = sizeof(amble_archetype_desc), .pack = pack}, error)
             : NULL;
    Survey *survey = ARENA_ARRAY(arena, Survey, 1);
    const bool opened = archetype && call_apply_set(call, archetype, NULL, &(Manifest){0}, error);
    if (opened)
        survey_pack(arena, survey, pack, archetype);
    amble_archetype_destroy(archetype);
    amble_pack_destroy(pack);
    if (!opened)
        return false;

    const char **lines = advise(arena, survey);
    int line_count = 0;
    while (lines[line_count])
        line_count++;
    const int text_top = TOP + ROWS * CELL + 2 * LINE;
    const Image image =
        image_create(arena, AXIS_COUNT * PLOT_STRIDE + 20, text_top + (line_count + 1) * LINE);
    const Font *font = font_create(arena, 16);
    image_fill(&image, (Rect){0, 0, image.width, image.height}, 0, COLOR_PAPER, 1);
    font_draw(font, &image, (Rect){LEFT, 12, image.width - LEFT, LINE}, COLOR_FAINT_INK,
              arena_format(arena,
                           "Upright frames that motion matching can enter. Blue is your motion and orange "
                           "the starter set's; full colour is %g s.",
                           (double)PLENTY));
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        draw_plot(arena, &image, font, survey, axis);
    for (int i = 0; lines[i]; i++) {
        font_draw(font, &image, (Rect){LEFT, text_top + i * LINE, image.width - LEFT, LINE}, COLOR_INK,
                  lines[i]);
        fprintf(call->report, "%s\n", lines[i]);
    }
    return image_write_png(&image, call_text(call, "--coverage"), error);
}
