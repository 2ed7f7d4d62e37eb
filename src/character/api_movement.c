// The calls of <amble/movement.h>.
#include "character/api_movement.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"

static const float FASTEST_LAUNCH = 100; ///< m/s.
static const float MOST_SPEED_SCALE = 10;
static const double LONGEST_PATH = 1e4;  ///< Metres from any point to the last.
static const double FURTHEST_GOAL = 1e5; ///< Metres from the capsule.

/// As vec3_limit, for any finite vector: the square of its length may overflow.
static Vec3 limit_huge(Vec3 vector, float limit)
{
    const float largest = maximum(maximum(fabsf(vector.x), fabsf(vector.y)), fabsf(vector.z));
    return vec3_limit(largest > limit ? vec3_scale(vector, limit / largest) : vector, limit);
}

bool amble_character_launch(amble_character *character, const amble_launch *given, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_character_launch(character, given, error));
    Gameplay *gameplay = &character->gameplay;
    Mover *mover = &gameplay->mover;
    amble_launch launch;
    sized_read(&launch, sizeof launch, given);
    if (sized_size(given) == 0)
        return FAIL(error, "amble_launch: set its size field to sizeof(amble_launch)");
    if (!vec3_is_finite(vec3_load(launch.velocity)))
        return FAIL(error, "amble_launch.velocity must be finite");
    if (action_is_limp(&gameplay->action))
        return FAIL(error, "a limp character cannot be launched: push its bodies with amble_character_hit");

    NOTE_CALL(character, NULL, GAME_LAUNCH, .launch = launch);
    arbiter_yield(&gameplay->action, gameplay->action.blend_out);
    montages_drop_warp_speed(&gameplay->montages, mover);
    montages_end_warps(&gameplay->montages);
    path_disturb(&gameplay->path);
    if (gameplay->interaction.status == AMBLE_INTERACTION_PLAYING && !gameplay->interaction.has_lined_up) {
        slot_stop(&gameplay->montages.slots[AMBLE_SLOT_FULL_BODY], DEFAULT_MONTAGE_BLEND);
        gameplay->interaction.status = AMBLE_INTERACTION_FAILED;
    }
    Vec3 velocity = limit_huge(vec3_load(launch.velocity), FASTEST_LAUNCH);
    if (launch.replaces_horizontal) {
        mover->launch = vec3_sub(mover->launch, vec3_flat(mover->velocity));
        mover->velocity = vec3(0, mover->velocity.y, 0);
        mover->knock = VEC3_ZERO;
    }
    velocity.y -= launch.replaces_vertical ? mover->velocity.y : 0;
    // Launches in a row add up to no more than the fastest.
    const Vec3 total = vec3_add(mover->velocity, velocity);
    if (vec3_length(total) > FASTEST_LAUNCH)
        velocity = vec3_sub(vec3_limit(total, FASTEST_LAUNCH), mover->velocity);
    mover_launch(mover, velocity);
    return true;
}

bool amble_character_set_speed_scale(amble_character *character, float scale, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_character_set_speed_scale(character, scale, error));
    if (!(scale >= 0 && scale <= MOST_SPEED_SCALE))
        return FAIL(error, "the speed scale is %g, but must be from 0 to %g", scale, MOST_SPEED_SCALE);
    NOTE_CALL(character, NULL, GAME_SET_SPEED_SCALE, .value = scale);
    character->gameplay.mover.speed_scale = scale;
    return true;
}

/// A tick as long as the last, to read through.
static Tick reading_tick(const amble_archetype *archetype, const amble_character *character)
{
    const amble_context context = {.dt = character->gameplay.montages.last_dt, .archetype = archetype};
    return tick_of(&context, (amble_character *)character);
}

float amble_character_stopping_distance(const amble_archetype *archetype, const amble_character *character)
{
    REENTER_IN_DEFAULT_MODE(float, amble_character_stopping_distance(archetype, character));
    const Tick tick = reading_tick(archetype, character);
    const MovementCurves curves = controller_curves(archetype, &tick);
    return vec3_length(movement_stop(&curves, &tick));
}

// Paths

static bool is_within(Point point, Point other, double distance)
{
    return fabs(point.x - other.x) <= distance && fabs(point.y - other.y) <= distance &&
           fabs(point.z - other.z) <= distance;
}

bool goal_check(Point goal, float yaw, uint32_t body, const Tick *tick, const char *noun, amble_error *error)
{
    BodyFrame frame;
    if (!is_within(goal, tick->mover->position, FURTHEST_GOAL) || !isfinite(yaw))
        return FAIL(error, "%s must have a finite yaw, and a finite position within %g km of the character",
                    noun, FURTHEST_GOAL / 1000);
    return collision_body_frame(tick->collision, body, &frame) ||
           FAIL(error, "%s moves with body %u, which the context's collision does not have", noun, body);
}

amble_path path_as_given(const amble_path *given)
{
    amble_path path;
    sized_read(&path, sizeof path, given);
    return path;
}

bool path_plan_read(PathPlan *plan, const amble_path *given, uint32_t most_points, amble_error *error)
{
    const amble_path path = path_as_given(given);
    if (sized_size(given) == 0)
        return FAIL(error, "amble_path: set its size field to sizeof(amble_path)");
    if (path.point_count == 0 || !path.points)
        return FAIL(error, "amble_path is empty: give it at least one point");
    if (path.point_count > most_points)
        return FAIL(error,
                    "amble_path has %u points, over the limit of %u: give the first part, and the rest later",
                    path.point_count, most_points);
    *plan = (PathPlan){
        .count = (int)path.point_count, .yaw = path.yaw, .body = path.body, .turns = path.turns != 0};
    for (int i = plan->count - 1; i >= 0; i--) {
        plan->points[i] = point_load(path.points + 3 * (size_t)i);
        if (!is_within(plan->points[i], plan->points[plan->count - 1], LONGEST_PATH))
            return FAIL(error, "point %d of amble_path must be finite, and within %g km of the last", i,
                        LONGEST_PATH / 1000);
    }
    return true;
}

bool amble_character_go_to(const amble_context *given, amble_character *character, const amble_path *path,
                           amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_character_go_to(given, character, path, error));
    Gameplay *gameplay = &character->gameplay;
    if (path) {
        amble_context context;
        PathPlan plan;
        if (!context_require(&context, given, error) ||
            !path_plan_read(&plan, path, AMBLE_PATH_MAX_POINTS, error))
            return false;
        const Tick tick = tick_of(&context, character);
        if (!goal_check(plan.points[plan.count - 1], plan.yaw, plan.body, &tick, "a path's goal", error))
            return false;
        NOTE_CALL(character, NULL, GAME_GO_TO, .path = path_as_given(path));
        path_begin(&gameplay->path, &plan, &tick);
    } else {
        NOTE_CALL(character, NULL, GAME_END_PATH);
        gameplay->path = (PathFollower){0};
    }
    if (interaction_approaches(&gameplay->interaction))
        gameplay->interaction.status = AMBLE_INTERACTION_FAILED;
    return true;
}

bool amble_character_avoid(amble_character *character, const float velocity[3], amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_character_avoid(character, velocity, error));
    PathFollower *path = &character->gameplay.path;
    if (!velocity || !vec3_is_finite(vec3_load(velocity)))
        return FAIL(error, "the velocity for avoidance must be finite");
    NOTE_CALL(character, NULL, GAME_AVOID, .vector = {velocity[0], velocity[1], velocity[2]});
    if (path_is_active(path)) {
        path->avoidance = limit_huge(vec3_flat(vec3_load(velocity)), FASTEST_LAUNCH);
        path->avoids = true;
    }
    return true;
}

static uint32_t path_status(const PathFollower *path)
{
    static const uint32_t STATUSES[] = {
        [PATH_NONE] = AMBLE_PATH_NONE,          [PATH_ARRIVED] = AMBLE_PATH_ARRIVED,
        [PATH_BLOCKED] = AMBLE_PATH_BLOCKED,    [PATH_TRAVELLING] = AMBLE_PATH_FOLLOWING,
        [PATH_STOPPING] = AMBLE_PATH_FOLLOWING, [PATH_HOLDING] = AMBLE_PATH_ARRIVED};
    return STATUSES[path->phase];
}

void amble_character_movement(const amble_archetype *archetype, const amble_character *character,
                              amble_movement *movement)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_character_movement(archetype, character, movement));
    const Tick tick = reading_tick(archetype, character);
    const Mover *mover = tick.mover;
    const PathFollower *path = &character->gameplay.path;
    const MoverIntent *intent = &tick.intent->move;
    amble_movement ours = {.speed_scale = mover->speed_scale,
                           .path_status = path_status(path),
                           .path_point = path->next,
                           .is_exact = path->phase == PATH_STOPPING || mover_is_knocked(mover),
                           .holds_yaw = path_holds_yaw(path) || mover_is_knocked(mover),
                           .yaw = path_holds_yaw(path) ? path_turn(path, &tick) : mover->yaw};
    Vec3 velocity =
        vec3_scale(intent->stick, mover_scaled_top_speed(mover, tick.mover_settings, intent->gait));
    if (path_is_active(path)) {
        const MovementCurves curves = controller_curves(archetype, &tick);
        const Vec3 along = path_velocity(path, &curves, &tick);
        ours.path_distance = path_distance(path, mover);
        vec3_store(ours.path_velocity, along);
        if (path->phase == PATH_STOPPING) // A step at this velocity does not pass the goal.
            velocity = vec3_limit(along, ours.path_distance / maximum(tick.dt, SHORTEST_TICK));
    }
    vec3_store(ours.velocity, vec3_add(velocity, mover->knock));
    vec3_store(ours.knock, mover->knock);
    vec3_store(ours.launch, mover->launch);
    sized_write(movement, &ours, sizeof ours);
}
