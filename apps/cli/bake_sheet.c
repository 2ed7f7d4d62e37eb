#include "cli/bake_sheet.h"

#include "core/support/text.h"
#include "pose/constrain.h"
#include "pose/pose.h"
#include "render/palette.h"
#include "render/picture.h"
#include "render/strip.h"
#include "scenario/body.h"

enum {
    SIDE_FRAMES = 7, ///< Evenly through the clip. One more shows its first frame from the front.
    GAP = 4,
    PANEL_SIZE = CLIP_ROW_HEIGHT - GAP,
    TEXT_WIDTH = STRIP_WIDTH - (SIDE_FRAMES + 1) * CLIP_ROW_HEIGHT,
    LINE_HEIGHT = 20,
    TITLE_HEIGHT = 32,
};

typedef struct Painter {
    Arena *arena;
    const amble_pack *pack;
    Image image;
    Image panel;
    const Font *font;
    Model model;
    float height; ///< The character's standing height, in metres.
} Painter;

/// Breaks at spaces, and gives the top of the line after the last.
static int draw_wrapped(const Painter *painter, int top, Color color, const char *text)
{
    char *rest = arena_format(painter->arena, "%s", text_printable(painter->arena, text));
    while (rest) {
        char *cut = NULL;
        while (font_width(painter->font, rest) > TEXT_WIDTH - 4 * GAP && strrchr(rest, ' ')) {
            char *earlier = strrchr(rest, ' ');
            if (cut)
                *cut = ' ';
            cut = earlier;
            *cut = 0;
        }
        font_draw(painter->font, &painter->image, (Rect){2 * GAP, top, TEXT_WIDTH - 3 * GAP, LINE_HEIGHT},
                  color, rest);
        top += LINE_HEIGHT;
        rest = cut ? cut + 1 : NULL;
    }
    return top;
}

/// The camera follows the root along, and keeps the direction from which it saw the first frame.
static void draw_panel(const Painter *painter, const Clip *clip, float time, float yaw, int left, int top)
{
    const amble_pack *pack = painter->pack;
    const RigBinding binding = rig_bind(pack, pose_kernels(simd_best_level()));
    Arena scratch = {0};
    Pose *pose = arena_allocate(&scratch, 1, pose_size(pack->skeleton.joint_count));
    Matrix *models = ARENA_ARRAY(&scratch, Matrix, pack->skeleton.joint_count);
    Matrix *skin = ARENA_ARRAY(&scratch, Matrix, painter->model.mesh.skin_count);
    pose_sample(&binding, clip, time, pose);
    ModelPose model;
    model_pose_begin(&model, &binding, pose);
    pose_constrain(&model);
    binding.kernels->to_model(models, pose, &pack->skeleton);
    mesh_skin_matrices(&painter->model.mesh, models, skin);
    const Root root = clip_root_step(pack, clip, 0, time);
    const Prop actor = {&painter->model, matrix_from_transform(root_transform(root)), skin, .tint = 0xffffff};
    const View view = {.target = vec3_add_scaled(root.position, VEC3_UP, 0.5f * painter->height),
                       .yaw = yaw,
                       .pitch = -7 * DEGREES,
                       .distance = 5 * painter->height,
                       .span = 1.25f * painter->height};
    picture_draw(&painter->panel, &(RenderScene){.actor = &actor, .sun_yaw = -55 * DEGREES}, &view);
    image_paste(&painter->image, &painter->panel, left, top);
    arena_free(&scratch);
}

static void draw_row(const Painter *painter, const ClipOutcome *outcome, int top)
{
    const Clip *clip = &painter->pack->clips[outcome->clip];
    const float step = clip_duration(clip) / (clip_loops(clip) ? SIDE_FRAMES : SIDE_FRAMES - 1);
    for (int i = 0; i <= SIDE_FRAMES; i++)
        draw_panel(painter, clip, i < SIDE_FRAMES ? step * (float)i : 0, i < SIDE_FRAMES ? PI / 2 : PI,
                   TEXT_WIDTH + i * CLIP_ROW_HEIGHT, top);
    const char *title = arena_format(painter->arena, "%s (%.2f s)", pack_text(painter->pack, clip->name),
                                     (double)clip_duration(clip));
    int line = draw_wrapped(painter, top + GAP, COLOR_INK, title);
    line = draw_wrapped(painter, line, outcome->fix ? COLOR_FAINT_INK : COLOR_INK, outcome->use);
    line = draw_wrapped(painter, line + GAP, COLOR_FAINT_INK, outcome->reason);
    if (outcome->fix)
        draw_wrapped(painter, line + GAP, COLOR_FAINT_INK, outcome->fix);
}

bool bake_sheet_write(Arena *arena, const Baked *baked, const char *path, amble_error *error)
{
    amble_pack *pack = amble_pack_read(baked->pack.data, baked->pack.size, path, NULL, error);
    if (!pack)
        return false;
    const int rows = int_min(baked->outcome_count, MAX_CLIP_ROWS);
    const Mesh mesh = body_mesh(arena, pack);
    const Painter painter = {arena,
                             pack,
                             image_create(arena, STRIP_WIDTH, TITLE_HEIGHT + rows * CLIP_ROW_HEIGHT),
                             image_create(arena, PANEL_SIZE, PANEL_SIZE),
                             font_create(arena, STRIP_FONT_HEIGHT),
                             model_create(arena, &mesh),
                             standing_height(&pack->skeleton, &mesh)};
    image_fill(&painter.image, (Rect){0, 0, painter.image.width, painter.image.height}, 0, COLOR_PAPER, 1);
    font_draw(painter.font, &painter.image, (Rect){2 * GAP, 2 * GAP, STRIP_WIDTH, LINE_HEIGHT}, COLOR_INK,
              arena_format(arena, "%d of your %d clips, from the side and then from the front", rows,
                           baked->outcome_count));
    for (int row = 0; row < rows; row++)
        draw_row(&painter, &baked->outcomes[row], TITLE_HEIGHT + row * CLIP_ROW_HEIGHT);
    amble_pack_destroy(pack);
    return image_write_png(&painter.image, path, error);
}
