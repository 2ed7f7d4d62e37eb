/// A pack's spring bones: checking them, and describing them to a host.
#ifndef AMBLE_PACK_SPRING_DATA_H
#define AMBLE_PACK_SPRING_DATA_H

#include "pack/pack.h"

bool spring_data_validate(const amble_pack *pack, amble_error *error);

#endif
