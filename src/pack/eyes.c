#include "pack/eyes.h"

#include "base/error.h"
#include "pack/pack.h"

Eye eye_of_person(int joint)
{
    const float side = 35 * DEGREES;
    const float down = 35 * DEGREES;
    const float up = 25 * DEGREES;
    return (Eye){joint, {{side, side}, {side, side}, {down, down}, {up, up}}};
}

static bool is_possible(const Eye *eye, const Skeleton *skeleton)
{
    for (const EyeRange *range = eye->ranges; range < eye->ranges + EYE_DIRECTIONS; range++)
        if (!(range->gaze >= 0 && range->gaze <= PI && range->turn >= 0 && range->turn <= PI))
            return false;
    return eye->joint >= 0 && eye->joint < skeleton->joint_count &&
           skeleton_descends(skeleton, skeleton->parents[eye->joint], skeleton->bones[BONE_HEAD]);
}

bool eyes_validate(const amble_pack *pack, amble_error *error)
{
    if (pack->eye_count != 0 && pack->eye_count != SIDE_COUNT)
        return FAIL(error, "it has %d eyes", pack->eye_count);
    for (int i = 0; i < pack->eye_count; i++)
        if (!is_possible(&pack->eyes[i], &pack->skeleton))
            return FAIL(error, "eye %d is impossible", i);
    return true;
}
