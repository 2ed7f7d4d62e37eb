// Which of the overlays' poses show, and by how much.
#include "body/overlay.h"

#include <string.h>

#define FIELD(name) offsetof(OverlaySettings, name)

const Setting overlay_setting_table[] = {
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
static const float STILL_SPEED = 0.05f;
static const float READY_ENOUGH = 0.5f; ///< The aim starts to rise from here, so that the two flow together.

static bool has_hold(const amble_pack *pack, uint32_t index, WeaponStance hold)
{
    return index != DEFAULT_OVERLAY && pack_overlay(pack, index)->poses[hold][0] != NO_POSE;
}

/// Sprinting and jumping relax a ready weapon at once.
static bool is_hurried(const Tick *tick)
{
    const bool sprints =
        tick->intent->move.gait == AMBLE_GAIT_SPRINT && tick_speed(tick) > tick->mover_settings->run_speed;
    return sprints || !tick_is_grounded(tick);
}

static WeaponStance wanted_hold(const Overlay *overlay, const Tick *tick)
{
    const amble_pack *pack = tick->rig->pack;
    const uint32_t index = tick->intent->overlay;
    const OverlayBlend *now = overlay_chosen(overlay);
    const bool can_be_ready = has_hold(pack, index, WEAPON_READY);
    if (tick->intent->facing != AMBLE_FACING_AIM)
        return can_be_ready && overlay->ready_left > 0 ? WEAPON_READY : WEAPON_RELAXED;
    const bool is_low =
        overlay->count > 0 && now->overlay == index &&
        (now->hold == WEAPON_RELAXED || (now->hold == WEAPON_READY && now->progress < READY_ENOUGH));
    if (has_hold(pack, index, WEAPON_AIMING) && !(can_be_ready && is_low))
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

/// One that still shows goes on from where it is.
static void head_for(Overlay *overlay, OverlayBlend wanted, const OverlaySettings *settings, const Tick *tick)
{
    OverlayBlend *list = overlay->carriages;
    int place = 0;
    while (place < overlay->count &&
           (list[place].overlay != wanted.overlay || list[place].hold != wanted.hold))
        place++;
    if ((place == overlay->chosen && overlay->count > 0) || place == MAX_OVERLAY_BLENDS)
        return;
    overlay->blend_time = blend_time(overlay_chosen(overlay), wanted, settings, tick);
    overlay->chosen = place;
    if (overlay->count == 0)
        wanted.progress = wanted.share = 1;
    if (place == overlay->count)
        list[overlay->count++] = wanted;
}

bool overlay_choose(Overlay *overlay, const OverlaySettings *settings, const Tick *tick)
{
    overlay->ready_left = is_hurried(tick) ? 0 : maximum(overlay->ready_left - tick->dt, 0);
    if (tick->intent->facing == AMBLE_FACING_AIM)
        overlay->ready_left = settings->ready_time;
    const uint32_t before = overlay_chosen(overlay)->overlay;
    const OverlayBlend wanted = {.overlay = tick->intent->overlay, .hold = wanted_hold(overlay, tick)};
    head_for(overlay, wanted, settings, tick);
    return overlay_chosen(overlay)->overlay != before;
}

static void fade(Overlay *overlay, float dt)
{
    OverlayBlend *list = overlay->carriages;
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
        list[i].share = smoothstep(list[i].progress);
        total += list[i].share;
    }
    for (int i = 0; i < overlay->count; i++)
        list[i].share /= total;
}

/// A pose's own layers, with the clips' curves added and the fades applied.
static void weigh_layers(const Overlay *overlay, const OverlayPose *still, float *layers)
{
    for (OverlayLayer layer = 0; layer < LAYER_COUNT; layer++)
        layers[layer] = clamp(still->layers[layer] + overlay->nudges[layer], layer_lowest(layer), 1);
    const float shown = smoothstep(1 - overlay->stowed);
    for (OverlayLayer layer = 0; layer < LAYER_FINGERS + SIDE_COUNT; layer++)
        layers[layer] *= layer < LAYER_FINGERS ? shown * (1 - overlay->mask) : shown;
    layers[LAYER_PELVIS] *= smoothstep(1 - overlay->moving);
    layers[LAYER_LEGS] *= smoothstep(1 - overlay->moving);
    layers[LAYER_GRIP] *= minimum(layers[LAYER_ARM + SIDE_LEFT], layers[LAYER_ARM + SIDE_RIGHT]);
}

int overlay_weighted_poses(const Overlay *overlay, const amble_pack *pack,
                           WeightedPose veneers[MAX_WEIGHTED_POSES])
{
    const float stances[2] = {1 - smoothstep(overlay->crouched), smoothstep(overlay->crouched)};
    int count = 0;
    for (int i = 0; i < overlay->count && overlay->stowed < 1; i++) {
        const OverlayBlend *carriage = &overlay->carriages[i];
        for (int stance = 0; stance < 2 && has_hold(pack, carriage->overlay, carriage->hold); stance++) {
            if (carriage->share * stances[stance] <= 0)
                continue;
            WeightedPose *veneer = &veneers[count++];
            veneer->still =
                &pack->overlay_poses[pack_overlay(pack, carriage->overlay)->poses[carriage->hold][stance]];
            veneer->carriage = carriage;
            veneer->share = carriage->share * stances[stance];
            weigh_layers(overlay, veneer->still, veneer->layers);
        }
    }
    return count;
}

static float share_of(const WeightedPose *veneers, int count, uint32_t overlay)
{
    float share = 0;
    for (int i = 0; i < count; i++)
        share += veneers[i].carriage->overlay == overlay ? veneers[i].share : 0;
    return share;
}

/// Two overlays' grips have nothing in common, so the hands let go of one before they take up the other.
static HeldItem holding_of(const Overlay *overlay, const amble_pack *pack, const WeightedPose *veneers,
                           int count)
{
    HeldItem holding = {.grip_rotation = QUAT_IDENTITY};
    for (int i = 0; i < count; i++)
        if (share_of(veneers, count, veneers[i].carriage->overlay) > 0.5f)
            holding.overlay = veneers[i].carriage->overlay;
    if (holding.overlay == DEFAULT_OVERLAY || pack_overlay(pack, holding.overlay)->hand == NO_HAND)
        return (HeldItem){0};
    const OverlayLayer arm = LAYER_ARM + pack_overlay(pack, holding.overlay)->hand;
    for (const WeightedPose *veneer = veneers; veneer < veneers + count; veneer++) {
        if (veneer->carriage->overlay != holding.overlay)
            continue;
        holding.aiming += veneer->carriage->hold == WEAPON_AIMING ? veneer->share * veneer->layers[arm] : 0;
        const float grip = veneer->share * veneer->layers[LAYER_GRIP];
        if (grip <= 0)
            continue;
        holding.grip += grip;
        holding.grip_place = vec3_lerp(holding.grip_place, veneer->still->grip_place, grip / holding.grip);
        holding.grip_rotation =
            quat_nlerp(holding.grip_rotation, veneer->still->grip_rotation, grip / holding.grip);
    }
    const float shown = share_of(veneers, count, holding.overlay) * smoothstep(1 - overlay->stowed);
    holding.presence = smoothstep(ramp(shown, 0.5f, 1));
    holding.aiming *= holding.presence;
    holding.grip *= holding.presence;
    return holding;
}

static void sum_up(Overlay *overlay, const amble_pack *pack)
{
    WeightedPose veneers[MAX_WEIGHTED_POSES];
    const int count = overlay_weighted_poses(overlay, pack, veneers);
    overlay->shows = count > 0;
    overlay->holding = holding_of(overlay, pack, veneers, count);
    memset(overlay->layers, 0, sizeof overlay->layers);
    for (int i = 0; i < count; i++)
        for (OverlayLayer layer = 0; layer < LAYER_COUNT; layer++)
            overlay->layers[layer] += veneers[i].share * veneers[i].layers[layer];
}

void overlay_update(Overlay *overlay, const OverlaySettings *settings, OverlayRequest wish,
                    const PoseAttributes *attributes, const Tick *tick)
{
    const bool is_moving = tick_speed(tick) > STILL_SPEED || !tick_is_grounded(tick);
    overlay->moving = move_toward(overlay->moving, is_moving, tick->dt / STANCE_TIME);
    overlay->crouched = move_toward(overlay->crouched, tick->mover->crouched, tick->dt / CROUCH_TIME);
    overlay->stowed = move_toward(overlay->stowed, wish.stows,
                                  tick->dt / (wish.stows ? settings->stow_time : settings->switch_time));
    overlay->mask = clamp(wish.mask, 0, 1);
    if (overlay->count > 1)
        fade(overlay, tick->dt);
    if (!overlay->shows && overlay->count == 1 && overlay_chosen(overlay)->overlay == DEFAULT_OVERLAY)
        return;
    for (OverlayLayer layer = 0; layer < LAYER_COUNT; layer++) {
        const int curve = tick->rig->layer_curves[layer];
        overlay->nudges[layer] = curve < 0 ? 0 : attributes->curves[curve];
    }
    sum_up(overlay, tick->rig->pack);
}
