# The game is in this folder. check/ runs it in three processes, and judges what they saw.
add_executable(example_online client.c link.c rules.c server.c check/bot.c check/journal.c check/main.c check/verdict.c)
target_include_directories(example_online PRIVATE .)
target_compile_definitions(example_online PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(example_online PRIVATE amble_ode)
set_target_properties(example_online PROPERTIES OUTPUT_NAME online)
