#include "ladder_fit.h"

#include "scalars.h"

// Metres on the mannequin.
static const float TYPICAL_SPACING = 0.3f;
static const float RUNG_DISTANCE = 0.36f;
static const float WRIST_BELOW_RUNG = 0.06f;
static const float WRIST_BEFORE_RUNG = 0.075f;
static const float SWING_CLEARANCE = 0.1f; ///< How far a limb draws back, to pass the rung between.

/// A limb that rises more slowly than this fraction of the root's speed is holding a rung.
static const float HOLDING_SPEED = 0.5f;

static float height_in_loop(const LadderSetup *setup, amble_module_call *call, int32_t joint, int sample)
{
    const float phase = (float)sample / LADDER_SAMPLES;
    amble_transform posed;
    amble_module_clip_joint(call, setup->climb.index, phase * setup->climb.duration, joint, &posed);
    return posed.translation[1] + 2 * setup->spacing * phase;
}

static bool measure_limb(LadderSetup *setup, amble_module_call *call, uint32_t index)
{
    static const char *const BONES[LADDER_LIMBS] = {"leftFoot", "rightFoot", "leftHand", "rightHand"};
    const int32_t joint = amble_pack_find_bone(amble_module_pack(call), BONES[index]);
    LadderLimb *limb = &setup->limbs[index];
    for (int half = 0; half < 2; half++) {
        amble_transform posed;
        amble_module_clip_joint(call, setup->climb.index, (float)half * setup->climb.duration / 2, joint,
                                &posed);
        for (int axis = 0; axis < 3; axis++)
            limb->posed[half][axis] = posed.translation[axis];
    }
    const float creep = HOLDING_SPEED * 2 * setup->spacing / LADDER_SAMPLES;
    for (int i = 0; i < LADDER_SAMPLES; i++) {
        const float rise = height_in_loop(setup, call, joint, i + 1) - height_in_loop(setup, call, joint, i);
        limb->swing[i + 1] = limb->swing[i] + limit(rise - creep, 0, INFINITY);
    }
    const float total = limb->swing[LADDER_SAMPLES];
    for (int i = 0; total > 0 && i <= LADDER_SAMPLES; i++)
        limb->swing[i] /= total;
    return total > 0;
}

bool ladder_measure(void *memory, const void *user, amble_module_call *call, amble_error *error)
{
    (void)user;
    LadderSetup *setup = memory;
    const amble_pack *pack = amble_module_pack(call);
    if (!example_clip_find(&setup->mount, pack, "ladder_mount", error) ||
        !example_clip_find(&setup->climb, pack, "ladder_climb", error) ||
        !example_clip_find(&setup->tops[0], pack, "ladder_top", error) ||
        !example_clip_find(&setup->tops[1], pack, "ladder_top_mirrored", error))
        return false;
    float root[3];
    amble_module_clip_root(call, setup->climb.index, setup->climb.duration, root);
    setup->spacing = root[1] / 2;
    setup->size = setup->spacing / TYPICAL_SPACING;
    setup->distance = RUNG_DISTANCE * setup->size;
    amble_module_clip_root(call, setup->mount.index, setup->mount.duration, root);
    setup->mount_travel = root[2];
    amble_module_clip_root(call, setup->tops[0].index, setup->tops[0].duration, root);

    bool climbs = setup->spacing > 0.01f && root[1] > setup->spacing;
    for (uint32_t limb = 0; climbs && limb < LADDER_LIMBS; limb++)
        climbs = measure_limb(setup, call, limb);
    if (climbs)
        setup->top_rungs = floorf(root[1] / setup->spacing + 0.5f);
    else
        snprintf(error->message, sizeof error->message, "the roots of ladder_climb and ladder_top must rise");
    return climbs;
}

void ladder_limb_position(const LadderSetup *setup, uint32_t index, float spacing, float rungs,
                          float position[3])
{
    const LadderLimb *limb = &setup->limbs[index];
    const float *posed = limb->posed[0];
    const float *other = setup->limbs[index ^ 1].posed[0];
    const bool is_hand = index >= AMBLE_LIMB_LEFT_ARM;

    // As the loop starts, the lower foot is at the root. The hands take the two rungs nearest the clip's.
    const float lower_hand_rung =
        floorf(((posed[1] + other[1]) / 2 + WRIST_BELOW_RUNG * setup->size) / spacing);
    const float lower = is_hand ? lower_hand_rung * spacing - WRIST_BELOW_RUNG * setup->size
                                : limit(posed[1], -INFINITY, other[1]);
    const float first_hold = lower + (posed[1] > other[1] ? spacing : 0);

    const float phase = rungs / 2 - floorf(rungs / 2);
    const int sample = (int)limit(phase * LADDER_SAMPLES, 0, LADDER_SAMPLES - 1);
    const float swing =
        mix(limb->swing[sample], limb->swing[sample + 1], phase * LADDER_SAMPLES - (float)sample);
    position[0] = posed[0];
    position[1] = first_hold + 2 * spacing * (swing - phase);
    position[2] = (is_hand ? setup->distance - WRIST_BEFORE_RUNG * setup->size : posed[2]) -
                  SWING_CLEARANCE * setup->size * 4 * swing * (1 - swing);
}
