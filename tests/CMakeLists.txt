# tests/NAME tests the layer NAME, as the program build/tests/test_NAME.
include(GoogleTest)

# Test code is built without optimisation, which halves its compile time; the engine under it is optimised.
add_compile_options(-O0)
include_directories(${CMAKE_CURRENT_SOURCE_DIR})

add_library(test_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_precompile_headers(test_precompiled PRIVATE ${common_headers} <random> <gtest/gtest.h>)
add_dependencies(generated test_precompiled)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC chamfer_reflect GTest::gtest_main)
target_precompile_headers(test_support REUSE_FROM test_precompiled)

add_library(faulty_vulkan MODULE support/faulty_vulkan/preload.cpp)

# What a layer's tests need besides the layer.
set(anim_needs chamfer_import)
set(assets_needs chamfer_import)
set(import_needs chamfer_anim lib::z lib::zstd lib::sndfile lib::draco meshoptimizer::meshoptimizer)
set(physics_needs Jolt::Jolt)
set(platform_needs lib::SDL2)
set(render_needs chamfer_import)
set(script_needs chamfer_runtime)
set(voxel_needs lib::sqlite3)

# The example is built for real by a test, against an installed copy. This target only tells clang-tidy how to read it.
configure_file(${PROJECT_SOURCE_DIR}/src/cli/program.hpp include/chamfer/chamfer.hpp COPYONLY)
add_library(example OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/extension/main.cpp)
target_include_directories(example PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include ${PROJECT_SOURCE_DIR}/src)

add_custom_target(tests)
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(name ${folders})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
    if(sources AND TARGET chamfer_${name})
        chamfer_program(test_${name} SOURCES ${sources} PRECOMPILED test_precompiled
            LIBRARIES chamfer_${name} ${${name}_needs} test_support)
        gtest_discover_tests(test_${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
            NO_PRETTY_VALUES PROPERTIES LABELS ${name})
        add_dependencies(tests test_${name})
        if(name MATCHES "^(cli|editor)$")
            add_dependencies(test_${name} chamfer)
        endif()
    endif()
endforeach()
add_dependencies(test_cli faulty_vulkan chamfer_player chamfer_server)
