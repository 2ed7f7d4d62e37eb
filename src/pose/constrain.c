#include "pose/constrain.h"

static Quat aim(Pose *pose, const Skeleton *skeleton, const Constraint *constraint)
{
    pose_set_rotation(pose, constraint->joint, constraint->rest); // The source may hang from it.
    const Vec3 toward = vec3_sub(pose_joint_place(pose, skeleton, constraint->source),
                                 pose_joint_place(pose, skeleton, constraint->joint));
    const Quat above = pose_joint_turn(pose, skeleton, skeleton->parents[constraint->joint]);
    return constraint_aim(constraint, quat_unrotate(above, toward));
}

void pose_constrain(Pose *pose, const amble_pack *pack)
{
    for (int i = 0; i < pack->constraint_count; i++) {
        const Constraint *constraint = &pack->constraints[i];
        pose_set_rotation(pose, constraint->joint,
                          constraint->kind == CONSTRAINT_AIM
                              ? aim(pose, &pack->skeleton, constraint)
                              : constraint_copy(constraint, pose_rotation(pose, constraint->source)));
    }
}

int constrained_bearer(const amble_pack *pack, int joint)
{
    for (int i = 0; i < pack->constraint_count; i++) {
        const Constraint *constraint = &pack->constraints[i];
        const int limb = pack->skeleton.parents[constraint->source];
        if (constraint->kind == CONSTRAINT_AIM && limb != NO_JOINT &&
            skeleton_descends(&pack->skeleton, joint, constraint->joint))
            return limb;
    }
    return joint;
}
