#include "controllers/variants.h"

#include "base/memory.h"
#include "pack/items.h"
#include "pack/role.h"

/// Another variant takes over from the playing one, or a generated one from the user's own, only if it suits
/// the speed better by this factor.
static const float HYSTERESIS = 1.1f;
static const float SLOWEST_CYCLE = 0.1f; ///< m/s. Slower speeds all count as this one.

bool variant_table_build(VariantTable *table, const RigBinding *rig, const amble_allocator *allocator,
                         amble_error *error)
{
    const Items items = rig->items;
    const int count = int_clamp(pack_most_variants(rig->pack), 1, MAX_VARIANTS);
    *table = (VariantTable){memory_allocate(allocator, (size_t)items.count * count, sizeof(ClipSet), error),
                            items.count, count};
    for (int i = 0; table->sets && i < items.count * count; i++)
        clip_set_find(&table->sets[i], rig, items.names[i / count], i % count);
    return table->sets != NULL;
}

float cycle_speed_ratio(const Cycle *cycle, float speed)
{
    const float ratio = maximum(speed, SLOWEST_CYCLE) / maximum(cycle->length / cycle->period, SLOWEST_CYCLE);
    return maximum(ratio, 1 / ratio);
}

const Cycle *variants_cycle(Variants variants, MoveGait gait, int cycle, float speed, int playing)
{
    const Cycle *first = &variants.sets[0].gaits[gait].cycles[cycle];
    const Cycle *best = first;
    float least = INFINITY;
    for (int i = 0; i < variants.count && variants.count > 1 && best->clip != NO_CLIP; i++) {
        const Cycle *variant = &variants.sets[i].gaits[gait].cycles[cycle];
        const bool stands_in = speed > 0 && variant->is_generated && !first->is_generated;
        const float cost = (speed > 0 ? cycle_speed_ratio(variant, speed) : 1) *
                           (variant->clip != playing || stands_in ? HYSTERESIS : 1);
        if (cost < least) {
            least = cost;
            best = variant;
        }
    }
    return best;
}
