#include "starter/motion_checks.h"

#include "core/support/geometry.h"

#include <string.h>

enum {
    SUBSTEPS = 4
};

static const Vec3 ANKLE_TO_HEEL = {0, -0.078f, -0.045f};

static Transform joint_at(const Take *take, float frame, Bone bone)
{
    const int before = int_min((int)frame, take->frame_count - 2);
    Transform model = TRANSFORM_IDENTITY;
    for (int joint = mannequin_joint(bone); joint != NO_JOINT; joint = take->rig->skeleton.parents[joint])
        model = transform_mul(transform_lerp(take_frame(take, before)[joint],
                                             take_frame(take, before + 1)[joint], frame - (float)before),
                              model);
    return model;
}

Vec3 bone_at(const Take *take, float frame, Bone bone)
{
    return joint_at(take, frame, bone).translation;
}

static Vec3 heel_at(const Take *take, float frame, Side side)
{
    return transform_point(joint_at(take, frame, bone_on(side, BONE_FOOT)), ANKLE_TO_HEEL);
}

/// Mean speed, in m/s, of the stiller of each planted foot's heel and ball. It is taken over the time of one
/// frame, from moments between frames too.
static float take_slip(const Take *take)
{
    float distance = 0;
    int count = 0;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Bone ball = bone_on(side, BONE_TOES);
        for (int i = 0; i <= (take->frame_count - 2) * SUBSTEPS; i++) {
            const float *contact = take->contacts[side];
            if (contact[i / SUBSTEPS] == 0 || contact[(i + 2 * SUBSTEPS - 1) / SUBSTEPS] == 0)
                continue;
            const float from = (float)i / SUBSTEPS;
            distance += minimum(vec3_distance(bone_at(take, from + 1, ball), bone_at(take, from, ball)),
                                vec3_distance(heel_at(take, from + 1, side), heel_at(take, from, side)));
            count++;
        }
    }
    return count > 0 ? distance * take->rate / (float)count : 0;
}

float take_shin_gap(const Take *take)
{
    float least = 1;
    for (int frame = 0; frame < take->frame_count; frame++) {
        Vec3 shins[SIDE_COUNT][9];
        for (Side side = 0; side < SIDE_COUNT; side++) {
            const Vec3 knee = bone_at(take, (float)frame, bone_on(side, BONE_LOWER_LEG));
            const Vec3 ankle = bone_at(take, (float)frame, bone_on(side, BONE_FOOT));
            for (int i = 0; i < 9; i++)
                shins[side][i] = vec3_lerp(knee, ankle, (float)i / 8);
        }
        for (int i = 0; i < 81; i++)
            least = minimum(least, vec3_distance(shins[SIDE_LEFT][i / 9], shins[SIDE_RIGHT][i % 9]));
    }
    return least;
}

void check_footing(const Take *take)
{
    const char *name = take->name ? take->name : "";
    const bool climbs = strncmp(name, "ladder_", 7) == 0;
    cr_assert(take_slip(take) < 0.02f, "%s slips %g m/s", take->name, take_slip(take));
    for (int frame = 0; frame < take->frame_count; frame++) {
        const Vec3 stray = vec3_sub(bone_at(take, (float)frame, BONE_HIPS), take->root[frame].position);
        // A sitter's capsule stays in front of the seat.
        const bool sits = strncmp(name, "sit_", 4) == 0 || strcmp(name, "stand_up") == 0;
        CHECK(vec3_length(vec3_flat(stray)) < (sits ? 0.52f : 0.25f));
        for (Side side = 0; side < SIDE_COUNT; side++) {
            const float ball =
                bone_at(take, (float)frame, bone_on(side, BONE_TOES)).y - mannequin_position(BONE_TOES).y;
            const float lowest =
                minimum(ball, heel_at(take, (float)frame, side).y) - take->root[frame].position.y;
            // A clip that starts below its origin climbs, as on a ladder, and its feet hang below its root.
            const bool has_floor = take->root[0].position.y == 0 && !climbs && !(take->tags[frame] & TAG_AIR);
            if (take->contacts[side][frame] > 0 ? !(fabsf(lowest) < 0.003f) : lowest < -0.001f && has_floor)
                cr_assert_fail("%s: a sole is at %g m in frame %d", take->name, lowest, frame);
        }
    }
}

static Vec3 from_root(const Take *take, int frame, Bone bone)
{
    return root_step(take->root[frame], (Root){bone_at(take, (float)frame, bone), 0}).position;
}

static float swerve(const Take *take, int before, int now, int after, Bone bone)
{
    return vec3_distance(vec3_lerp(from_root(take, before, bone), from_root(take, after, bone), 0.5f),
                         from_root(take, now, bone));
}

void check_seam(const Take *take)
{
    const int last = take->frame_count - 1;
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        const float step = vec3_distance(from_root(take, 0, bone), from_root(take, last, bone));
        if (!(step < 2e-4f))
            cr_assert_fail("%s: %s jumps %g m at the seam", take->name, bone_name(bone), step);
    }
    for (Bone bone = 0; bone <= BONE_HAND; bone++) {
        // A cycle begins as the left foot lands, which is abrupt, so the right side sets the standard too. A
        // landing that falls between two frames shares its swerve between them.
        float most = 0;
        for (int frame = 1; frame < last; frame++)
            for (Side side = 0; side < SIDE_COUNT; side++) {
                const Bone own = side == SIDE_LEFT ? bone : bone_mirror(bone);
                const float before = frame > 1 ? swerve(take, frame - 2, frame - 1, frame, own) : 0;
                most = maximum(most, before + swerve(take, frame - 1, frame, frame + 1, own));
            }
        const float at_seam = swerve(take, last - 1, 0, 1, bone);
        if (!(at_seam < 1.3f * most + 1e-4f))
            cr_assert_fail("%s: %s swerves %g m at the seam, and %g elsewhere", take->name, bone_name(bone),
                           at_seam, most);
    }
    for (Side side = 0; side < SIDE_COUNT; side++)
        CHECK(take->contacts[side][0] == take->contacts[side][last]);
}
