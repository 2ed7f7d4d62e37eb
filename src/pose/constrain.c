#include "pose/constrain.h"

static Quat aim(ModelPose *pose, const Constraint *constraint)
{
    model_pose_set_local_rotation(pose, constraint->joint, constraint->rest); // The source may hang from it.
    const Vec3 source = model_pose_position(pose, constraint->source);
    const Vec3 toward = vec3_sub(source, model_pose_position(pose, constraint->joint));
    return constraint_aim(constraint,
                          quat_unrotate(model_pose_parent(pose, constraint->joint)->rotation, toward));
}

void pose_constrain(ModelPose *pose)
{
    const amble_pack *pack = pose->rig->pack;
    for (int i = 0; i < pack->constraint_count; i++) {
        const Constraint *constraint = &pack->constraints[i];
        const Quat rotation =
            constraint->kind == CONSTRAINT_AIM
                ? aim(pose, constraint)
                : constraint_copy(constraint, pose_rotation(pose->local, constraint->source));
        model_pose_set_local_rotation(pose, constraint->joint, rotation);
    }
}

int constrained_limb_joint(const amble_pack *pack, int joint)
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
