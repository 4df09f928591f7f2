# The player that `chamfer pack` hands out, and `cmake --install`: a folder that needs nothing from the environment.
# What the player and the server call is compiled apart, since the rest of the layer brings in the editor.
set_source_files_properties(src/cli/run.cpp src/cli/serve.cpp src/cli/join.cpp src/cli/watching.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
chamfer_program(chamfer_player SOURCES src/cli/player/main.cpp LIBRARIES chamfer_cli)
set_target_properties(chamfer_player PROPERTIES OUTPUT_NAME play RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/player)
# Before the environment's folder, which the compiler adds.
target_link_options(chamfer_player PRIVATE -s "LINKER:-rpath,$ORIGIN/lib")
target_link_options(chamfer PRIVATE "LINKER:-rpath,$ORIGIN/../lib/chamfer")
add_custom_command(TARGET chamfer_player POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -DPLAYER=$<TARGET_FILE:chamfer_player> -DPREFIX=${DEPENDENCY_PREFIX} -DBUNDLE=${bundle}
        -P ${PROJECT_SOURCE_DIR}/cmake/stage.cmake)

# What `chamfer pack --server` hands out. The linker leaves out the layers and libraries that it does not call.
chamfer_program(chamfer_server SOURCES src/cli/server/main.cpp LIBRARIES chamfer_cli)
set_target_properties(chamfer_server PROPERTIES OUTPUT_NAME serve RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/server)
target_link_options(chamfer_server PRIVATE -s "LINKER:-rpath,$ORIGIN/lib")
add_custom_command(TARGET chamfer_server POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -DSERVER=$<TARGET_FILE:chamfer_server> -DPREFIX=${DEPENDENCY_PREFIX} -DBUNDLE=${bundle}
        -P ${PROJECT_SOURCE_DIR}/cmake/stage_server.cmake)

install(TARGETS chamfer)
install(TARGETS chamfer_server DESTINATION share/chamfer/server)
install(TARGETS chamfer_player DESTINATION share/chamfer/player)
install(DIRECTORY data samples shaders DESTINATION share/chamfer)
install(DIRECTORY ${DEPENDENCY_PREFIX}/fonts DESTINATION share/chamfer FILES_MATCHING
    REGEX "/(DejaVuSans|Ubuntu-[RM]|SourceCodePro-Regular)\\.ttf$")
install(FILES LICENSE README.md DESTINATION share/doc/chamfer)
install(DIRECTORY docs DESTINATION share/doc/chamfer)

# For find_package(Chamfer).
get_directory_property(layers BUILDSYSTEM_TARGETS)
list(FILTER layers INCLUDE REGEX "^chamfer_")
list(FILTER layers EXCLUDE REGEX "_(player|server|precompiled|cpu_check)$")
install(TARGETS ${layers} ARCHIVE DESTINATION lib/chamfer)
install(FILES cmake/ChamferConfig.cmake DESTINATION lib/cmake/Chamfer)
install(FILES src/cli/program.hpp DESTINATION include/chamfer RENAME chamfer.hpp)
install(DIRECTORY src/core src/reflect src/scene DESTINATION include/chamfer/detail FILES_MATCHING
    REGEX "/(error|math|fields|function|reader|type_info|type_of|value|transform)\\.hpp$")
install(DIRECTORY ${DEPENDENCY_INCLUDE_DIR}/fmt ${DEPENDENCY_INCLUDE_DIR}/glm DESTINATION include/chamfer/detail)

install(CODE "set(PREFIX \"${DEPENDENCY_PREFIX}\")\nset(SOURCE \"${PROJECT_SOURCE_DIR}\")\nset(BUILD \"${PROJECT_BINARY_DIR}\")")
install(SCRIPT cmake/install_libraries.cmake)

set(CPACK_GENERATOR TZST)
set(CPACK_PACKAGE_FILE_NAME chamfer-${PROJECT_VERSION}-linux-x86_64)
set(CPACK_SOURCE_GENERATOR "")
include(CPack)
