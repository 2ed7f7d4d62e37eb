/// A skeleton as the JSON of `amble inspect` and of a trace gives it.
#ifndef AMBLE_RUN_SKELETON_JSON_H
#define AMBLE_RUN_SKELETON_JSON_H

#include "formats/json/writer.h"
#include "pack/pack.h"

/// Gives the object its "joints" and "parents".
void json_put_joints(json_t *object, const amble_pack *pack);

/// The joint's index for each humanoid bone that there is.
json_t *json_of_bones(const Skeleton *skeleton);

#endif
