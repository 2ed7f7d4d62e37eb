#include "render/paint.h"

/// The nearest of `size` texels along one axis.
static int texel_at(float coordinate, uint32_t wrap, int size)
{
    if (wrap == AMBLE_WRAP_REPEAT)
        coordinate -= floorf(coordinate);
    else if (wrap == AMBLE_WRAP_MIRROR)
        coordinate = fabsf(coordinate - 2 * floorf(coordinate / 2 + 0.5f));
    return (int)clamp(coordinate * (float)size, 0, (float)size - 1);
}

static Paint multiplied(Paint paint, Vec3 color, float alpha)
{
    return (Paint){vec3_mul(paint.color, color), paint.alpha * alpha};
}

Paint paint_at(const Model *model, const MeshPart *part, const uint32_t *indices, const float barycentric[3])
{
    const Mesh *mesh = &model->mesh;
    Paint paint = {vec3_load(part->color), part->color[3]};
    if (part->image != NO_IMAGE) {
        float uv[2] = {0};
        for (int i = 0; i < 3; i++)
            for (int axis = 0; axis < 2; axis++)
                uv[axis] += barycentric[i] * mesh->vertices[indices[i]].uv[axis];
        const Image *texture = &model->textures[part->image];
        const int x = texel_at(uv[0], part->material.wrap[0], texture->width);
        const int y = texel_at(uv[1], part->material.wrap[1], texture->height);
        paint = multiplied(paint, color_to_linear(image_color(texture, x, y)),
                           (float)texture->pixels[4 * (y * texture->width + x) + 3] / 255);
    }
    if (mesh->colors) {
        // As steps from the first corner, so that a triangle of one colour has exactly that colour.
        const float *first = mesh->colors[indices[0]].channels;
        VertexColor blend = mesh->colors[indices[0]];
        for (int i = 1; i < 3; i++)
            for (int channel = 0; channel < 4; channel++)
                blend.channels[channel] +=
                    barycentric[i] * (mesh->colors[indices[i]].channels[channel] - first[channel]);
        paint = multiplied(paint, vec3_load(blend.channels), blend.channels[3]);
    }
    return paint;
}
