#include "playground/attractions.h"

#include "playground/seat.h"
#include "playground/zones.h"

#include <amble/interaction.h>

static const float USE_RANGE = 3.2f; ///< Metres. It takes in the spot where a station puts the player.

bool attractions_open(Attractions *attractions, Arena *arena, const Park *park,
                      const amble_pack *partner_pack, const Simulation *simulation, amble_error *error)
{
    *attractions = (Attractions){.park = park};
    return partner_open(&attractions->partner, arena, partner_pack, simulation, error);
}

void attractions_close(Attractions *attractions)
{
    partner_close(&attractions->partner);
    *attractions = (Attractions){0};
}

bool attractions_restart(Attractions *attractions, const Simulation *simulation, amble_error *error)
{
    amble_world_remove_character(simulation->physics->world, attractions->player_number);
    attractions->player_number = amble_world_add_character(simulation->physics->world, simulation->archetype,
                                                           simulation->character, error);
    attractions->gate = (Gate){0};
    return attractions->player_number != 0 &&
           gate_set(&attractions->gate, true, attractions->park, simulation, error) &&
           partner_restart(&attractions->partner, attractions->park, simulation, error);
}

static bool is_busy(const Simulation *simulation)
{
    amble_interaction_state state = {.size = sizeof state};
    amble_interaction_read(simulation->character, &state);
    return simulation->motion.mode != AMBLE_MODE_GROUND || state.status == AMBLE_INTERACTION_APPROACHING ||
           state.status == AMBLE_INTERACTION_READY ||
           amble_montage_read(simulation->archetype, simulation->character, AMBLE_SLOT_FULL_BODY, NULL);
}

Offer attractions_offer(const Attractions *attractions, const Simulation *simulation)
{
    if (seat_is_taken(simulation))
        return OFFER_STAND;
    const struct {
        Offer offer;
        const char *clip;
        Point position;
    } things[] = {
        {OFFER_SIT, "sit_down", park_point(attractions->park, PLACE_BENCH, VEC3_ZERO)},
        {OFFER_PULL, "pull_lever", park_point(attractions->park, PLACE_LEVER, VEC3_ZERO)},
        {OFFER_GREET, "handshake", attractions->partner.now.position},
    };
    Offer nearest = OFFER_NONE;
    float least = USE_RANGE;
    for (size_t i = 0; i < sizeof things / sizeof things[0]; i++) {
        const float distance = vec3_length(point_sub(things[i].position, simulation->now.position));
        if (distance < least && amble_pack_find_clip(simulation->pack, things[i].clip) >= 0) {
            least = distance;
            nearest = things[i].offer;
        }
    }
    return is_busy(simulation) ? OFFER_NONE : nearest;
}

const char *offer_text(Offer offer)
{
    static const char *const TEXTS[] = {"", "Sit down", "Stand up", "Pull the lever", "Shake hands"};
    return TEXTS[offer];
}

bool attractions_obey(Attractions *attractions, const Controls *controls, const Simulation *simulation,
                      amble_error *error)
{
    const Offer offer = attractions_offer(attractions, simulation);
    const bool uses = controls->pressed[ACTION_USE];
    if (offer == OFFER_STAND && (uses || controls_push_stick(controls)))
        seat_leave(simulation);
    if (offer == OFFER_SIT && uses)
        return seat_take(attractions->park, simulation, error);
    if (offer == OFFER_PULL && uses)
        return gate_pull_lever(attractions->park, simulation, error);
    if (offer == OFFER_GREET && uses)
        return partner_greet(&attractions->partner, attractions->park, simulation, error);
    return true;
}

void attractions_tick(Attractions *attractions, Simulation *simulation, const amble_input *input,
                      const Point *gaze)
{
    const Park *park = attractions->park;
    Partner *partner = &attractions->partner;
    seat_update(simulation);
    zones_act(park, simulation, gaze);

    // The crowd shares the simulation's collision, and must not take the player's neighbours for its own.
    const amble_collision *shared = simulation->context.collision;
    simulation->context.collision =
        amble_world_character_collision(simulation->physics->world, attractions->player_number);
    simulation_tick(simulation, input);
    simulation->context.collision = shared;

    partner_tick(partner, park, simulation);
    amble_world_update_character(simulation->physics->world, attractions->player_number,
                                 simulation->archetype, simulation->character);
    amble_world_update_character(simulation->physics->world, partner->number, partner->archetype,
                                 partner->character);
    gate_update(&attractions->gate, park, simulation);
}
