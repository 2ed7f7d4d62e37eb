#include "playground/gpu_model.h"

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

static void upload_buffer(GLenum target, const void *items, int count, size_t item_size)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)((size_t)count * item_size), items, GL_STATIC_DRAW);
}

GpuModel gpu_model_create(Arena *arena, const Model *model)
{
    const Mesh *mesh = &model->mesh;
    GpuModel copy = {.model = model, .textures = ARENA_ARRAY(arena, GLuint, mesh->image_count)};
    glGenVertexArrays(1, &copy.vertex_array);
    glBindVertexArray(copy.vertex_array);
    upload_buffer(GL_ARRAY_BUFFER, mesh->vertices, mesh->vertex_count, sizeof(Vertex));
    upload_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices, mesh->index_count, sizeof(uint32_t));
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                          buffer_offset(offsetof(Vertex, position)));
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), buffer_offset(offsetof(Vertex, normal)));
    glVertexAttribPointer(2, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), buffer_offset(offsetof(Vertex, uv)));
    glVertexAttribIPointer(3, 4, GL_UNSIGNED_SHORT, sizeof(Vertex), buffer_offset(offsetof(Vertex, joints)));
    glVertexAttribPointer(4, 4, GL_FLOAT, GL_FALSE, sizeof(Vertex), buffer_offset(offsetof(Vertex, weights)));
    for (GLuint attribute = 0; attribute < 5; attribute++)
        glEnableVertexAttribArray(attribute);
    for (int i = 0; i < mesh->image_count; i++)
        copy.textures[i] = upload_texture(&model->textures[i]);
    return copy;
}

void gpu_model_draw(const GpuModel *copy, const MeshPart *part)
{
    glBindVertexArray(copy->vertex_array);
    if (part->image != NO_IMAGE)
        glBindTexture(GL_TEXTURE_2D, copy->textures[part->image]);
    glDrawElements(GL_TRIANGLES, (GLsizei)part->indices.count, GL_UNSIGNED_INT,
                   buffer_offset(part->indices.first * sizeof(uint32_t)));
}
