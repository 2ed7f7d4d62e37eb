/// What the distance controller will have to do without.
#ifndef AMBLE_PIPELINE_SHORTFALLS_H
#define AMBLE_PIPELINE_SHORTFALLS_H

#include "pack/pack.h"
#include "support/arena.h"

#include <stdio.h>

/// Notes the roles that have no clip, and the stops that are shorter than the capsule's. The pack has its
/// roles and its settings.
void shortfalls_report(Arena *arena, const amble_pack *pack, FILE *log);

#endif
