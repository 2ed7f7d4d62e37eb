#include "rig/person.h"

#include "core/rig/joint_name.h"
#include "core/rig/mirror.h"
#include "core/rig/retarget.h"
#include "core/rig/standing.h"

static const char *const CONVENTIONS[] = {
    NULL, // Mixamo
    "pelvis,spine_0%d,neck_01,head,thigh_%s,calf_%s,foot_%s,ball_%s,clavicle_%s,upperarm_%s,lowerarm_%s,hand_"
    "%s,l,r",
    // Unity
    "Hips,Spine%d,Neck,Head,%sUpperLeg,%sLowerLeg,%sFoot,%sToes,%sShoulder,%sUpperArm,%sLowerArm,%sHand,Left,"
    "Right",
    // VRM
    ("J_Bip_C_Hips,J_Bip_C_Spine%d,J_Bip_C_Neck,J_Bip_C_Head,J_Bip_%s_UpperLeg,J_Bip_%s_LowerLeg,J_Bip_%s_"
     "Foot,"
     "J_Bip_%s_ToeBase,J_Bip_%s_Shoulder,J_Bip_%s_UpperArm,J_Bip_%s_LowerArm,J_Bip_%s_Hand,L,R"),
    // Rigify
    ("DEF-spine,DEF-spine.00%d,DEF-spine.004,DEF-spine.006,DEF-thigh.%s,DEF-shin.%s,DEF-foot.%s,DEF-toe.%s,"
     "DEF-shoulder.%s,DEF-upper_arm.%s,DEF-forearm.%s,DEF-hand.%s,L,R"),
    // Biped
    ("Bip01 Pelvis,Bip01 Spine%d,Bip01 Neck,Bip01 Head,Bip01 %s Thigh,Bip01 %s Calf,Bip01 %s Foot,Bip01 %s "
     "Toe0,"
     "Bip01 %s Clavicle,Bip01 %s UpperArm,Bip01 %s Forearm,Bip01 %s Hand,L,R"),
    // Character Creator
    ("CC_Base_Hip,CC_Base_Spine0%d,CC_Base_NeckTwist01,CC_Base_Head,CC_Base_%s_Thigh,CC_Base_%s_Calf,CC_Base_"
     "%s_Foot,"
     "CC_Base_%s_ToeBase,CC_Base_%s_Clavicle,CC_Base_%s_Upperarm,CC_Base_%s_Forearm,CC_Base_%s_Hand,L,R"),
    // DAZ
    "hip,abdomen%d,neckLower,head,%sThighBend,%sShin,%sFoot,%sToe,%sCollar,%sShldrBend,%sForearmBend,%sHand,"
    "l,r",
    // CMU
    "root,back%d,lowerneck,head,%sfemur,%stibia,%sfoot,%stoes,%sclavicle,%shumerus,%sradius,%swrist,l,r",
    // Xsens, whose "hip" and "shoulder" are the thigh and the upper arm
    "Hips,Chest%d,Neck,Head,%sHip,%sKnee,%sAnkle,%sToe,%sCollar,%sShoulder,%sElbow,%sWrist,Left,Right",
    "HIPS,SPINE%d,NECK,HEAD,%sUPLEG,%sLEG,%sFOOT,%sTOE,%sSHOULDER,%sARM,%sFOREARM,%sHAND,LEFT,RIGHT",
};

static const char *refusal(Arena *arena, const Scene *scene, const RigOptions *options)
{
    Import import;
    amble_error error;
    CHECK(!rig_import(arena, scene, options, &import, &error));
    CHECK_CONTAINS(error.message, "person.glb");
    return arena_format(arena, "%s", error.message);
}

static void check_same_roles(const Import *got, const Import *want)
{
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++)
        cr_assert_eq(got->rig->skeleton.bones[bone], want->rig->skeleton.bones[bone], "%s of %s",
                     bone_name(bone), got->rig->names[1]);
}

Test(roles, every_convention_is_known_by_name_even_with_wings_that_would_mislead_the_shape)
{
    Arena arena = {0};
    const Import want =
        must_import(&arena, person_scene(&arena, (Build){.wings = true, .helpers = true}), NULL);
    const char *const names[] = {"m:Hips",        "m:Spine1",      "m:Spine2",       "m:Spine3",
                                 "m:Neck",        "m:Head",        "m:LeftUpLeg",    "m:LeftLeg",
                                 "m:LeftFoot",    "m:LeftToeBase", "m:LeftShoulder", "m:LeftArm",
                                 "m:LeftForeArm", "m:LeftHand"};
    for (Bone bone = BONE_HIPS; bone <= BONE_HAND; bone++)
        CHECK(want.rig->skeleton.bones[bone] == joint_named(want.rig, names[bone]));
    for (size_t i = 0; i < sizeof CONVENTIONS / sizeof CONVENTIONS[0]; i++) {
        const Build build = {.names = CONVENTIONS[i], .wings = true, .helpers = true};
        const Import got = must_import(&arena, person_scene(&arena, build), NULL);
        check_same_roles(&got, &want);
        CHECK(got.bone_evidence[BONE_HAND] == EVIDENCE_NAME && got.bone_evidence[BONE_FOOT] == EVIDENCE_NAME);
    }
    arena_free(&arena);
}

Test(roles, shape_alone_finds_what_the_names_do)
{
    Arena arena = {0};
    Random random = {1};
    for (int i = 0; i < 40; i++) {
        const Build build = {.axes = random_bits(&random),
                             .unit = 0.01f,
                             .z_up = i % 2,
                             .yaw = random_range(&random, -PI, PI),
                             .arm_drop = random_range(&random, 0, 1.4f),
                             .thigh = random_range(&random, -0.1f, 0.1f),
                             .more_spine = i % 5 - 2,
                             .fingers = i % 3,
                             .helpers = i % 4,
                             .seconds = i % 7 ? 0 : 1};
        Scene *scene = person_scene(&arena, build);
        const Import want = must_import(&arena, scene, NULL);
        for (int node = 0; node < scene->node_count; node++)
            scene->nodes[node].name = "";
        const Import got = must_import(&arena, scene, NULL);
        check_same_roles(&got, &want);
    }
    arena_free(&arena);
}

Test(roles, names_give_up_their_sides_and_their_twins_share_a_stem)
{
    CHECK(joint_name_parse("lowerback").side == SIDE_COUNT);
    CHECK(joint_name_parse("root").side == SIDE_COUNT);
    CHECK(joint_name_parse("ring_01_l").side == SIDE_LEFT);
    CHECK(joint_name_parse("LHipJoint").side == SIDE_LEFT);
    CHECK(joint_name_parse("Armature").bone == BONE_COUNT);
    CHECK(joint_name_parse("LeftHandRingPinky1").bone == BONE_LITTLE);
    CHECK(joint_name_parse("ik_hand_gun").is_control);
    cr_assert_str_eq(joint_name_parse("rig:LeftEar_02").stem, joint_name_parse("RightEar.02").stem);
}

Test(roles, what_is_no_biped_is_refused_with_the_fix)
{
    Arena arena = {0};
    CHECK_CONTAINS(refusal(&arena, person_scene(&arena, (Build){.on_all_fours = true}), NULL), "all fours");
    const char *legless =
        refusal(&arena, person_scene(&arena, (Build){.no_legs = true, .fingers = true}), NULL);
    CHECK_CONTAINS(legless, "leftUpperLeg");
    CHECK_CONTAINS(legless, "\"bones\"");
    Scene *empty = person_scene(&arena, (Build){0});
    empty->node_count = 0;
    CHECK_CONTAINS(refusal(&arena, empty, NULL), "not a humanoid");
    Scene *collapsed = person_scene(&arena, (Build){0});
    collapsed->nodes[0].local.scale = VEC3_ZERO;
    CHECK_CONTAINS(refusal(&arena, collapsed, NULL), "not a humanoid");
    arena_free(&arena);
}

Test(roles, a_person_whose_hands_are_by_the_feet_is_no_quadruped)
{
    Arena arena = {0};
    Scene *rising = person_scene(&arena, (Build){.on_all_fours = true});
    const Scene *walking = person_scene(&arena, (Build){.seconds = 1});
    rising->animations = walking->animations;
    rising->animation_count = 1;
    must_import(&arena, rising, NULL);
    // Some capture has every bone pointing one way in its zero pose.
    Scene *heap = person_scene(&arena, (Build){.arm_drop = -PI / 2});
    heap->nodes[2].local.rotation = quat_from_axis_angle(VEC3_LEFT, PI);
    must_import(&arena, heap, NULL);
    arena_free(&arena);
}

Test(roles, hands_that_float_without_arms_are_refused_as_such)
{
    Arena arena = {0};
    Scene *scene = person_scene(&arena, (Build){0});
    for (Node *node = scene->nodes; node < scene->nodes + scene->node_count; node++) {
        const Bone bone = joint_name_parse(node->name).bone;
        node->is_joint = bone != BONE_UPPER_ARM && bone != BONE_LOWER_ARM;
        if (bone == BONE_HAND)
            node->parent = 3;
    }
    CHECK_CONTAINS(refusal(&arena, scene, NULL), "no arm (leftUpperArm");
    arena_free(&arena);
}

Test(roles, the_user_has_the_last_word_and_is_told_of_mistakes)
{
    Arena arena = {0};
    const Scene *scene = person_scene(&arena, (Build){.wings = true});
    const RigOptions wings = {.bones = {[BONE_HAND] = "wing2_Left", [BONE_TOES] = ""}};
    const Import import = must_import(&arena, scene, &wings);
    CHECK(import.rig->skeleton.bones[BONE_UPPER_ARM] == joint_named(import.rig, "wing0_Left"));
    CHECK(import.rig->skeleton.bones[BONE_TOES] == NO_JOINT);
    CHECK(import.bone_evidence[BONE_HAND] == EVIDENCE_USER);
    CHECK_CONTAINS(refusal(&arena, scene, &(RigOptions){.bones = {[BONE_HEAD] = "m:Hed"}}),
                   "did you mean \"m:Head\"");
    CHECK_CONTAINS(refusal(&arena, scene, &(RigOptions){.bones = {[BONE_HIPS] = "m:Neck"}}),
                   "does not hang below");
    CHECK_CONTAINS(refusal(&arena, scene, &(RigOptions){.bones = {[BONE_HEAD] = "m:LeftHand"}}),
                   "cannot be both");
    arena_free(&arena);
}

static void check_finite(const Take *take)
{
    for (int i = 0; i < take->frame_count * take->rig->skeleton.joint_count; i++)
        CHECK(vec3_is_finite(take->locals[i].translation) &&
              fabsf(quat_dot(take->locals[i].rotation, take->locals[i].rotation) - 1) < 1e-3f);
}

Test(roles, any_overrides_give_an_error_or_a_rig_that_the_later_steps_can_use)
{
    Random random = {2};
    Arena shared = {0};
    const Take plain = person(&shared, (Build){.fingers = true, .seconds = 0.1f});
    const Scene *scene = person_scene(
        &shared, (Build){.axes = 1, .helpers = true, .fingers = true, .girth = 0.2f, .seconds = 0.1f});
    int accepted = 0;
    for (int i = 0; i < 600; i++) {
        Arena arena = {0};
        RigOptions options = {0};
        for (int k = 0; k <= i % 2; k++)
            options.bones[random_below(&random, BONE_INDEX + 1)] =
                i % 9 ? scene->nodes[random_below(&random, scene->node_count)].name : "";
        Import import;
        Take take;
        if (rig_import(&arena, scene, &options, &import, NULL)) {
            accepted++;
            CHECK(take_import(&arena, &import, 0, &take, NULL));
            rig_stand(&arena, import.rig, &take, 1);
            const Take results[] = {take_retarget(&arena, &plain, import.rig),
                                    take_retarget(&arena, &take, plain.rig), take_mirror(&arena, &take)};
            for (int k = 0; k < 3; k++)
                check_finite(&results[k]);
        }
        arena_free(&arena);
    }
    CHECK(accepted > 20);
    arena_free(&shared);
}

Test(roles, a_files_own_roles_are_believed)
{
    Arena arena = {0};
    Scene *scene = person_scene(&arena, (Build){0});
    const Import plain = must_import(&arena, scene, NULL);
    int declared[BONE_COUNT];
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++)
        declared[bone] = plain.rig->skeleton.bones[bone_mirror(bone)];
    scene->declared_bones = declared;
    const Import swapped = must_import(&arena, scene, NULL);
    CHECK(swapped.rig->skeleton.bones[BONE_HAND] == joint_named(swapped.rig, "m:RightHand"));
    CHECK(swapped.bone_evidence[BONE_HAND] == EVIDENCE_FILE);
    arena_free(&arena);
}

Test(roles, the_bones_that_rigify_leaves_loose_are_hung_where_they_belong)
{
    Arena arena = {0};
    Scene *scene = person_scene(&arena, (Build){.names = CONVENTIONS[4], .axes = 9, .arm_drop = 0.7f});
    const Import whole = must_import(&arena, scene, NULL);
    const EditPose want = edit_pose_make(&arena, whole.rig);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Bone loose[] = {BONE_UPPER_LEG, BONE_SHOULDER, BONE_UPPER_ARM};
        for (int i = 0; i < 3; i++) {
            const int node = edit_pose_joint(&want, bone_on(side, loose[i]));
            scene->nodes[node].parent = NO_JOINT;
            scene->nodes[node].local = want.models[node];
        }
    }
    const Import mended = must_import(&arena, scene, NULL);
    CHECK(rig_same(mended.rig, whole.rig));
    const EditPose got = edit_pose_make(&arena, mended.rig);
    CHECK_VEC3(edit_pose_position(&got, BONE_HAND), edit_pose_position(&want, BONE_HAND), 1e-5);
    arena_free(&arena);
}
