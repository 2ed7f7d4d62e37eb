/// Baking a pack's overlays: the manifest's, the starter set's, and one for each item that has only clips.
#ifndef AMBLE_CORE_PIPELINE_OVERLAY_BUILDER_H
#define AMBLE_CORE_PIPELINE_OVERLAY_BUILDER_H

#include "core/pipeline/manifest.h"
#include "core/pipeline/writer.h"
#include "core/starter/starter.h"

typedef struct OverlayBuilder {
    Arena *arena;
    OverlayPlan *plans; ///< The manifest's overlays, which gather their takes as clips are offered.
    int count;
    const char **offered; ///< The names of all of the user's clips.
    int offered_count;
} OverlayBuilder;

OverlayBuilder overlay_builder_start(Arena *arena, const Manifest *manifest);

/// Whether an overlay takes a pose from the clip with that name.
bool overlay_builder_wants(const OverlayBuilder *builder, const char *clip);

/// Offers one of the user's clips, on its own rig.
void overlay_builder_offer(OverlayBuilder *builder, const Take *take);

/// Adds every overlay to the pack. Call it once the pack has its clips and roles.
bool overlay_builder_write(const OverlayBuilder *builder, Writer *writer, const Rig *rig,
                           const Starter *starter, bool with_starter_overlays, amble_error *error);

#endif
