#include "scenario/modules.h"

#include <spring_bones.h>
#include <swimming.h>

static void add(ExampleModules *modules, amble_module module)
{
    modules->modules[modules->count] = module;
    modules->list[modules->count] = &modules->modules[modules->count];
    modules->count++;
}

void example_modules_list(ExampleModules *modules, const amble_pack *pack, const Scenario *scenario)
{
    modules->count = 0;
    if (!scenario || scenario->ladder_count > 0)
        add(modules, LADDER_MODULE);
    if (!scenario || scenario->pool_count > 0)
        add(modules, SWIMMING_MODULE);
    const amble_module springs = spring_bones_module(pack);
    if (springs.cosmetic_size > 0)
        add(modules, springs);
}

static const Ladder *nearest_ladder(const Scenario *scenario, Point position)
{
    const Ladder *nearest = NULL;
    float least = INFINITY;
    for (int i = 0; i < scenario->ladder_count; i++) {
        const Ladder *ladder = &scenario->ladders[i];
        Vec3 gap = point_sub(position, point_load(ladder->foot));
        gap.y -= clamp(gap.y, 0, ladder->spacing * (float)ladder->rungs);
        if (vec3_length(gap) < least) {
            least = vec3_length(gap);
            nearest = ladder;
        }
    }
    return nearest;
}

/// Gives the surface of the highest water that a position is in, or else of any that it is over.
static bool find_surface(const Scenario *scenario, Point position, double *surface)
{
    bool found = false;
    for (int i = 0; i < scenario->pool_count; i++) {
        const Box *pool = &scenario->pools[i];
        const Vec3 local = box_local(pool, position, 0);
        const Vec3 half = vec3_scale(pool->size, 0.5f);
        const double top = pool->center.y + half.y;
        if (fabsf(local.x) <= half.x && fabsf(local.z) <= half.z && local.y >= -half.y - 0.1f &&
            (!found || top > *surface)) {
            *surface = top;
            found = true;
        }
    }
    return found;
}

void example_modules_inform(const Scenario *scenario, const amble_archetype *archetype,
                            amble_character *character)
{
    amble_motion motion = {.size = sizeof motion};
    amble_character_motion(character, &motion);
    const Point position = point_load(motion.position);
    double surface = 0;
    ladder_offer(archetype, character, nearest_ladder(scenario, position));
    swimming_set_surface(archetype, character, find_surface(scenario, position, &surface) ? &surface : NULL);
}

const char *example_mode_name(uint32_t mode)
{
    return mode == MODE_LADDER ? "ladder" : mode == MODE_SWIM ? "swim" : "game";
}
