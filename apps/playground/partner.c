#include "playground/partner.h"

#include "base/memory.h"
#include "playground/snapshots.h"
#include "playground/zones.h"
#include "scenario/held.h"

#include <amble/interaction.h>
#include <amble/reload.h>

/// In the station's frame. It walks to each in turn, but runs back to the first, which shows off its clothes.
static const Vec3 CORNERS[] = {{0, 0, 1}, {2, 0, 3}, {2, 0, 7}, {-2, 0, 7}};

static const float REST_TIME = 2;        ///< Seconds at each corner.
static const float NOTICE_RANGE = 4;     ///< Metres, within which it looks at the player.
static const float HANDSHAKE_GAP = 0.9f; ///< Metres between the roots, on the mannequin.

static void take_pack(Partner *partner, Arena *arena, const amble_pack *pack, amble_archetype *archetype,
                      Model body)
{
    partner->pack = pack;
    partner->context.archetype = partner->archetype = archetype;
    partner->body = body;
    partner->before.models = ARENA_ARRAY(arena, Matrix, pack->skeleton.joint_count);
    partner->now.models = ARENA_ARRAY(arena, Matrix, pack->skeleton.joint_count);
}

bool partner_open(Partner *partner, Arena *arena, const amble_pack *pack, const Simulation *simulation,
                  amble_error *error)
{
    const Mesh mesh = body_mesh(arena, pack);
    const Mesh equipped = mesh_with_every_prop(arena, &mesh, pack);
    *partner = (Partner){
        .context = {sizeof(amble_context), simulation->context.dt, .scratch = simulation->context.scratch}};
    take_pack(partner, arena, pack, partner_archetype_create(pack, simulation->controller, error),
              model_create(arena, &equipped));
    return partner->archetype != NULL;
}

bool partner_prepare_reload(const Partner *partner, Partner *next, Edition *edition, amble_error *error)
{
    *next = *partner;
    take_pack(next, &edition->arena, edition->pack, edition->partner_archetype, edition->body);
    next->character =
        amble_character_reload(partner->archetype, next->archetype, partner->character, NULL, error);
    if (!next->character)
        return false;
    character_peek(&next->context, next->character,
                   &(amble_pose){sizeof(amble_pose), .model = next->now.models});
    snapshot_copy(&next->before, &next->now, next->pack->skeleton.joint_count);
    return true;
}

void partner_close(Partner *partner)
{
    if (partner->character)
        amble_character_destroy(partner->archetype, partner->character);
    if (partner->archetype)
        amble_archetype_destroy(partner->archetype);
    *partner = (Partner){0};
}

bool partner_restart(Partner *partner, const Park *park, const Simulation *simulation, amble_error *error)
{
    amble_placement start = {.yaw = park->places[PLACE_PARTNER].yaw + PI};
    point_store(start.position, park_point(park, PLACE_PARTNER, CORNERS[0]));
    amble_character *character = amble_character_create(partner->archetype, &start, error);
    if (!character)
        return false;
    if (partner->character)
        amble_character_destroy(partner->archetype, partner->character);
    amble_world_remove_character(simulation->physics->world, partner->number);
    partner->character = character;
    partner->number =
        amble_world_add_character(simulation->physics->world, partner->archetype, character, error);
    partner->context.collision = amble_world_character_collision(simulation->physics->world, partner->number);
    partner->now.time = 0;
    partner->corner = 0;
    partner->rest_left = REST_TIME;
    partner->is_meeting = false;
    return partner->number != 0;
}

/// Sends a character to face the middle of the meeting along a yaw, and to wait there for the other.
static bool step_up(const amble_context *context, amble_character *character, const amble_pack *pack,
                    Point middle, float yaw, float size, amble_error *error)
{
    const amble_interaction_clip clip = {(uint32_t)amble_pack_find_clip(pack, "handshake"),
                                         .offset = {0, 0, -size * HANDSHAKE_GAP / 2}};
    amble_interaction meeting = {sizeof meeting, 1, &clip, .yaw = yaw, .waits = 1};
    point_store(meeting.position, middle);
    return amble_character_interact(context, character, &meeting, error);
}

bool partner_greet(Partner *partner, const Park *park, const Simulation *player, amble_error *error)
{
    const Vec3 toward = point_sub(partner->now.position, player->now.position);
    const Point middle = point_add(player->now.position, vec3_scale(toward, 0.5f));
    const float yaw = vec3_yaw(toward);
    partner->is_meeting =
        step_up(&player->context, player->character, player->pack, middle, yaw, park->body_size, error);
    return partner->is_meeting && // If only the partner cannot come, `meet` calls it off.
           step_up(&partner->context, partner->character, partner->pack, middle, yaw + PI, park->body_size,
                   error);
}

static uint32_t interaction_status(const amble_character *character)
{
    amble_interaction_state state = {.size = sizeof state};
    amble_interaction_read(character, &state);
    return state.status;
}

static bool is_under_way(uint32_t status)
{
    return status >= AMBLE_INTERACTION_APPROACHING && status <= AMBLE_INTERACTION_PLAYING;
}

/// Starts both clips in the same tick. If either leaves off, the other stops waiting.
static void meet(Partner *partner, const Simulation *player)
{
    const uint32_t ours = interaction_status(partner->character);
    const uint32_t theirs = interaction_status(player->character);
    if (ours == AMBLE_INTERACTION_READY && theirs == AMBLE_INTERACTION_READY) {
        amble_interaction_begin(partner->character, NULL);
        amble_interaction_begin(player->character, NULL);
    }
    if (is_under_way(ours) && is_under_way(theirs))
        return;
    if (is_under_way(ours))
        amble_character_go_to(&partner->context, partner->character, NULL, NULL);
    if (is_under_way(theirs))
        amble_character_go_to(&player->context, player->character, NULL, NULL);
    partner->is_meeting = false;
    partner->rest_left = 2 * REST_TIME;
}

static void stroll(Partner *partner, const Park *park)
{
    amble_movement movement = {.size = sizeof movement};
    amble_character_movement(partner->archetype, partner->character, &movement);
    if (movement.path_status == AMBLE_PATH_FOLLOWING)
        return;
    partner->rest_left -= partner->context.dt;
    if (partner->rest_left > 0)
        return;
    partner->rest_left = REST_TIME;
    partner->corner = (partner->corner + 1) % COUNT_OF(CORNERS);
    double point[3];
    point_store(point, park_point(park, PLACE_PARTNER, CORNERS[partner->corner]));
    const amble_path path = {sizeof path, 1, point, park->places[PLACE_PARTNER].yaw + PI, .turns = 1};
    amble_character_go_to(&partner->context, partner->character, &path, NULL);
}

static void notice(const Partner *partner, const Simulation *player)
{
    const Point head = snapshot_joint(&player->now, player->pack->skeleton.bones[BONE_HEAD]);
    const bool is_near = vec3_length(point_sub(player->now.position, partner->now.position)) < NOTICE_RANGE;
    look_toward(partner->character, is_near ? &head : NULL);
}

void partner_tick(Partner *partner, const Park *park, const Simulation *player)
{
    const int joint_count = partner->pack->skeleton.joint_count;
    const bool is_first = partner->now.time == 0;
    const bool runs = partner->corner == 0 && !partner->is_meeting;
    const amble_input input = {sizeof input, .gait = runs ? AMBLE_GAIT_RUN : AMBLE_GAIT_WALK};
    snapshot_copy(&partner->before, &partner->now, joint_count);
    amble_tick(&partner->context, partner->character, &input,
               &(amble_pose){sizeof(amble_pose), .model = partner->now.models});
    amble_motion motion = {.size = sizeof motion};
    amble_character_motion(partner->character, &motion);
    partner->now.time = player->now.time;
    partner->now.position = point_load(motion.position);
    partner->now.yaw = motion.yaw;
    if (is_first)
        snapshot_copy(&partner->before, &partner->now, joint_count);

    notice(partner, player);
    if (partner->is_meeting)
        meet(partner, player);
    else
        stroll(partner, park);
}

void partner_draw(const Partner *partner, float alpha, Frame *frame)
{
    const int joint_count = partner->pack->skeleton.joint_count;
    BodySnapshot shown = {.models = ARENA_ARRAY(&frame->arena, Matrix, joint_count)};
    snapshot_blend(&shown, &partner->before, &partner->now, alpha, joint_count);
    Matrix *skin = ARENA_ARRAY(&frame->arena, Matrix, partner->body.mesh.skin_count);
    frame_add_prop(frame, body_prop(&partner->body, partner->pack, &shown, frame->origin, skin));
}
