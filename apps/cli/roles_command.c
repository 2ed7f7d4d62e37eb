// The options and the work of `amble roles`.
#include "base/memory.h"
#include "cli/command.h"
#include "core/support/text.h"
#include "pack/known_curves.h"
#include "pack/response_curve.h"
#include "pack/role.h"

/// What a clip does in each kind of role.
static const char *const DESCRIPTIONS[ROLE_KINDS] = {
    [ROLE_IDLE] = "Standing or crouching still",
    [ROLE_BREAK] = "An idle break, which starts and ends in the idle",
    [ROLE_CROUCH_ENTER] = "Crouching down",
    [ROLE_CROUCH_EXIT] = "Standing up",
    [ROLE_TURN] = "A turn in place",
    [ROLE_HALF_TURN] = "A half turn in place",
    [ROLE_ROTATE] = "A brisker turn that takes the place of both, when aiming or in first person",
    [ROLE_CYCLE] = "Whole strides, with the facing kept",
    [ROLE_SPRINT_CYCLE] = "The sprint",
    [ROLE_SPRINT_IMPULSE] = "The sprint while it gathers speed, mixed in by the acceleration",
    [ROLE_BACKING_CYCLE] = "Sideways with the hips turned away, so that the legs go backward",
    [ROLE_ARC] = "A curving stride, in degrees a second",
    [ROLE_START] = "Setting off. The foot is the first to step",
    [ROLE_TURNING_START] = "Setting off while turning",
    [ROLE_VEERING_START] = "The same, by a little",
    [ROLE_STOP] = "Coming to rest. The foot brakes. `layered` plays only your own",
    [ROLE_SPRINT_START] = "Setting off into a sprint",
    [ROLE_SPRINT_STOP] = "Coming to rest from one",
    [ROLE_PIVOT] = "Enters going that way and leaves the opposite way, off that foot, with the facing kept",
    [ROLE_CORNER] = "A sharp turn on the move. The foot is the first to land in it",
    [ROLE_SHALLOW_CORNER] = "A shallow one",
    [ROLE_SHIFT_UP] = "From a walk to a run",
    [ROLE_SHIFT_DOWN] = "From a run to a walk",
    [ROLE_TAP] = "A start that is given up at once",
    [ROLE_ACCENT] = "The body being thrown that way, as a run starts or reverses",
    [ROLE_SPRINT_ACCENT] = "The same as a sprint begins",
    [ROLE_STEP] =
        "A step on the spot, that foot first: to end a stop, or to put a foot back. Only your own plays",
    [ROLE_QUICK_STOP] = "The same, in its place, after a tap of the stick",
    [ROLE_JUMP] = "From the take-off, off that foot",
    [ROLE_RISE] = "Going up, once the jump has ended",
    [ROLE_APEX] = "Over the top of a jump",
    [ROLE_FALL] = "Falling",
    [ROLE_FAST_FALL] = "Falling fast",
    [ROLE_FLAIL] = "Falling faster still, or limp",
    [ROLE_APPROACH] = "The legs reaching for the ground",
    [ROLE_LANDING] = "From touching down",
    [ROLE_LIGHT_LANDING] = "The same, in its place, after a short fall",
    [ROLE_HEAVY_LANDING] = "And after a long one",
    [ROLE_MOVING_LANDING] = "Touching down without breaking stride",
    [ROLE_TRAVERSAL_EXIT] = "Setting off again as a mantle, a vault or a hurdle ends",
    [ROLE_MANTLE] = "Climbing onto a ledge",
    [ROLE_CATCH] = "Catching one from the air",
    [ROLE_VAULT] = "Over an obstacle, on the hands",
    [ROLE_HURDLE] = "Over one, in a stride",
    [ROLE_ROLL] = "A forward roll",
    [ROLE_SLIDE_ENTER] = "From a run down into a [slide](traversal.md#sliding)",
    [ROLE_SLIDE_LOOP] = "Sliding",
    [ROLE_SLIDE_EXIT] = "Up from a slide",
    [ROLE_GET_UP_FRONT] = "From lying face down to standing, after a ragdoll",
    [ROLE_GET_UP_BACK] = "The same from lying face up",
    [ROLE_POSE] = "One frame that stands in for a missing idle, and gives a ragdoll its fingers",
    [ROLE_LEAN] = "One frame, [leaning](overlays.md#aim-offsets) that way",
    [ROLE_AIM] = "A pose or a sweep of the [aim offset](overlays.md#aim-offsets)",
    [ROLE_LOOK] = "The same, for looking round without aiming",
    [ROLE_LADDER_MOUNT] = "From standing onto a ladder",
    [ROLE_LADDER_CLIMB] = "Climbing up it",
    [ROLE_LADDER_TOP] = "Off its top, onto the floor there",
    [ROLE_LADDER_TOP_MIRRORED] = "The same from the other foot",
    [ROLE_SWIM_IDLE] = "Treading water",
    [ROLE_SWIM_FORWARD] = "Swimming",
    [ROLE_SIT_DOWN] = "Sitting down on a seat that is behind",
    [ROLE_SIT_DOWN_LEFT] = "The same from beside it, turning left",
    [ROLE_SIT_DOWN_RIGHT] = "And turning right",
    [ROLE_SIT_IDLE] = "Sitting",
    [ROLE_STAND_UP] = "Getting up from the seat",
    [ROLE_PULL_LEVER] = "Pulling a lever down with the right hand",
    [ROLE_PULL_LEVER_LEFT] = "And with the left",
    [ROLE_HANDSHAKE] = "One of two who shake hands",
};

/// What each curve does. One of a pair speaks for both.
static const char *const CURVE_MEANINGS[KNOWN_CURVES] = {
    [CURVE_SWING] = "Metres that the foot has still to travel before it lands. The baker measures it",
    [CURVE_FOOT_LOCK] = "1 plants the foot whatever its contact, and puts off corrective steps",
    [CURVE_MASK_FOOT_LOCK] = "1 lets the foot slide",
    [CURVE_MASK_FOOT_IK] = "1 turns off the foot's IK",
    [CURVE_MASK_FOOTSTEP] = "1 silences footstep events",
    [CURVE_MASK_AIM] = "1 takes away the aim and the look",
    [CURVE_MASK_LEAN] = "1 takes away the lean",
    [CURVE_MASK_WARPING] = "1 takes away this clip's orientation warping",
    [CURVE_MASK_SPRINT] = "1 holds back the sprint cycle, but not the capsule",
    [CURVE_MASK_LANDING] = "1 keeps a falling body from reaching for the ground",
    [CURVE_MASK_TURN] = "1 keeps a turn in place from beginning",
    [CURVE_HIPS_BIAS] =
        "1 keeps strafing hips facing right, and -1 left. An overlay's layer of that name adds to it",
    [CURVE_MATCHING_BIAS] = "Added to the cost of this clip's frames. Negative favours them",
    [CURVE_CONTINUING_BIAS] = "Added to that cost while the frame would play next anyway",
};

static const char MAPPED_SPEED[] = "Mapped speed";
static const char STRIDE_PACE[] = "Speed, as a fraction of the cycle's own";
static const char TRAVEL_ANGLE[] = "Angle of travel from the view (degrees)";
static const char DESCENT[] = "Speed of the fall (m/s)";
static const char TAKE_OFF_SPEED[] = "Speed at take-off (m/s for a typical adult)";
static const char BY_FEEL[] = "By `layered.response`";
static const char BY_FEEL_OR_ONE[] = "By `layered.response`; on the others, 1";

static const struct {
    const char *x;
    const char *y;
    const char *usual; ///< For a row that has no default of its own and borrows none.
} RESPONSE_MEANINGS[RESPONSES] = {
    // clang-format off
    [RESPONSE_ACCELERATION] = {MAPPED_SPEED, "Scales `mover.acceleration` on the ground", BY_FEEL_OR_ONE},
    [RESPONSE_BRAKING] = {MAPPED_SPEED, "Scales `mover.braking`", BY_FEEL_OR_ONE},
    [RESPONSE_FRICTION] = {MAPPED_SPEED, "Scales `mover.friction`", BY_FEEL_OR_ONE},
    [RESPONSE_CROUCH_ACCELERATION] = {MAPPED_SPEED, .y = "Scales the acceleration in a crouch"},
    [RESPONSE_CROUCH_BRAKING] = {MAPPED_SPEED, .y = "Scales the braking in a crouch"},
    [RESPONSE_CROUCH_FRICTION] = {MAPPED_SPEED, .y = "Scales the friction in a crouch"},
    [RESPONSE_ROTATION_MOVEMENT] = {MAPPED_SPEED, "How fast the capsule eases toward its travel (1/s)", BY_FEEL},
    [RESPONSE_ROTATION_VIEW] = {MAPPED_SPEED, "How fast a moving one eases toward the view (1/s)", BY_FEEL},
    [RESPONSE_ROTATION_AIM] = {MAPPED_SPEED, .y = "How fast it eases toward the aim (1/s)"},
    [RESPONSE_ROTATE_IN_PLACE] = {"Rate of turn (degrees/s)", .y = "A turn's play rate, when aiming or in first person"},
    [RESPONSE_WALK_STRIDE] = {STRIDE_PACE, .y = "A walk's stride length, as a fraction. The play rate makes up the rest"},
    [RESPONSE_RUN_STRIDE] = {STRIDE_PACE, .y = "A run's and a sprint's"},
    [RESPONSE_CROUCH_STRIDE] = {STRIDE_PACE, .y = "A crouch's"},
    [RESPONSE_YAW_OFFSET_FORWARD] = {TRAVEL_ANGLE, .y = "The body's yaw from the view (degrees), going forward"},
    [RESPONSE_YAW_OFFSET_BACKWARD] = {TRAVEL_ANGLE, .y = "Going backward"},
    [RESPONSE_YAW_OFFSET_LEFT] = {TRAVEL_ANGLE, .y = "Going left"},
    [RESPONSE_YAW_OFFSET_RIGHT] = {TRAVEL_ANGLE, "Going right", "`yaw_offset.left`, mirrored"},
    [RESPONSE_JUMP_RATE] = {TAKE_OFF_SPEED, .y = "The jump's play rate"},
    [RESPONSE_JUMP_BLEND] = {TAKE_OFF_SPEED, .y = "0 plays the standing jump, 1 the walking one and 2 the running one"},
    [RESPONSE_FAST_FALL] = {DESCENT, .y = "The weight of that clip, if there is one"},
    [RESPONSE_FLAIL] = {DESCENT, .y = "The flail's weight"},
    [RESPONSE_AIR_LEAN] = {DESCENT, .y = "The lean along the travel, at 3.5 m/s"},
    [RESPONSE_LANDING_REACH] = {DESCENT, .y = "How far ahead the legs reach for the ground (m)"},
    [RESPONSE_LANDING_WEIGHT] = {DESCENT, .y = "The landing's weight"},
    [RESPONSE_LANDING_HEAVINESS] = {DESCENT, .y = "0 plays the light landing and 1 the heavy one"},
    // clang-format on
};

/// The words for the bits that are set, parted by a separator. Bit 0 has none.
static const char *list_words(Arena *arena, uint32_t bits, bool of_gaits, const char *separator)
{
    const char *list = "";
    for (int bit = 1; bits >> bit; bit++)
        if (bits >> bit & 1)
            list = arena_format(arena, "%s%s%s", list, list[0] ? separator : "",
                                of_gaits ? gait_name(bit) : direction_name(bit));
    return list;
}

/// Such as "{walk,run}.cycle.{forward,left}", with the brackets and the separator that are given.
static const char *row_pattern(Arena *arena, const RoleRow *row, const char *brackets, const char *separator)
{
    const char *parts[] = {list_words(arena, row->gaits, true, separator), row->action,
                           list_words(arena, row->directions, false, separator)};
    const char *pattern = "";
    for (int i = 0; i < 3; i++) {
        const char *part = strstr(parts[i], separator)
                               ? arena_format(arena, "%c%s%c", brackets[0], parts[i], brackets[1])
                               : parts[i];
        pattern = part[0] ? arena_format(arena, "%s%s%s", pattern, pattern[0] ? "." : "", part) : pattern;
    }
    return pattern;
}

static void write_pattern(Arena *arena)
{
    static const char *const SUFFIXES[] = {"", "(.(left|right)_foot)?", "(.[0-9]+)?", "(.[^:]+)?"};
    printf("^([^:]+:)?(");
    for (const RoleRow *row = ROLE_TABLE; row < ROLE_TABLE + ROLE_KINDS; row++) {
        printf("%s", row > ROLE_TABLE ? "|" : "");
        const char *pattern =
            arena_format(arena, "%s%s", row_pattern(arena, row, "()", "|"), SUFFIXES[row->suffix]);
        for (; *pattern; pattern++)
            printf(*pattern == '.' ? "[%c]" : "%c", *pattern);
    }
    puts(")$");
}

static const char *players(Arena *arena, uint32_t played_by)
{
    static const char *const NAMES[] = {"matching", "layered", "distance", "actions", "modifiers", "games"};
    const char *list = "";
    for (int bit = 0; played_by >> bit; bit++)
        list = played_by >> bit & 1 ? text_listed(arena, list, NAMES[bit]) : list;
    return list;
}

/// A table's cells for the three controllers, each with the bar that ends it.
static const char *controller_cells(Arena *arena, uint32_t played_by)
{
    static const uint32_t COLUMNS[] = {PLAYED_BY_LAYERED, PLAYED_BY_DISTANCE, PLAYED_BY_MATCHING};
    const char *cells = "";
    for (int i = 0; i < COUNT_OF(COLUMNS); i++)
        cells = arena_format(arena, "%s %s|", cells,
                             played_by & PLAYED_BY_ACTIONS                    ? "action "
                             : played_by & PLAYED_BY_GAMES                    ? "game "
                             : played_by & (COLUMNS[i] | PLAYED_BY_MODIFIERS) ? "yes "
                                                                              : "");
    return cells;
}

static void write_known_curves(Arena *arena)
{
    puts("\n## Clip curves\n\n"
         "A [manifest](manifest.md#clips) gives a clip its curves. Amble reads these, besides the feet's "
         "contacts and an\n"
         "overlay's `layer.*`; any other is the game's own. A clip that lacks one counts as 0. They blend as "
         "the pose does,\n"
         "so a montage can carry them, but `mask.warping` and the two biases belong to their own clip. A "
         "mask of\n"
         "something that is either on or off acts from 0.5.\n\n"
         "| Curve | Meaning | `layered` | `distance` | `matching` |\n|---|---|---|---|---|");
    for (KnownCurve curve = 0; curve < KNOWN_CURVES; curve++) {
        const bool is_pair = curve + 1 < KNOWN_CURVES && !CURVE_MEANINGS[curve + 1];
        const KnownCurveRow *row = &KNOWN_CURVE_TABLE[curve];
        if (CURVE_MEANINGS[curve])
            printf("| `%s`%s | %s |%s\n", row->name,
                   is_pair ? arena_format(arena, ", `%s`", row[1].name) : "", CURVE_MEANINGS[curve],
                   controller_cells(arena, row->read_by));
    }
}

static const char *describe_default(Arena *arena, Response response)
{
    const ResponseCurveRow *row = &RESPONSE_CURVES[response];
    if (row->usual.count == 0)
        return row->borrowed ? arena_format(arena, "`%s`", row->borrowed) : RESPONSE_MEANINGS[response].usual;
    const char *points = "";
    for (const CurvePoint *point = row->usual.points; point < row->usual.points + row->usual.count; point++)
        points =
            text_listed(arena, points, arena_format(arena, "[%g, %g]", (double)point->x, (double)point->y));
    return arena_format(arena, "`[%s]`", points);
}

static void write_response_curves(Arena *arena)
{
    puts("\n## Response curves\n\n"
         "A manifest's `response_curves` replaces any of these with a number, or with `[x, y]` points in "
         "order of x. A\n"
         "curve is linear between its points and constant beyond them. The *mapped speed* is 0 at rest, and "
         "1, 2 and 3 at\n"
         "`speed.walk`, `speed.run` and `speed.sprint`. Angles are positive to the left.\n\n"
         "```json\n{\"response_curves\": {\"acceleration\": [[0, 1], [2, 0.5], [3, 0.2]], "
         "\"yaw_offset.forward\": 0}}\n```\n\n"
         "| Curve | x | y | Range | Default | `layered` | `distance` | `matching` "
         "|\n|---|---|---|---|---|---|---|---|");
    for (Response response = 0; response < RESPONSES; response++) {
        const ResponseCurveRow *row = &RESPONSE_CURVES[response];
        printf("| `%s` | %s | %s | %g to %g | %s |%s\n", row->name, RESPONSE_MEANINGS[response].x,
               RESPONSE_MEANINGS[response].y, (double)row->low, (double)row->high,
               describe_default(arena, response), controller_cells(arena, row->read_by));
    }
}

static void write_row(Call *call, const RoleRow *row)
{
    static const char *const SUFFIXES[] = {"", "[.FOOT]", "[.SPEED]", "[.WORD]"};
    static const char *const ROOTS[] = {"stays",           "travels", "turns",  "flies",
                                        "at the obstacle", "climbs",  "floats", "as made"};
    Arena *arena = &call->arena;
    const char *name =
        arena_format(arena, "%s%s", row_pattern(arena, row, "{}", ", "), SUFFIXES[row->suffix]);
    const char *kind = arena_format(arena, "%s%s%s", row->loops ? "loop" : "once",
                                    row->additive ? ", additive" : "", row->single ? ", one clip" : "");
    const char *description = DESCRIPTIONS[row - ROLE_TABLE];
    if (call_has(call, "--markdown"))
        printf("| `%s` | %s | %s | %s |%s\n", name, description, kind, ROOTS[row->root],
               controller_cells(arena, row->played_by));
    else
        printf("%s\n    %s (%s; root %s; %s)\n", name, description, kind, ROOTS[row->root],
               players(arena, row->played_by));
}

static bool run_roles(Call *call, amble_error *error)
{
    (void)error;
    if (call_has(call, "--pattern")) {
        write_pattern(&call->arena);
        return true;
    }
    if (call_has(call, "--markdown"))
        puts("# Roles and curves\n\n"
             "<!-- Written by `amble roles --markdown`. -->\n\n"
             "A role is a job that a clip does. The baker [gives your clips theirs](clips.md#roles), and a\n"
             "[manifest](manifest.md#clips) can give any.\n\n"
             "- Braces list choices, and what is in square brackets may be left out.\n"
             "- `FOOT` is `left_foot` or `right_foot`, and `SPEED` is in cm/s.\n"
             "- A name and a colon in front, as in `rifle:run.cycle.forward`, make it an "
             "[item's](overlays.md).\n"
             "- Several clips for one role are [variants](clips.md#variants), unless it takes one clip.\n"
             "- The layered and distance controllers add an additive clip's difference from its own last "
             "frame, or from\n"
             "  the reference that the manifest states.\n"
             "- The root of a clip that flies leaves the arc to the capsule. One that should travel or turn, "
             "but was\n"
             "  made on the spot, gets that from its planted feet.\n"
             "- An action is a traversal, the roll, the slide or the ragdoll, which is the same under each "
             "controller.\n"
             "- A game plays [some roles](starter.md#clips-for-games) itself. `amble_pack_find_clip` finds "
             "those by the role's name.\n\n"
             "| Role | Clip | Plays | Root | `layered` | `distance` | `matching` "
             "|\n|---|---|---|---|---|---|---|");
    for (const RoleRow *row = ROLE_TABLE; row < ROLE_TABLE + ROLE_KINDS; row++)
        write_row(call, row);
    if (call_has(call, "--markdown")) {
        write_known_curves(&call->arena);
        write_response_curves(&call->arena);
    }
    return true;
}

const Command ROLES_COMMAND = {
    .name = "roles",
    .summary = "List the roles that a clip can have, and who plays each",
    .operands = "",
    .details = "",
    .options =
        (const Option[]){
            {.name = "--markdown", .help = "Write them as a table, with those of the curves"},
            {.name = "--pattern", .help = "Write the regular expression that the manifest's schema has"},
            {0},
        },
    .run = run_roles,
};
