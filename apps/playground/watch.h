/// Telling when files have changed, and have stopped changing.
///
/// It polls each path's status, so it follows an editor that saves by renaming, and works on any file system.
#ifndef AMBLE_PLAYGROUND_WATCH_H
#define AMBLE_PLAYGROUND_WATCH_H

#include "formats/io/paths.h"

#include <time.h>

/// All zero watches nothing. A *stamp* is a hash of the paths' status; a folder's covers its source files.
typedef struct Watch {
    Arena arena;
    PathList paths;
    uint64_t taken;        ///< The stamp of the files that were last read, or 0 if they must be read again.
    uint64_t polled;       ///< The stamp at the last poll.
    struct timespec began; ///< When the present reading began.
} Watch;

/// Whether the files are not those that were last read, and are as the last poll found them.
bool watch_poll(Watch *watch);

/// Call these round each reading. `read` has the paths that it looked for, which are watched from then on.
/// Returns false if one changed meanwhile, so that what was read may be part old and part new.
void watch_begin_reading(Watch *watch);
bool watch_end_reading(Watch *watch, PathList read);

void watch_close(Watch *watch);

#endif
