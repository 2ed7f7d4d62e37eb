#include "formats/fbx_sample.h"

static const char *or_nothing(const char *text)
{
    return text ? text : "";
}

const char *fbx_text(Arena *arena, FbxParts parts)
{
    static const char format[] = "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n%s}\n"
                                 "GlobalSettings: {\nProperties70: {\n%s}\n}\n"
                                 "Objects: {\n"
                                 "Model: 1, \"Model::Base\", \"LimbNode\" {\nProperties70: {\n%s}\n}\n"
                                 "Model: 2, \"Model::Tip\", \"LimbNode\" {\nProperties70: {\n"
                                 "P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",100,0,0\n%s}\n}\n"
                                 "%s}\n"
                                 "Connections: {\nC: \"OO\",1,0\nC: \"OO\",2,1\n%s}\n%s";
    return arena_format(arena, format, or_nothing(parts.header), or_nothing(parts.settings),
                        or_nothing(parts.base), or_nothing(parts.tip), or_nothing(parts.objects),
                        or_nothing(parts.connections), or_nothing(parts.sections));
}

Scene fbx_scene(Arena *arena, FbxParts parts)
{
    return must_read(arena, "a.fbx", fbx_text(arena, parts));
}

Quat euler(float x, float y, float z)
{
    return quat_mul(quat_from_axis_angle(VEC3_FORWARD, z * DEGREES),
                    quat_mul(quat_from_yaw(y * DEGREES), quat_from_axis_angle(VEC3_LEFT, x * DEGREES)));
}
