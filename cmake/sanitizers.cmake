# What single files need under the presets "address" and "thread", beyond the flags that those give to all.
set(CHAMFER_SANITIZER "" CACHE STRING "address, thread, or nothing")

if(CHAMFER_SANITIZER STREQUAL "address")
    # libFuzzer sees the branches of the parsers alone. Elsewhere that would slow the tests, and lead it nowhere.
    set(coverage -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
    foreach(layer import net reflect sim)
        target_compile_options(chamfer_${layer} PRIVATE ${coverage})
    endforeach()
    set_source_files_properties(src/voxel/store/chunk_codec.cpp src/voxel/chunk.cpp src/scene/scene_file.cpp
        src/scene/level.cpp PROPERTIES COMPILE_OPTIONS ${coverage})
elseif(CHAMFER_SANITIZER STREQUAL "thread")
    # The file says why.
    set_source_files_properties(src/core/jobs.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=thread
        COMPILE_DEFINITIONS CHAMFER_THREAD_SANITIZER SKIP_PRECOMPILE_HEADERS ON)
endif()
