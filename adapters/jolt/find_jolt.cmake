# Finds an installed Jolt as Jolt::Jolt, and sets Jolt_FOUND. Give its folder in Jolt_ROOT.
#
# Jolt's package picks its definitions by the configuration of whoever links it. A library that was built only as
# Distribution, as conda-forge's is, then disagrees with a Debug or Release program about the layout of its classes,
# and RegisterTypes aborts. For such a library, this gives every configuration the definitions of Distribution.
find_package(Jolt CONFIG QUIET)
if(Jolt_FOUND)
  get_target_property(jolt_configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if(jolt_configurations STREQUAL "DISTRIBUTION")
    get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    string(REGEX REPLACE "\\$<\\$<CONFIG:[^>]*>:[^>]*>" "" jolt_definitions "${jolt_definitions}")
    set_property(TARGET Jolt::Jolt PROPERTY INTERFACE_COMPILE_DEFINITIONS ${jolt_definitions} JPH_NO_DEBUG)
  endif()
endif()
