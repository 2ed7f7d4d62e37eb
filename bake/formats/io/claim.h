/// Claims on files, so that a command never writes over a file that it reads.
///
/// A command claims its outputs before its work, and each input is claimed as it is read. Files are told
/// apart by device and inode, however their paths are spelt. Claims last as long as the process.
#ifndef AMBLE_FORMATS_IO_CLAIM_H
#define AMBLE_FORMATS_IO_CLAIM_H

#include "base/error.h"

/// Fails if the file is an input, or another output. Several outputs may share a device such as /dev/null.
bool claim_output(const char *path, amble_error *error);

/// Fails if the file is an output. file_read calls it for every input.
bool claim_input(const char *path, amble_error *error);

/// False once an input has turned out to be an output, even if its reader could do without it.
bool claims_hold(amble_error *error);

#endif
