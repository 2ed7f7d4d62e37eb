/// A manifest's "facts": names that a game adds to the tags of frames and to the facts that choosers test.
#ifndef AMBLE_FORMATS_MANIFEST_FACTS_H
#define AMBLE_FORMATS_MANIFEST_FACTS_H

#include "core/pipeline/manifest.h"
#include "formats/json/reader.h"

/// An absent list leaves the manifest's as they are.
void manifest_read_facts(Field list, Manifest *manifest);

json_t *json_of_facts(const Manifest *manifest);

/// A list of names as bits, and back. Each is one of `built_in`, which ends with NULL, or else of the
/// manifest's facts, which are GAME_BITS.
uint32_t manifest_read_bits(Field list, const char *const *built_in, const Manifest *manifest);
json_t *json_of_manifest_bits(uint32_t bits, const char *const *built_in, const Manifest *manifest);

#endif
