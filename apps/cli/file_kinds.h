/// The kinds of file that commands write, and how each is known again.
#ifndef AMBLE_CLI_FILE_KINDS_H
#define AMBLE_CLI_FILE_KINDS_H

#include "formats/io/output.h"

extern const FileKind PACK_FILE;
extern const FileKind RECORDING_FILE;
extern const FileKind SAVE_FILE;
extern const FileKind INPUT_LIST_FILE;
extern const FileKind TRACE_FILE;
extern const FileKind PICTURE_FILE;

/// These two are kept apart, since the starter mannequin may have become somebody's character.
extern const FileKind STARTER_GLB_FILE;
extern const FileKind RUN_GLB_FILE;

#endif
