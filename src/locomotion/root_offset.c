#include "locomotion/root_offset.h"

#include "locomotion/weight.h"

#define FIELD(name) offsetof(RootSettings, name)

static const Setting SETTINGS[] = {
    {"root.limit", FIELD(limit), 0.36f, 0, 2, "m", "How far the body may stray from the capsule."},
    {"root.half_life", FIELD(half_life), 0.25f, 0, 10, "s",
     "How fast a moving body is drawn back to the capsule."},
    {"root.release_half_life", FIELD(release_half_life), 0.1f, 0, 10, "s",
     "The same while root motion is off, as in the air."},
    {"root.correction", FIELD(correction), 0.4f, 0, 10, "",
     "The most that the body is drawn back, as a fraction of its own travel."},
    {"root.turn_half_life", FIELD(turn_half_life), 0.2f, 0, 10, "s",
     "How fast the body turns back to the capsule's facing when it is let go."},
    {"root.step_half_life", FIELD(step_half_life), 0.12f, 0, 2, "s",
     "How fast the body follows the capsule up and down steps."},
    {0},
};

const Module ROOT_OFFSET = {"root", .settings = SETTINGS, .settings_size = sizeof(RootSettings)};

/// The fraction of the limit from which the offset meets growing resistance, so that it arrives with no jerk.
static const float SOFT_FROM = 0.5f;

/// The fraction of the room that the mass leaves in which a clip's own path may lead the body.
static const float CLIP_ROOM = 0.6f;

/// m/s by which that path may differ from the mass's. A clip that differs more would jerk the body about.
static const float FASTEST_STRAYING = 0.25f;
/// m/s^2 from which it may not differ at all: the mass is working hard, and a clip could only add to that.
static const float STRAYING_ENDS = 4;

/// Room that the body needs between its root and a wall, as a fraction of the capsule's radius.
static const float BODY_RADIUS = 0.9f;

/// A capsule that spins faster than the body can turn drags it round from this far behind.
static const float WIDEST_TURN_LAG = 150 * DEGREES;

static const float FASTEST_WALL_PUSH = 0.5f; ///< m/s, over and above the capsule's own speed.

// In radians a second: how fast the capsule can drag the body round, and the turn that starts with no lag.
static const float FASTEST_DRAG = 600 * DEGREES;
static const float EASY_TURN_CHANGE = 100 * DEGREES;
static const float YAW_LAG_HALF_LIFE = 0.11f;

static Vec3 soft_limit(Vec3 before, Vec3 after, float limit)
{
    const float from = vec3_length(before);
    const float to = vec3_length(after);
    const float start = maximum(from, SOFT_FROM * limit);
    if (to <= start || start >= limit)
        return vec3_limit(after, limit);
    const float left = (limit - start) * exponential((start - to) / ((1 - SOFT_FROM) * limit));
    return vec3_limit(after, limit - left);
}

/// Slides the offset along any wall that lies between it and the capsule.
static Vec3 keep_from_walls(Vec3 offset, const Tick *tick)
{
    const MoverSettings *mover = tick->mover_settings;
    const float radius = BODY_RADIUS * mover->radius;
    if (tick->skip_cosmetic_queries || vec3_length(offset) < mover->radius - radius)
        return offset;
    const float height = mover_capsule(tick->mover, mover).height - mover->radius;
    const Capsule chest = capsule_sphere(point_add(tick->mover->position, vec3(0, height, 0)), radius);
    Hit hit;
    if (!collision_sweep(tick->collision, chest, offset, &hit))
        return offset;
    const Vec3 clear = vec3_limit(offset, hit.distance);
    return vec3_add(clear,
                    vec3_reject(vec3_sub(offset, clear), vec3_direction(vec3_flat(hit.normal), VEC3_ZERO)));
}

static Vec3 move_offset(Vec3 offset, const RootSettings *settings, OffsetMode mode, Vec3 motion,
                        const Mass *mass, const Tick *tick)
{
    if (mode == OFFSET_HOLD)
        return offset;
    if (mode == OFFSET_RELEASE)
        return vec3_scale(offset, decay(settings->release_half_life, tick->dt));
    const Vec3 straying = vec3_flat(vec3_sub(motion, mass->step));
    const float most = FASTEST_STRAYING * tick->rig->metrics.size * tick->dt *
                       ramp(vec3_length(mass->acceleration), STRAYING_ENDS, 0);
    const float heaviness = mass->delay > 0 ? minimum(tick->weight->amount, 1) : 0;
    Vec3 moved = vec3_add(offset, vec3_lerp(straying, vec3_limit(straying, most), heaviness));
    if (mode == OFFSET_INTERPOLATE) {
        // Hidden inside real travel, so a body that stands does not slide.
        const Vec3 pull = vec3_scale(moved, decay(settings->half_life, tick->dt) - 1);
        moved = vec3_add(moved, vec3_limit(pull, settings->correction * vec3_length(motion)));
    }
    const float room = root_limit(settings, tick) - vec3_length(vec3_flat(mass_offset(mass)));
    return soft_limit(offset, moved, CLIP_ROOM * maximum(room, 0));
}

static void spring_back(RootOffset *root, const RootSettings *settings, const Tick *tick)
{
    Spring yaw = {root->yaw, root->yaw_rate - (root->springs ? 0 : tick->moved->yaw_delta / tick->dt)};
    spring_update(&yaw, 0, spring_step(settings->turn_half_life, tick->dt));
    root->yaw = yaw.value; // Not wrapped, or one that swings past a half turn would go on round.
    root->yaw_rate = yaw.velocity;
}

/// The lag grows no further past its limit, unless the capsule has turned faster than a body can be dragged.
static float limit_yaw_offset(float before, float after, RootModes modes, float dt)
{
    if (modes.turn_limit <= 0)
        return after;
    const float most = maximum(modes.turn_limit, fabsf(before));
    return move_toward(after, clamp(after, -most, most), (FASTEST_DRAG + fabsf(modes.view_rate)) * dt);
}

/// A body turns by stepping round, which takes time. The root keeps what it has no time for.
static void limit_turn(RootOffset *root, float yaw_before, float hips_rate, const Tick *tick)
{
    if (tick->weight->amount == 0)
        return;
    const float turn = wrap_angle(tick->mover->yaw + root->yaw - yaw_before);
    const float fastest = tick->weight->turn_speed / tick->weight->amount;
    const float most = clamp(fastest - (turn < 0 ? -hips_rate : hips_rate), fastest / 4, fastest) * tick->dt;
    const float widest = maximum(WIDEST_TURN_LAG, fabsf(root->yaw));
    root->yaw = clamp(root->yaw - move_toward(turn, 0, most), -widest, widest);
}

/// A body cannot take up a fast turn at once: what it cannot, it makes up in the next moments.
static void update_yaw_lag(RootOffset *root, float dt)
{
    const float turn_rate = root->step.yaw / dt;
    const float change = turn_rate - root->turn_rate;
    root->turn_rate = turn_rate;
    root->yaw_lag.velocity -= move_toward(change, 0, EASY_TURN_CHANGE);
    spring_update(&root->yaw_lag, 0, spring_step(YAW_LAG_HALF_LIFE, dt));
}

void root_offset_update(RootOffset *root, const RootSettings *settings, RootModes modes, Root motion,
                        const Mass *mass, const Terrain *terrain, bool is_cut, const Tick *tick)
{
    const MovementDelta *moved = tick->moved;
    const Root before = {vec3_flat(root->position), tick->mover->yaw - moved->yaw_delta + root->yaw};
    const Vec3 stride = vec3_turn(vec3_flat(motion.position), before.yaw);
    root->limit = root_limit(settings, tick);
    root->offset = move_offset(root->offset, settings, modes.translation, stride, mass, tick);
    const Vec3 wanted = vec3_add(root->offset, mass_offset(mass));
    Vec3 clear = vec3_flat(wanted);
    float most_push = vec3_length(moved->step) + FASTEST_WALL_PUSH * tick->dt;
    if (collision_has_neighbors(tick->collision) && !tick->skip_cosmetic_queries) {
        clear = mover_clip_offset(tick->mover, tick->mover_settings, tick->collision, clear, tick->dt);
        // The body has not braked for a character as it does for a wall, so a bump may take all of its speed.
        if (vec3_distance(clear, vec3_flat(wanted)) > 0)
            most_push += vec3_length(vec3_flat(mass->step));
    }
    const Vec3 push = vec3_sub(terrain->is_open ? clear : keep_from_walls(clear, tick), vec3_flat(wanted));
    root->wall_push = vec3_add(root->wall_push, vec3_limit(vec3_sub(push, root->wall_push), most_push));
    const Vec3 position = vec3_add(vec3_flat(wanted), root->wall_push);

    if (modes.rotation == OFFSET_ACCUMULATE || modes.rotation == OFFSET_INTERPOLATE)
        root->yaw = limit_yaw_offset(root->yaw, wrap_angle(root->yaw + motion.yaw - moved->yaw_delta), modes,
                                     tick->dt);
    if (modes.rotation == OFFSET_RELEASE || modes.rotation == OFFSET_INTERPOLATE)
        root->yaw *= decay(settings->turn_half_life, tick->dt);
    const bool springs = modes.rotation == OFFSET_SPRING;
    if (springs && tick->dt >= SHORTEST_TICK)
        spring_back(root, settings, tick);
    if (modes.is_on_feet && modes.turn_limit <= 0)
        limit_turn(root, before.yaw, modes.hips_rate, tick);

    const float deepest = tick->mover_settings->step_height;
    root->height_lag.value = clamp(root->height_lag.value - moved->step_rise, -deepest, deepest);
    spring_update(&root->height_lag, 0, spring_step(settings->step_half_life, tick->dt));

    root->position = vec3(position.x, wanted.y + root->height_lag.value, position.z);

    root->step = root_step(before, (Root){vec3_add(moved->step, position), tick->mover->yaw + root->yaw});
    root->step.yaw = wrap_angle(root->step.yaw);
    if (tick->dt >= SHORTEST_TICK) {
        update_yaw_lag(root, tick->dt);
        root->springs = springs;
        root->yaw_rate = springs ? root->yaw_rate : root->step.yaw / tick->dt;
    }
    if (is_cut) { // The capsule may have jumped round, and the body must not follow as if it had turned.
        root->yaw_lag = (Spring){0};
        root->turn_rate = 0;
    }
    if (tick->dt > 0)
        root->velocity =
            vec3_scale(vec3_flat(vec3_sub(vec3_add(moved->step, position), before.position)), 1 / tick->dt);
}
