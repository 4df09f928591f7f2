cmake_minimum_required(VERSION 3.28)
project(Chamfer VERSION 0.2.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Jolt needs AVX2 anyway. Without contraction, a sum rounds alike wherever it is inlined, which replays rely on.
add_compile_options(-march=x86-64-v3 -ffp-contract=off)
add_compile_options(-Wall -Wextra -Wnon-virtual-dtor -Wno-missing-field-initializers)
# Without the time in it, a precompiled header comes out the same each time, which ccache needs.
add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
add_compile_definitions(FMT_SHARED GLM_FORCE_DEPTH_ZERO_TO_ONE GLM_FORCE_CTOR_INIT)
add_link_options(-Wl,--as-needed)

# Whatever must exist before the sources can be parsed.
add_custom_target(generated)

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)
include(cmake/layers.cmake)
include(cmake/bundle.cmake)
include(cmake/shaders.cmake)
include(cmake/sanitizers.cmake)

# Replays record it, and are held to their checksums within one version: raise it when a release changes how a run goes.
set_source_files_properties(src/cli/command_line.cpp src/sim/replay_writer.cpp
    PROPERTIES COMPILE_DEFINITIONS CHAMFER_VERSION="${PROJECT_VERSION}")
# CLI11 is long to optimise, and runs once.
set_source_files_properties(src/cli/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)

chamfer_program(chamfer SOURCES src/cli/main.cpp LIBRARIES chamfer_cli)
include(cmake/install.cmake)

enable_testing()
add_subdirectory(tests)
add_subdirectory(bench)
add_subdirectory(fuzz)
