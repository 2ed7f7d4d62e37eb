#include "core/starter/gait_effort.h"

#include "core/starter/spline.h"
#include "math/spring.h"

/// A damped spring that follows a signal.
typedef struct Response {
    float lead;      ///< Seconds by which it reads the signal early: the body prepares.
    float frequency; ///< Radians a second. Lower values lag more.
    float damping;   ///< Below 1 it overshoots.
} Response;

static const Response LEAN = {0.11f, 11, 0.5f};
static const Response GESTURE = {0.14f, 14, 0.7f};
static const Response PELVIS = {0.14f, 16, 0.8f};
static const Response CHEST = {0.12f, 11, 0.5f};
static const Response HEAD = {0.05f, 10, 0.4f};
static const Response HANGING_ARM = {0, 6.5f, 0.45f}; ///< About the period of an arm as a pendulum.

static const float LEAN_PER_ACCELERATION = 3; ///< Degrees for each m/s^2.
static const float HARD_PUSH = 4.5f;          ///< In m/s^2: the acceleration at which an effort is 0.7.
/// A walker takes the same acceleration with this fraction of a runner's effort.
static const float WALKING_EFFORT = 0.2f;
static const float DRIVING_FOLD =
    0.5f; ///< A body that drives off stretches out, and folds less than one that brakes.

// Degrees a second.
static const float BRISK_TURN = 100; ///< In place.
static const float EASY_CORNER = 40;
static const float HARD_CORNER = 230;

// Seconds.
static const float STRAIN_HALF_LIFE = 0.17f;
static const float ARMS_HALF_LIFE = 0.22f;    ///< Arms are slow to drop after a run or a hard stop.
static const float IMPACT_DELAY = 0.08f;      ///< From touching down until the strain is greatest.
static const float RECOVERY_SMOOTHING = 0.2f; ///< To either side.

static float *blank(const GaitGenerator *generator)
{
    return ARENA_ARRAY(generator->scratch, float, generator->path.count);
}

static float *follow(const GaitGenerator *generator, const float *signal, Response response)
{
    const int count = generator->path.count;
    // A start has only a moment in which to prepare, and must open as still as the idle that it follows.
    const int moment = generator->path.sets_off > 0 ? (generator->path.sets_off - PATH_MARGIN) / 2 : count;
    const int lead = int_min(path_samples(response.lead), moment);
    float *values = blank(generator);
    float value = signal[0];
    float rate = 0;
    for (int i = 0; i < count; i++) {
        const float error = signal[int_min(i + lead, count - 1)] - value;
        rate += (error * response.frequency - 2 * response.damping * rate) * response.frequency / PATH_RATE;
        value += rate / PATH_RATE;
        values[i] = value;
    }
    return values;
}

/// Follows the path's acceleration, once that has been scaled and softly limited.
static Vec3 *follow_push(const GaitGenerator *generator, float scale, float limit, Response response)
{
    const Path *path = &generator->path;
    float *parts[2] = {blank(generator), blank(generator)};
    for (int i = 0; i < path->count; i++) {
        const Vec3 push = path_at(path, int_max(i, 1))->acceleration;
        const Vec3 limited =
            vec3_scale(vec3_direction(push, VEC3_ZERO), soft_limit(scale * vec3_length(push), limit));
        parts[0][i] = limited.x;
        parts[1][i] = limited.z;
    }
    const float *x = follow(generator, parts[0], response);
    const float *z = follow(generator, parts[1], response);
    Vec3 *pushes = ARENA_ARRAY(generator->scratch, Vec3, path->count);
    for (int i = 0; i < path->count; i++)
        pushes[i] = vec3(x[i], 0, z[i]);
    return pushes;
}

/// Makes a signal slow to fall.
static float *linger(const GaitGenerator *generator, float *signal, float half_life)
{
    const float kept = decay(half_life, 1.0f / PATH_RATE);
    for (int i = 1; i < generator->path.count; i++)
        signal[i] = maximum(signal[i], lerp(signal[i], signal[i - 1], kept));
    return signal;
}

static const float *recovering(const GaitGenerator *generator, float *signal, float half_life)
{
    return path_smooth(generator->scratch, &generator->path, linger(generator, signal, half_life),
                       RECOVERY_SMOOTHING);
}

/// In degrees a second, to the left.
static float turn_rate(const Path *path, int sample, bool of_hips)
{
    const Waypoint *now = path_at(path, int_min(sample, path->count - 2));
    return (of_hips ? now[1].hips_yaw - now->hips_yaw : now[1].facing - now->facing) * PATH_RATE;
}

static void find_strains(const GaitGenerator *generator, Effort *efforts)
{
    const Path *path = &generator->path;
    const Vec3 *leans = follow_push(generator, LEAN_PER_ACCELERATION, MOST_STRAIN, LEAN);
    float *strains = blank(generator);
    float *runs = blank(generator);
    float *turns = blank(generator);
    for (int i = 0; i < path->count; i++) {
        strains[i] = vec3_length(leans[i]);
        runs[i] = maximum(waypoint_running(path_at(path, i)),
                          waypoint_running(path_at(path, i + path_samples(LEAN.lead))));
        turns[i] = smoothstep(fabsf(turn_rate(path, i, true)) / BRISK_TURN) *
                   (1 - waypoint_moving(path_at(path, i)));
    }
    strains[PATH_MARGIN + path_samples(IMPACT_DELAY)] += generator->trajectory->impact;
    const float *strain = recovering(generator, strains, STRAIN_HALF_LIFE);
    const float *run = recovering(generator, runs, ARMS_HALF_LIFE);
    const float *turn = follow(generator, linger(generator, turns, STRAIN_HALF_LIFE), GESTURE);
    for (int i = 0; i < path->count; i++)
        efforts[i] = (Effort){.strain = strain[i], .run = run[i], .turn = turn[i]};
}

static void find_pushes(const GaitGenerator *generator, Effort *efforts)
{
    const Path *path = &generator->path;
    const float top_speed = path_top_speed(path);
    const float vigour = lerp(WALKING_EFFORT * minimum(top_speed, 1), 1, gait_running(top_speed));
    float *drives = blank(generator);
    float *brakes = blank(generator);
    float *corners = blank(generator);
    float *folds = blank(generator);
    for (int i = 1; i < path->count; i++) {
        const float gain =
            (vec3_length(path->points[i].velocity) - vec3_length(path->points[i - 1].velocity)) * PATH_RATE;
        const float push = vigour * soft_limit(gain / HARD_PUSH, 1);
        const float rate = turn_rate(path, i, false);
        drives[i] = maximum(push, 0);
        brakes[i] = maximum(-push, 0);
        corners[i] = copysignf(vigour * smoothstep(ramp(fabsf(rate), EASY_CORNER, HARD_CORNER)), rate);
        folds[i] = maximum(brakes[i] + DRIVING_FOLD * drives[i], fabsf(corners[i]));
    }
    const float *driving = follow(generator, linger(generator, drives, STRAIN_HALF_LIFE), GESTURE);
    const float *braking = follow(generator, linger(generator, brakes, ARMS_HALF_LIFE), GESTURE);
    const float *cornering = follow(generator, corners, GESTURE);
    const float *pelvis = follow(generator, folds, PELVIS);
    const float *chest = follow(generator, folds, CHEST);
    const float *head = follow(generator, folds, HEAD);
    const Vec3 *trails = follow_push(generator, 1 / HARD_PUSH, 1, HANGING_ARM);
    for (int i = 0; i < path->count; i++) {
        Effort *effort = &efforts[i];
        effort->driving = driving[i];
        effort->braking = braking[i];
        effort->cornering = cornering[i];
        effort->pelvis_fold = pelvis[i];
        effort->chest_fold = chest[i];
        effort->head_fold = head[i];
        effort->trail = vec3_scale(trails[i], -1);
    }
}

const Effort *gait_efforts(const GaitGenerator *generator)
{
    Effort *efforts = ARENA_ARRAY(generator->scratch, Effort, generator->path.count);
    find_strains(generator, efforts);
    find_pushes(generator, efforts);
    return efforts;
}
