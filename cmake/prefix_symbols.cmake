# A script for `cmake -P`, with NM, OBJCOPY and LIBRARY defined. It renames the private symbols of a static library,
# so that mover_step, which a host may have too, becomes amble_private_mover_step.
execute_process(COMMAND ${NM} --extern-only --defined-only --portability ${LIBRARY}
  OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)

# Names that start with an underscore are the compiler's, and are meant to be shared.
string(REGEX MATCHALL "\n[A-Za-z][A-Za-z0-9_]* " names "${listing}")
list(FILTER names EXCLUDE REGEX "^\namble_")
list(TRANSFORM names REPLACE "\n(.*) " "--redefine-sym=\\1=amble_private_\\1")
list(JOIN names "\n" options)
file(WRITE ${LIBRARY}.options "${options}")
execute_process(COMMAND ${OBJCOPY} @${LIBRARY}.options ${LIBRARY} COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE ${LIBRARY}.options)
