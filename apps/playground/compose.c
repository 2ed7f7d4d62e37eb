// Filling a frame with the playground's scene and debug views.
#include "playground/playground.h"

#include "render/palette.h"

static const float SUN_YAW = 140 * DEGREES;  ///< Behind the left shoulder of whoever looks along +Z.
static const float VIEW_DISTANCE = 3;        ///< Where the view's span is measured.
static const float USUAL_ASPECT = 16.0f / 9; ///< A wider window sees more at the sides, not less above.

View playground_view(const Playground *playground, Point origin)
{
    const amble_camera_view *camera = &playground->camera_view;
    View view = {.yaw = camera->yaw,
                 .pitch = camera->pitch,
                 .distance = VIEW_DISTANCE,
                 .span = 2 * VIEW_DISTANCE * tanf(camera->field_of_view / 2) / USUAL_ASPECT};
    const Vec3 eye = point_sub(point_load(camera->position), origin);
    view.target = vec3_add_scaled(eye, lens_create(&view, 1, 1).forward, VIEW_DISTANCE);
    return view;
}

static RenderScene scene_of(const Playground *playground, Frame *frame)
{
    const Scenario *scenario = playground->simulation->scenario;
    Prop *actor = ARENA_ARRAY(&frame->arena, Prop, 1);
    Matrix *skin = ARENA_ARRAY(&frame->arena, Matrix, playground->body.mesh.skin_count);
    *actor =
        body_prop(playground->controls.on[ACTION_LAYERS] ? &playground->layer_view.model : &playground->body,
                  playground->simulation->pack, &playground->interpolated, frame->origin, skin);
    int count = scenery_prop_count(scenario);
    Prop *scenery = ARENA_ARRAY(&frame->arena, Prop, count + 1 + playground->crowd_view.crowd.count);
    scenery_props(scenario, &playground->scenery, playground->interpolated.time, frame->origin, scenery);
    if (playground->level) {
        const Root shift = {point_sub((Point){0, 0, 0}, frame->origin), 0};
        scenery[count++] = (Prop){.model = &playground->level->model,
                                  .placement = matrix_from_transform(root_transform(shift)),
                                  .tint = 0xffffff};
    }
    if (!timeline_is_open(&playground->timeline))
        count += crowd_view_props(&playground->crowd_view, &playground->body, frame, scenery + count);
    return (RenderScene){actor, scenery, count, scenario->floorless, SUN_YAW};
}

/// The hips and all that hangs from them.
static void draw_skeleton(const Playground *playground, Frame *frame)
{
    const Skeleton *skeleton = &playground->simulation->pack->skeleton;
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        const int parent = skeleton->parents[joint];
        if (parent != NO_JOINT && skeleton_descends(skeleton, parent, skeleton->bones[BONE_HIPS]))
            frame_add_line(frame, snapshot_joint(&playground->interpolated, parent),
                           snapshot_joint(&playground->interpolated, joint), COLOR_INK, true);
    }
}

void playground_compose(const Playground *playground, Frame *frame)
{
    const bool *on = playground->controls.on;
    frame->origin = render_origin(playground->interpolated.position);
    frame->focus = point_sub(playground->interpolated.position, frame->origin);
    frame->view = playground_view(playground, frame->origin);
    frame->from_inside = playground->camera_view.first_person > 0.5f;
    frame->scene = scene_of(playground, frame);
    if (on[ACTION_FOOTPRINTS] && !timeline_is_open(&playground->timeline))
        footprints_draw(&playground->footprints, playground->simulation, playground->interpolated.time,
                        frame);
    if (on[ACTION_SKELETON])
        draw_skeleton(playground, frame);
    const amble_debug *debug = &playground->debug;
    for (const amble_line *line = debug->lines; line < debug->lines + debug->line_count; line++)
        frame_add_line(frame, point_load(line->from), point_load(line->to), line->color, true);
}
