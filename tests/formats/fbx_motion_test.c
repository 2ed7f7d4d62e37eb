// FBX's curves, layers and takes. Most move the base along X, in centimetres.
#include "formats/fbx_sample.h"

#include <string.h>

static const double TICKS = 46186158000.0; ///< In a second.

enum {
    CONSTANT = 0x2,
    LINEAR = 0x4,
    CUBIC = 0x8,
    NEXT = 0x100,
    AUTOMATIC = 0x100,
    TCB = 0x200,
    USER = 0x400,
    NO_OVERSHOOT = 0x6000,
    WEIGHTED = 0x3000000
};

typedef struct Keys {
    int count;
    double times[4];
    float values[4];
    int flags;
    float slopes[2];  ///< Out of each key and into the next; or the tension and continuity.
    uint32_t weights; ///< Likewise, in ten-thousandths and 16 bits each.
    const char *more; ///< Further records.
} Keys;

static int32_t bits_of(float number)
{
    int32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static const char *curve_text(Arena *arena, int id, Keys curve)
{
    const char *times = "";
    const char *values = "";
    for (int key = 0; key < curve.count; key++) {
        times = arena_format(arena, "%s%s%.0f", times, key ? "," : "", curve.times[key] * TICKS);
        values = arena_format(arena, "%s%s%g", values, key ? "," : "", curve.values[key]);
    }
    return arena_format(arena,
                        "AnimationCurve: %d, \"AnimCurve::\", \"\" {\nKeyTime: *%d {\na: "
                        "%s\n}\nKeyValueFloat: *%d {\na: %s\n}\n"
                        "KeyAttrFlags: *1 {\na: %d\n}\nKeyAttrDataFloat: *4 {\na: %d,%d,%u,0\n}\n"
                        "KeyAttrRefCount: *1 {\na: %d\n}\n%s}\n",
                        id, curve.count, times, curve.count, values, curve.flags, bits_of(curve.slopes[0]),
                        bits_of(curve.slopes[1]), curve.weights, curve.count, curve.more ? curve.more : "");
}

/// One curve on one axis of the base, in a take from `start` to `end`.
static FbxParts animated(Arena *arena, const char *property, char axis, Keys curve, double start, double end)
{
    return (FbxParts){
        .objects = arena_format(
            arena,
            OBJECT("AnimationStack", 3, "Move", "",
                   PROPERTIES(PROPERTY("LocalStart", "%.0f") PROPERTY("LocalStop", "%.0f")))
                OBJECT("AnimationLayer", 4, "Base", "", "") OBJECT("AnimationCurveNode", 5, "", "", "") "%s",
            start * TICKS, end * TICKS, curve_text(arena, 6, curve)),
        .connections = arena_format(arena, CONNECT(4, 3) CONNECT(5, 4) DRIVE(5, 1, "%s") DRIVE(6, 5, "d|%c"),
                                    property, axis)};
}

static float base_x(Arena *arena, const Scene *scene, float time)
{
    return 100 * node_position(arena, scene, 0, time, "Base").x;
}

/// The curve's value, in a take from -10 to 10 s.
static float value_at(Keys curve, float time)
{
    Arena arena = {0};
    const Scene scene = fbx_scene(&arena, animated(&arena, "Lcl Translation", 'X', curve, -10, 10));
    const float value = base_x(&arena, &scene, time + 10);
    arena_free(&arena);
    return value;
}

static float hermite(float from, float out, float to, float in, float t)
{
    return (2 * t * t * t - 3 * t * t + 1) * from + (t * t * t - 2 * t * t + t) * out +
           (3 * t * t - 2 * t * t * t) * to + (t * t * t - t * t) * in;
}

Test(fbx_motion, steps_hold_or_jump_at_once)
{
    Keys curve = {3, {0, 1, 2}, {0, 10, 30}, CONSTANT, {0}, 0, NULL};
    CHECK_NEAR(value_at(curve, 0.99f), 0, 1e-4);
    CHECK_NEAR(value_at(curve, 1 - 2e-6f), 10, 1e-4);
    curve.flags |= NEXT;
    CHECK_NEAR(value_at(curve, 1), 10, 1e-4);
    CHECK_NEAR(value_at(curve, 1.01f), 30, 1e-4);
}

Test(fbx_motion, stored_tangents_give_a_hermite_curve_and_weights_a_bezier)
{
    Keys curve = {.count = 2, .times = {0, 2}, .values = {0, 10}, .flags = CUBIC | USER, .slopes = {30, -5}};
    CHECK_NEAR(value_at(curve, 0.6f), hermite(0, 60, 10, -10, 0.3f), 1e-3);
    curve.flags |= WEIGHTED;
    curve.weights = 8000 | 1000 << 16;
    // Halfway along, a Bézier curve's points count 1, 3, 3 and 1 eighths.
    CHECK_NEAR(value_at(curve, (3 * 1.6f + 3 * 1.8f + 2) / 8), (3 * 48 + 3 * 11 + 10) / 8.0, 1e-3);
}

Test(fbx_motion, automatic_and_tcb_tangents_come_from_the_neighbouring_keys)
{
    Keys curve = {.count = 4, .times = {0, 1, 2, 3}, .values = {0, 10, 11, 41}, .flags = CUBIC | AUTOMATIC};
    const float catmull_rom = hermite(10, 5.5f, 11, 15.5f, 0.6f);
    CHECK(catmull_rom < 10);
    CHECK_NEAR(value_at(curve, 1.6f), catmull_rom, 1e-3);
    curve.flags |= NO_OVERSHOOT;
    CHECK_NEAR(value_at(curve, 1.6f), hermite(10, 3, 11, 3, 0.6f), 1e-3);
    curve.flags = CUBIC | TCB;
    CHECK_NEAR(value_at(curve, 1.6f), catmull_rom, 1e-3);
    curve.slopes[0] = 0.5f;
    CHECK_NEAR(value_at(curve, 1.6f), hermite(10, 2.75f, 11, 7.75f, 0.6f), 1e-3);
}

Test(fbx_motion, curves_go_on_beyond_their_keys_as_they_say)
{
    static const struct {
        const char *mode;
        int cycles;
        float before; ///< At -1.25 s.
        float after;  ///< At 3.25 s.
    } rows[] = {{"C", -1, 0, 8}, {"K", -1, -10, 26}, {"R", -1, 6, 2}, {"A", -1, -10, 26},
                {"M", -1, 6, 6}, {"A", 1, -8, 16},   {"M", 1, 8, 0}};
    for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
        Arena arena = {0};
        const char *rule = arena_format(&arena, "Extrapolation: {\nType: %s\nRepetition: %d\n}\n",
                                        rows[i].mode, rows[i].cycles);
        const Keys curve = {.count = 2,
                            .times = {0, 1},
                            .values = {0, 8},
                            .flags = LINEAR,
                            .more = arena_format(&arena, "Pre-%sPost-%s", rule, rule)};
        CHECK_NEAR(value_at(curve, -1.25f), rows[i].before, 1e-3);
        CHECK_NEAR(value_at(curve, 3.25f), rows[i].after, 1e-3);
        arena_free(&arena);
    }
}

static Keys line(double start, double end, float from, float to)
{
    return (Keys){.count = 2, .times = {start, end}, .values = {from, to}, .flags = LINEAR};
}

Test(fbx_motion, a_clip_runs_from_its_takes_start_to_its_stop_or_its_last_key)
{
    static const struct {
        double keys[2], take[2];
        float end, x; ///< x is at 1 s.
    } rows[] = {{{0, 10}, {2, 4}, 2, 30},
                {{50000, 50002}, {50000, 50002}, 2, 50}, // Capture that is timed from midnight.
                {{0.5, 1.5}, {0, 4}, 1.5f, 50},
                {{3, 5}, {0, 0}, 2, 50}};
    for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
        Arena arena = {0};
        const Keys curve = line(rows[i].keys[0], rows[i].keys[1], 0, 100);
        const Scene scene = fbx_scene(
            &arena, animated(&arena, "Lcl Translation", 'X', curve, rows[i].take[0], rows[i].take[1]));
        CHECK_NEAR(scene.animations[0].start, 0, 0);
        CHECK_NEAR(scene.animations[0].end, rows[i].end, 1e-6);
        CHECK_NEAR(base_x(&arena, &scene, 1), rows[i].x, 1e-3);
        CHECK_NEAR(base_x(&arena, &scene, 9), base_x(&arena, &scene, rows[i].end), 1e-6);
        arena_free(&arena);
    }
}

Test(fbx_motion, a_pause_that_only_a_flat_curve_keys_is_part_of_the_clip)
{
    Arena arena = {0};
    FbxParts parts = animated(&arena, "Lcl Translation", 'X', line(0, 1, 0, 100), 0, 3);
    parts.objects = arena_format(&arena, "%s%s", parts.objects, curve_text(&arena, 7, line(0, 2, 5, 5)));
    parts.connections = arena_format(&arena, "%s" DRIVE(7, 5, "d|Y"), parts.connections);
    CHECK_NEAR(fbx_scene(&arena, parts).animations[0].end, 2, 1e-6);
    arena_free(&arena);
}

Test(fbx_motion, the_newer_tick_and_the_older_list_of_takes_are_understood)
{
    Arena arena = {0};
    const double new_second = 141120000 / TICKS;
    FbxParts parts = animated(&arena, "Lcl Translation", 'X', line(0, 4 * new_second, 0, 100), 0, 0);
    parts.header = "FBXHeaderVersion: 1004\nOtherFlags: {\nTCDefinition: 0\n}\n";
    parts.sections = "Takes: {\nTake: \"Move\" {\nLocalTime: 141120000,423360000\n}\n}\n";
    const Scene scene = fbx_scene(&arena, parts);
    CHECK_NEAR(scene.animations[0].end, 2, 1e-6);
    CHECK_NEAR(base_x(&arena, &scene, 1), 50, 1e-3);
    arena_free(&arena);
}

Test(fbx_motion, a_still_take_is_one_pose_and_an_empty_one_is_no_clip)
{
    Arena arena = {0};
    const Scene still = fbx_scene(&arena, animated(&arena, "Lcl Translation", 'X', line(0, 5, 7, 7), 0, 5));
    CHECK(still.animation_count == 1 && still.animations[0].end == 0);
    CHECK_NEAR(base_x(&arena, &still, 0), 7, 1e-4);
    CHECK(fbx_scene(&arena, animated(&arena, "Lcl Translation", 'X', (Keys){0}, 0, 5)).animation_count == 0);
    arena_free(&arena);
}

Test(fbx_motion, unkeyed_axes_keep_their_values_under_a_pivot)
{
    Arena arena = {0};
    FbxParts parts = animated(&arena, "Lcl Translation", 'X', line(0, 1, 0, 30), 0, 1);
    parts.base = PROPERTY("Lcl Translation", "0,100,20") PROPERTY("RotationPivot", "0,5,0");
    parts.objects = replaced(&arena, parts.objects, "CurveNode::\", \"\" {\n",
                             "CurveNode::\", \"\" {\n" PROPERTIES(PROPERTY("d|Z", "40")));
    const Scene scene = fbx_scene(&arena, parts);
    CHECK_VEC3(node_position(&arena, &scene, 0, 0.5f, "Base"), vec3(0.15f, 1, 0.4f), 1e-6);
    arena_free(&arena);
}

Test(fbx_motion, a_spin_goes_the_long_way_about_its_pivot_but_a_flip_between_frames_the_short_way)
{
    Arena arena = {0};
    FbxParts parts = animated(&arena, "Lcl Rotation", 'Z', line(0, 1, 170, -170), 0, 1);
    parts.base = PROPERTY("RotationPivot", "-100,0,0");
    const Scene spin = fbx_scene(&arena, parts);
    CHECK_VEC3(node_position(&arena, &spin, 0, 0.25f, "Tip"),
               vec3(2 * cosf(85 * DEGREES) - 1, 2 * sinf(85 * DEGREES), 0), 1e-5);
    const Scene flip =
        fbx_scene(&arena, animated(&arena, "Lcl Rotation", 'Z', line(0, 1 / 24.0, 170, -170), 0, 1));
    CHECK_VEC3(node_position(&arena, &flip, 0, 0.5f / 24, "Tip"), vec3(-1, 0, 0), 1e-5);
    arena_free(&arena);
}

/// The base layer keys X from 0 to 80 in a second. One above it holds the property at `value`.
static FbxParts layered(Arena *arena, const char *property, const char *layer, Vec3 value)
{
    FbxParts parts = animated(arena, property, 'X', line(0, 1, 0, 80), 0, 1);
    parts.objects = arena_format(
        arena,
        "%s" OBJECT("AnimationLayer", 7, "Top", "", PROPERTIES("%s"))
            OBJECT("AnimationCurveNode", 8, "", "",
                   PROPERTIES(PROPERTY("d|X", "%g") PROPERTY("d|Y", "%g") PROPERTY("d|Z", "%g"))),
        parts.objects, layer, value.x, value.y, value.z);
    parts.connections =
        arena_format(arena, "%s" CONNECT(7, 3) CONNECT(8, 7) DRIVE(8, 1, "%s"), parts.connections, property);
    return parts;
}

Test(fbx_motion, layers_add_replace_or_mix_by_their_weights)
{
    static const struct {
        const char *property, *layer;
        float tip; ///< Its x in centimetres at 0.5 s, when the base layer gives 40 and the top one 16.
    } rows[] = {{"Lcl Translation", PROPERTY("Weight", "25"), 144},
                {"Lcl Translation", PROPERTY("BlendMode", "1"), 116},
                {"Lcl Translation", PROPERTY("BlendMode", "2") PROPERTY("Weight", "25"), 134},
                {"Lcl Translation", PROPERTY("Mute", "1"), 140},
                {"Lcl Translation", PROPERTY("Solo", "1"), 156},
                {"Lcl Scaling", PROPERTY("Weight", "25"), 8000},
                {"Lcl Scaling", PROPERTY("Weight", "25") PROPERTY("ScaleAccumulationMode", "1"), 4400}};
    for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
        Arena arena = {0};
        const Scene scene =
            fbx_scene(&arena, layered(&arena, rows[i].property, rows[i].layer, vec3(16, 1, 1)));
        CHECK_NEAR(100 * node_position(&arena, &scene, 0, 0.5f, "Tip").x, rows[i].tip, 1e-2);
        arena_free(&arena);
    }
}

Test(fbx_motion, a_layer_composes_rotations_or_adds_angles_and_its_weight_can_be_keyed)
{
    Arena arena = {0};
    const Scene angles = fbx_scene(
        &arena, layered(&arena, "Lcl Rotation", PROPERTY("RotationAccumulationMode", "1"), vec3(0, 0, 60)));
    CHECK_VEC3(node_position(&arena, &angles, 0, 0.5f, "Tip"), quat_rotate(euler(40, 0, 60), VEC3_LEFT),
               1e-5);
    FbxParts parts = layered(&arena, "Lcl Rotation", "", vec3(0, 0, 60));
    parts.objects = arena_format(&arena, "%s" OBJECT("AnimationCurveNode", 9, "", "", "") "%s", parts.objects,
                                 curve_text(&arena, 10, line(0, 1, 0, 100)));
    parts.connections =
        arena_format(&arena, "%s" DRIVE(9, 7, "Weight") DRIVE(10, 9, "d|Weight"), parts.connections);
    const Scene composed = fbx_scene(&arena, parts);
    CHECK_VEC3(node_position(&arena, &composed, 0, 0.5f, "Tip"),
               quat_rotate(quat_mul(euler(40, 0, 0), euler(0, 0, 30)), VEC3_LEFT), 1e-5);
    arena_free(&arena);
}

Test(fbx_motion, bad_curves_are_refused_by_clip_and_node)
{
    Arena arena = {0};
    const char *backward = fbx_text(&arena, animated(&arena, "Lcl Rotation", 'X', line(2, 1, 0, 1), 0, 1));
    CHECK_CONTAINS(must_refuse(&arena, "a.fbx", backward),
                   "clip \"Move\": node \"Base\": the key at 1 s is out of order");
    CHECK_CONTAINS(must_refuse(&arena, "a.fbx", replaced(&arena, backward, "a: 0,1\n", "a: 0\n")),
                   "2 times for 1 values");
    CHECK_CONTAINS(
        must_refuse(&arena, "a.fbx",
                    fbx_text(&arena, animated(&arena, "Lcl Rotation", 'X', line(0, 8000, 0, 1), 0, 8000))),
        "limit of 7200 s");
    arena_free(&arena);
}
