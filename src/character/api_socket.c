// The calls of <amble/montage.h> that read sockets.
#include "base/error.h"
#include "base/float_mode.h"
#include "character/character.h"
#include "modifiers/aim/aim.h"

#include <string.h>

bool amble_pack_socket(const amble_pack *pack, uint32_t index, amble_socket *socket)
{
    if (index >= (uint32_t)pack->socket_count)
        return false;
    amble_socket found = {.joint = pack->sockets[index].joint,
                          .name = pack_text(pack, pack->sockets[index].name)};
    memcpy(&found.offset, &pack->sockets[index].offset, sizeof found.offset);
    sized_write(socket, &found, sizeof found);
    return true;
}

int32_t amble_pack_find_socket(const amble_pack *pack, const char *name)
{
    for (int index = 0; name && index < pack->socket_count; index++)
        if (strcmp(pack_text(pack, pack->sockets[index].name), name) == 0)
            return index;
    return -1;
}

/// The pose that the gameplay state alone gives, relative to the capsule.
static Pose *gameplay_pose(const amble_archetype *archetype, const Gameplay *gameplay, amble_scratch *scratch)
{
    const RigBinding *rig = &archetype->rig;
    const ActionState *action = &gameplay->action;
    Graph graph;
    graph_begin(&graph, rig, 0);
    const PoseRef base = action->is_active
                             ? graph_frame(&graph, action->clip, action->time)
                             : graph_frame(&graph, archetype->stances[gameplay->mover.crouched].clip, 0);
    TaskList task_list;
    PoseAttributes attributes;
    Events none = {0};
    graph_resolve(&graph, montages_record(&gameplay->montages, &graph, base), &task_list, &attributes, &none);

    const int joint_count = rig->pack->skeleton.joint_count;
    Pose *pose = scratch->unmodified;
    pose_copy(pose, task_list_execute(&task_list, rig, scratch->poses), joint_count);
    AdditiveTrack additives[MAX_ADDITIVE_TRACKS];
    const int count = montages_additives(&gameplay->montages, additives);
    for (int i = 0; i < count; i++)
        additive_track_apply(additives[i], rig, pose, scratch->poses,
                             (Pose *)((char *)scratch->poses + pose_size(joint_count)));
    return pose;
}

static void add_aim(const amble_archetype *archetype, const amble_character *character, ModelPose *pose)
{
    const Gameplay *gameplay = &character->gameplay;
    const ModuleData aim = module_data_of(archetype, character, &AIM_MODIFIER);
    float weights[PART_COUNT];
    montages_weigh_parts(&gameplay->montages, &archetype->rig, weights);
    IkGoals goals;
    ik_begin(&goals, pose);
    goals.spine = aim_settled_goal(&aim, &gameplay->intent, gameplay->mover.yaw,
                                   gameplay->action.is_active ? 0 : 1 - weights[PART_PELVIS]);
    ik_solve_spine(&goals, VEC3_ZERO);
}

bool amble_character_socket(const amble_context *given, const amble_character *character,
                            const amble_socket *wanted, amble_socket_pose *pose, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_character_socket(given, character, wanted, pose, error));
    amble_context context;
    amble_socket socket;
    sized_read(&context, sizeof context, given);
    sized_read(&socket, sizeof socket, wanted);
    if (!context.archetype || !context.scratch)
        return FAIL(error, "amble_context needs its `archetype`, its `scratch` and its `size`");
    if (sized_size(wanted) == 0 || sized_size(pose) == 0)
        return FAIL(error, "set the size fields of the amble_socket and the amble_socket_pose");
    const RigBinding *rig = &context.archetype->rig;
    if (socket.joint >= (uint32_t)rig->pack->skeleton.joint_count)
        return FAIL(error, "amble_socket.joint is %u, but the pack has %d joints", socket.joint,
                    rig->pack->skeleton.joint_count);
    Transform offset;
    memcpy(&offset, &socket.offset, sizeof offset);
    const float norm = quat_dot(offset.rotation, offset.rotation);
    if (!vec3_is_finite(offset.translation) || !isfinite(norm))
        return FAIL(error, "amble_socket.offset must be finite");

    const Mover *mover = &character->gameplay.mover;
    ModelPose model;
    model_pose_begin(&model, rig, gameplay_pose(context.archetype, &character->gameplay, context.scratch));
    add_aim(context.archetype, character, &model);
    const Transform joint =
        transform_mul(root_transform((Root){.yaw = mover->yaw}), *model_pose_get(&model, (int)socket.joint));
    const Quat rotation =
        quat_normalize(norm > 0 ? quat_mul(joint.rotation, offset.rotation) : joint.rotation);
    amble_socket_pose ours = {.rotation = {rotation.x, rotation.y, rotation.z, rotation.w}};
    point_store(ours.position, point_add(mover->position, transform_point(joint, offset.translation)));
    sized_write(pose, &ours, sizeof ours);
    return true;
}
