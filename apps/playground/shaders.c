#include "playground/shaders.h"

static const char MESH_VERTEX[] =
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec2 uv;\n"
    "layout(location = 3) in uvec4 joints;\n"
    "layout(location = 4) in vec4 weights;\n"
    "layout(location = 5) in vec4 vertex_color;\n"
    "uniform mat4 projection, placement;\n"
    "uniform bool skinned;\n"
    "uniform samplerBuffer skin;\n"
    "out vec3 world_pos, facing, local_pos, own_facing;\n"
    "out vec2 texel;\n"
    "out vec4 tint;\n"
    "mat4 joint(uint index) {\n"
    "    int at = 4 * int(index);\n"
    "    return mat4(texelFetch(skin, at), texelFetch(skin, at + 1),\n"
    "                texelFetch(skin, at + 2), texelFetch(skin, at + 3));\n"
    "}\n"
    "uniform bool has_floor;\n"
    "void main() {\n"
    "    mat4 world = placement;\n"
    "    if (skinned)\n"
    "        world *= weights.x * joint(joints.x) + weights.y * joint(joints.y) +\n"
    "                 weights.z * joint(joints.z) + weights.w * joint(joints.w);\n"
    "    world_pos = (world * vec4(position, 1)).xyz;\n"
    "    facing = mat3(world) * normal;\n"
    "    local_pos = position;\n"
    "    own_facing = normal;\n"
    "    texel = uv;\n"
    "    tint = vertex_color;\n"
    // The margin keeps a level's own ground at y = 0.
    "    gl_ClipDistance[0] = has_floor ? world_pos.y + 0.002 : 1.0;\n"
    "    gl_Position = projection * vec4(world_pos, 1);\n"
    "}\n";

/// A mesh's colour before it is lit, and whether its alpha is among those that are being drawn.
#define PAINT                                                                                     \
    "in vec2 texel;\n"                                                                            \
    "in vec4 tint;\n"                                                                             \
    "uniform vec4 part_color;\n"                                                                  \
    "uniform vec2 alphas;\n"                                                                      \
    "uniform bool textured;\n"                                                                    \
    "uniform sampler2D image;\n"                                                                  \
    "vec4 paint() { return part_color * tint * (textured ? texture(image, texel) : vec4(1)); }\n" \
    "bool is_drawn(float alpha) { return alpha + 1e-5 >= alphas.x && alpha + 1e-5 < alphas.y; }\n"

static const char SHADOW_FRAGMENT[] = PAINT "void main() {\n"
                                            "    if (alphas.x > 0.0 && !is_drawn(paint().a))\n"
                                            "        discard;\n"
                                            "}\n";

/// Goes before the two fragment shaders that light a surface.
static const char LIGHTING[] =
    "uniform vec3 eye, sun, sun_light, sky_light, ground_light, horizon;\n"
    "uniform mat4 shadow_projections[2];\n"
    "uniform vec2 shadow_texels;\n" // The metres that a texel covers in each map.
    "uniform sampler2DArrayShadow shadows;\n"
    "out vec4 pixel;\n"
    "vec3 in_shadow_map(int map, vec3 at, vec3 normal) {\n"
    "    return (shadow_projections[map] * vec4(at + normal * 2.5 * shadow_texels[map], 1)).xyz;\n"
    "}\n"
    "float shadow_filter(int map, vec3 spot) {\n"
    "    vec2 reach = 0.75 / vec2(textureSize(shadows, 0));\n"
    "    vec4 at = vec4(0.5 + 0.5 * spot.xy, map, 0.5 + 0.5 * spot.z);\n"
    "    vec4 one = vec4(reach, 0, 0), other = vec4(reach.x, -reach.y, 0, 0);\n"
    "    return 0.25 * (texture(shadows, at + one) + texture(shadows, at - one) +\n"
    "                   texture(shadows, at + other) + texture(shadows, at - other));\n"
    "}\n"
    "float sunshine(vec3 at, vec3 normal) {\n"
    "    vec3 close = in_shadow_map(0, at, normal), wide = in_shadow_map(1, at, normal);\n"
    "    bool is_close = max(abs(close.x), abs(close.y)) < 0.98;\n"
    "    float lit = shadow_filter(is_close ? 0 : 1, is_close ? close : wide);\n"
    "    return mix(lit, 1.0, smoothstep(0.85, 1.0, max(abs(wide.x), abs(wide.y))));\n"
    "}\n"
    "vec3 light(vec3 color, vec3 at, vec3 normal, float gloss) {\n"
    "    vec3 back = normalize(eye - at);\n"
    "    float direct = max(dot(normal, sun), 0.0) * sunshine(at, normal);\n"
    "    vec3 ambient = mix(ground_light, sky_light, 0.5 + 0.5 * normal.y);\n"
    "    ambient *= 0.75 + 0.4 * abs(dot(normal, back));\n"
    "    float shine = gloss * pow(max(dot(normal, normalize(back + sun)), 0.0), 40.0);\n"
    "    vec3 lit = color * ambient + (color + shine) * direct * sun_light;\n"
    "    float haze = distance(eye, at) / 90.0;\n"
    "    return mix(horizon, lit, exp(-haze * haze));\n"
    "}\n"
    "float ruling(vec2 at, vec2 blur, float spacing, float width) {\n"
    "    vec2 gap = abs(at - spacing * round(at / spacing));\n"
    "    vec2 drawn = max(vec2(width), blur);\n"
    "    vec2 cover = clamp((0.5 * drawn - gap) / blur + 0.5, 0.0, 1.0) * width / drawn;\n"
    "    cover = mix(cover, vec2(width / spacing), smoothstep(0.1, 0.5, blur / spacing));\n"
    "    return max(cover.x, cover.y);\n"
    "}\n"
    "float grid(vec2 at) {\n"
    "    vec2 blur = fwidth(at) + 1e-6;\n"
    "    return 1.0 - max(0.42 * ruling(at, blur, 1.0, 0.016), 0.2 * ruling(at, blur, 0.25, 0.007));\n"
    "}\n"
    "vec4 encode(vec3 linear) {\n"
    "    vec3 curved = 1.055 * pow(max(linear, 0.0), vec3(1.0 / 2.4)) - 0.055;\n"
    "    return vec4(mix(12.92 * linear, curved, step(0.0031308, linear)), 1);\n"
    "}\n";

static const char SURFACE_FRAGMENT[] = PAINT
    "in vec3 world_pos, facing, local_pos, own_facing;\n"
    "uniform vec3 size;\n"
    "uniform bool gridded, blended;\n"
    "vec2 on_face(vec3 v) {\n"
    "    return vec2(abs(own_facing.x) > 0.7 ? v.y : v.x, abs(own_facing.z) > 0.7 ? v.y : v.z);\n"
    "}\n"
    "void main() {\n"
    "    vec4 painted = paint();\n"
    "    vec3 base = painted.rgb;\n"
    "    if (gridded) {\n" // A box, whose edges are picked out so that steps can be told apart.
    "        vec2 at = on_face(local_pos * size);\n"
    "        vec2 inside = clamp((0.5 * on_face(size) - abs(at) - 0.008) / (fwidth(at) + 1e-6) + 0.5, 0.0, "
    "1.0);\n"
    "        base *= mix(1.3, mix(1.0, grid(at), 0.6), min(inside.x, inside.y));\n"
    "    }\n"
    "    vec3 toward_eye = cross(dFdx(world_pos), dFdy(world_pos));\n"
    "    vec3 normal = normalize(dot(facing, toward_eye) < 0.0 ? -facing : facing);\n"
    "    pixel = encode(light(base, world_pos, normal, gridded ? 0.0 : 0.25)) * (blended ? painted.a : "
    "1.0);\n"
    "    if (!is_drawn(painted.a))\n"
    "        discard;\n"
    "}\n";

/// One triangle that covers the window.
static const char BACKDROP_VERTEX[] =
    "uniform vec3 forward, right, up;\n"
    "out vec3 ray;\n"
    "void main() {\n"
    "    vec2 corner = vec2(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1);\n"
    "    ray = forward + corner.x * right + corner.y * up;\n"
    "    gl_Position = vec4(corner, 1, 1);\n"
    "}\n";

static const char BACKDROP_FRAGMENT[] =
    "in vec3 ray;\n"
    "uniform vec3 color, zenith;\n"
    "uniform bool has_floor;\n"
    "void main() {\n"
    "    vec3 world_pos = eye + ray * eye.y / max(-ray.y, 1e-4);\n"
    "    vec3 ground = light(color * grid(world_pos.xz), world_pos, vec3(0, 1, 0), 0.0);\n"
    "    vec3 direction = normalize(ray);\n"
    "    vec3 sky = mix(horizon, zenith, 1.0 - exp(-3.5 * max(direction.y, 0.0)));\n"
    "    sky += sun_light * pow(max(dot(direction, sun), 0.0), 300.0);\n"
    "    pixel = encode(has_floor && ray.y < 0.0 && eye.y > 0.0 ? ground : sky);\n"
    "}\n";

static const char LINE_VERTEX[] = "layout(location = 0) in vec3 position;\n"
                                  "layout(location = 1) in vec4 paint;\n"
                                  "uniform mat4 projection;\n"
                                  "out vec3 color;\n"
                                  "void main() {\n"
                                  "    color = paint.rgb;\n"
                                  "    gl_Position = projection * vec4(position, 1);\n"
                                  "    if (paint.a > 0.5)\n" // On top: moved to the near plane.
                                  "        gl_Position.z = -0.999 * gl_Position.w;\n"
                                  "}\n";

static const char LINE_FRAGMENT[] = "in vec3 color;\n"
                                    "out vec4 pixel;\n"
                                    "void main() { pixel = vec4(color, 1); }\n";

/// Fills the viewport.
static const char PANEL_VERTEX[] = "out vec2 texel;\n"
                                   "void main() {\n"
                                   "    texel = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
                                   "    gl_Position = vec4(2.0 * texel.x - 1.0, 1.0 - 2.0 * texel.y, 0, 1);\n"
                                   "}\n";

static const char PANEL_FRAGMENT[] = "in vec2 texel;\n"
                                     "uniform sampler2D image;\n"
                                     "out vec4 pixel;\n"
                                     "void main() { pixel = texture(image, texel); }\n";

static bool attach_shader(GLuint program, GLenum stage, const char *shared, const char *own,
                          amble_error *error)
{
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, (const char *[]){"#version 330 core\n", shared, own}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    GLint compiled;
    char log[sizeof error->message];
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glDeleteShader(shader);
    return compiled || FAIL(error, "the graphics driver refuses a shader: %s", log);
}

bool programs_create(GLuint programs[PROGRAM_COUNT], amble_error *error)
{
    static const char *const SOURCES[PROGRAM_COUNT][3] = {
        [PROGRAM_SHADOW] = {MESH_VERTEX, "", SHADOW_FRAGMENT},
        [PROGRAM_SURFACE] = {MESH_VERTEX, LIGHTING, SURFACE_FRAGMENT},
        [PROGRAM_BACKDROP] = {BACKDROP_VERTEX, LIGHTING, BACKDROP_FRAGMENT},
        [PROGRAM_LINE] = {LINE_VERTEX, "", LINE_FRAGMENT},
        [PROGRAM_PANEL] = {PANEL_VERTEX, "", PANEL_FRAGMENT},
    };
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        programs[i] = glCreateProgram();
        if (!attach_shader(programs[i], GL_VERTEX_SHADER, "", SOURCES[i][0], error) ||
            !attach_shader(programs[i], GL_FRAGMENT_SHADER, SOURCES[i][1], SOURCES[i][2], error))
            return false;
        GLint linked;
        char log[sizeof error->message];
        glLinkProgram(programs[i]);
        glGetProgramiv(programs[i], GL_LINK_STATUS, &linked);
        glGetProgramInfoLog(programs[i], sizeof log, NULL, log);
        if (!linked)
            return FAIL(error, "the graphics driver cannot link a shader: %s", log);
    }
    return true;
}
