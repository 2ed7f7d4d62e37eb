/// `amble inspect --coverage`: what motion a pack has for matching, and what to record next.
#ifndef AMBLE_CLI_INSPECT_COVERAGE_H
#define AMBLE_CLI_INSPECT_COVERAGE_H

#include "cli/command.h"

bool inspect_coverage(Call *call, amble_error *error);

#endif
