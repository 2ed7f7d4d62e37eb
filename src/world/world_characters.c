// The capsules of the built-in world's characters, and the callback that lists a character's neighbours.
#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "world/world.h"

static WorldCharacter *find_character(const amble_world *world, uint32_t number)
{
    WorldCharacter *character = number - 1 < world->character_count ? world->characters[number - 1] : NULL;
    return character && !character->is_free ? character : NULL;
}

static Bounds capsule_bounds(Capsule capsule)
{
    const Vec3 half = {capsule.radius, capsule.height / 2, capsule.radius};
    const Vec3 center = point_sub(point_raise(capsule.bottom, half.y), (Point){0});
    return bounds_around(center, vec3_add(half, rounding_margin(center, half)));
}

static uint32_t list_neighbors(void *user, const amble_capsule *given, float reach, amble_neighbor *neighbors,
                               uint32_t capacity)
{
    const WorldCharacter *self = user;
    const amble_world *world = self->world;
    const Capsule capsule = capsule_load(given);
    const SearchVolume volume = {.bounds = bounds_grown(capsule_bounds(capsule), reach)};
    Candidates candidates;
    const bool are_few = dynamic_tree_search(&world->character_tree, &volume, &candidates);
    uint32_t count = 0;
    for (uint32_t i = 0; i < (are_few ? (uint32_t)candidates.count : world->character_count); i++) {
        const WorldCharacter *other = world->characters[are_few ? candidates.items[i] : i];
        const float gap = capsule_gap(capsule, other->capsule);
        if (other == self || other->is_free || !(gap <= reach))
            continue;
        amble_neighbor neighbor = {public_capsule(other->capsule),
                                   .rank = (int32_t)other->slot - (int32_t)self->slot};
        vec3_store(neighbor.base_velocity, other->base_velocity);
        uint32_t at = count;
        count += count < capacity;
        while (at > 0 && capsule_gap(capsule, capsule_load(&neighbors[at - 1].capsule)) > gap)
            at--;
        if (at < count) {
            memmove(&neighbors[at + 1], &neighbors[at], (count - 1 - at) * sizeof *neighbors);
            neighbors[at] = neighbor;
        }
    }
    return count;
}

/// Adds a free slot.
static bool grow_characters(amble_world *world, amble_error *error)
{
    const uint32_t slot = world->character_count;
    if (slot == CHARACTER_LIMIT)
        return FAIL(error, "a world holds at most %d characters", CHARACTER_LIMIT);
    WorldCharacter **characters =
        memory_reserve(&world->allocator, world->characters, sizeof(WorldCharacter *), slot, slot + 1,
                       &world->character_capacity, error);
    if (!characters)
        return false;
    world->characters = characters;
    if (!dynamic_tree_reserve(&world->character_tree, slot + 1, &world->allocator, error))
        return false;
    WorldCharacter *character = memory_allocate(&world->allocator, 1, sizeof *character, error);
    if (!character)
        return false;
    *character = (WorldCharacter){.collision = world->collision, .world = world, .slot = slot};
    character->collision.neighbors = list_neighbors;
    character->collision.neighbors_user = character;
    characters[slot] = character;
    world->free_character = ++world->character_count;
    return true;
}

uint32_t world_add_character(amble_world *world, amble_error *error)
{
    if (world->free_character == 0 && !grow_characters(world, error))
        return 0;
    WorldCharacter *character = world->characters[world->free_character - 1];
    world->free_character = character->next_free;
    character->is_free = false;
    return character->slot + 1;
}

bool world_place_character(amble_world *world, uint32_t number, Capsule capsule, Vec3 base_velocity)
{
    WorldCharacter *character = find_character(world, number);
    if (!character)
        return false;
    character->capsule = capsule;
    character->base_velocity = base_velocity;
    const Bounds bounds = capsule_bounds(capsule);
    const bool is_finite = isfinite(vec3_length(bounds.low));
    dynamic_tree_place(&world->character_tree, character->slot, is_finite ? bounds : BOUNDS_EMPTY);
    return true;
}

const amble_collision *amble_world_character_collision(const amble_world *world, uint32_t number)
{
    const WorldCharacter *character = find_character(world, number);
    return character ? &character->collision : NULL;
}

bool amble_world_remove_character(amble_world *world, uint32_t number)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_world_remove_character(world, number));
    WorldCharacter *character = find_character(world, number);
    if (!character)
        return false;
    dynamic_tree_place(&world->character_tree, character->slot, BOUNDS_EMPTY);
    character->is_free = true;
    character->next_free = world->free_character;
    world->free_character = number;
    return true;
}
