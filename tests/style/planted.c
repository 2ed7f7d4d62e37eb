#include "style/planted.h"

float planted_drift(Arena *arena, const Take *take)
{
    float worst = 0;
    int planted_frames = 0;
    Vec3 drifts[SIDE_COUNT] = {VEC3_ZERO, VEC3_ZERO};
    EditPose before = edit_pose_at(arena, take, 0);
    for (int frame = 1; frame < take->frame_count; frame++) {
        const EditPose now = edit_pose_at(arena, take, frame);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            const Bone ankle = bone_on(side, BONE_FOOT);
            const Bone ball = bone_on(side, BONE_TOES);
            const Vec3 at_ankle =
                vec3_flat(vec3_sub(edit_pose_position(&now, ankle), edit_pose_position(&before, ankle)));
            const Vec3 at_ball =
                vec3_flat(vec3_sub(edit_pose_position(&now, ball), edit_pose_position(&before, ball)));
            bool is_planted = true;
            for (int near = int_max(frame - 2, 0); near <= int_min(frame + 1, take->frame_count - 1); near++)
                is_planted &= take->contacts[side][near] >= 0.5f;
            const Vec3 step = vec3_length(at_ankle) < vec3_length(at_ball) ? at_ankle : at_ball;
            drifts[side] = is_planted ? vec3_add(drifts[side], step) : VEC3_ZERO;
            CHECK(vec3_is_finite(step));
            worst = maximum(worst, vec3_length(drifts[side]));
            planted_frames += is_planted;
        }
        before = now;
    }
    CHECK(planted_frames > 0);
    return worst;
}
