#include "playground/park.h"

#include "base/memory.h"
#include "render/palette.h"

#include <swimming.h>

enum {
    COLOR_STAIRS = 0xd9b98a,
    COLOR_STEEP = 0xd4806f,
    COLOR_LEDGE = 0xa99bc9,
    COLOR_WALL = 0xd8dade,
    COLOR_WOOD = 0xa9784a,
    COLOR_MUD = 0x8a6f55,
    COLOR_BOOST = 0x5fc9d8,
    COLOR_PAD = 0xf08a2c,
};

static const float MANNEQUIN_LEG = 0.863f; ///< Metres from hip to ankle.
static const float ACTIVITY_ROW = -25;     ///< The z of the stations that are things to do.

/// Each station is laid out in its own frame, in which the character walks up to it along +Z.
typedef struct Builder {
    Arena *arena;
    Scenario *scenario;
    Park park;
    Root frame;
} Builder;

static Point in_world(const Builder *builder, Vec3 local)
{
    return point_add((Point){0, 0, 0}, root_advance(builder->frame, (Root){local, 0}).position);
}

static void begin_station(Builder *builder, const char *name, float x, float z, float degrees)
{
    builder->frame = (Root){{x, 0, z}, degrees * DEGREES};
    Station *station = ARENA_PUSH(builder->arena, builder->park.stations, builder->park.station_count);
    *station = (Station){.name = name, .sign = {x, 2.1f, z}, .spot.yaw = builder->frame.yaw};
    point_store(station->spot.position, in_world(builder, vec3(0, 0, -2.5f)));
}

/// A box whose underside has its middle at `base`.
static Box block(const Builder *builder, Vec3 base, Vec3 size, Color color)
{
    return (Box){.center = in_world(builder, vec3_add_scaled(base, VEC3_UP, size.y / 2)),
                 .size = size,
                 .yaw = builder->frame.yaw,
                 .color = color};
}

static Box *add_block(Builder *builder, Vec3 base, Vec3 size, Color color)
{
    Box *box = ARENA_PUSH(builder->arena, builder->scenario->boxes, builder->scenario->box_count);
    *box = block(builder, base, size, color);
    return box;
}

/// A ramp whose top edge has its middle at `crest`. It falls toward -Z, or toward +Z if the slope is
/// negative.
static void add_ramp(Builder *builder, Vec3 crest, float width, float slope, Color color)
{
    // A little narrower than the deck that it sinks into, so that their sides do not flicker.
    const Vec3 size = {width - 0.02f, crest.y / cosine(slope), crest.y / fabsf(sine(slope))};
    const Vec3 to_crest = {0, size.y / 2, copysignf(size.z / 2, slope)};
    Box *box = add_block(builder, crest, size, color);
    box->center =
        in_world(builder, vec3_sub(crest, quat_rotate(quat_from_axis_angle(VEC3_LEFT, -slope), to_crest)));
    box->slope = slope;
}

static void add_stairs(Builder *builder)
{
    const int count = 8;
    const float rise = 0.18f;
    const float going = 0.28f;
    const float length = 6.5f;
    begin_station(builder, "Stairs", 0, 6, 0);
    for (int step = 0; step < count; step++)
        add_block(builder, vec3(0, rise * (float)step, length / 2),
                  vec3(3, rise, length - 2 * going * (float)step), COLOR_STAIRS);
}

static void add_slopes(Builder *builder)
{
    static const float SLOPES[] = {10, 20, 32, 55};
    const float width = 2.5f;
    const float height = 1.2f;
    begin_station(builder, "Slopes", 8, 6, 0);
    for (int i = 0; i < COUNT_OF(SLOPES); i++) {
        const float x = (float)(i - 1) * (width + 0.5f);
        const float run = height / tanf(SLOPES[i] * DEGREES);
        const Color color = SLOPES[i] > 45 ? COLOR_STEEP : COLOR_BOX;
        add_ramp(builder, vec3(x, height, run), width, SLOPES[i] * DEGREES, color);
        add_block(builder, vec3(x, 0, run + 1), vec3(width, height, 2), color);
        add_ramp(builder, vec3(x, height, run + 2), width, -SLOPES[i] * DEGREES, color);
    }
}

static void add_kerbs_and_ledges(Builder *builder)
{
    static const float KERBS[] = {0.06f, 0.14f, 0.25f, 0.4f};
    static const float LEDGES[] = {0.55f, 0.8f, 1.25f, 1.8f, 2.5f};
    begin_station(builder, "Kerbs", -5.5f, 6, 0);
    for (int i = 0; i < COUNT_OF(KERBS); i++)
        add_block(builder, vec3(0, 0, 0.75f + 3 * (float)i), vec3(3, KERBS[i], 1.5f), COLOR_BOX);
    begin_station(builder, "Ledges", -11, 6, 0);
    for (int i = 0; i < COUNT_OF(LEDGES); i++)
        add_block(builder, vec3(0, 0, 1.25f + 2.5f * (float)i), vec3(3, LEDGES[i], 2.5f), COLOR_LEDGE);
}

static void add_walls_and_tunnel(Builder *builder)
{
    begin_station(builder, "Thin walls", -10, -1, -90);
    add_block(builder, vec3(0, 0, 0), vec3(3, 0.9f, 0.08f), COLOR_WALL);
    add_block(builder, vec3(0, 0, 4), vec3(5, 2.4f, 0.08f), COLOR_WALL);
    add_block(builder, vec3(-2.46f, 0, 2.46f), vec3(0.08f, 2.4f, 3), COLOR_WALL);
    add_block(builder, vec3(3.2f, 0, 2.6f), vec3(3, 2.4f, 0.08f), COLOR_WALL)->yaw += 65 * DEGREES;
    begin_station(builder, "Low tunnel", -6, -7, 180);
    add_block(builder, vec3(-1.1f, 0, 2), vec3(0.2f, 1.4f, 4), COLOR_LEDGE);
    add_block(builder, vec3(1.1f, 0, 2), vec3(0.2f, 1.4f, 4), COLOR_LEDGE);
    add_block(builder, vec3(0, 1.4f, 2), vec3(2.4f, 0.2f, 4), COLOR_LEDGE);
}

static void add_climbs(Builder *builder)
{
    begin_station(builder, "Hurdles", -18, -6, -90);
    add_block(builder, vec3(0, 0, 0.15f), vec3(3, 0.55f, 0.3f), COLOR_WALL);
    add_block(builder, vec3(0, 0, 5), vec3(3, 0.9f, 0.3f), COLOR_WALL);
    add_block(builder, vec3(0, 0, 10), vec3(3, 1.2f, 0.5f), COLOR_WALL);
    begin_station(builder, "Climb, vault and drop", -18, 6, -45);
    add_block(builder, vec3(0, 0, 1.5f), vec3(3, 2.2f, 3), COLOR_LEDGE);
    add_block(builder, vec3(1.4f, 2.2f, 1.5f), vec3(0.2f, 1, 3), COLOR_WALL);
    add_block(builder, vec3(0, 0, 4.5f), vec3(3, 3.7f, 3), COLOR_LEDGE);
    begin_station(builder, "Refusals", 15, -8, 135);
    add_block(builder, vec3(0, 0, 1), vec3(2, 1.2f, 2), COLOR_STEEP);
    add_block(builder, vec3(0, 1.7f, 0.1f), vec3(2, 2, 0.2f), COLOR_STEEP);
    add_block(builder, vec3(2.5f, 0, 1), vec3(2, 4.5f, 2), COLOR_STEEP);
    add_block(builder, vec3(-2, 0, 0.2f), vec3(0.4f, 1.5f, 0.4f), COLOR_STEEP);
}

static void add_platforms(Builder *builder)
{
    begin_station(builder, "Moving platforms", 2, -7, 180);
    Box *ferry = add_block(builder, vec3(0, 0, 5), vec3(3, 0.2f, 3), COLOR_MOVING_BOX);
    ferry->velocity = vec3(0, 0, 1.8f);
    ferry->period = 12;
    Box *lift = add_block(builder, vec3(-5, -0.85f, 1.5f), vec3(2.5f, 1.9f, 2.5f), COLOR_MOVING_BOX);
    lift->velocity = vec3(0, 0.6f, 0);
    lift->period = 9;
    add_block(builder, vec3(-5, 0, 4.02f), vec3(2.5f, 1.9f, 2.5f), COLOR_WALL);
    begin_station(builder, "Turntable", 7, -1, 90);
    add_block(builder, vec3(0, 0, 3), vec3(5, 0.2f, 5), COLOR_MOVING_BOX)->spin = 30 * DEGREES;
}

static void add_slide(Builder *builder)
{
    begin_station(builder, "Slide under", -22, ACTIVITY_ROW, 180);
    add_block(builder, vec3(-1.6f, 0, 5), vec3(0.2f, 1, 0.5f), COLOR_LEDGE);
    add_block(builder, vec3(1.6f, 0, 5), vec3(0.2f, 1, 0.5f), COLOR_LEDGE);
    add_block(builder, vec3(0, 1, 5), vec3(3.4f, 1.2f, 0.5f), COLOR_LEDGE);
}

static void add_ladder(Builder *builder)
{
    const float size = clamp(builder->park.body_size, 0.4f, 2);
    begin_station(builder, "Ladder", -16, ACTIVITY_ROW, 180);
    Ladder *ladder = ARENA_PUSH(builder->arena, builder->scenario->ladders, builder->scenario->ladder_count);
    *ladder = (Ladder){.yaw = builder->frame.yaw, .spacing = 0.3f * size, .rungs = 12};
    point_store(ladder->foot, in_world(builder, vec3(0, 0, 1)));
    add_block(builder, vec3(0, 0, 2.65f), vec3(3, ladder->spacing * (float)ladder->rungs, 3), COLOR_LEDGE);
}

/// The floor is endless, so the pool stands on it. A ramp goes up to its rim, and another down into the
/// water.
static void add_pool(Builder *builder)
{
    const float rim = 1.7f * builder->park.body_size + 0.2f;
    const float slope = 20 * DEGREES;
    const float near = rim / tanf(slope);
    const float length = 2 * near + 4;
    const float middle = near + 1 + length / 2;
    begin_station(builder, "Pool", -8, ACTIVITY_ROW, 180);
    add_ramp(builder, vec3(0, rim, near), 3, slope, COLOR_BOX);
    add_ramp(builder, vec3(0, rim, near + 1), 3, -slope, COLOR_BOX);
    for (int side = -1; side <= 1; side += 2) {
        add_block(builder, vec3(0, 0, middle + (float)side * (length + 1) / 2), vec3(9, rim, 1), COLOR_WALL);
        add_block(builder, vec3((float)side * 4, 0, middle), vec3(1, rim, length), COLOR_WALL);
    }
    *ARENA_PUSH(builder->arena, builder->scenario->pools, builder->scenario->pool_count) =
        block(builder, vec3(0, 0, middle), vec3(7.1f, rim - 0.2f, length + 0.1f), 0);
}

static void mark_place(Builder *builder, Place place, float z, float degrees)
{
    builder->park.places[place] = root_advance(builder->frame, (Root){{0, 0, z}, degrees * DEGREES});
}

/// Its sizes are those that the starter clips sit on.
static void add_bench(Builder *builder)
{
    const float size = builder->park.body_size;
    begin_station(builder, "Bench", 0, ACTIVITY_ROW, 180);
    mark_place(builder, PLACE_BENCH, 0, 180);
    add_block(builder, vec3_scale(vec3(0, 0.39f, 0.58f), size), vec3_scale(vec3(1.7f, 0.06f, 0.46f), size),
              COLOR_WOOD);
    add_block(builder, vec3_scale(vec3(0, 0.45f, 0.78f), size), vec3_scale(vec3(1.7f, 0.42f, 0.06f), size),
              COLOR_WOOD);
    for (int side = -1; side <= 1; side += 2)
        add_block(builder, vec3_scale(vec3((float)side * 0.7f, 0, 0.58f), size),
                  vec3_scale(vec3(0.08f, 0.39f, 0.4f), size), COLOR_JOINT);
}

static void add_lever_and_gate(Builder *builder)
{
    begin_station(builder, "Lever and gate", 5, ACTIVITY_ROW, 180);
    mark_place(builder, PLACE_LEVER, 0.5f, 0);
    add_block(builder, vec3(0, 0, 0.6f + LEVER_STANDOFF), vec3(0.16f, 1.5f * builder->park.body_size, 0.2f),
              COLOR_WALL);
    add_block(builder, vec3(-0.2f, 0, 3), vec3(1.6f, 3, 0.3f), COLOR_WALL);
    add_block(builder, vec3(2.5f, 0, 3), vec3(0.6f, 3, 0.3f), COLOR_WALL);
    builder->park.gate = block(builder, vec3(1.4f, 0, 3), vec3(1.6f, 2.9f, 0.1f), COLOR_WOOD);
}

static void add_open_ground(Builder *builder)
{
    const float paint = 0.004f;
    begin_station(builder, "Partner", 12, ACTIVITY_ROW, 180);
    mark_place(builder, PLACE_PARTNER, -0.6f, 0);
    begin_station(builder, "Look and reach", 20, ACTIVITY_ROW, 180);
    mark_place(builder, PLACE_FIREFLY, 0.5f, 0);
    begin_station(builder, "Launch pad", 26, ACTIVITY_ROW, 180);
    builder->park.launch_pad = block(builder, vec3(0, 0, 1), vec3(1.6f, paint, 1.6f), COLOR_PAD);
    add_block(builder, vec3(0, 0, 6), vec3(4, 2.5f, 5), COLOR_LEDGE);
    begin_station(builder, "Slow and fast lanes", 33, ACTIVITY_ROW, 180);
    builder->park.slow_lane = block(builder, vec3(0, 0, 2), vec3(4, paint, 4), COLOR_MUD);
    builder->park.fast_lane = block(builder, vec3(0, 0, 16), vec3(4, paint, 24), COLOR_BOOST);
}

static float body_size(const Skeleton *skeleton)
{
    Vec3 leg[3];
    for (int i = 0; i < COUNT_OF(leg); i++)
        leg[i] =
            skeleton_joint_model(skeleton, skeleton->rest, skeleton->bones[BONE_UPPER_LEG + i]).translation;
    return clamp((vec3_distance(leg[0], leg[1]) + vec3_distance(leg[1], leg[2])) / MANNEQUIN_LEG, 0.1f, 3);
}

/// Whether the pack has all that a module needs. Making an archetype is the way to ask it.
static bool suits(const amble_pack *pack, const amble_module *module)
{
    const amble_archetype_desc desc = {sizeof desc, AMBLE_CONTROLLER_LAYERED, pack, .modules = &module,
                                       .module_count = 1};
    amble_archetype *archetype = amble_archetype_create(&desc, NULL);
    amble_archetype_destroy(archetype);
    return archetype != NULL;
}

Park park_build(Arena *arena, Scenario *scenario, const amble_pack *pack)
{
    Builder builder = {.arena = arena, .scenario = scenario, .park.body_size = body_size(&pack->skeleton)};
    add_stairs(&builder);
    add_kerbs_and_ledges(&builder);
    add_walls_and_tunnel(&builder);
    add_platforms(&builder);
    add_slopes(&builder);
    add_climbs(&builder);
    add_slide(&builder);
    if (suits(pack, &LADDER_MODULE))
        add_ladder(&builder);
    if (suits(pack, &SWIMMING_MODULE))
        add_pool(&builder);
    add_bench(&builder);
    add_lever_and_gate(&builder);
    add_open_ground(&builder);
    return builder.park;
}

Point park_point(const Park *park, Place place, Vec3 local)
{
    return point_from_vec3(root_advance(park->places[place], (Root){local, 0}).position);
}

void park_add_tour(Arena *arena, Scenario *scenario)
{
    static const InputEntry TOUR[] = {
        {.time = 0.5, .input = {.size = sizeof(amble_input), .move = {0, 1}}},
        {.time = 2.2, .input = {.size = sizeof(amble_input), .move = {0, 1}, .gait = AMBLE_GAIT_WALK}},
        {.time = 8.0, .input = {.size = sizeof(amble_input), .move = {0.3f, 0.95f}}},
        {.time = 9.0, .input = {.size = sizeof(amble_input)}},
    };
    scenario->entries = ARENA_COPY(arena, InputEntry, TOUR, COUNT_OF(TOUR));
    scenario->entry_count = COUNT_OF(TOUR);
    for (int i = 0; i < COUNT_OF(TOUR); i++)
        scenario->entries[i].overlay = "default";
    scenario->duration = TOUR[COUNT_OF(TOUR) - 1].time + 1;
}
