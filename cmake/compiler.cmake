# Flags for every target in this project. None of them reaches a host's own code. They come after the host's flags
# and so override them; SHELL: stops CMake from dropping one as a repeat of the host's.
include(CheckCSourceCompiles)

# Asks the compiler, because a flag such as --target leaves CMAKE_SYSTEM_PROCESSOR as it was.
function(amble_check_x86 result)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_REQUIRED_FLAGS -w)
  set(CMAKE_REQUIRED_QUIET ON)
  check_c_source_compiles("#if !defined(__i386__) && !defined(__x86_64__)\n#error\n#endif" ${result})
endfunction()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_UNITY_BUILD OFF) # Files have private names in common, and kernels are compiled once for each width.

# Every platform must give the same bits, so arithmetic is done as written: see src/base/floats.h. Link-time
# optimisation is off, because it would compile Amble again under the flags of whatever links it.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
foreach(configuration IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
  string(TOUPPER ${configuration} configuration)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_${configuration} OFF)
endforeach()
if(MSVC)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
  if(CMAKE_C_COMPILER_ID STREQUAL Clang)
    add_compile_options("SHELL:/clang:-fno-fast-math /clang:-ffp-contract=off -fno-lto")
  else()
    add_compile_options("SHELL:/fp:precise /GL-")
  endif()
else()
  add_compile_options("SHELL:-fno-fast-math -ffp-contract=off -fno-math-errno -fno-lto -fno-short-enums"
    "$<$<COMPILE_LANGUAGE:C>:SHELL:-std=c11 -fvisibility=hidden>")
  # Linking with fast maths adds start-up code that flushes denormals. Only a later level undoes -Ofast.
  add_link_options("SHELL:-fno-fast-math -fno-unsafe-math-optimizations -O2")

  # The x87 keeps extra digits.
  amble_check_x86(AMBLE_TARGET_IS_X86)
  if(AMBLE_TARGET_IS_X86 AND NOT APPLE) # Apple's always use SSE, and may build for ARM64 with the same flags.
    add_compile_options("SHELL:-msse2 -mfpmath=sse")
  endif()
endif()

# With SIMD128, Clang 14's own vectoriser takes wrong lanes in situation_clip_pose. The kernels do not need it.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32 OR EMSCRIPTEN)
  add_compile_options(-fno-slp-vectorize)
endif()

if(NOT PROJECT_IS_TOP_LEVEL AND NOT AMBLE_STRICT)
  # A host's warnings judge its own style, and must not stop its build over Amble's.
  add_compile_options($<IF:$<BOOL:${MSVC}>,/w,-w>)
elseif(MSVC)
  add_compile_options(/W4)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wvla
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes> $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
  if(CMAKE_C_COMPILER_ID MATCHES Clang) # An enum is C's way to name an integer, with which sums are then done.
    add_compile_options(-Wno-enum-enum-conversion -Wno-enum-float-conversion)
  endif()
endif()

if(AMBLE_STRICT)
  add_compile_options($<IF:$<BOOL:${MSVC}>,/WX,-Werror>)
endif()

if(AMBLE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()

if(AMBLE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
