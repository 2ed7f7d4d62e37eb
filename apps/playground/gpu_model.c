#include "playground/gpu_model.h"

#include "base/memory.h"

enum {
    COLOR_ATTRIBUTE = 5
};

static GLuint upload_texture(const Image *image)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, image->width, image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image->pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

static GLuint upload_buffer(GLenum target, const void *items, int count, size_t item_size)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)((size_t)count * item_size), items, GL_STATIC_DRAW);
    return buffer;
}

static Vec3 *find_middles(Arena *arena, const Mesh *mesh)
{
    Vec3 *middles = ARENA_ARRAY(arena, Vec3, mesh->part_count);
    for (int part = 0; part < mesh->part_count; part++) {
        const Range run = mesh->parts[part].indices;
        for (uint32_t i = 0; i < run.count; i++)
            middles[part] = vec3_add_scaled(
                middles[part], mesh->vertices[mesh->indices[run.first + i]].position, 1 / (float)run.count);
    }
    return middles;
}

GpuModel gpu_model_create(Arena *arena, const Model *model)
{
    const Mesh *mesh = &model->mesh;
    GpuModel copy = {.model = model,
                     .textures = ARENA_ARRAY(arena, GLuint, mesh->image_count),
                     .texture_count = mesh->image_count,
                     .middles = find_middles(arena, mesh)};
    glGenVertexArrays(1, &copy.vertex_array);
    glBindVertexArray(copy.vertex_array);
    copy.buffers[0] = upload_buffer(GL_ARRAY_BUFFER, mesh->vertices, mesh->vertex_count, sizeof(Vertex));
    copy.buffers[1] =
        upload_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices, mesh->index_count, sizeof(uint32_t));
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                          buffer_offset(offsetof(Vertex, position)));
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), buffer_offset(offsetof(Vertex, normal)));
    glVertexAttribPointer(2, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), buffer_offset(offsetof(Vertex, uv)));
    glVertexAttribIPointer(3, 4, GL_UNSIGNED_SHORT, sizeof(Vertex), buffer_offset(offsetof(Vertex, joints)));
    glVertexAttribPointer(4, 4, GL_FLOAT, GL_FALSE, sizeof(Vertex), buffer_offset(offsetof(Vertex, weights)));
    for (GLuint attribute = 0; attribute < COLOR_ATTRIBUTE; attribute++)
        glEnableVertexAttribArray(attribute);
    if (mesh->colors) {
        copy.buffers[2] =
            upload_buffer(GL_ARRAY_BUFFER, mesh->colors, mesh->vertex_count, sizeof(VertexColor));
        glVertexAttribPointer(COLOR_ATTRIBUTE, 4, GL_FLOAT, GL_FALSE, 0, NULL);
        glEnableVertexAttribArray(COLOR_ATTRIBUTE);
    }
    for (int i = 0; i < mesh->image_count; i++)
        copy.textures[i] = upload_texture(&model->textures[i]);
    return copy;
}

void gpu_model_destroy(const GpuModel *copy)
{
    glDeleteVertexArrays(1, &copy->vertex_array);
    glDeleteBuffers(COUNT_OF(copy->buffers), copy->buffers);
    glDeleteTextures(copy->texture_count, copy->textures);
}

static void bind_texture(GLuint texture, const Material *material)
{
    static const GLint WRAPS[] = {[AMBLE_WRAP_REPEAT] = GL_REPEAT,
                                  [AMBLE_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [AMBLE_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, WRAPS[material->wrap[0]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, WRAPS[material->wrap[1]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, material->nearest ? GL_NEAREST : GL_LINEAR);
}

void gpu_model_draw(const GpuModel *copy, const MeshPart *part)
{
    glBindVertexArray(copy->vertex_array);
    if (!copy->model->mesh.colors)
        glVertexAttrib4f(COLOR_ATTRIBUTE, 1, 1, 1, 1);
    if (part->image != NO_IMAGE)
        bind_texture(copy->textures[part->image], &part->material);
    glDrawElements(GL_TRIANGLES, (GLsizei)part->indices.count, GL_UNSIGNED_INT,
                   buffer_offset(part->indices.first * sizeof(uint32_t)));
}
