#include "playground/gpu.h"

#include "core/support/geometry.h"
#include "playground/gpu_model.h"
#include "playground/shaders.h"
#include "render/palette.h"

#include <float.h>

enum {
    SAMPLES = 4,
    SHADOW_SIZE = 2048,
    SHADOW_MAPS = 2,
    COLOR_ZENITH = 0x6f9fdc,
};

enum {
    UNIT_IMAGE,
    UNIT_SHADOWS,
    UNIT_SKIN
};

static const float SHADOW_SPANS[SHADOW_MAPS] = {12, 70};
static const float SHADOW_DEPTH = 300;
static const float FAR_DEPTH = 400;

/// A framebuffer, and the storage behind it.
typedef struct Target {
    GLuint framebuffer;
    GLuint color;
    GLuint depth;
} Target;

struct Gpu {
    Arena *arena;
    GLuint programs[PROGRAM_COUNT];
    GLuint program; ///< The one in use.
    GpuModel *models;
    int model_count;
    int model_version;
    int width;
    int height;
    Target sampled;
    Target resolved;
    Vec3 sun;
    GLuint shadow_framebuffer;
    GLuint shadows;
    Matrix shadow_projections[SHADOW_MAPS];
    GLuint skin_buffer;
    GLuint line_buffer;
    GLuint line_array;
    GLuint empty_array;
    GLuint panel_texture;
};

typedef struct LineVertex {
    Vec3 position;
    uint8_t paint[4]; ///< Red, green, blue, and whether it is on top.
} LineVertex;

static GLuint bind_new_texture(int unit, GLenum target)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(target, texture);
    return texture;
}

static void create_shadow_maps(Gpu *gpu)
{
    gpu->shadows = bind_new_texture(UNIT_SHADOWS, GL_TEXTURE_2D_ARRAY);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT24, SHADOW_SIZE, SHADOW_SIZE, SHADOW_MAPS, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &gpu->shadow_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, gpu->shadow_framebuffer);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

static void create_streams(Gpu *gpu)
{
    glGenBuffers(1, &gpu->skin_buffer);
    glBindBuffer(GL_TEXTURE_BUFFER, gpu->skin_buffer);
    glBufferData(GL_TEXTURE_BUFFER, sizeof(Matrix), &MATRIX_IDENTITY, GL_STREAM_DRAW);
    bind_new_texture(UNIT_SKIN, GL_TEXTURE_BUFFER);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, gpu->skin_buffer);

    glGenVertexArrays(1, &gpu->empty_array);
    glGenVertexArrays(1, &gpu->line_array);
    glBindVertexArray(gpu->line_array);
    glGenBuffers(1, &gpu->line_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, gpu->line_buffer);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(LineVertex), NULL);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(LineVertex),
                          buffer_offset(offsetof(LineVertex, paint)));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
}

Gpu *gpu_create(Arena *arena, amble_error *error)
{
    Gpu *gpu = ARENA_ARRAY(arena, Gpu, 1);
    gpu->arena = arena;
    if (!programs_create(gpu->programs, error))
        return NULL;
    create_shadow_maps(gpu);
    create_streams(gpu);
    gpu->panel_texture = bind_new_texture(UNIT_IMAGE, GL_TEXTURE_2D); // That unit stays active from here on.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthFunc(GL_LEQUAL);
    return gpu;
}

static void attach_storage(const Gpu *gpu, GLuint *storage, GLenum attachment, GLenum format, int samples)
{
    if (!*storage)
        glGenRenderbuffers(1, storage);
    glBindRenderbuffer(GL_RENDERBUFFER, *storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, gpu->width, gpu->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *storage);
}

static void resize_target(const Gpu *gpu, Target *target, int samples)
{
    if (!target->framebuffer)
        glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    attach_storage(gpu, &target->color, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
    if (samples > 0)
        attach_storage(gpu, &target->depth, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
}

static GLint uniform(const Gpu *gpu, const char *name)
{
    return glGetUniformLocation(gpu->program, name);
}

static void set_vec3(const Gpu *gpu, const char *name, Vec3 v)
{
    glUniform3f(uniform(gpu, name), v.x, v.y, v.z);
}

/// From the world to OpenGL's clip space.
static Matrix projection_of(const Lens *lens, float far)
{
    const float near = NEAREST_DEPTH;
    const Vec3 rows[4] = {
        vec3_scale(lens->right, lens->zoom / lens->center.x),
        vec3_scale(lens->up, lens->zoom / lens->center.y),
        vec3_scale(lens->forward, lens->parallel ? 2 / far : (far + near) / (far - near)),
        lens->parallel ? VEC3_ZERO : lens->forward,
    };
    const float offsets[4] = {0, 0, lens->parallel ? -1 : -2 * far * near / (far - near),
                              lens->parallel ? 1 : 0};
    Matrix matrix;
    for (int row = 0; row < 4; row++) {
        matrix.m[row] = rows[row].x;
        matrix.m[4 + row] = rows[row].y;
        matrix.m[8 + row] = rows[row].z;
        matrix.m[12 + row] = offsets[row] - vec3_dot(rows[row], lens->eye);
    }
    return matrix;
}

/// Sets whatever any program shares with another. OpenGL passes over a uniform that a program lacks.
static void use_program(Gpu *gpu, ShaderProgram program, const Lens *lens)
{
    gpu->program = gpu->programs[program];
    glUseProgram(gpu->program);
    const Matrix projection = projection_of(lens, lens->parallel ? SHADOW_DEPTH : FAR_DEPTH);
    glUniformMatrix4fv(uniform(gpu, "projection"), 1, GL_FALSE, projection.m);
    glUniformMatrix4fv(uniform(gpu, "shadow_projections"), SHADOW_MAPS, GL_FALSE,
                       gpu->shadow_projections[0].m);
    glUniform2f(uniform(gpu, "shadow_texels"), SHADOW_SPANS[0] / SHADOW_SIZE, SHADOW_SPANS[1] / SHADOW_SIZE);
    glUniform1i(uniform(gpu, "image"), UNIT_IMAGE);
    glUniform1i(uniform(gpu, "shadows"), UNIT_SHADOWS);
    glUniform1i(uniform(gpu, "skin"), UNIT_SKIN);
    set_vec3(gpu, "eye", lens->eye);
    set_vec3(gpu, "sun", gpu->sun);
    set_vec3(gpu, "sun_light", SUN_LIGHT);
    set_vec3(gpu, "sky_light", SKY_LIGHT);
    set_vec3(gpu, "ground_light", GROUND_LIGHT);
    set_vec3(gpu, "horizon", color_to_linear(COLOR_HORIZON));
}

static const GpuModel *copy_of(Gpu *gpu, const Model *model)
{
    for (int i = 0; i < gpu->model_count; i++)
        if (gpu->models[i].model == model)
            return &gpu->models[i];
    GpuModel *copy = ARENA_PUSH(gpu->arena, gpu->models, gpu->model_count);
    *copy = gpu_model_create(gpu->arena, model);
    return copy;
}

static void use_prop(const Gpu *gpu, const Prop *prop)
{
    if (prop->skin)
        glBufferData(GL_TEXTURE_BUFFER, prop->model->mesh.skin_count * (GLsizeiptr)sizeof(Matrix), prop->skin,
                     GL_STREAM_DRAW);
    glUniformMatrix4fv(uniform(gpu, "placement"), 1, GL_FALSE, prop->placement.m);
    glUniform1i(uniform(gpu, "skinned"), prop->skin != NULL);
    glUniform1i(uniform(gpu, "gridded"), prop->gridded);
    set_vec3(gpu, "size", matrix_to_transform(&prop->placement).scale);
}

/// Draws a part of the prop in use, where its alpha is from `least` up to `most`. `culled` is GL_BACK,
/// GL_FRONT or GL_NONE.
static void draw_part(Gpu *gpu, const Prop *prop, const MeshPart *part, GLenum culled, float least,
                      float most)
{
    const Vec3 color = vec3_mul(vec3_load(part->color), color_to_linear(prop->tint));
    glUniform4f(uniform(gpu, "part_color"), color.x, color.y, color.z, part->color[3]);
    glUniform2f(uniform(gpu, "alphas"), least, most);
    glUniform1i(uniform(gpu, "textured"), part->image != NO_IMAGE);
    if (culled != GL_NONE) {
        glEnable(GL_CULL_FACE);
        glCullFace(culled);
    }
    gpu_model_draw(copy_of(gpu, prop->model), part);
    glDisable(GL_CULL_FACE);
}

/// The actor counts as the scenery's -1.
static const Prop *prop_at(const RenderScene *scene, int index)
{
    return index < 0 ? scene->actor : &scene->scenery[index];
}

static int first_prop(const Frame *frame, bool for_shadow)
{
    return frame->scene.actor && (for_shadow || !frame->from_inside) ? -1 : 0;
}

/// Draws whatever hides what is behind it. Both sides of a triangle cast a shadow.
static void draw_solids(Gpu *gpu, const Frame *frame, bool for_shadow)
{
    for (int i = first_prop(frame, for_shadow); i < frame->scene.scenery_count; i++) {
        const Prop *prop = prop_at(&frame->scene, i);
        const Mesh *mesh = &prop->model->mesh;
        use_prop(gpu, prop);
        for (const MeshPart *part = mesh->parts; part < mesh->parts + mesh->part_count; part++)
            draw_part(gpu, prop, part, part->material.single_sided && !for_shadow ? GL_BACK : GL_NONE,
                      material_solid_from(&part->material, for_shadow), FLT_MAX);
    }
}

/// Each is a part, and its owner a prop. A skinned prop's parts keep their order.
static BlendedItem *list_blended_items(Gpu *gpu, Arena *arena, const Frame *frame, const Lens *lens,
                                       int *count)
{
    BlendedItem *blended_items = NULL;
    for (int i = first_prop(frame, false); i < frame->scene.scenery_count; i++) {
        const Prop *prop = prop_at(&frame->scene, i);
        const Mesh *mesh = &prop->model->mesh;
        for (int part = 0; part < mesh->part_count; part++) {
            if (mesh->parts[part].material.alpha_mode != AMBLE_ALPHA_BLEND)
                continue;
            const Vec3 middle = prop->skin ? VEC3_ZERO : copy_of(gpu, prop->model)->middles[part];
            *ARENA_PUSH(arena, blended_items, *count) =
                (BlendedItem){i, part, lens_depth(lens, matrix_point(&prop->placement, middle))};
        }
    }
    blended_items_sort(blended_items, *count);
    return blended_items;
}

/// Lays the rest of each blended part over the picture, its far side first.
static void draw_blended_items(Gpu *gpu, const Frame *frame, const Lens *lens)
{
    Arena arena = {0};
    int count = 0;
    const BlendedItem *blended_items = list_blended_items(gpu, &arena, frame, lens, &count);
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    for (int i = 0; i < count; i++) {
        const Prop *prop = prop_at(&frame->scene, blended_items[i].owner);
        const MeshPart *part = &prop->model->mesh.parts[blended_items[i].index];
        const float solid = material_solid_from(&part->material, false);
        use_prop(gpu, prop);
        if (!part->material.single_sided)
            draw_part(gpu, prop, part, GL_FRONT, 0, solid);
        draw_part(gpu, prop, part, GL_BACK, 0, solid);
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    arena_free(&arena);
}

static void draw_surfaces(Gpu *gpu, const Frame *frame, const Lens *lens, bool blended)
{
    use_program(gpu, PROGRAM_SURFACE, lens);
    glUniform1i(uniform(gpu, "blended"), blended);
    // Some drivers clip whenever a shader gives a distance, so the shader decides.
    glUniform1i(uniform(gpu, "has_floor"), !frame->scene.floorless);
    glEnable(GL_CLIP_DISTANCE0);
    if (blended)
        draw_blended_items(gpu, frame, lens);
    else
        draw_solids(gpu, frame, false);
    glDisable(GL_CLIP_DISTANCE0);
}

/// Moves the eye to a whole number of texels from the world's origin, so that shadows' edges do not crawl.
static void snap_to_texels(Lens *lens, Point origin)
{
    const Vec3 axes[] = {lens->right, lens->up};
    for (int i = 0; i < 2; i++) {
        const Point eye = point_add(origin, lens->eye);
        const double texels = (eye.x * axes[i].x + eye.y * axes[i].y + eye.z * axes[i].z) * lens->zoom;
        lens->eye = vec3_add_scaled(lens->eye, axes[i], (float)(round(texels) - texels) / lens->zoom);
    }
}

static void draw_shadows(Gpu *gpu, const Frame *frame)
{
    glBindFramebuffer(GL_FRAMEBUFFER, gpu->shadow_framebuffer);
    glViewport(0, 0, SHADOW_SIZE, SHADOW_SIZE);
    for (int map = 0; map < SHADOW_MAPS; map++) {
        const View view = view_from_sun(gpu->sun, frame->focus, SHADOW_SPANS[map], SHADOW_DEPTH / 2);
        Lens lens = lens_create(&view, SHADOW_SIZE, SHADOW_SIZE);
        snap_to_texels(&lens, frame->origin);
        gpu->shadow_projections[map] = projection_of(&lens, SHADOW_DEPTH);
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, gpu->shadows, 0, map);
        glClear(GL_DEPTH_BUFFER_BIT);
        use_program(gpu, PROGRAM_SHADOW, &lens);
        draw_solids(gpu, frame, true);
    }
}

/// Fills whatever no prop covers. Props are cut off at the floor, so it needs no depth of its own.
static void draw_backdrop(Gpu *gpu, const RenderScene *scene, const Lens *lens)
{
    use_program(gpu, PROGRAM_BACKDROP, lens);
    set_vec3(gpu, "forward", lens->forward);
    set_vec3(gpu, "right", vec3_scale(lens->right, lens->center.x / lens->zoom));
    set_vec3(gpu, "up", vec3_scale(lens->up, lens->center.y / lens->zoom));
    set_vec3(gpu, "color", color_to_linear(COLOR_FLOOR));
    set_vec3(gpu, "zenith", color_to_linear(COLOR_ZENITH));
    glUniform1i(uniform(gpu, "has_floor"), !scene->floorless);
    glBindVertexArray(gpu->empty_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

/// Two triangles that face the eye, as core OpenGL has no wide lines.
static void make_ribbon(const Line *line, const Lens *lens, float pixels, LineVertex ribbon[6])
{
    static const int CORNERS[6][2] = {{0, -1}, {0, 1}, {1, 1}, {0, -1}, {1, 1}, {1, -1}};
    const Vec3 square = vec3_cross(vec3_sub(line->to, line->from), vec3_sub(line->from, lens->eye));
    const Vec3 across = vec3_scale(vec3_direction(square, lens->up), pixels / 2 / lens->zoom);
    for (int i = 0; i < 6; i++) {
        const Vec3 end = CORNERS[i][0] ? line->to : line->from;
        ribbon[i] =
            (LineVertex){vec3_add_scaled(end, across, (float)CORNERS[i][1] * fabsf(lens_depth(lens, end))),
                         {(uint8_t)(line->color >> 16), (uint8_t)(line->color >> 8), (uint8_t)line->color,
                          line->on_top ? 255 : 0}};
    }
}

static void draw_lines(Gpu *gpu, const Frame *frame, const Lens *lens)
{
    Arena arena = {0};
    LineVertex *vertices = ARENA_ARRAY(&arena, LineVertex, 6 * frame->line_count);
    for (int i = 0; i < frame->line_count; i++)
        make_ribbon(&frame->lines[i], lens, LINE_WIDTH * frame->scale, &vertices[6 * i]);
    use_program(gpu, PROGRAM_LINE, lens);
    glBindVertexArray(gpu->line_array);
    glBindBuffer(GL_ARRAY_BUFFER, gpu->line_buffer);
    glBufferData(GL_ARRAY_BUFFER, 6 * frame->line_count * (GLsizeiptr)sizeof(LineVertex), vertices,
                 GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, 6 * frame->line_count);
    arena_free(&arena);
}

static void draw_panels(Gpu *gpu, const Frame *frame, const Lens *lens)
{
    use_program(gpu, PROGRAM_PANEL, lens);
    glBindVertexArray(gpu->empty_array);
    glBindTexture(GL_TEXTURE_2D, gpu->panel_texture);
    glEnable(GL_BLEND);
    for (const Panel *panel = frame->panels; panel < frame->panels + frame->panel_count; panel++) {
        const Image *image = &panel->image;
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     image->pixels);
        glViewport(panel->x, frame->height - panel->y - image->height, image->width, image->height);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    glDisable(GL_BLEND);
}

static void copy_target(const Gpu *gpu, GLuint from, GLuint to)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, gpu->width, gpu->height, 0, 0, gpu->width, gpu->height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

void gpu_draw(Gpu *gpu, const Frame *frame)
{
    while (gpu->model_version != frame->model_version && gpu->model_count > 0)
        gpu_model_destroy(&gpu->models[--gpu->model_count]);
    gpu->model_version = frame->model_version;
    if (frame->width != gpu->width || frame->height != gpu->height) {
        gpu->width = frame->width;
        gpu->height = frame->height;
        resize_target(gpu, &gpu->sampled, SAMPLES);
        resize_target(gpu, &gpu->resolved, 0);
    }
    gpu->sun = sun_direction(frame->scene.sun_yaw);
    glEnable(GL_DEPTH_TEST);
    draw_shadows(gpu, frame);

    const Lens lens = lens_create(&frame->view, frame->width, frame->height);
    glBindFramebuffer(GL_FRAMEBUFFER, gpu->sampled.framebuffer);
    glViewport(0, 0, frame->width, frame->height);
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_surfaces(gpu, frame, &lens, false);
    draw_backdrop(gpu, &frame->scene, &lens);
    draw_surfaces(gpu, frame, &lens, true);
    draw_lines(gpu, frame, &lens);
    glDisable(GL_DEPTH_TEST);

    copy_target(gpu, gpu->sampled.framebuffer, gpu->resolved.framebuffer);
    draw_panels(gpu, frame, &lens);
}

void gpu_show(const Gpu *gpu)
{
    copy_target(gpu, gpu->resolved.framebuffer, 0);
}

void gpu_read(const Gpu *gpu, const Image *image)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, gpu->resolved.framebuffer);
    for (int row = 0; row < image->height; row++)
        glReadPixels(0, image->height - 1 - row, image->width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     image->pixels + 4 * (size_t)row * (size_t)image->width);
}
