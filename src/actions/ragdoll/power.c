#include "actions/ragdoll/power.h"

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

static bool is_simulated(const PartPower *part)
{
    return part->now.weight > 0 || part->wanted.weight > 0;
}

bool power_is_on(const RagdollPower *power)
{
    bool is_on = false;
    for (int index = 0; index < POWERED_PARTS; index++)
        is_on |= is_simulated(&power->parts[index]);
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

PowerLevel power_of_segment(const RagdollPower *power, const Segment *segment)
{
    const BodyPart part = part_of(segment);
    PowerLevel level = power->parts[part].now;
    // Legs that weaken along with the pelvis still have to carry it. They show their weakness as it sags.
    if (part == PART_LEFT_LEG || part == PART_RIGHT_LEG)
        level.slack = maximum(level.slack - power->parts[PART_PELVIS].now.slack, 0);
    return level;
}

float power_wanted_slack(const RagdollPower *power, const Segment *segment)
{
    const PartPower *part = &power->parts[part_of(segment)];
    return maximum(part->now.slack, part->wanted.slack);
}

uint32_t power_kinematic_segments(const RagdollPower *power, const PhysicsAsset *asset)
{
    uint32_t kinematic = 1;
    for (int index = 1; index < asset->count; index++) {
        const Segment *segment = &asset->segments[index];
        if (kinematic >> segment->parent & 1 && !is_simulated(&power->parts[part_of(segment)]))
            kinematic |= 1u << index;
    }
    return kinematic;
}
