/// Baking what montages need besides their clips: additive references, bone masks and sockets. Each names a
/// clip, a joint or an overlay, so call these once the pack has those.
#ifndef AMBLE_BAKE_CORE_PIPELINE_MONTAGE_BUILDER_H
#define AMBLE_BAKE_CORE_PIPELINE_MONTAGE_BUILDER_H

#include "core/pipeline/manifest.h"
#include "core/pipeline/writer.h"

bool additives_write(Writer *writer, amble_error *error);

bool mask_write(Writer *writer, const MaskPlan *plan, amble_error *error);

bool socket_write(Writer *writer, const SocketPlan *plan, amble_error *error);

#endif
