#include "pack/overlays.h"

#include "base/error.h"
#include "base/memory.h"

#include <amble/overlay.h>

#include <string.h>

const char *const LAYER_NAMES[] = {"pelvis",
                                   "legs",
                                   "spine",
                                   "head",
                                   "arm.left",
                                   "arm.right",
                                   "fingers.left",
                                   "fingers.right",
                                   "spine.motion",
                                   "head.motion",
                                   "arm.left.motion",
                                   "arm.right.motion",
                                   "arm.left.steady",
                                   "arm.right.steady",
                                   "grip",
                                   "hips.bias",
                                   NULL};
_Static_assert(COUNT_OF(LAYER_NAMES) == LAYER_COUNT + 1, "every layer needs a name");

static const float LARGEST = 1e6f;

const char *pack_overlay_name(const amble_pack *pack, uint32_t index)
{
    return index == DEFAULT_OVERLAY ? "default" : pack_text(pack, pack_overlay(pack, index)->name);
}

bool amble_pack_overlay(const amble_pack *pack, uint32_t index, amble_overlay *overlay)
{
    if (index > (uint32_t)pack->overlay_count)
        return false;
    const PackOverlay *stored = pack_overlay(pack, index);
    const bool holds = stored && stored->hand != NO_HAND;
    const Transform socket = holds ? stored->socket : TRANSFORM_IDENTITY;
    amble_overlay found = {.joint = holds ? skeleton_limb(&pack->skeleton, (Side)stored->hand, BONE_HAND)
                                          : NO_JOINT,
                           .name = pack_overlay_name(pack, index)};
    memcpy(&found.socket, &socket, sizeof socket);
    sized_write(overlay, &found, sizeof found);
    return true;
}

int32_t amble_pack_find_overlay(const amble_pack *pack, const char *name)
{
    for (int32_t index = 0; name && index <= pack->overlay_count; index++)
        if (strcmp(pack_overlay_name(pack, (uint32_t)index), name) == 0)
            return index;
    return -1;
}

static bool is_bounded(Vec3 v)
{
    return vec3_length(v) <= LARGEST;
}

static bool pose_is_valid(const amble_pack *pack, const OverlayPose *pose)
{
    const int64_t last_start = (int64_t)pack->overlay_rotation_count - pack->skeleton.joint_count;
    bool valid = pose->first_rotation <= last_start && pose->first_reference <= last_start &&
                 is_bounded(pose->hips_shift) && is_bounded(pose->off_hand_position) &&
                 quat_is_unit(pose->off_hand_rotation);
    for (OverlayLayer layer = 0; layer < LAYER_COUNT; layer++)
        valid &= pose->layers[layer] >= layer_lowest(layer) && pose->layers[layer] <= 1;
    return valid;
}

static bool overlay_is_valid(const amble_pack *pack, const PackOverlay *overlay)
{
    const Transform socket = overlay->socket;
    bool valid = overlay->name < (uint32_t)pack->string_size && overlay->prop < (uint32_t)pack->string_size &&
                 fabsf(overlay->prop_size) <= LARGEST && overlay->hand >= NO_HAND &&
                 overlay->hand < SIDE_COUNT && is_bounded(socket.translation) &&
                 quat_is_unit(socket.rotation) && is_bounded(socket.scale);
    for (WeaponStance stance = 0; stance < WEAPON_STANCES; stance++) {
        const int32_t *poses = overlay->poses[stance];
        valid &= (poses[0] == NO_POSE && poses[1] == NO_POSE) ||
                 (int_min(poses[0], poses[1]) >= 0 && int_max(poses[0], poses[1]) < pack->overlay_pose_count);
    }
    return valid;
}

static bool motions_are_valid(const amble_pack *pack)
{
    bool valid = pack->overlay_motion_count == 0 || pack->overlay_motion_count == pack->overlay_pose_count;
    for (int i = 0; i < pack->overlay_motion_count; i++) {
        const OverlayMotion *motion = &pack->overlay_motions[i];
        valid &= motion->clip >= NO_CLIP && motion->clip < pack->clip_count;
        for (int gait = 0; gait < OVERLAY_GAITS; gait++)
            valid &= motion->gaits[gait] >= 0 && motion->gaits[gait] < pack->overlay_pose_count;
    }
    return valid;
}

bool overlays_validate(const amble_pack *pack, amble_error *error)
{
    if (pack->overlay_count > MAX_OVERLAYS)
        return FAIL(error, "it has %d overlays, over the limit of %d", pack->overlay_count, MAX_OVERLAYS);
    for (int i = 0; i < pack->overlay_rotation_count; i++)
        if (!quat_is_unit(pack->overlay_rotations[i]))
            return FAIL(error, "overlay rotation %d is impossible", i);
    for (int i = 0; i < pack->overlay_pose_count; i++)
        if (!pose_is_valid(pack, &pack->overlay_poses[i]))
            return FAIL(error, "overlay pose %d is impossible", i);
    for (int i = 0; i < pack->overlay_count; i++)
        if (!overlay_is_valid(pack, &pack->overlays[i]))
            return FAIL(error, "overlay %d is impossible", i + 1);
    return motions_are_valid(pack) || FAIL(error, "an overlay's motion is impossible");
}
