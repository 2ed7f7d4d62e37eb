// Approximate replay, of a recording that another release made, or whose game modules are missing. Its
// character states cannot be read here, and this release would make other collision queries. So the capsule
// follows its path, and is animated anew.
#include "replay/replay.h"

#include "network/interpolation.h"

#include <string.h>

static const float MAX_HIT_DISTANCE = 0.4f;    ///< Metres from a ray within which a recorded hit counts.
static const float MIN_GROUND_NORMAL_Y = 0.3f; ///< A recorded hit that is steeper is not ground.
static const float TELEPORT_DISTANCE = 1;      ///< Metres of travel beyond what the velocity explains.

bool approximate_ray(void *user, const double origin[3], const float direction[3], float length,
                     amble_hit *hit)
{
    const amble_replay *replay = user;
    float nearest = MAX_HIT_DISTANCE;
    bool found = false;
    for (uint32_t i = 0; i < replay->record.answer_count; i++) {
        Answer answer;
        amble_hit recorded = {0};
        memcpy(&answer, replay->answers + i * sizeof answer, sizeof answer);
        memcpy(&recorded, answer.found, HIT_SIZE);
        const Vec3 normal = vec3_load(recorded.normal);
        const float approach = -vec3_dot(normal, vec3_load(direction));
        if (answer.is_no_hit || !(normal.y > MIN_GROUND_NORMAL_Y && approach > 0))
            continue;
        const float distance =
            vec3_dot(point_sub(point_load(origin), point_load(recorded.point)), normal) / approach;
        const Point point = point_add(point_load(origin), vec3_scale(vec3_load(direction), distance));
        const float gap = vec3_length(point_sub(point, point_load(recorded.point)));
        if (distance >= 0 && distance <= length && gap < nearest) {
            nearest = gap;
            found = true;
            recorded.size = hit->size;
            recorded.distance = distance;
            point_store(recorded.point, point);
            *hit = recorded;
        }
    }
    return found;
}

void approximate_settings(const amble_replay *replay, amble_archetype *archetype)
{
    amble_setting setting = {.size = sizeof setting};
    for (uint32_t index = 0; amble_setting_at(index, &setting); index++) {
        const uint32_t key = setting_key(setting.name);
        for (int i = 0; i < MOST_NAMED_SETTINGS; i++)
            if (replay->arguments.settings[i].key == key)
                amble_archetype_set(archetype, setting.name, replay->arguments.settings[i].value, NULL);
    }
}

static void follow(const amble_replay *replay, const amble_context *context)
{
    const Record *record = &replay->record;
    amble_motion motion = record->motion;
    amble_input input = replay->arguments.input;
    motion.size = sizeof motion;
    motion.mode = mode_is_airborne(motion.mode) ? AMBLE_MODE_AIR : AMBLE_MODE_GROUND;
    input.buttons &= ~(uint32_t)AMBLE_BUTTON_RAGDOLL;

    amble_placement before = {.yaw = motion.yaw};
    const Point start =
        point_add(point_load(motion.position), vec3_scale(vec3_load(motion.velocity), -record->dt));
    point_store(before.position, start);
    if (replay->next.starts_at_key ||
        vec3_length(point_sub(start, replay->character->gameplay.mover.position)) > TELEPORT_DISTANCE)
        amble_character_teleport(replay->character, &before);
    amble_follow(context, replay->character, &input, &motion);
}

void approximate_call(amble_replay *replay, const amble_context *context, const amble_pose *pose)
{
    const Record *record = &replay->record;
    if (replay->next.starts_at_key) {
        memset(replay->character, 0, amble_character_size(context->archetype));
        mover_reset(&replay->character->gameplay.mover, (Point){0}, 0);
    } else {
        amble_character_switch(replay->last_archetype, context->archetype, replay->character, NULL);
    }
    replay->last_archetype = context->archetype;
    if (replay->next.starts_at_key || (record->flags & RECORD_MOVES))
        follow(replay, context);
    if (record->kind == CALL_TICK || record->kind == CALL_ANIMATE)
        amble_animate(context, replay->character);
    if (record->kind == CALL_TICK || record->kind == CALL_EVALUATE)
        amble_evaluate(context, replay->character, pose);
}
