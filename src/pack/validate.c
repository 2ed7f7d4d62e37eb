// Validates a loaded pack: every index, range and number that the runtime will trust.
#include "base/error.h"
#include "pack/clip.h"
#include "pack/eyes.h"
#include "pack/format.h"
#include "pack/girth.h"
#include "pack/montage_data.h"
#include "pack/overlays.h"
#include "pack/response_curve.h"
#include "pack/spring_data.h"

/// No length, angle or value in a pack is larger, so sums and products of a few stay finite.
#define LARGEST 1e9f

static bool is_bounded(float x)
{
    return fabsf(x) <= LARGEST;
}

static bool all_bounded(const float *values, int count)
{
    bool bounded = true;
    for (int i = 0; i < count; i++)
        bounded &= is_bounded(values[i]);
    return bounded;
}

static bool fits(Range range, int count)
{
    return (uint64_t)range.first + range.count <= (uint64_t)count;
}

static bool is_index(uint32_t index, int count)
{
    return index < (uint32_t)count;
}

/// The strings end with a zero, so any offset among them is a string.
static bool is_name(const amble_pack *pack, uint32_t name)
{
    return is_index(name, pack->string_size);
}

static bool is_fraction(float x)
{
    return x >= 0 && x <= 1;
}

/// For a section that goes with another, and that a pack may do without.
static bool is_all_or_none(int count, int other_count)
{
    return count == 0 || count == other_count;
}

static bool check_joints(const amble_pack *pack, amble_error *error)
{
    const Skeleton *skeleton = &pack->skeleton;
    if (skeleton->joint_count < 1 || skeleton->joint_count > MAX_JOINTS)
        return FAIL(error, "it has %d joints, but must have from 1 to %d", skeleton->joint_count, MAX_JOINTS);
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        const Transform rest = skeleton->rest[joint];
        if (!is_name(pack, pack->joint_names[joint]))
            return FAIL(error, "joint %d has no name", joint);
        if (skeleton->parents[joint] < NO_JOINT || skeleton->parents[joint] >= joint)
            return FAIL(error, "joint %d does not follow its parent", joint);
        if (!quat_is_unit(rest.rotation) || !vec3_is_within(rest.translation, LARGEST) ||
            !vec3_is_within(rest.scale, LARGEST))
            return FAIL(error, "joint %d has an impossible rest transform", joint);
    }
    return true;
}

static bool check_joint_sources(const amble_pack *pack, amble_error *error)
{
    if (!is_all_or_none(pack->joint_source_count, pack->skeleton.joint_count))
        return FAIL(error, "it has sources for only some of its joints");
    for (int joint = 0; joint < pack->joint_source_count; joint++)
        if (!is_name(pack, pack->joint_sources[joint].name) || pack->joint_sources[joint].node < -1)
            return FAIL(error, "joint %d has an impossible source", joint);
    return true;
}

static bool check_constraints(const amble_pack *pack, amble_error *error)
{
    const int joint_count = pack->skeleton.joint_count;
    if (pack->constraint_count > joint_count)
        return FAIL(error, "it has more constraints than joints");
    for (int i = 0; i < pack->constraint_count; i++) {
        const Constraint *constraint = &pack->constraints[i];
        if (constraint->kind >= CONSTRAINT_KINDS || !is_index((uint32_t)constraint->joint, joint_count) ||
            !is_index((uint32_t)constraint->source, joint_count) || !is_fraction(fabsf(constraint->weight)) ||
            !(fabsf(vec3_length(constraint->axis) - 1) < 1e-3f) || !quat_is_unit(constraint->rest) ||
            !quat_is_unit(constraint->source_rest))
            return FAIL(error, "constraint %d is impossible", i);
    }
    return true;
}

static bool check_bones(const amble_pack *pack, amble_error *error)
{
    const Skeleton *skeleton = &pack->skeleton;
    if (pack->bone_count < BONE_COUNT)
        return FAIL(error, "it lists %d humanoid bones, not %d", pack->bone_count, BONE_COUNT);
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        const int joint = skeleton->bones[bone];
        if (joint >= skeleton->joint_count || joint < (bone_is_required(bone) ? 0 : NO_JOINT))
            return FAIL(error, "bone %s has no joint", bone_name(bone));
    }
    return true;
}

static bool helper_is_valid(const Skeleton *skeleton, const HelperJoint *helper)
{
    if (!is_index((uint32_t)helper->joint, skeleton->joint_count) || helper->bone >= BONE_COUNT ||
        skeleton->bones[helper->bone] == NO_JOINT)
        return false;
    const Bone bone = bone_on_left((Bone)helper->bone);
    const bool is_limb =
        bone == BONE_UPPER_LEG || bone == BONE_LOWER_LEG || bone == BONE_UPPER_ARM || bone == BONE_LOWER_ARM;
    return helper->kind == HELPER_FOLLOWER || (helper->kind == HELPER_TWIST && is_limb);
}

/// Checks what only retargeting reads.
static bool check_retargeting(const amble_pack *pack, amble_error *error)
{
    if (pack->helper_count > pack->skeleton.joint_count ||
        !is_all_or_none(pack->hinge_count, SIDE_COUNT * LIMB_COUNT))
        return FAIL(error, "it has more helpers than joints, or hinges for only some limbs");
    for (int i = 0; i < pack->helper_count; i++)
        if (!helper_is_valid(&pack->skeleton, &pack->helpers[i]))
            return FAIL(error, "helper joint %d is impossible", i);
    for (int i = 0; i < pack->hinge_count; i++)
        if (!(vec3_length(pack->hinges[i]) < 1.001f))
            return FAIL(error, "hinge %d is impossible", i);
    if (pack->girth_count > 1 ||
        !all_bounded((const float *)pack->girth, pack->girth_count * (int)(sizeof(Girth) / sizeof(float))))
        return FAIL(error, "its girth is impossible");
    return true;
}

static bool check_roots(const amble_pack *pack, amble_error *error)
{
    for (int i = 0; i < pack->root_count; i++)
        if (!vec3_is_within(pack->roots[i].position, LARGEST) || !is_bounded(pack->roots[i].yaw))
            return FAIL(error, "root %d is not a finite position", i);
    return true;
}

static bool curves_are_valid(const amble_pack *pack, const Clip *clip)
{
    if (!fits(clip->curves, pack->curve_count) || clip->curves.count > MAX_CURVES)
        return false;
    for (uint32_t i = 0; i < clip->curves.count; i++) {
        const Curve *curve = &pack->curves[clip->curves.first + i];
        if (!is_index(curve->index, pack->curve_name_count) || !fits(curve->samples, pack->sample_count) ||
            (curve->samples.count != 0 && curve->samples.count != clip->frame_count) ||
            !is_bounded(curve->low) || !is_bounded(curve->step))
            return false;
    }
    return true;
}

static bool notifies_are_valid(const amble_pack *pack, const Clip *clip, Range notifies)
{
    if (!fits(notifies, pack->notify_count))
        return false;
    float earliest = 0;
    for (uint32_t i = 0; i < notifies.count; i++) {
        const Notify *notify = &pack->notifies[notifies.first + i];
        if (!(notify->time >= earliest && notify->time <= clip_duration(clip)) ||
            !(notify->duration >= 0 && is_bounded(notify->duration)))
            return false;
        earliest = notify->time;
    }
    return true;
}

static bool spans_are_valid(const amble_pack *pack, const Clip *clip)
{
    if (!fits(clip->spans, pack->span_count))
        return false;
    uint64_t covered = 0;
    for (uint32_t i = 0; i < clip->spans.count; i++) {
        const Range frames = pack->spans[clip->spans.first + i].frames;
        if (frames.first != covered || frames.count == 0)
            return false;
        covered += frames.count;
    }
    return covered == clip->frame_count;
}

static bool check_clip(const amble_pack *pack, const Clip *clip, amble_error *error)
{
    if (!is_name(pack, clip->name))
        return FAIL(error, "it has no name");
    if (clip->frame_count < 2 || clip->frame_count > MAX_CLIP_FRAMES ||
        !(clip->rate >= LEAST_CLIP_RATE && clip->rate <= MOST_CLIP_RATE))
        return FAIL(error, "its length or frame rate is impossible");
    if (!fits((Range){clip->first_root, clip->frame_count}, pack->root_count))
        return FAIL(error, "its roots lie outside their section");
    if (!curves_are_valid(pack, clip))
        return FAIL(error, "a curve is impossible");
    if (!notifies_are_valid(pack, clip, clip->markers) || !notifies_are_valid(pack, clip, clip->events))
        return FAIL(error, "a marker or an event is impossible");
    if (!spans_are_valid(pack, clip))
        return FAIL(error, "its tags do not cover its frames");
    if (!fits(clip->keys, pack->key_size) || clip->keys.first % KEYS_ALIGNMENT)
        return FAIL(error, "its keys are misaligned or lie outside their section");
    return keys_validate(clip_keys(pack, clip), clip->keys.count, pack->skeleton.joint_count,
                         (int)clip->frame_count, error);
}

static bool check_clips(const amble_pack *pack, amble_error *error)
{
    if (pack_is_body(pack) && pack->key_size > 0)
        return FAIL(error, "it has no clips, although it has keys");
    for (int i = 0; i < pack->notify_count; i++)
        if (!is_name(pack, pack->notifies[i].name))
            return FAIL(error, "marker or event %d has no name", i);
    uint64_t frame_count = 0;
    for (int i = 0; i < pack->clip_count; i++) {
        if (!check_clip(pack, &pack->clips[i], error))
            return FAIL_AT(error, "clip %d", i);
        // Clips that shared their frames could make a small file cost any amount of memory to search.
        frame_count += pack->clips[i].frame_count;
        if (frame_count > (uint64_t)pack->root_count)
            return FAIL(error, "its clips have more frames than it has roots");
    }
    return true;
}

/// No component of a joint's translation or scale is larger, in any clip or at rest.
static float track_bound(const amble_pack *pack, int joint, TrackKind kind, Vec3 rest)
{
    float bound = maximum(fabsf(rest.x), maximum(fabsf(rest.y), fabsf(rest.z)));
    for (int i = 0; i < pack->clip_count; i++)
        bound = maximum(bound, keys_track_bound(clip_keys(pack, &pack->clips[i]), joint, kind));
    return bound;
}

/// Scales multiply down a chain of joints, so even small ones could still overflow in model space.
static bool check_reach(const amble_pack *pack, amble_error *error)
{
    float scales[MAX_JOINTS];
    for (int joint = 0; joint < pack->skeleton.joint_count; joint++) {
        const Transform rest = pack->skeleton.rest[joint];
        const int parent = pack->skeleton.parents[joint];
        const float above = parent == NO_JOINT ? 1 : scales[parent];
        scales[joint] = above * track_bound(pack, joint, TRACK_SCALE, rest.scale);
        if (!is_bounded(scales[joint]) ||
            !is_bounded(above * track_bound(pack, joint, TRACK_TRANSLATION, rest.translation)))
            return FAIL(error, "joint %d is scaled or moved beyond all reason", joint);
    }
    return true;
}

static bool check_names(const amble_pack *pack, amble_error *error)
{
    if (pack->string_size == 0 || pack->strings[pack->string_size - 1] != 0)
        return FAIL(error, "its names have no end");
    if (pack->curve_name_count < BUILT_IN_CURVES || pack->curve_name_count > MAX_CURVES)
        return FAIL(error, "it has %d curves, but must have from %d to %d", pack->curve_name_count,
                    BUILT_IN_CURVES, MAX_CURVES);
    for (int i = 0; i < pack->curve_name_count; i++)
        if (!is_name(pack, pack->curve_names[i]))
            return FAIL(error, "curve %d has no name", i);
    for (int i = 0; i < pack->role_count; i++)
        if (!is_name(pack, pack->roles[i].name) || !is_index(pack->roles[i].clip, pack->clip_count))
            return FAIL(error, "role %d has no name or no clip", i);
    for (int i = 0; i < pack->setting_count; i++)
        if (!is_name(pack, pack->settings[i].name) || !is_bounded(pack->settings[i].value))
            return FAIL(error, "setting %d has no name or no value", i);
    return true;
}

static bool vertex_is_valid(const Vertex *vertex, int skin_count)
{
    bool valid = vec3_is_within(vertex->position, LARGEST) && vec3_is_within(vertex->normal, LARGEST) &&
                 all_bounded(vertex->uv, 2) && all_bounded(vertex->weights, 4);
    for (int i = 0; i < 4; i++)
        valid &= vertex->joints[i] < skin_count;
    return valid;
}

static bool check_mesh(const amble_pack *pack, amble_error *error)
{
    for (int i = 0; i < pack->skin_count; i++)
        if (!is_index(pack->skin[i].joint, pack->skeleton.joint_count) ||
            !all_bounded(pack->skin[i].inverse_bind.m, 16))
            return FAIL(error, "skin joint %d is impossible", i);
    for (int i = 0; i < pack->vertex_count; i++)
        if (!vertex_is_valid(&pack->vertices[i], pack->skin_count))
            return FAIL(error, "vertex %d is impossible", i);
    for (int i = 0; i < pack->index_count; i++)
        if (!is_index(pack->indices[i], pack->vertex_count) || pack->index_count % 3)
            return FAIL(error, "triangle %d lacks a vertex", i / 3);
    for (int i = 0; i < pack->image_count; i++)
        if (!fits(pack->images[i], pack->image_size))
            return FAIL(error, "image %d lies outside its section", i);
    for (int i = 0; i < pack->part_count; i++) {
        const PackPart *part = &pack->parts[i];
        if (!fits(part->indices, pack->index_count) || part->indices.first % 3 || part->indices.count % 3 ||
            !all_bounded(part->color, 4) || part->image < NO_IMAGE || part->image >= pack->image_count)
            return FAIL(error, "mesh part %d is impossible", i);
    }
    return true;
}

static bool check_materials(const amble_pack *pack, amble_error *error)
{
    if (!is_all_or_none(pack->color_count, pack->vertex_count) ||
        !is_all_or_none(pack->material_count, pack->part_count))
        return FAIL(error, "it has colours for only some vertices, or materials for only some parts");
    for (int i = 0; i < pack->color_count; i++)
        for (int channel = 0; channel < 4; channel++)
            if (!is_fraction(pack->colors[i].channels[channel]))
                return FAIL(error, "vertex %d has an impossible colour", i);
    for (int i = 0; i < pack->material_count; i++) {
        const Material *material = &pack->materials[i];
        if (material->alpha_mode > AMBLE_ALPHA_BLEND || material->alpha_cutoff < 0 ||
            !is_bounded(material->alpha_cutoff) || material->wrap[0] > AMBLE_WRAP_MIRROR ||
            material->wrap[1] > AMBLE_WRAP_MIRROR || material->single_sided > 1 || material->nearest > 1)
            return FAIL(error, "mesh part %d has an impossible material", i);
    }
    return true;
}

static bool check_plan(const amble_pack *pack, amble_error *error)
{
    const SearchPlan *plan = &pack->plan;
    const bool is_empty = !(plan->schema_count | plan->database_count | plan->chooser_count |
                            plan->row_count | plan->joint_count | plan->fact_count);
    return (pack_is_body(pack) && is_empty) || search_plan_validate(plan, pack->skeleton.joint_count, error);
}

bool pack_validate(const amble_pack *pack, amble_error *error)
{
    return check_names(pack, error) && check_joints(pack, error) && check_bones(pack, error) &&
           check_joint_sources(pack, error) && check_constraints(pack, error) && check_roots(pack, error) &&
           check_clips(pack, error) && check_reach(pack, error) && check_mesh(pack, error) &&
           check_materials(pack, error) && check_retargeting(pack, error) && check_plan(pack, error) &&
           overlays_validate(pack, error) && montage_data_validate(pack, error) &&
           response_curves_validate(pack, error) && spring_data_validate(pack, error) &&
           eyes_validate(pack, error);
}
