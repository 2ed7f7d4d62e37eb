#include "formats/manifest/table.h"

#include "core/support/text.h"
#include "formats/json/writer.h"

static const double FURTHEST_SOCKET = 10; ///< Metres.

const char *field_location(Field field)
{
    return arena_format(field.document->arena, "%s: %s", field.document->path, field.path);
}

static Vec3 read_vector(Field field, double limit)
{
    float values[3] = {0};
    field_floats(field, values, 3, limit);
    return vec3_load(values);
}

void manifest_read_offset(Field object, Vec3 *position, Vec3 *angles)
{
    *position = read_vector(field_get(object, "position"), FURTHEST_SOCKET);
    *angles = read_vector(field_get(object, "rotation"), 360);
}

static json_t *json_of_vector(Vec3 v)
{
    return json_pack("[ooo]", json_of_float(v.x), json_of_float(v.y), json_of_float(v.z));
}

json_t *json_of_offset(Vec3 position, Vec3 angles)
{
    return json_pack("{so so}", "position", json_of_vector(position), "rotation", json_of_vector(angles));
}

json_t *json_of_values(const NamedValue *values, int count)
{
    json_t *object = json_object();
    for (int i = 0; i < count; i++)
        json_put(object, values[i].name, json_of_float(values[i].value));
    return object;
}
