add_library(amble_jolt STATIC capsule.cpp collision.cpp movement_model.cpp mover.cpp ragdoll.cpp)
target_include_directories(amble_jolt PUBLIC .)
target_link_libraries(amble_jolt PUBLIC amble Jolt::Jolt)
target_compile_features(amble_jolt PUBLIC cxx_std_17)
set_target_properties(amble_jolt PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF) # Spelled out for clang-tidy.
# Jolt is built without RTTI, so a class that derives from one of its own can have none.
target_compile_options(amble_jolt PUBLIC $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
