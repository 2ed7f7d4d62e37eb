/// Measures how people walk and run, and how near the mannequin comes. `./dev gait` runs it.
#include "base/memory.h"
#include "core/starter/starter.h"
#include "core/starter/stride_statistics.h"
#include "formats/driver/measure_strides.h"

#include <string.h>

static const char USAGE[] = "Usage: ./dev gait table CAPTURE...    Print bake/core/starter/gait_table.c\n"
                            "       ./dev gait compare CAPTURE...  Compare the mannequin with the capture\n"
                            "       ./dev gait plot                Print docs/starter-gait.svg\n";

static const char TABLE_HEAD[] =
    "/// The means and the variation of steady strides, as `./dev gait table` measured them. Do not edit.\n"
    "///\n"
    "/// With thanks to the makers of the capture, none of which is in this project:\n"
    "/// - the Open 3D Engine contributors (Motion Matching gem, MIT);\n"
    "/// - the Open Motion Project by ACCAD, The Ohio State University (CC BY 3.0);\n"
    "/// - the CMU Graphics Lab Motion Capture Database (mocap.cs.cmu.edu).\n"
    "#include \"core/starter/gait.h\"\n\n"
    "// clang-format off\n"
    "const GaitRow GAIT_TABLE[GAIT_ROW_COUNT] = {\n";

static const char *const CURVE_NAMES[GAIT_CURVE_COUNT] = {
    "hip", "knee", "ankle",  "foot pitch", "pelvis yaw", "pelvis roll", "chest yaw", "chest roll", "lean",
    "nod", "arm",  "spread", "elbow",      "foot ahead", "foot lift",   "bob",       "sway",       "surge",
};

static const char *const TRAIT_NAMES[TRAIT_COUNT] = {"step time", "lift",      "arm swing", "reach",
                                                     "width",     "toe out",   "arm",       "elbow",
                                                     "lean",      "chest yaw", "nod"};

static const char *const WAY_NAMES[WAY_COUNT] = {"forward", "backward", "leading", "trailing"};

static const GaitCurve FLEXIONS[] = {GAIT_HIP, GAIT_KNEE, GAIT_ANKLE};

// The plot: a panel for each flexion, in pixels and degrees.
enum {
    PANEL_WIDTH = 200,
    PANEL_GAP = 50,
    PLOT_TOP = 30,
    PLOT_HIGHEST = 100,
    PLOT_LOWEST = -25,
    PLOT_GRID = 25,
    PLOT_ZOOM = 2,
    PLOT_POINTS = 40
};

static const char *const PLOT_COLORS[] = {"#2a6fc0", "#d9661f"}; ///< For the first of GAIT_CHECKS.;

static void print_traits(const float traits[TRAIT_COUNT], const char *name)
{
    for (GaitTrait trait = 0; trait < TRAIT_COUNT; trait++)
        printf("%s%6.3ff", trait == 0 ? "        {" : ",", traits[trait]);
    printf("}, // %s\n", name);
}

static void print_variations(const Strides *strides)
{
    fputs("\n//", stdout);
    for (GaitTrait trait = 0; trait < TRAIT_COUNT; trait++)
        printf("%s %s", trait == 0 ? "" : ",", TRAIT_NAMES[trait]);
    puts("\nconst GaitVariation GAIT_VARIATIONS[2] = {");
    for (int i = 0; i < COUNT_OF(VARIATION_BANDS); i++) {
        const GaitVariation variation = strides_variation(strides, VARIATION_BANDS[i]);
        printf("    { // %d strides\n", strides_mean(strides, VARIATION_BANDS[i]).count);
        print_traits(variation.deviation, "deviation");
        print_traits(variation.asymmetry, "asymmetry");
        puts("    },");
    }
    puts("};");
}

static void print_table(const Strides *strides, const GaitStride rows[GAIT_ROW_COUNT])
{
    fputs(TABLE_HEAD, stdout);
    for (const GaitStride *row = rows; row < rows + GAIT_ROW_COUNT; row++) {
        printf("    {{%.2ff, %.2ff, %.3ff, %.3ff}, { // %d strides, %s\n", row->timing.speed,
               row->timing.cadence, row->timing.duty, row->timing.step, row->count,
               WAY_NAMES[GAIT_BANDS[row - rows].way]);
        for (GaitCurve curve = 0; curve < GAIT_CURVE_COUNT; curve++) {
            for (int i = 0; i < GAIT_SAMPLES; i++)
                printf("%s%4d", i == 0 ? "        {" : ",",
                       (int)floorf(row->curves[curve][i] * gait_unit(curve) + 0.5f));
            printf("}, // %s\n", CURVE_NAMES[curve]);
        }
        puts("    }},");
    }
    puts("};");
    print_variations(strides);
}

static GaitStride mannequin_stride(Arena *arena, const Starter *starter, GaitCheck check)
{
    Strides strides = {0};
    strides_measure(arena, starter_find(starter, check.role), &strides);
    return strides_mean(&strides, GAIT_BANDS[check.row]);
}

static void print_comparison(Arena *arena, const GaitStride rows[GAIT_ROW_COUNT])
{
    const Starter starter = starter_create(arena, STARTER_DEFAULT);
    for (int i = 0; i < COUNT_OF(GAIT_CHECKS); i++) {
        const GaitStride *captured = &rows[GAIT_CHECKS[i].row];
        const GaitStride own = mannequin_stride(arena, &starter, GAIT_CHECKS[i]);
        printf("%s against %d strides at %.2f m/s\n", GAIT_CHECKS[i].role, captured->count,
               captured->timing.speed);
        printf("  cadence  %.2f against %.2f steps a second\n", own.timing.cadence, captured->timing.cadence);
        printf("  duty     %.2f against %.2f\n", own.timing.duty, captured->timing.duty);
        for (int j = 0; j < COUNT_OF(FLEXIONS); j++)
            printf("  %-8s %.1f degrees RMS apart\n", CURVE_NAMES[FLEXIONS[j]],
                   stride_difference(&own, captured, FLEXIONS[j]));
    }
}

static float plot_y(float degrees)
{
    return PLOT_TOP + PLOT_ZOOM * (PLOT_HIGHEST - degrees);
}

static void print_panel(int left, GaitCurve curve, const GaitStride *strides)
{
    printf("<text x='%d' y='%d' font-weight='bold'>%s flexion, degrees</text>\n", left, PLOT_TOP - 12,
           CURVE_NAMES[curve]);
    for (int degrees = PLOT_LOWEST; degrees <= PLOT_HIGHEST; degrees += PLOT_GRID)
        printf("<path d='M%d %.0fh%d' stroke='#ddd'/><text x='%d' y='%.0f' text-anchor='end'>%d</text>\n",
               left, plot_y((float)degrees), PANEL_WIDTH, left - 5, plot_y((float)degrees) + 4, degrees);
    for (int percent = 0; percent <= 100; percent += 50)
        printf("<text x='%d' y='%.0f' text-anchor='middle'>%d%%</text>\n", left + percent * PANEL_WIDTH / 100,
               plot_y(PLOT_LOWEST) + 16, percent);
    for (int i = 0; i < COUNT_OF(PLOT_COLORS); i++) {
        printf("<polyline fill='none' stroke='%s' stroke-width='2' points='", PLOT_COLORS[i]);
        for (int point = 0; point <= PLOT_POINTS; point++)
            printf("%d,%.0f ", left + point * PANEL_WIDTH / PLOT_POINTS,
                   plot_y(stride_value(&strides[i], curve, (float)point / PLOT_POINTS)));
        puts("'/>");
    }
}

static void print_plot(Arena *arena)
{
    const Starter starter = starter_create(arena, STARTER_DEFAULT);
    const int pitch = PANEL_WIDTH + PANEL_GAP;
    const float legend = plot_y(PLOT_LOWEST) + 40;
    printf("<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%.0f' font-family='sans-serif' "
           "font-size='12'>\n"
           "<rect width='100%%' height='100%%' fill='white'/>\n",
           COUNT_OF(FLEXIONS) * pitch + PANEL_GAP / 2, legend + 12);
    GaitStride strides[COUNT_OF(PLOT_COLORS)];
    for (int i = 0; i < COUNT_OF(PLOT_COLORS); i++) {
        strides[i] = mannequin_stride(arena, &starter, GAIT_CHECKS[i]);
        printf("<text x='%d' y='%.0f' fill='%s'>%s, %.1f m/s</text>\n", PANEL_GAP + i * pitch, legend,
               PLOT_COLORS[i], GAIT_CHECKS[i].role, strides[i].timing.speed);
    }
    for (int i = 0; i < COUNT_OF(FLEXIONS); i++)
        print_panel(PANEL_GAP + i * pitch, FLEXIONS[i], strides);
    puts("</svg>");
}

static bool measure_rows(Arena *arena, char **paths, Strides *strides, GaitStride rows[GAIT_ROW_COUNT],
                         amble_error *error)
{
    for (; *paths; paths++)
        if (!strides_measure_file(arena, *paths, strides, error))
            return false;
    for (int i = 0; i < GAIT_ROW_COUNT; i++) {
        const GaitBand band = GAIT_BANDS[i];
        rows[i] = strides_mean(strides, band);
        if (rows[i].count == 0)
            return FAIL(error, "the capture has no steady %s %s from %.2f to %.2f m/s; give more files",
                        WAY_NAMES[band.way], band.running ? "run" : "walk", band.slowest, band.fastest);
    }
    return true;
}

int main(int count, char **arguments)
{
    const bool plots = count == 2 && strcmp(arguments[1], "plot") == 0;
    const bool tabulates = count > 2 && strcmp(arguments[1], "table") == 0;
    const bool compares = count > 2 && strcmp(arguments[1], "compare") == 0;
    if (!plots && !tabulates && !compares) {
        fputs(USAGE, stderr);
        return 2;
    }
    Arena arena = {0};
    amble_error error = {0};
    Strides strides = {0};
    GaitStride rows[GAIT_ROW_COUNT];
    const bool good = plots || measure_rows(&arena, arguments + 2, &strides, rows, &error);
    if (!good)
        fprintf(stderr, "measure_gait: %s\n", error.message);
    else if (plots)
        print_plot(&arena);
    else if (tabulates)
        print_table(&strides, rows);
    else
        print_comparison(&arena, rows);
    arena_free(&arena);
    return good ? 0 : 1;
}
