// Filling a frame with the playground's scene and debug views.
#include "playground/playground.h"

#include "playground/zones.h"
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

static void draw_scene(const Playground *playground, Frame *frame)
{
    const Scenario *scenario = playground->simulation->scenario;
    Prop *actor = ARENA_ARRAY(&frame->arena, Prop, 1);
    Matrix *skin = ARENA_ARRAY(&frame->arena, Matrix, playground->body.mesh.skin_count);
    *actor =
        body_prop(playground->controls.on[ACTION_LAYERS] ? &playground->layer_view.model : &playground->body,
                  playground->simulation->pack, &playground->interpolated, frame->origin, skin);
    frame->scene = (RenderScene){.actor = actor, .floorless = scenario->floorless, .sun_yaw = SUN_YAW};
    const int count = scenery_prop_count(scenario);
    Prop *scenery = ARENA_ARRAY(&frame->arena, Prop, count);
    scenery_props(scenario, &playground->scenery, playground->interpolated.time, frame->origin, scenery);
    for (int i = 0; i < count; i++)
        frame_add_prop(frame, scenery[i]);
    if (playground->level) {
        const Root shift = {point_sub((Point){0, 0, 0}, frame->origin), 0};
        frame_add_prop(frame, (Prop){.model = &playground->level->model,
                                     .placement = matrix_from_transform(root_transform(shift)),
                                     .tint = 0xffffff});
    }
    if (playground->attractions.park) {
        zones_draw(&playground->park, playground->interpolated.time, &playground->scenery.cube, frame);
        gate_draw(&playground->attractions.gate, &playground->park, &playground->scenery.cube, frame);
    }
}

/// A recording holds only the player, so the timeline does not show these.
static void draw_present(const Playground *playground, Frame *frame)
{
    const Simulation *simulation = playground->simulation;
    crowd_view_draw(&playground->crowd_view, &playground->body, frame);
    if (playground->attractions.park)
        partner_draw(&playground->attractions.partner, playground->alpha, frame);
    route_draw(&playground->route, simulation, frame);
    if (playground->controls.on[ACTION_FOOTPRINTS])
        footprints_draw(&playground->footprints, simulation, playground->interpolated.time, frame);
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
    draw_scene(playground, frame);
    if (!timeline_is_open(&playground->timeline))
        draw_present(playground, frame);
    if (on[ACTION_TRAJECTORY] || zones_show_stop(&playground->park, playground->simulation))
        stopping_distance_draw(playground->simulation, frame);
    if (on[ACTION_SKELETON])
        draw_skeleton(playground, frame);
    const amble_debug *debug = &playground->debug;
    for (const amble_line *line = debug->lines; line < debug->lines + debug->line_count; line++)
        frame_add_line(frame, point_load(line->from), point_load(line->to), line->color, true);
}
