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

/// Where a joint is at a fraction of the way through a clip.
static void sample(amble_module_call *call, ExampleClip clip, float fraction, int32_t joint,
                   float position[3])
{
    amble_transform posed;
    amble_module_clip_joint(call, clip.index, fraction * clip.duration, joint, &posed);
    for (int axis = 0; axis < 3; axis++)
        position[axis] = posed.translation[axis];
}

static float height_in_loop(const LadderSetup *setup, amble_module_call *call, int32_t joint, int index)
{
    const float phase = (float)index / LADDER_SAMPLES;
    float position[3];
    sample(call, setup->climb, phase, joint, position);
    return position[1] + 2 * setup->spacing * phase;
}

static bool measure_limb(LadderSetup *setup, amble_module_call *call, uint32_t index)
{
    static const char *const ENDS[LADDER_LIMBS] = {"leftFoot", "rightFoot", "leftHand", "rightHand"};
    static const char *const CONTACTS[LADDER_LIMBS] = {"leftToes", "rightToes", "leftHand", "rightHand"};
    LadderLimb *limb = &setup->limbs[index];
    limb->end = amble_pack_find_bone(amble_module_pack(call), ENDS[index]);
    const int32_t contact = amble_pack_find_bone(amble_module_pack(call), CONTACTS[index]);
    const int32_t joint = limb->contact = contact < 0 ? limb->end : contact;
    sample(call, setup->climb, 0, joint, limb->in_loop);
    sample(call, setup->mount, 1, joint, limb->in_mount);
    for (int top = 0; top < 2; top++)
        sample(call, setup->tops[top], 0, joint, limb->in_tops[top]);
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
    const float *posed = limb->in_loop;
    const float *other = setup->limbs[index ^ 1].in_loop;
    const bool is_hand = index >= AMBLE_LIMB_LEFT_ARM;

    // As the loop starts, the lower foot is at the root. The hands take the two rungs nearest the clip's.
    const float lower_hand_rung =
        floorf(((posed[1] + other[1]) / 2 + WRIST_BELOW_RUNG * setup->size) / spacing);
    const float lower = is_hand ? lower_hand_rung * spacing - WRIST_BELOW_RUNG * setup->size
                                : limit(posed[1], -INFINITY, other[1]);
    const float first_hold = lower + (posed[1] > other[1] ? spacing : 0);

    const float phase = rungs / 2 - floorf(rungs / 2);
    const int before = (int)limit(phase * LADDER_SAMPLES, 0, LADDER_SAMPLES - 1);
    const float swing =
        mix(limb->swing[before], limb->swing[before + 1], phase * LADDER_SAMPLES - (float)before);
    position[0] = posed[0];
    position[1] = first_hold + 2 * spacing * (swing - phase);
    position[2] = (is_hand ? setup->distance - WRIST_BEFORE_RUNG * setup->size : posed[2]) -
                  SWING_CLEARANCE * setup->size * 4 * swing * (1 - swing);
}
