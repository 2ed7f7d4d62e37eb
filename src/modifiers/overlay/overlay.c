#include "modifiers/overlay/overlay.h"

#include "base/memory.h"

#include "module/reload.h"
#include "pose/layering.h"

#include <string.h>

typedef struct OverlaySettings {
    float switch_time;
    float raise_time;
    float lower_time;
    float ready_time;
    float stow_time;
} OverlaySettings;

#define FIELD(name) offsetof(OverlaySettings, name)

static const Setting SETTINGS[] = {
    {"overlay.switch_time", FIELD(switch_time), 0.45f, 0.01f, 5, "s", "How long a change of overlay takes."},
    {"overlay.raise_time", FIELD(raise_time), 0.25f, 0.01f, 5, "s",
     "How long a weapon takes to come to the ready, and from there to the aim."},
    {"overlay.lower_time", FIELD(lower_time), 0.75f, 0.01f, 5, "s",
     "How long each of those takes on the way down."},
    {"overlay.ready_time", FIELD(ready_time), 3, 0, 3600, "s", "How long a weapon stays ready after aiming."},
    {"overlay.stow_time", FIELD(stow_time), 0.2f, 0.01f, 5, "s",
     "How long an overlay takes to give way to an action."},
    {0},
};

static const float CROUCH_TIME = 0.4f;
static const float STANCE_TIME = 0.3f; ///< For the legs to take the overlay's stance, or to leave it.
static const float GAIT_TIME = 0.25f;  ///< The least that the pose takes from one gait to the next.
static const float STILL_SPEED = 0.05f;
static const float READY_ENOUGH = 0.5f; ///< The aim starts to rise from here, so that the two flow together.

static bool has_stance(const amble_pack *pack, uint32_t index, WeaponStance stance)
{
    return index != DEFAULT_OVERLAY && pack_overlay(pack, index)->poses[stance][0] != NO_POSE;
}

/// Sprinting and jumping relax a ready weapon at once.
static bool is_hurried(const Tick *tick)
{
    const bool sprints =
        tick->intent->move.gait == AMBLE_GAIT_SPRINT && tick_speed(tick) > tick->mover_settings->run_speed;
    return sprints || !tick_is_grounded(tick);
}

static WeaponStance wanted_stance(const Overlay *overlay, const Tick *tick)
{
    const amble_pack *pack = tick->rig->pack;
    const uint32_t index = tick->intent->overlay;
    const OverlayBlend *now = &overlay->blends[overlay->chosen];
    const bool can_be_ready = has_stance(pack, index, WEAPON_READY);
    if (tick->intent->facing != AMBLE_FACING_AIM)
        return can_be_ready && overlay->ready_left > 0 ? WEAPON_READY : WEAPON_RELAXED;
    const bool is_low =
        overlay->count > 0 && now->overlay == index &&
        (now->stance == WEAPON_RELAXED || (now->stance == WEAPON_READY && now->progress < READY_ENOUGH));
    if (has_stance(pack, index, WEAPON_AIMING) && !(can_be_ready && is_low))
        return WEAPON_AIMING;
    return can_be_ready ? WEAPON_READY : WEAPON_RELAXED;
}

static float blend_time(const OverlayBlend *from, OverlayBlend to, const OverlaySettings *settings,
                        const Tick *tick)
{
    if (from->overlay != to.overlay)
        return settings->switch_time;
    const bool is_urgent = tick->intent->facing == AMBLE_FACING_AIM || is_hurried(tick);
    return is_urgent ? settings->raise_time : settings->lower_time;
}

/// An entry that still has weight goes on from where it is.
static void fade_toward(Overlay *overlay, OverlayBlend wanted, const OverlaySettings *settings,
                        const Tick *tick)
{
    OverlayBlend *list = overlay->blends;
    int index = 0;
    while (index < overlay->count &&
           (list[index].overlay != wanted.overlay || list[index].stance != wanted.stance))
        index++;
    if ((index == overlay->chosen && overlay->count > 0) || index == MAX_OVERLAY_BLENDS)
        return;
    overlay->blend_time = blend_time(&overlay->blends[overlay->chosen], wanted, settings, tick);
    overlay->chosen = index;
    if (overlay->count == 0)
        wanted.progress = wanted.weight = 1;
    if (index == overlay->count)
        list[overlay->count++] = wanted;
}

static void choose(const ModuleData *module, const Tick *tick)
{
    const OverlaySettings *settings = module->settings;
    Overlay *overlay = module->cosmetic;
    overlay->ready_left = is_hurried(tick) ? 0 : maximum(overlay->ready_left - tick->dt, 0);
    if (tick->intent->facing == AMBLE_FACING_AIM)
        overlay->ready_left = settings->ready_time;
    const OverlayBlend wanted = {.overlay = tick->intent->overlay, .stance = wanted_stance(overlay, tick)};
    fade_toward(overlay, wanted, settings, tick);
    tick->locomotion->item = tick->rig->overlay_items[overlay->blends[overlay->chosen].overlay];
}

static void fade(Overlay *overlay, float dt)
{
    OverlayBlend *list = overlay->blends;
    OverlayBlend *chosen = &list[overlay->chosen];
    const float left = 1 - chosen->progress;
    chosen->progress = move_toward(chosen->progress, 1, dt / overlay->blend_time);
    if (chosen->progress == 1) {
        list[0] = *chosen;
        overlay->chosen = 0;
        overlay->count = 1;
    }
    float total = 0;
    for (int i = 0; i < overlay->count; i++) {
        if (i != overlay->chosen)
            list[i].progress *= (1 - chosen->progress) / left;
        list[i].weight = smoothstep(list[i].progress);
        total += list[i].weight;
    }
    for (int i = 0; i < overlay->count; i++)
        list[i].weight /= total;
}

/// A pose's own layers, with the clips' curves added and the fades applied.
static void weigh_layers(const Overlay *overlay, const OverlayPose *pose, float *layers)
{
    for (OverlayLayer layer = 0; layer < LAYER_COUNT; layer++)
        layers[layer] = clamp(pose->layers[layer] + overlay->curve_offsets[layer], layer_lowest(layer), 1);
    for (OverlayLayer layer = 0; layer < LAYER_COUNT; layer++)
        if (overlay->yielded[layer] != 0)
            layers[layer] *= smoothstep(1 - overlay->yielded[layer]);
    const float drawn = smoothstep(1 - overlay->stowed);
    for (OverlayLayer layer = 0; layer < LAYER_FINGERS + SIDE_COUNT; layer++)
        layers[layer] *= layer < LAYER_FINGERS ? drawn * (1 - overlay->montage_weights[layer]) : drawn;
    layers[LAYER_PELVIS] *= smoothstep(1 - overlay->moving);
    layers[LAYER_LEGS] *= smoothstep(1 - overlay->moving);
    layers[LAYER_OFF_HAND_IK] *= minimum(layers[LAYER_ARM + SIDE_LEFT], layers[LAYER_ARM + SIDE_RIGHT]);
}

/// Lists a pose, or those that take its place at the present gait. Returns how many that makes.
static int list_gait_poses(const Overlay *overlay, const amble_pack *pack, int still,
                           const OverlayBlend *blend, float total, WeightedPose *poses)
{
    const float gait = clamp(overlay->gait, 0, OVERLAY_GAITS);
    const int slower = int_min((int)gait, OVERLAY_GAITS - 1);
    const int32_t *gaits = pack->overlay_motion_count > 0 ? pack->overlay_motions[still].gaits : NULL;
    const int indices[2] = {gaits && slower > 0 ? gaits[slower - 1] : still, gaits ? gaits[slower] : still};
    const float alpha = indices[0] == indices[1] ? 0 : smoothstep(gait - (float)slower);
    int count = 0;
    for (int i = 0; i < 2; i++) {
        WeightedPose *listed = &poses[count];
        const float weight = total * (i ? alpha : 1 - alpha);
        if (weight <= 0)
            continue;
        *listed = (WeightedPose){&pack->overlay_poses[indices[i]], blend, .weight = weight};
        weigh_layers(overlay, listed->pose, listed->layers);
        count++;
    }
    return count;
}

int overlay_weighted_poses(const Overlay *overlay, const amble_pack *pack,
                           WeightedPose poses[MAX_WEIGHTED_POSES])
{
    const float stance_weights[2] = {1 - smoothstep(overlay->crouched), smoothstep(overlay->crouched)};
    int count = 0;
    for (int i = 0; i < overlay->count && overlay->stowed < 1; i++) {
        const OverlayBlend *blend = &overlay->blends[i];
        for (int crouched = 0; crouched < 2 && has_stance(pack, blend->overlay, blend->stance); crouched++)
            count += list_gait_poses(overlay, pack,
                                     pack_overlay(pack, blend->overlay)->poses[blend->stance][crouched],
                                     blend, blend->weight * stance_weights[crouched], poses + count);
    }
    return count;
}

static float weight_of(const WeightedPose *poses, int count, uint32_t overlay)
{
    float weight = 0;
    for (int i = 0; i < count; i++)
        weight += poses[i].blend->overlay == overlay ? poses[i].weight : 0;
    return weight;
}

/// Two overlays' grips have nothing in common, so the hands let go of one before they take up the other.
static HeldItem held_item(const Overlay *overlay, const amble_pack *pack, const WeightedPose *poses,
                          int count)
{
    HeldItem held = {.off_hand_rotation = QUAT_IDENTITY};
    for (int i = 0; i < count; i++)
        if (weight_of(poses, count, poses[i].blend->overlay) > 0.5f)
            held.overlay = poses[i].blend->overlay;
    if (held.overlay == DEFAULT_OVERLAY || pack_overlay(pack, held.overlay)->hand == NO_HAND)
        return (HeldItem){0};
    const OverlayLayer arm = LAYER_ARM + pack_overlay(pack, held.overlay)->hand;
    for (const WeightedPose *entry = poses; entry < poses + count; entry++) {
        if (entry->blend->overlay != held.overlay)
            continue;
        held.aiming += entry->blend->stance == WEAPON_AIMING ? entry->weight * entry->layers[arm] : 0;
        const float grip = entry->weight * entry->layers[LAYER_OFF_HAND_IK];
        if (grip <= 0)
            continue;
        held.off_hand_ik += grip;
        held.off_hand_position =
            vec3_lerp(held.off_hand_position, entry->pose->off_hand_position, grip / held.off_hand_ik);
        held.off_hand_rotation =
            quat_nlerp(held.off_hand_rotation, entry->pose->off_hand_rotation, grip / held.off_hand_ik);
    }
    const float drawn = weight_of(poses, count, held.overlay) * smoothstep(1 - overlay->stowed);
    held.presence = smoothstep(ramp(drawn, 0.5f, 1));
    held.aiming *= held.presence * smoothstep(1 - overlay->yielded[LAYER_SPINE]);
    held.off_hand_ik *= held.presence;
    return held;
}

/// Tells the other modules what is held, and how much of each layer the overlay takes.
static void publish(Overlay *overlay, const amble_pack *pack, Locomotion *locomotion)
{
    WeightedPose poses[MAX_WEIGHTED_POSES];
    const int count = overlay_weighted_poses(overlay, pack, poses);
    overlay->is_active = count > 0;
    locomotion->held = held_item(overlay, pack, poses, count);
    memset(locomotion->overlay_layers, 0, sizeof locomotion->overlay_layers);
    for (int i = 0; i < count; i++)
        for (OverlayLayer layer = 0; layer < LAYER_COUNT; layer++)
            locomotion->overlay_layers[layer] += poses[i].weight * poses[i].layers[layer];
}

static bool is_two_handed(const PackOverlay *item, const amble_pack *pack)
{
    const int pose = item->poses[WEAPON_RELAXED][0];
    return pose != NO_POSE && pack->overlay_poses[pose].layers[LAYER_OFF_HAND_IK] > 0;
}

/// Whether the action that drives needs a hand that the item does. A style, which holds nothing, always goes.
static bool must_stow(const PackOverlay *item, const Tick *tick)
{
    const HandUse use = tick->locomotion->post.hands;
    if (!item || item->hand == NO_HAND)
        return true;
    return use.needs[item->hand] || (use.needs[side_other((Side)item->hand)] && !use.holds_item &&
                                     is_two_handed(item, tick->rig->pack));
}

/// An action takes all but the fingers and the arms that carry the item, which then go with the chest. One
/// whose clip was made for the item takes those arms too.
static void yield_to_action(Overlay *overlay, const OverlaySettings *settings, const PackOverlay *item,
                            const Tick *tick)
{
    const PostProcess *post = &tick->locomotion->post;
    bool keeps[LAYER_COUNT] = {0};
    for (Side side = SIDE_LEFT; item && side < SIDE_COUNT; side++) {
        const bool carries =
            (int)side == item->hand || (is_two_handed(item, tick->rig->pack) && !post->hands.needs[side]);
        keeps[LAYER_FINGERS + side] = carries;
        keeps[LAYER_ARM + side] = keeps[LAYER_ARM_MOTION + side] = carries && !post->hands.holds_item;
    }
    keeps[LAYER_OFF_HAND_IK] = keeps[LAYER_SPINE_MOTION] = keeps[LAYER_HEAD_MOTION] = true;
    const float step = tick->dt / (post->action_drives ? settings->stow_time : settings->switch_time);
    for (OverlayLayer layer = 0; layer < LAYER_COUNT; layer++)
        overlay->yielded[layer] =
            move_toward(overlay->yielded[layer], post->action_drives && !keeps[layer], step);
}

static float gait_of_speed(const Tick *tick)
{
    const MoverSettings *mover = tick->mover_settings;
    const float speed = tick_speed(tick);
    const float walk_speed = mover_top_speed(mover, AMBLE_GAIT_WALK, tick->mover->crouched);
    const float speeds[] = {0, walk_speed, mover->run_speed, mover->sprint_speed};
    float gait = 0;
    for (int i = 0; i < OVERLAY_GAITS; i++)
        gait += speeds[i + 1] > speeds[i] ? ramp(speed, speeds[i], speeds[i + 1]) : 0;
    return gait;
}

static void update(const ModuleData *module, const Tick *tick)
{
    const OverlaySettings *settings = module->settings;
    Overlay *overlay = module->cosmetic;
    const bool is_moving = tick_speed(tick) > STILL_SPEED || !tick_is_grounded(tick);
    const PackOverlay *item = pack_overlay(tick->rig->pack, overlay->blends[overlay->chosen].overlay);
    const bool stows = tick->locomotion->post.action_drives && must_stow(item, tick);
    overlay->moving = move_toward(overlay->moving, is_moving, tick->dt / STANCE_TIME);
    overlay->crouched = move_toward(overlay->crouched, tick->mover->crouched, tick->dt / CROUCH_TIME);
    overlay->stowed =
        move_toward(overlay->stowed, stows, tick->dt / (stows ? settings->stow_time : settings->switch_time));
    if (overlay->count > 1)
        fade(overlay, tick->dt);
    if (!overlay->is_active && overlay->count == 1 && overlay->blends[0].overlay == DEFAULT_OVERLAY)
        return;
    for (OverlayLayer layer = 0; layer < LAYER_COUNT; layer++) {
        const int curve = tick->rig->layer_curves[layer];
        overlay->curve_offsets[layer] = curve < 0 ? 0 : tick->locomotion->attributes.curves[curve];
    }
    overlay->time += tick->dt;
    overlay->gait = move_toward(overlay->gait, gait_of_speed(tick), tick->dt / GAIT_TIME);
    if (tick->locomotion->post.action_drives || overlay->yielded[LAYER_SPINE] > 0)
        yield_to_action(overlay, settings, item, tick);
    for (BodyPart part = 0; part < PART_LEFT_FINGERS; part++)
        overlay->montage_weights[layer_of_part(part)] = clamp(tick->locomotion->montage_weights[part], 0, 1);
    publish(overlay, tick->rig->pack, tick->locomotion);
}

static bool create(void *setup, void *settings, const RigBinding *rig, const amble_allocator *allocator,
                   amble_error *error)
{
    (void)settings;
    const amble_pack *pack = rig->pack;
    const size_t block_count = joint_block_count(pack->skeleton.joint_count);
    LayerBlock *blocks =
        memory_allocate(allocator, pack->overlay_pose_count, sizeof(LayerBlock) * block_count, error);
    for (int i = 0; blocks && i < pack->overlay_pose_count; i++)
        layering_prepare(blocks + i * block_count, rig, &pack->overlay_poses[i]);
    ((OverlaySetup *)setup)->blocks = blocks;
    return blocks != NULL;
}

static void validate(const ModuleData *module, Validator *validator)
{
    const Overlay *overlay = module->cosmetic;
    for (int i = 0; i < MAX_OVERLAY_BLENDS; i++) {
        validate_index(validator, &overlay->blends[i].overlay, validator->pack->overlay_count + 1);
        validate_index(validator, &overlay->blends[i].stance, WEAPON_STANCES);
    }
    validate_index(validator, &overlay->count, MAX_OVERLAY_BLENDS + 1);
    validate_index(validator, &overlay->chosen, MAX_OVERLAY_BLENDS);
    VALIDATE_ANY(validator, overlay->is_active);
    VALIDATE_DOUBLES(validator, overlay->time);
}

static bool reload_state(const ModuleData *module, const Reload *reload)
{
    Overlay *overlay = module->cosmetic;
    for (OverlayBlend *blend = overlay->blends; blend < overlay->blends + MAX_OVERLAY_BLENDS; blend++) {
        blend->overlay = reload_or_default(reload, FIELD_OVERLAY, blend->overlay);
        if (blend->overlay == DEFAULT_OVERLAY)
            blend->stance = WEAPON_RELAXED;
    }
    return true;
}

const Module OVERLAY_MODIFIER = {
    .name = "overlay",
    .settings = SETTINGS,
    .settings_size = sizeof(OverlaySettings),
    .setup_size = sizeof(OverlaySetup),
    .cosmetic_size = sizeof(Overlay),
    .create = create,
    .hooks = {[PHASE_PRE_UPDATE] = choose,
              [PHASE_POST_UPDATE] = update,
              [PHASE_LAYERS] = overlay_layer_poses,
              [PHASE_LIMB_GOALS] = overlay_set_hand_goals},
    .reload = reload_state,
    .validate = validate,
};
