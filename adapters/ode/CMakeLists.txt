find_package(PkgConfig REQUIRED)
pkg_check_modules(ode REQUIRED IMPORTED_TARGET GLOBAL ode)

add_library(amble_ode STATIC amble_ode.c contacts.c joints.c platforms.c)
target_include_directories(amble_ode PUBLIC .)
target_link_libraries(amble_ode PUBLIC amble PkgConfig::ode)
