// What differs after a reload is measured on *probes*: copies of the two characters that are animated and
// evaluated with no time passing. They have no world to ask, but they err alike, so their difference is true.
//
// A large difference between base poses is inertialized like any change of clip, under the feet's IK. What is
// left between the finished poses, from overlays, proportions or small edits, is added to the output and
// fades.
#include "save/reload.h"

static const float RELOAD_BLEND_TIME = 0.4f; ///< Seconds.
static const float RECOVERY_TIME = 0.55f;    ///< Seconds, out of an action that has lost its clip.
static const float LEAST_TURN = 8 * DEGREES; ///< Base poses whose joints all differ by less are alike.

/// Poses of the largest size.
typedef struct Poses {
    Pose *old; ///< Of the old skeleton.
    Pose *made;
    Pose *mapped; ///< The old one, on the new skeleton.
    Transform *locals;
} Poses;

/// A foot that is locked to a moving body must find it.
static bool last_body_frame(void *user, uint32_t body, amble_frame *frame)
{
    const NearBodies *bodies = user;
    const int index = near_body_index(bodies, body);
    if (index < 0)
        return false;
    point_store(frame->position, bodies->list[index].frame.position);
    quat_store(frame->rotation, bodies->list[index].frame.rotation);
    return true;
}

/// Animates a copy of a character, and evaluates it too if there is somewhere for the pose to go.
static void run_probe(const amble_archetype *archetype, const amble_character *character,
                      amble_scratch *scratch, amble_character *probe, Transform *locals)
{
    memcpy(probe, character, amble_character_size(archetype));
    const Lod *lod = &character->cosmetic.lod;
    probe->cosmetic.lod = (Lod){AMBLE_DETAIL_MEDIUM, lod->fade, .offset_left = lod->offset_left,
                                .offset_time = lod->offset_time};
    probe->cosmetic.correction.ticks_left = 0;
    probe->cosmetic.correction.is_resimulated = false;
    const amble_collision nowhere = {sizeof nowhere, &probe->gameplay.mover.bodies,
                                     .body_frame = last_body_frame};
    const amble_context context = {sizeof context, .archetype = archetype, .scratch = scratch,
                                   .collision = &nowhere};
    amble_animate(&context, probe);
    if (locals)
        amble_evaluate(&context, probe,
                       &(amble_pose){sizeof(amble_pose), .local = (amble_transform *)locals});
}

static void probe_base_pose(const amble_archetype *archetype, const amble_character *character,
                            amble_scratch *scratch, amble_character *probe, Pose *out)
{
    run_probe(archetype, character, scratch, probe, NULL);
    pose_copy(out, task_list_execute(&probe->cosmetic.task_list, &archetype->rig, scratch->poses),
              archetype->rig.pack->skeleton.joint_count);
}

static bool are_alike(const Pose *a, const Pose *b, int joint_count)
{
    const float least = cosine(LEAST_TURN / 2);
    for (int joint = 0; joint < joint_count; joint++)
        if (fabsf(quat_dot(pose_rotation(a, joint), pose_rotation(b, joint))) < least)
            return false;
    return true;
}

static void map_old_pose(const Succession *succession, const Poses *poses, Proportions proportions)
{
    pose_copy(poses->mapped, poses->made, succession->to->rig.pack->skeleton.joint_count);
    joint_map_apply(&succession->joints, poses->old, proportions, poses->mapped);
}

/// Also gives the character any task list that it lacks, so that it can be evaluated before it is animated.
static void blend_base_pose(const Succession *succession, bool controller_goes_on, amble_character *probe,
                            const Poses *poses)
{
    amble_character *character = succession->character;
    Inertializer *inertializer = character_inertializer(succession->to, character);
    probe_base_pose(succession->from, succession->old, succession->scratch, probe, poses->old);
    probe_base_pose(succession->to, character, succession->scratch, probe, poses->made);
    if (!controller_goes_on || character->cosmetic.task_list.count == 0)
        character->cosmetic.task_list = probe->cosmetic.task_list;
    map_old_pose(succession, poses, NEW_PROPORTIONS);
    inertializer_carry(inertializer, character_inertializer(succession->from, succession->old),
                       &succession->joints, poses->made);
    const bool is_in_action = character->gameplay.action.is_active;
    if (succession->old->gameplay.action.drives && !is_in_action) // It may be anywhere but on its feet.
        inertializer_request_snapshot(inertializer, RECOVERY_TIME);
    else if (!(controller_goes_on || is_in_action) ||
             !are_alike(poses->mapped, poses->made, succession->to->rig.pack->skeleton.joint_count))
        inertializer_request(inertializer, RELOAD_BLEND_TIME);
}

static void probe_output(const amble_archetype *archetype, const amble_character *character,
                         amble_scratch *scratch, amble_character *probe, Transform *locals, Pose *out)
{
    run_probe(archetype, character, scratch, probe, locals);
    pose_from_transforms(out, locals, archetype->rig.pack->skeleton.joint_count);
}

/// A far character already blends from its last output to each new pose, so it only needs those two.
static void blend_output(const Succession *succession, amble_character *probe, const Poses *poses)
{
    const amble_archetype *to = succession->to;
    const int joint_count = to->rig.pack->skeleton.joint_count;
    Lod *lod = &succession->character->cosmetic.lod;
    char *kept = character_kept_poses(to, succession->character);
    const char *old = character_kept_poses(succession->from, succession->old);
    const size_t size = pose_size(joint_count);
    const size_t old_size = pose_size(succession->from->rig.pack->skeleton.joint_count);
    const Correction *correction = &succession->old->cosmetic.correction;
    // A probe would have a correction's pose already, and that is still to start from the one on screen.
    if (succession->joints.is_identity &&
        (correction_is_resimulating(correction) || correction->needs_offset)) {
        memcpy(kept, old, 2 * size);
        lod->offset_left = succession->old->cosmetic.lod.offset_left;
        return;
    }
    probe_output(to, succession->character, succession->scratch, probe, poses->locals, poses->made);
    const Pose *newest = (const Pose *)((char *)character_kept_poses(to, probe) + size);
    for (size_t i = 0; i < 2; i++) {
        Pose *pose = (Pose *)(kept + i * size);
        pose_copy(pose, newest, joint_count);
        if (lod->has_poses)
            joint_map_apply(&succession->joints, (const Pose *)(old + i * old_size), OLD_PROPORTIONS, pose);
    }
    if (!lod_can_offset(lod))
        return;
    probe_output(succession->from, succession->old, succession->scratch, probe, poses->locals, poses->old);
    const Mover *mover = &succession->character->gameplay.mover;
    const Vec3 jump = point_sub(mover->position, succession->old->gameplay.mover.position);
    if (vec3_length(jump) > 0)
        pose_transform(poses->old, &succession->from->rig.pack->skeleton,
                       root_transform((Root){.position = vec3_turn(vec3_scale(jump, -1), -mover->yaw)}));
    map_old_pose(succession, poses, OLD_PROPORTIONS);
    if (!same_bits(poses->mapped, poses->made, size))
        lod_begin_offset(lod, kept, poses->made, poses->mapped, joint_count, RELOAD_BLEND_TIME);
}

bool reload_poses(const Succession *succession, bool controller_goes_on, const amble_allocator *allocator,
                  amble_error *error)
{
    const size_t sizes[] = {amble_character_size(succession->from), amble_character_size(succession->to)};
    const size_t size = pose_size(MAX_JOINTS);
    amble_character *probe = memory_allocate(allocator, 1, sizes[sizes[1] > sizes[0]], error);
    char *room =
        probe ? memory_allocate(allocator, 1, 3 * size + MAX_JOINTS * sizeof(Transform), error) : NULL;
    if (!room)
        return false;
    const Poses poses = {(Pose *)room, (Pose *)(room + size), (Pose *)(room + 2 * size),
                         (Transform *)(room + 3 * size)};
    blend_base_pose(succession, controller_goes_on, probe, &poses);
    Lod *lod = &succession->character->cosmetic.lod;
    lod->offset_left = 0;
    lod->has_last &= !succession->old->cosmetic.needs_cut;
    lod->has_poses &= lod->has_last;
    if (lod->has_last)
        blend_output(succession, probe, &poses);
    return true;
}
