/// Choosing among several clips for one role. Cycles go by speed, and all else takes turns.
#ifndef AMBLE_CONTROLLERS_VARIANTS_H
#define AMBLE_CONTROLLERS_VARIANTS_H

#include "controllers/clip_set.h"

/// One item's clips. The nth set has the nth variant of each role.
typedef struct Variants {
    const ClipSet *sets;
    int count;
} Variants;

/// The clips of all of a pack's items.
typedef struct VariantTable {
    ClipSet *sets;
    int item_count;
    int variant_count;
} VariantTable;

bool variant_table_build(VariantTable *table, const RigBinding *rig, const amble_allocator *allocator,
                         amble_error *error);

static inline Variants variants_of_item(const VariantTable *table, uint32_t item)
{
    return (Variants){table->sets + item % (uint32_t)table->item_count * (uint32_t)table->variant_count,
                      table->variant_count};
}

/// The set whose turn it is, by a count that may be any number.
static inline const ClipSet *variants_in_turn(Variants variants, uint32_t turn)
{
    return &variants.sets[turn % (uint32_t)variants.count];
}

/// The variant of one of a gait's cycles that best suits a speed. It keeps the `playing` clip unless another
/// is clearly better, and always at a speed of 0.
const Cycle *variants_cycle(Variants variants, MoveGait gait, int cycle, float speed, int playing);

/// How far a speed in m/s is from a cycle's own, as a ratio of 1 or more.
float cycle_speed_ratio(const Cycle *cycle, float speed);

#endif
