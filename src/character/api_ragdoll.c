// The calls of <amble/ragdoll.h>.
#include "character/tick.h"

#include "actions/ragdoll/ragdoll.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"

/// Beyond these, in metres from the capsule and in m/s or radians a second, the host's physics has blown up.
static const float FURTHEST_BODY = 1000;
static const float FASTEST_BODY = 1000;

// In seconds: the longest step that a kinematic body is led through, and a power's usual and longest blend.
static const float LONGEST_STEP = 0.25f;
static const float USUAL_BLEND = 0.2f;
static const float LONGEST_BLEND = 60;

_Static_assert(AMBLE_PART_RIGHT_ARM == 1 << PART_RIGHT_ARM && AMBLE_PARTS_ALL == (1 << POWERED_PARTS) - 1,
               "the public parts are a BoneMask");

bool amble_ragdoll_describe(const amble_archetype *archetype, uint32_t index, amble_ragdoll_body *body)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_ragdoll_describe(archetype, index, body));
    const PhysicsAsset *asset = &archetype->physics_asset;
    if (index >= (uint32_t)asset->count)
        return false;
    const Segment *segment = &asset->segments[index];
    amble_ragdoll_body ours = {
        .parent = segment->parent,
        .name = bone_name(segment->bone),
        .joint = (uint32_t)segment->joint,
        .ignores = segment->ignores,
        .mass = segment->mass_fraction *
                ragdoll_mass(asset, archetype_settings(archetype, module_list_find(&archetype->list,
                                                                                   &RAGDOLL_ACTION.module))),
        .radius = segment->radius,
        .parent_axes = {0, 0, 0, 1},
    };
    vec3_store(ours.inertia, vec3_scale(segment_inertia(segment), ours.mass));
    vec3_store(ours.ends[0], vec3_scale(segment->half_axis, -1));
    vec3_store(ours.ends[1], segment->half_axis);
    vec3_store(ours.anchor, vec3_scale(segment->center, -1));
    if (segment->parent != NO_SEGMENT) {
        vec3_store(ours.parent_anchor,
                   vec3_sub(segment->joint_offset, asset->segments[segment->parent].center));
        quat_store(ours.parent_axes, segment->neutral);
        vec3_store(ours.limits, segment->limits);
    }
    sized_write(body, &ours, sizeof ours);
    return true;
}

uint32_t amble_ragdoll_phase(const amble_character *character)
{
    const Ragdoll *ragdoll = built_in_gameplay(character, &RAGDOLL_ACTION.module);
    if (!ragdoll_is_limp(ragdoll) && !ragdoll_is_powered(ragdoll))
        return AMBLE_RAGDOLL_OFF;
    return ragdoll->host_has_bodies && !character->gameplay.teleport.is_pending ? AMBLE_RAGDOLL_RUNNING
                                                                                : AMBLE_RAGDOLL_START;
}

static bool is_hosts_body(const amble_archetype *archetype, const amble_character *character, uint32_t index)
{
    return amble_ragdoll_phase(character) != AMBLE_RAGDOLL_OFF &&
           index < (uint32_t)archetype->physics_asset.count;
}

/// Room for the ragdoll's state. The character is const, so a teleport that is pending is applied to a copy.
typedef struct RagdollCopy {
    Ragdoll gameplay;
    RagdollCosmetic cosmetic;
} RagdollCopy;

static ModuleData caught_up_ragdoll(const amble_archetype *archetype, const amble_character *character,
                                    RagdollCopy *copy)
{
    ModuleData data = module_data_of(archetype, character, &RAGDOLL_ACTION.module);
    if (!character->gameplay.teleport.is_pending)
        return data;
    *copy = (RagdollCopy){*(const Ragdoll *)data.gameplay, *(const RagdollCosmetic *)data.cosmetic};
    data.gameplay = &copy->gameplay;
    data.cosmetic = &copy->cosmetic;
    ragdoll_teleport(&data, &character->gameplay.teleport);
    return data;
}

static void write_state(amble_ragdoll_state *state, const Bodies *bodies, const PhysicsAsset *asset,
                        int index)
{
    amble_ragdoll_state ours = {0};
    point_store(ours.frame.position,
                point_add(bodies->pose.hips, ragdoll_pose_center(&bodies->pose, asset, index)));
    quat_store(ours.frame.rotation, bodies->pose.rotations[index]);
    vec3_store(ours.velocity, bodies_velocity(bodies, asset, index, asset->segments[index].center));
    vec3_store(ours.spin, bodies->spins[index]);
    sized_write(state, &ours, sizeof ours);
}

bool amble_ragdoll_read(const amble_archetype *archetype, const amble_character *character, uint32_t index,
                        amble_ragdoll_state *state)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_ragdoll_read(archetype, character, index, state));
    if (!is_hosts_body(archetype, character, index))
        return false;
    RagdollCopy copy;
    const ModuleData data = caught_up_ragdoll(archetype, character, &copy);
    const Bodies bodies = ragdoll_bodies(&data, &character->gameplay.mover);
    write_state(state, &bodies, &archetype->physics_asset, (int)index);
    return true;
}

void amble_ragdoll_write(const amble_archetype *archetype, amble_character *character, uint32_t index,
                         const amble_ragdoll_state *given)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_ragdoll_write(archetype, character, index, given));
    if (!is_hosts_body(archetype, character, index))
        return;
    amble_ragdoll_state state;
    sized_read(&state, sizeof state, given);
    const Vec3 velocity = vec3_load(state.velocity);
    const Vec3 spin = vec3_load(state.spin);
    BodyFrame frame;
    const bool is_sane =
        sized_size(given) > 0 && body_frame_load(&state.frame, &frame) &&
        vec3_length(point_sub(frame.position, character->gameplay.mover.position)) < FURTHEST_BODY &&
        vec3_length(velocity) < FASTEST_BODY && vec3_length(spin) < FASTEST_BODY;
    if (!is_sane) {
        character->gameplay.bad_inputs++;
        return;
    }
    const PhysicsAsset *asset = &archetype->physics_asset;
    const ModuleData data = module_data_of(archetype, character, &RAGDOLL_ACTION.module);
    Ragdoll *ragdoll = data.gameplay;
    modules_catch_up(archetype, character);
    ragdoll_take_bodies(&data, &character->gameplay.mover);
    ragdoll->bodies.pose.rotations[index] = frame.rotation;
    ragdoll->bodies.spins[index] = spin;
    if (index > 0)
        return;
    NOTE_CALL(character, NULL, GAME_WRITE_RAGDOLL);
    const Vec3 to_hips = quat_rotate(frame.rotation, vec3_scale(asset->segments[0].center, -1));
    ragdoll->bodies.pose.hips = point_add(frame.position, to_hips);
    ragdoll->bodies.velocity = vec3_add(velocity, vec3_cross(spin, to_hips));
    if (ragdoll_is_limp(ragdoll))
        ragdoll->state = RAGDOLL_SIMULATED;
    ragdoll->was_written = true;
    ragdoll->host_has_bodies = true;
}

bool amble_ragdoll_drive(const amble_archetype *archetype, const amble_character *character, uint32_t index,
                         amble_ragdoll_motor *motor)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_ragdoll_drive(archetype, character, index, motor));
    if (index == 0 || !is_hosts_body(archetype, character, index))
        return false;
    const ModuleData data = module_data_of(archetype, character, &RAGDOLL_ACTION.module);
    const amble_ragdoll_motor ours = ragdoll_is_limp(data.gameplay)
                                         ? ragdoll_motor(&data, (int)index)
                                         : powered_motor(&data, &character->gameplay.mover, (int)index);
    sized_write(motor, &ours, sizeof ours);
    return true;
}

bool amble_ragdoll_kinematic(const amble_archetype *archetype, const amble_character *character,
                             uint32_t index, float dt, amble_ragdoll_state *target)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_ragdoll_kinematic(archetype, character, index, dt, target));
    if (!is_hosts_body(archetype, character, index))
        return false;
    const PhysicsAsset *asset = &archetype->physics_asset;
    RagdollCopy copy;
    const ModuleData data = caught_up_ragdoll(archetype, character, &copy);
    const Ragdoll *ragdoll = data.gameplay;
    if (!ragdoll_is_powered(ragdoll) || !(power_kinematic_segments(&ragdoll->power, asset) >> index & 1))
        return false;
    const Bodies bodies = ragdoll_animated_bodies(
        &data, &character->gameplay.mover, linkage_chain(asset, (int)index), clamp(dt, 0, LONGEST_STEP));
    write_state(target, &bodies, asset, (int)index);
    return true;
}

bool amble_ragdoll_set_power(const amble_archetype *archetype, amble_character *character,
                             const amble_ragdoll_power *given, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_ragdoll_set_power(archetype, character, given, error));
    amble_ragdoll_power power;
    sized_read(&power, sizeof power, given);
    if (sized_size(given) == 0)
        return FAIL(error, "set the size field of the amble_ragdoll_power");
    if (power.parts > AMBLE_PARTS_ALL)
        return FAIL(error, "amble_ragdoll_power.parts is 0x%x, which has a bit that is no AMBLE_PART_",
                    power.parts);
    if (!isfinite(power.weight) || !isfinite(power.strength))
        return FAIL(error, "amble_ragdoll_power.weight and .strength must be finite");
    if (!isfinite(power.blend_time) || !isfinite(power.recovery_time))
        return FAIL(error, "amble_ragdoll_power.blend_time and .recovery_time must be finite");
    const ModuleData data = module_data_of(archetype, character, &RAGDOLL_ACTION.module);
    NOTE_CALL(character, NULL, GAME_SET_POWER, .power = power);
    powered_set(&data, power.parts ? power.parts : AMBLE_PARTS_ALL,
                (PowerLevel){clamp(power.weight, 0, 1), 1 - clamp(power.strength, 0, 1)},
                power.blend_time == 0 ? USUAL_BLEND : clamp(power.blend_time, 0, LONGEST_BLEND),
                clamp(power.recovery_time, 0, LONGEST_BLEND),
                correction_is_resimulating(&character->cosmetic.correction));
    return true;
}
