#include "cli/outputs.h"

#include <stdlib.h>
#include <string.h>

json_t *read_trace(Arena *arena, const char *name)
{
    json_t *lines = json_array();
    const char *text = file_text(arena, scratch_path(arena, name));
    while (*text) {
        const size_t length = strcspn(text, "\n");
        CHECK(text[length] == '\n');
        CHECK(json_array_append_new(lines, json_loadb(text, length, 0, NULL)) == 0);
        text += length + 1;
    }
    return lines;
}

Vec3 vec3_of_json(const json_t *list)
{
    float values[3];
    CHECK(json_array_size(list) == 3);
    for (size_t axis = 0; axis < 3; axis++)
        values[axis] = (float)json_number_value(json_array_get(list, axis));
    return vec3_load(values);
}

Vec3 printed_position(const char *output, const char *joint)
{
    json_t *pose = json_loads(output, 0, NULL);
    const Vec3 position = vec3_of_json(json_object_get(pose, joint));
    json_decref(pose);
    return position;
}

Vec3 last_position(Arena *arena, const char *name)
{
    json_t *trace = read_trace(arena, name);
    const Vec3 position =
        vec3_of_json(json_object_get(json_array_get(trace, json_array_size(trace) - 1), "position"));
    json_decref(trace);
    return position;
}

Image read_picture(Arena *arena, const char *name)
{
    Image image;
    CHECK(image_decode(arena, read_whole(arena, scratch_path(arena, name)), &image, NULL));
    return image;
}

int count_pixels(const Image *image, Color color, int tolerance)
{
    int count = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        bool near = true;
        for (int channel = 0; channel < 3; channel++)
            near &=
                abs(image->pixels[4 * i + channel] - (int)(color >> (16 - 8 * channel) & 0xff)) <= tolerance;
        count += near;
    }
    return count;
}
