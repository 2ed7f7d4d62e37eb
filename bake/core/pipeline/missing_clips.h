/// Reporting the clips that the distance controller will have to do without.
#ifndef AMBLE_CORE_PIPELINE_MISSING_CLIPS_H
#define AMBLE_CORE_PIPELINE_MISSING_CLIPS_H

#include "core/support/arena.h"
#include "core/support/log.h"
#include "pack/pack.h"

/// Notes the roles that have no clip, and the stops that are shorter than the capsule's. The pack has its
/// roles and its settings.
void missing_clips_report(Arena *arena, const amble_pack *pack, Log log);

#endif
