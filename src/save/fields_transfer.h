/// The inside of a Transfer.
#ifndef AMBLE_SAVE_FIELDS_TRANSFER_H
#define AMBLE_SAVE_FIELDS_TRANSFER_H

#include "save/fields_names.h"

struct Transfer {
    const StateSchema *from;
    const amble_archetype *to;
    bool is_strict;
    uint32_t named_types;        ///< A bit for each FieldType of which the schema has names.
    int segments[MAX_SEGMENTS];  ///< The schema's for each of today's.
    const SchemaField **sources; ///< For each of today's fields in order, or NULL.

    // While it is applied.
    Gameplay *values;
    /// For each four bytes of the values: the name of a reference that was in use and is not found, or NULL.
    /// That reference has become 0.
    const SchemaName **lost;
    amble_losses losses;
};

static inline const SchemaName **transfer_lost(const Transfer *transfer, const void *reference)
{
    return &transfer
                ->lost[(size_t)((const char *)reference - (const char *)transfer->values) / sizeof(int32_t)];
}

// fields_refit.c

/// Lists a loss, unless it is listed already.
void transfer_report(Transfer *transfer, uint32_t kind, const char *name);

/// Ends what has lost a reference, lists those losses, and moves times in clips that have changed.
void transfer_refit(Transfer *transfer);

#endif
