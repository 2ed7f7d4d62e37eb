#include "render/strip.h"

#include "render/palette.h"
#include "render/picture.h"

enum {
    GAP = 4,
    PANEL_WIDTH = STRIP_WIDTH / STRIP_COLUMNS - GAP,
    PANEL_HEIGHT = 300,
    LINE_HEIGHT = 19,
    LABEL_HEIGHT = 2 * LINE_HEIGHT + 2 * GAP,
    ROW_HEIGHT = LABEL_HEIGHT + 2 * (PANEL_HEIGHT + GAP),
};

int strip_height(int frame_count)
{
    return (frame_count + STRIP_COLUMNS - 1) / STRIP_COLUMNS * ROW_HEIGHT;
}

void strip_draw(const Image *image, const Font *font, int top, int index, const StripFrame *frame)
{
    const int x = index % STRIP_COLUMNS * (PANEL_WIDTH + GAP) + GAP / 2;
    const int y = top + index / STRIP_COLUMNS * ROW_HEIGHT;
    Rect line = {x + GAP, y + GAP, PANEL_WIDTH - GAP, LINE_HEIGHT};
    font_draw(font, image, line, COLOR_INK, frame->title);
    line.y += LINE_HEIGHT;
    font_draw(font, image, line, COLOR_FAINT_INK, frame->caption);

    // The first looks at the actor's right side, so that it walks toward the next frame.
    const float turns[] = {PI / 2, PI};
    RenderScene scene = frame->scene;
    scene.sun_yaw = frame->root.yaw - 55 * DEGREES; // Between the two views.
    Arena arena = {0};
    const Image panel = image_create(&arena, PANEL_WIDTH, PANEL_HEIGHT);
    for (int i = 0; i < 2; i++) {
        const View view = {.target = vec3_add_scaled(frame->root.position, VEC3_UP, 0.5f * frame->height),
                           .yaw = frame->root.yaw + turns[i],
                           .pitch = -7 * DEGREES,
                           .distance = 5 * frame->height,
                           .span = 1.25f * frame->height};
        picture_draw(&panel, &scene, &view);
        image_paste(image, &panel, x, y + LABEL_HEIGHT + i * (PANEL_HEIGHT + GAP));
    }
    arena_free(&arena);
}

/// Fills the skin matrices of a pose.
static void pose_mesh(const Skeleton *skeleton, const Mesh *mesh, const Transform *locals, Matrix *skin)
{
    Matrix models[MAX_JOINTS];
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        const Matrix local = matrix_from_transform(locals[joint]);
        const int parent = skeleton->parents[joint];
        models[joint] = parent == NO_JOINT ? local : matrix_mul(&models[parent], &local);
    }
    mesh_skin_matrices(mesh, models, skin);
}

float standing_height(const Skeleton *skeleton, const Mesh *mesh)
{
    Arena arena = {0};
    Matrix *skin = ARENA_ARRAY(&arena, Matrix, mesh->skin_count);
    pose_mesh(skeleton, mesh, skeleton->rest, skin);
    float height = skeleton_joint_model(skeleton, skeleton->rest, skeleton->bones[BONE_HEAD]).translation.y;
    for (int i = 0; i < mesh->vertex_count; i++) {
        const Matrix matrix = vertex_matrix(&mesh->vertices[i], skin);
        height = maximum(matrix_point(&matrix, mesh->vertices[i].position).y, height);
    }
    arena_free(&arena);
    return height;
}
