# Under add_subdirectory or FetchContent, Amble inherits the host's settings. This sets aside those that are meant
# for the host's own code, in Amble's folders only. The rest stand: the target, optimisation, sanitizers, output
# folders and postfixes. compiler.cmake overrides its warnings, and the flags that would change the bits.

# The host's headers, such as a math/vector.h of its own, are searched last. Some may be its toolchain's.
get_directory_property(host_folders INCLUDE_DIRECTORIES)
set_directory_properties(PROPERTIES INCLUDE_DIRECTORIES "")
string(GENEX_STRIP "${host_folders}" host_folders)
list(APPEND CMAKE_C_STANDARD_INCLUDE_DIRECTORIES ${host_folders})
list(APPEND CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${host_folders})

# A target in link_libraries() would add its compiler flags after Amble's. Linker flags given there are kept.
get_directory_property(host_libraries LINK_LIBRARIES)
list(FILTER host_libraries INCLUDE REGEX "^-")
set_directory_properties(PROPERTIES LINK_LIBRARIES "${host_libraries}")

# This is not among the flags in compiler.cmake because clang-tidy, which reads those, rejects it.
add_compile_options($<$<C_COMPILER_ID:GNU>:-fno-single-precision-constant>)

# The host's linters hold its own code to its own style.
foreach(linter CLANG_TIDY CPPCHECK CPPLINT INCLUDE_WHAT_YOU_USE)
  set(CMAKE_C_${linter} "")
  set(CMAKE_CXX_${linter} "")
endforeach()
