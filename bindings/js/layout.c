// The compiler's own sizes, offsets and constants, by name, so that JavaScript holds no copy of them.
#include <amble/camera.h>
#include <amble/overlay.h>
#include <amble/world.h>

/// JavaScript reads a row as three 32-bit words.
typedef struct Row {
    const char *name;
    const char *type; ///< Of a field, or of its items if it is an array; otherwise "".
    uint32_t value;   ///< A struct's size, a field's offset or a constant.
} Row;
_Static_assert(sizeof(Row) == 3 * sizeof(void *), "a row is three words");

// clang-format off
#define TYPE(x) _Generic((x), float: "f32", double: "f64", int32_t: "i32", uint32_t: "u32", uint64_t: "u64", \
                              uint16_t: "u16")
#define STRUCT(name)          {#name, "", sizeof(name)}
#define CONSTANT(name)        {#name, "", name}
#define NUMBER(owner, field)  {#owner "." #field, TYPE(((owner *)0)->field), offsetof(owner, field)}
#define ARRAY(owner, field)   {#owner "." #field, TYPE(((owner *)0)->field[0]), offsetof(owner, field)}
#define POINTER(owner, field) {#owner "." #field, "u32", offsetof(owner, field)}

// Poses reach JavaScript as plain arrays of floats.
_Static_assert(sizeof(amble_transform) == 10 * sizeof(float), "a transform is 10 floats");
_Static_assert(sizeof(amble_matrix) == 16 * sizeof(float), "a matrix is 16 floats");

static const Row ROWS[] = {
    STRUCT(amble_error),

    STRUCT(amble_joint), NUMBER(amble_joint, parent), POINTER(amble_joint, name),
        ARRAY(amble_joint, rest.translation), ARRAY(amble_joint, rest.rotation), ARRAY(amble_joint, rest.scale),
        POINTER(amble_joint, source_name), NUMBER(amble_joint, source_node),
    STRUCT(amble_overlay), POINTER(amble_overlay, name),
    STRUCT(amble_mesh), NUMBER(amble_mesh, skin_joint_count), NUMBER(amble_mesh, vertex_count),
        NUMBER(amble_mesh, index_count), POINTER(amble_mesh, vertices), POINTER(amble_mesh, indices),
        POINTER(amble_mesh, colors),
    STRUCT(amble_vertex), ARRAY(amble_vertex, position), ARRAY(amble_vertex, normal), ARRAY(amble_vertex, uv),
        ARRAY(amble_vertex, joints), ARRAY(amble_vertex, weights),
    STRUCT(amble_skin_joint), NUMBER(amble_skin_joint, joint), ARRAY(amble_skin_joint, inverse_bind.m),
    STRUCT(amble_mesh_part), NUMBER(amble_mesh_part, first_index), NUMBER(amble_mesh_part, index_count),
        NUMBER(amble_mesh_part, image_size), POINTER(amble_mesh_part, image), ARRAY(amble_mesh_part, color),
        NUMBER(amble_mesh_part, alpha_mode), NUMBER(amble_mesh_part, alpha_cutoff),
        NUMBER(amble_mesh_part, double_sided), ARRAY(amble_mesh_part, wrap), NUMBER(amble_mesh_part, nearest),

    STRUCT(amble_archetype_desc), NUMBER(amble_archetype_desc, controller), POINTER(amble_archetype_desc, pack),
        POINTER(amble_archetype_desc, sibling),
    STRUCT(amble_placement), ARRAY(amble_placement, position), NUMBER(amble_placement, yaw),
    STRUCT(amble_context), NUMBER(amble_context, dt), POINTER(amble_context, archetype),
        POINTER(amble_context, scratch), POINTER(amble_context, collision),
    STRUCT(amble_input), ARRAY(amble_input, move), NUMBER(amble_input, view_yaw), NUMBER(amble_input, view_pitch),
        NUMBER(amble_input, gait), NUMBER(amble_input, facing), NUMBER(amble_input, buttons),
        NUMBER(amble_input, overlay),
    STRUCT(amble_pose), POINTER(amble_pose, local), POINTER(amble_pose, model), POINTER(amble_pose, skin),
    STRUCT(amble_motion), NUMBER(amble_motion, mode), ARRAY(amble_motion, position), ARRAY(amble_motion, velocity),
        NUMBER(amble_motion, yaw), NUMBER(amble_motion, ground_body), NUMBER(amble_motion, crouched),
    STRUCT(amble_event), NUMBER(amble_event, kind), POINTER(amble_event, name), ARRAY(amble_event, position),
        NUMBER(amble_event, foot), NUMBER(amble_event, surface), NUMBER(amble_event, id), NUMBER(amble_event, body),
        NUMBER(amble_event, duration),
    STRUCT(amble_held), NUMBER(amble_held, overlay), NUMBER(amble_held, presence), NUMBER(amble_held, aiming),
        ARRAY(amble_held, model.translation), ARRAY(amble_held, model.rotation), ARRAY(amble_held, model.scale),

    STRUCT(amble_world_desc), NUMBER(amble_world_desc, has_floor), NUMBER(amble_world_desc, floor_surface),
    STRUCT(amble_box), NUMBER(amble_box, body), NUMBER(amble_box, surface), ARRAY(amble_box, center),
        ARRAY(amble_box, extent), ARRAY(amble_box, rotation),
    STRUCT(amble_triangles), NUMBER(amble_triangles, body), NUMBER(amble_triangles, surface),
        NUMBER(amble_triangles, vertex_count), NUMBER(amble_triangles, triangle_count),
        POINTER(amble_triangles, vertices), POINTER(amble_triangles, indices),
    STRUCT(amble_frame), ARRAY(amble_frame, position), ARRAY(amble_frame, rotation),

    STRUCT(amble_camera_subject), NUMBER(amble_camera_subject, flags), ARRAY(amble_camera_subject, head),
        POINTER(amble_camera_subject, motion), POINTER(amble_camera_subject, input),
        POINTER(amble_camera_subject, collision),
    STRUCT(amble_camera_view), NUMBER(amble_camera_view, first_person), ARRAY(amble_camera_view, position),
        NUMBER(amble_camera_view, yaw), NUMBER(amble_camera_view, pitch), NUMBER(amble_camera_view, field_of_view),

    CONSTANT(AMBLE_ALPHA_OPAQUE), CONSTANT(AMBLE_ALPHA_MASK), CONSTANT(AMBLE_ALPHA_BLEND),
    CONSTANT(AMBLE_WRAP_REPEAT), CONSTANT(AMBLE_WRAP_CLAMP), CONSTANT(AMBLE_WRAP_MIRROR),
    CONSTANT(AMBLE_CONTROLLER_MATCHING), CONSTANT(AMBLE_CONTROLLER_LAYERED), CONSTANT(AMBLE_CONTROLLER_DISTANCE),
    CONSTANT(AMBLE_GAIT_WALK), CONSTANT(AMBLE_GAIT_RUN), CONSTANT(AMBLE_GAIT_SPRINT),
    CONSTANT(AMBLE_FACING_MOVEMENT), CONSTANT(AMBLE_FACING_VIEW), CONSTANT(AMBLE_FACING_AIM),
        CONSTANT(AMBLE_FACING_FIRST_PERSON),
    CONSTANT(AMBLE_BUTTON_CROUCH), CONSTANT(AMBLE_BUTTON_JUMP), CONSTANT(AMBLE_BUTTON_ROLL),
        CONSTANT(AMBLE_BUTTON_RAGDOLL), CONSTANT(AMBLE_BUTTON_SLIDE),
    CONSTANT(AMBLE_MODE_GROUND), CONSTANT(AMBLE_MODE_AIR), CONSTANT(AMBLE_MODE_TRAVERSE), CONSTANT(AMBLE_MODE_ROLL),
        CONSTANT(AMBLE_MODE_RAGDOLL), CONSTANT(AMBLE_MODE_GETUP), CONSTANT(AMBLE_MODE_SLIDE),
    CONSTANT(AMBLE_EVENT_CLIP), CONSTANT(AMBLE_EVENT_FOOTSTEP), CONSTANT(AMBLE_EVENT_CRUSH),
    CONSTANT(AMBLE_EVENT_WINDOW_END),
    CONSTANT(AMBLE_CAMERA_FIRST_PERSON), CONSTANT(AMBLE_CAMERA_LEFT_SHOULDER), CONSTANT(AMBLE_CAMERA_CUT),
    {0},
};
// clang-format on

/// The last row has no name.
const Row *layout_rows(void);

const Row *layout_rows(void)
{
    return ROWS;
}
