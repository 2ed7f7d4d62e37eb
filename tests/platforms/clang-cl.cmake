# A toolchain file that compiles for Windows with clang-cl, on Linux. It makes static libraries only, since
# Microsoft's C library is not there to link. Define CMAKE_SYSTEM_PROCESSOR as x86_64 or aarch64.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_SYSTEM_PROCESSOR)

execute_process(COMMAND llvm-config --bindir OUTPUT_VARIABLE llvm OUTPUT_STRIP_TRAILING_WHITESPACE)
set(CMAKE_C_COMPILER ${llvm}/clang-cl)
set(CMAKE_C_COMPILER_TARGET ${CMAKE_SYSTEM_PROCESSOR}-pc-windows-msvc)
set(CMAKE_C_FLAGS_INIT "/imsvc /usr/share/mingw-w64/include \"/FI${CMAKE_CURRENT_LIST_DIR}/mingw_headers.h\"")
