#include "playground/frame.h"

#include "render/picture.h"

void frame_add_prop(Frame *frame, Prop prop)
{
    *ARENA_PUSH(&frame->arena, frame->props, frame->scene.scenery_count) = prop;
    frame->scene.scenery = frame->props;
}

void frame_add_box(Frame *frame, const Box *box, const Model *cube, double time)
{
    Prop prop = box_prop(box, cube, time, frame->origin);
    prop.gridded = false;
    frame_add_prop(frame, prop);
}

void frame_add_line(Frame *frame, Point from, Point to, Color color, bool on_top)
{
    *ARENA_PUSH(&frame->arena, frame->lines, frame->line_count) =
        (Line){point_sub(from, frame->origin), point_sub(to, frame->origin), color, on_top};
}

void frame_draw(const Frame *frame, const Image *image)
{
    RenderScene scene = frame->scene;
    scene.actor = frame->from_inside ? NULL : scene.actor;
    picture_draw(image, &scene, &frame->view);
    const Lens lens = lens_create(&frame->view, image->width, image->height);
    for (const Line *line = frame->lines; line < frame->lines + frame->line_count; line++)
        lens_stroke(&lens, image, line->from, line->to, LINE_WIDTH * frame->scale, line->color);
    for (const Panel *panel = frame->panels; panel < frame->panels + frame->panel_count; panel++)
        image_overlay(image, &panel->image, panel->x, panel->y);
}
