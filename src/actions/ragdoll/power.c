#include "actions/ragdoll/power.h"

/// A leg shows all of its weight from this slack on.
static const float WEAK_LEG_SLACK = 0.5f;

void power_set(RagdollPower *power, BoneMask parts, PowerLevel wanted, float blend_time, float recovery_time)
{
    if (wanted.weight == 0) // So that its bodies are back on the animation as they turn kinematic.
        wanted.slack = 0;
    for (int index = 0; index < POWERED_PARTS; index++) {
        PartPower *part = &power->parts[index];
        if (parts >> index & 1)
            *part = (PartPower){blend_time > 0 ? part->now : wanted, wanted, blend_time, recovery_time};
    }
}

static bool has_given_way(PowerLevel level)
{
    return level.weight > 0 && level.slack == 1;
}

/// Returns what is left of dt after the blend's end.
static float blend(PartPower *part, float dt)
{
    const float over = dt - part->blend_left;
    if (over >= 0) {
        part->now = part->wanted;
        part->blend_left = 0;
        return over;
    }
    const float alpha = dt / part->blend_left;
    part->now = (PowerLevel){lerp(part->now.weight, part->wanted.weight, alpha),
                             lerp(part->now.slack, part->wanted.slack, alpha)};
    part->blend_left = -over;
    return 0;
}

bool power_advance(RagdollPower *power, float dt)
{
    bool gave_way = false;
    for (int index = 0; index < POWERED_PARTS; index++) {
        PartPower *part = &power->parts[index];
        const float over = blend(part, dt);
        if (part->blend_left > 0)
            continue;
        gave_way |= index == PART_PELVIS && has_given_way(part->now);
        if (part->recovery_time > 0) {
            *part = (PartPower){part->now, .blend_left = part->recovery_time};
            blend(part, over);
        }
    }
    return gave_way;
}

bool power_is_on(const RagdollPower *power)
{
    bool is_on = false;
    for (int index = 0; index < POWERED_PARTS; index++)
        is_on |= power->parts[index].now.weight > 0 || power->parts[index].wanted.weight > 0;
    return is_on;
}

bool power_holds_down(const RagdollPower *power)
{
    const PartPower *pelvis = &power->parts[PART_PELVIS];
    return has_given_way(pelvis->now) && has_given_way(pelvis->wanted) && pelvis->recovery_time == 0;
}

static BodyPart part_of(const Segment *segment)
{
    if (segment->kind >= SEGMENT_UPPER_ARM)
        return (BodyPart)(PART_LEFT_ARM + segment->side);
    if (segment->kind >= SEGMENT_THIGH)
        return (BodyPart)(PART_LEFT_LEG + segment->side);
    if (segment->kind == SEGMENT_HEAD)
        return PART_HEAD;
    return segment->kind == SEGMENT_PELVIS ? PART_PELVIS : PART_SPINE;
}

/// Legs that weaken along with the pelvis still have to carry it, and show their weakness as it sags. Foot IK
/// keeps a strong leg out of the world better than motors do, and its foot does not slide.
static PowerLevel level_in_effect(BodyPart part, PowerLevel level, PowerLevel pelvis)
{
    if (part != PART_LEFT_LEG && part != PART_RIGHT_LEG)
        return level;
    const float slack = maximum(level.slack - pelvis.slack, 0);
    return (PowerLevel){level.weight * ramp(slack, 0, WEAK_LEG_SLACK), slack};
}

PowerLevel power_of_segment(const RagdollPower *power, const Segment *segment)
{
    const BodyPart part = part_of(segment);
    return level_in_effect(part, power->parts[part].now, power->parts[PART_PELVIS].now);
}

PowerLevel power_wanted_of_segment(const RagdollPower *power, const Segment *segment)
{
    const BodyPart part = part_of(segment);
    return level_in_effect(part, power->parts[part].wanted, power->parts[PART_PELVIS].wanted);
}

uint32_t power_kinematic_segments(const RagdollPower *power, const PhysicsAsset *asset)
{
    uint32_t kinematic = 1;
    for (int index = 1; index < asset->count; index++) {
        const Segment *segment = &asset->segments[index];
        if (kinematic >> segment->parent & 1 && power_of_segment(power, segment).weight == 0 &&
            power_wanted_of_segment(power, segment).weight == 0)
            kinematic |= 1u << index;
    }
    return kinematic;
}
