# How layers and programs become targets.

option(CHAMFER_UNITY "Compile each layer as one file, which takes about a third of the time" OFF)

# One precompiled header serves every target: parsing these is most of what a small file costs.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
add_library(chamfer_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
set(common_headers
    <algorithm> <array> <atomic> <bit> <chrono> <cmath> <deque> <expected> <filesystem> <functional> <map>
    <memory> <mutex> <numbers> <numeric> <optional> <ranges> <set> <span> <string> <unordered_map>
    <unordered_set> <variant> <vector> <fmt/format.h> <fmt/ranges.h> <glm/glm.hpp> <glm/gtc/quaternion.hpp>)
target_precompile_headers(chamfer_precompiled PRIVATE ${common_headers})
add_dependencies(generated chamfer_precompiled)

# Makes the target chamfer_NAME from every source under src/NAME.
function(layer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINKS;HEADERS")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/(main|cpu_check)\\.cpp$")
    add_library(chamfer_${name} STATIC ${sources} ${PROJECT_BINARY_DIR}/precompiled.cpp)
    list(TRANSFORM arg_USES PREPEND chamfer_)
    target_include_directories(chamfer_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(chamfer_${name} PUBLIC ${arg_USES} fmt::fmt PRIVATE ${arg_LINKS})
    set_target_properties(chamfer_${name} PROPERTIES UNITY_BUILD ${CHAMFER_UNITY} UNITY_BUILD_BATCH_SIZE 0)
    foreach(source ${sources})
        # Highway includes such a file again for each instruction set, and VMA's implementation is long and settled.
        file(STRINGS ${source} alone REGEX "foreach_target|VMA_IMPLEMENTATION")
        if(alone)
            set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        endif()
    endforeach()
    target_precompile_headers(chamfer_${name} REUSE_FROM chamfer_precompiled)
endfunction()

add_library(chamfer_cpu_check OBJECT src/core/cpu_check.cpp)
target_compile_options(chamfer_cpu_check PRIVATE -march=x86-64)

function(chamfer_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PRECOMPILED" "SOURCES;LIBRARIES")
    add_executable(${name} ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE chamfer_cpu_check ${arg_LIBRARIES})
    if(NOT arg_PRECOMPILED)
        set(arg_PRECOMPILED chamfer_precompiled)
    endif()
    target_precompile_headers(${name} REUSE_FROM ${arg_PRECOMPILED})
endfunction()
