#include "controllers/distance/facts.h"

#include "mover/drive.h"

static const float SLOWEST_HEADING = 0.5f; ///< m/s. Below it the push says more about the direction.
static const float WALL_SPEED = 2;
static const float WALL_COSINE = 0.6f;
static const float INCLINE_HALF_LIFE = 0.09f;
static const float STANCE_TIME = 0.3f;
static const float FURTHEST_GROUND = 1000;
static const float LONGEST_TIME = 60;

Cardinal cardinal_of(float angle, float dead_zone, Cardinal current)
{
    if (fabsf(angle) <= PI / 4 + dead_zone * (current == CARDINAL_FORWARD ? 2.0f : 1.0f))
        return CARDINAL_FORWARD;
    if (fabsf(angle) >= 3 * PI / 4 - dead_zone * (current == CARDINAL_BACKWARD ? 2.0f : 1.0f))
        return CARDINAL_BACKWARD;
    return angle > 0 ? CARDINAL_LEFT : CARDINAL_RIGHT;
}

static void gather_travel(Facts *facts, const Tick *tick)
{
    const Mover *mover = tick->mover;
    facts->velocity = vec3_flat(mover->velocity);
    facts->speed = vec3_length(facts->velocity);
    facts->has_input = vec3_length(mover->stick) > 0;
    facts->input_direction = vec3_direction(mover->stick, VEC3_ZERO);
    facts->wanted_speed = tick_wanted_speed(tick);
    facts->displacement = vec3_length(vec3_flat(tick->travel->step));
    facts->displacement_speed = tick->dt > 0 ? facts->displacement / maximum(tick->dt, 1e-6f) : facts->speed;
    facts->yaw_rate = tick->dt > 0 ? tick->travel->turn / maximum(tick->dt, 1e-6f) : 0;

    const Vec3 heading = vec3_direction(facts->velocity, VEC3_ZERO);
    const float along = vec3_dot(vec3_direction(tick->intent->move.stick, VEC3_ZERO), heading);
    facts->against_wall = mover->walls.count > 0 && facts->speed < WALL_SPEED && fabsf(along) < WALL_COSINE;
    facts->reversing = vec3_dot(facts->velocity, facts->input_direction) < 0;
    facts->stop_point = VEC3_ZERO;
    if (!facts->has_input)
        facts->stop_point = vec3_scale(heading, mover_stop_distance(tick->mover_settings, facts->speed));
    else if (facts->reversing)
        facts->stop_point = drive_to_reversal(tick->mover_settings, facts->velocity,
                                              vec3_scale(facts->input_direction, facts->wanted_speed));
    facts->stop_distance = vec3_length(facts->stop_point);
}

static void gather_angles(Facts *facts, const Facts *last, const DistanceSettings *settings, const Body *body,
                          const Tick *tick)
{
    facts->yaw_offset = -root_lag(&body->root, tick);
    const float root_yaw = tick->mover->yaw + facts->yaw_offset;
    facts->input_angle = facts->has_input ? wrap_angle(vec3_yaw(facts->input_direction) - root_yaw) : 0;
    // What a wall leaves of the velocity may point anywhere, so a capsule that is halting keeps its heading.
    if (!facts->has_input && facts->speed > 0 && facts->speed < SLOWEST_HEADING && last->speed > 0)
        return;
    facts->velocity_angle =
        facts->speed > 0 ? wrap_angle(vec3_yaw(facts->velocity) - root_yaw) : facts->input_angle;
    if (!facts->has_input && facts->speed == 0)
        return;
    const float angle =
        facts->has_input && facts->speed < SLOWEST_HEADING ? facts->input_angle : facts->velocity_angle;
    const bool moved = last->speed > 0;
    facts->direction = cardinal_of(angle, settings->dead_zone, moved ? last->direction : CARDINAL_COUNT);
    facts->capsule_direction = cardinal_of(wrap_angle(angle + facts->yaw_offset), settings->dead_zone,
                                           moved ? last->capsule_direction : CARDINAL_COUNT);
}

static float ground_distance(const Tick *tick, float reach)
{
    Hit hit;
    const bool found = collision_ray(tick->collision, tick->mover->position, vec3(0, -reach, 0), &hit);
    return found ? hit.distance : FURTHEST_GROUND;
}

static void gather_flight(Facts *facts, const Facts *last, const DistanceSettings *settings, const Tick *tick)
{
    const bool airborne = !tick_is_grounded(tick);
    const float rise = tick->mover->velocity.y;
    facts->jumping = airborne && rise > 0;
    facts->falling = airborne && !facts->jumping;
    facts->time_to_apex = facts->jumping ? rise / tick->mover_settings->gravity : 0;
    facts->ground_distance = airborne ? ground_distance(tick, settings->landing_distance) : 0;
    if (airborne)
        facts->time_falling =
            facts->falling && last->falling ? minimum(last->time_falling + tick->dt, LONGEST_TIME) : 0;
}

void facts_gather(Facts *facts, const DistanceSettings *settings, const Body *body, const Tick *tick)
{
    const Facts last = *facts;
    gather_travel(facts, tick);
    gather_angles(facts, &last, settings, body, tick);
    gather_flight(facts, &last, settings, tick);
    facts->time_released = facts->has_input ? 0 : minimum(last.time_released + tick->dt, LONGEST_TIME);
    if (facts->has_input)
        facts->time_with_input =
            last.has_input ? minimum(last.time_with_input + tick->dt, LONGEST_TIME) : tick->dt;
    const bool may_climb = tick->collision && facts->has_input && tick_is_grounded(tick);
    facts->incline = lerp(may_climb ? stride_incline_ahead(&facts->look_ahead, tick) : 0, last.incline,
                          decay(INCLINE_HALF_LIFE, tick->dt));
    facts->crouched = tick->mover->crouched;
    facts->facing = tick->intent->facing;
    facts->item = body->item;
    facts->stance_changed = last.known && facts->crouched != last.crouched;
    facts->stance_left = facts->stance_changed ? STANCE_TIME : maximum(last.stance_left - tick->dt, 0);
    facts->facing_changed = last.known && facts->facing != last.facing;
    facts->item_changed = last.known && facts->item != last.item;
    facts->known = true;
}
