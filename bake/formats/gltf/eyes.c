#include "formats/gltf/eyes.h"

#include <string.h>

/// The keys that one version of VRM uses.
typedef struct EyeKeys {
    const char *extension;
    const char *object;
    const char *type;
    const char *expression_type; ///< The type of eyes that bones do not turn.
    const char *gaze;
    const char *turn;
    const char *ranges[EYE_DIRECTIONS];
} EyeKeys;

static const EyeKeys VRM_1 = {
    "VRMC_vrm",
    "lookAt",
    "type",
    "expression",
    "inputMaxValue",
    "outputScale",
    {"rangeMapHorizontalInner", "rangeMapHorizontalOuter", "rangeMapVerticalDown", "rangeMapVerticalUp"}};
static const EyeKeys VRM_0 = {
    "VRM",
    "firstPerson",
    "lookAtTypeName",
    "BlendShape",
    "xRange",
    "yRange",
    {"lookAtHorizontalInner", "lookAtHorizontalOuter", "lookAtVerticalDown", "lookAtVerticalUp"}};

/// VRM 0 has a list of bones, and VRM 1 an object.
static int eye_node(const Gltf *gltf, const json_t *bones, const char *name)
{
    const json_t *entry = json_object_get(bones, name);
    for (size_t i = 0; i < json_array_size(bones); i++)
        if (strcmp(gltf_text(json_array_get(bones, i), "bone"), name) == 0)
            entry = json_array_get(bones, i);
    const json_t *reference = json_object_get(entry, "node");
    int node;
    return reference && json_number_value(reference) != -1 && gltf_node(gltf, reference, &node) ? node
                                                                                                : NO_JOINT;
}

static void read_angle(const json_t *degrees, float *angle)
{
    if (json_is_number(degrees))
        *angle = minimum((float)fmin(fmax(json_number_value(degrees), 0), 180) * DEGREES, PI);
}

void gltf_read_eyes(const Gltf *gltf)
{
    const EyeKeys *keys = gltf_extension(gltf->root, VRM_1.extension) ? &VRM_1 : &VRM_0;
    const json_t *vrm = gltf_extension(gltf->root, keys->extension);
    const json_t *bones = json_object_get(json_object_get(vrm, "humanoid"), "humanBones");
    if (!bones)
        return;
    const json_t *look = json_object_get(vrm, keys->object);
    const bool uses_bones = strcmp(gltf_text(look, keys->type), keys->expression_type) != 0;
    Eye *eyes = ARENA_ARRAY(gltf->arena, Eye, SIDE_COUNT);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const char *name = side == SIDE_LEFT ? "leftEye" : "rightEye";
        eyes[side] = eye_of_person(uses_bones ? eye_node(gltf, bones, name) : NO_JOINT);
        for (EyeDirection way = 0; way < EYE_DIRECTIONS; way++) {
            const json_t *range = json_object_get(look, keys->ranges[way]);
            read_angle(json_object_get(range, keys->gaze), &eyes[side].ranges[way].gaze);
            read_angle(json_object_get(range, keys->turn), &eyes[side].ranges[way].turn);
        }
    }
    gltf->scene->eyes = eyes;
}
