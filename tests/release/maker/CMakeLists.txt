# make.sh builds the maker with release 1.0. Here it is only compiled, as a program of that release's must still be.
add_library(amble_release_maker OBJECT game.c stories.c)
target_link_libraries(amble_release_maker PRIVATE amble_ode)
