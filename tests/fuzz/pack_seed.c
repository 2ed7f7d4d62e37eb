// Writes the tests' small pack, which uses every part of the format, for the pack's fuzzer to start from.
#include "formats/io/output.h"
#include "pack/sample.h"

int main(int count, char **arguments)
{
    Sample sample = sample_make();
    amble_error error = {"usage: pack_seed OUT.amble"};
    const bool written = count == 2 && file_write(arguments[1], sample.file, &error);
    if (!written)
        fprintf(stderr, "%s\n", error.message);
    sample_free(&sample);
    return !written;
}
