/// What the libFuzzer targets share. Each NAME_fuzzer.c is a program; `./dev fuzz` runs them all.
#ifndef AMBLE_TESTS_FUZZ_FUZZ_H
#define AMBLE_TESTS_FUZZ_FUZZ_H

#include "formats/read.h"

#include <amble/amble.h>
#include <amble/pack.h>

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

/// A promise of the reader's. Breaking it is a finding, just as a crash is.
#define REQUIRE(condition) \
    ((condition) ? (void)0 : (fputs("broken promise: " #condition "\n", stderr), abort()))

/// A copy that a zero byte follows, as one follows every file that is read.
Bytes fuzz_terminated(Arena *arena, Bytes input);

/// Reads the input as a source file with that extension, and then uses all of the scene.
void fuzz_scene(Bytes input, const char *extension, const ReadOptions *options);

/// The path of a temporary file that holds the input, for readers that take a path.
const char *fuzz_file(Bytes input);

/// The pack at the path in AMBLE_FUZZ_PACK, which is loaded once.
const amble_pack *fuzz_pack(void);

/// One of many different inputs.
amble_input fuzz_input(unsigned bits);

/// Makes the calls with which a game reads a character.
void fuzz_read_results(const amble_context *context, const amble_character *character);

#endif
