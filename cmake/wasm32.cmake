# A toolchain file for WebAssembly with SIMD: Clang, LLD and wasi-libc.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)

set(sysroot /usr) # Debian's.
if(DEFINED ENV{WASI_SYSROOT})
  set(sysroot $ENV{WASI_SYSROOT})
endif()
set(CMAKE_C_FLAGS_INIT "--target=wasm32-wasi --sysroot=${sysroot} -msimd128")

# With the stack first in memory, an overflow traps and overwrites nothing.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,-z,stack-size=1048576,--stack-first")
