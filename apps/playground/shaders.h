/// The playground's OpenGL 3.3 programs.
#ifndef AMBLE_PLAYGROUND_SHADERS_H
#define AMBLE_PLAYGROUND_SHADERS_H

#include "base/error.h"

#include <epoxy/gl.h>

typedef enum ShaderProgram {
    PROGRAM_SHADOW,
    PROGRAM_SURFACE,
    PROGRAM_BACKDROP, ///< The sky and the endless floor.
    PROGRAM_LINE,
    PROGRAM_PANEL,
    PROGRAM_COUNT
} ShaderProgram;

bool programs_create(GLuint programs[PROGRAM_COUNT], amble_error *error);

#endif
