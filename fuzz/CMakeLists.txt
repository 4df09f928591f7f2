# fuzz/NAME.cpp feeds one parser, as the program fuzz_NAME, starting from the files in seeds/NAME. ./dev fuzz runs it.
add_library(fuzz_driver OBJECT EXCLUDE_FROM_ALL driver/entry.cpp)
target_include_directories(fuzz_driver PRIVATE .)
target_link_libraries(fuzz_driver PUBLIC chamfer_import)
target_link_options(fuzz_driver INTERFACE -fsanitize=fuzzer)
target_precompile_headers(fuzz_driver REUSE_FROM chamfer_precompiled)

# What a fuzzer needs besides the importers.
set(channel_needs chamfer_net)
set(chunk_needs lib::zstd)
set(client_needs chamfer_present)
set(joining_needs chamfer_net)
set(replay_needs chamfer_sim)
set(scene_needs chamfer_present)
set(server_needs chamfer_sim)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
    cmake_path(GET source STEM name)
    chamfer_program(fuzz_${name} SOURCES ${source} LIBRARIES fuzz_driver ${${name}_needs})
    set_target_properties(fuzz_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
endforeach()
