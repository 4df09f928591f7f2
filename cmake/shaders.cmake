# Compiles each stage under shaders/ to SPIR-V, and lists them all in <spirv/all.inc> for render/shaders.cpp.
find_program(GLSLC glslc REQUIRED)
file(GLOB_RECURSE stages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/shaders
    shaders/*.vert shaders/*.frag shaders/*.comp)

set(compiled_stages "")
set(stage_list "")
foreach(stage ${stages})
    set(output ${PROJECT_BINARY_DIR}/generated/spirv/${stage}.inc)
    cmake_path(GET output PARENT_PATH folder)
    file(MAKE_DIRECTORY ${folder})
    add_custom_command(OUTPUT ${output}
        COMMAND ${GLSLC} -O -Werror --target-env=vulkan1.3 -mfmt=num -I ${PROJECT_SOURCE_DIR}/shaders
            -MD -MF ${output}.d -o ${output} ${PROJECT_SOURCE_DIR}/shaders/${stage}
        DEPENDS shaders/${stage} DEPFILE ${output}.d COMMENT "Compiling shader ${stage}" VERBATIM)
    list(APPEND compiled_stages ${output})
    string(APPEND stage_list
        "{\nstatic constexpr std::uint32_t words[]{\n#include <spirv/${stage}.inc>\n};\nadd(\"${stage}\", words);\n}\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/spirv/all.inc CONTENT "${stage_list}")

add_custom_target(shaders DEPENDS ${compiled_stages})
add_dependencies(generated shaders)
add_dependencies(chamfer_render shaders)
target_include_directories(chamfer_render SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)

# The allocator is large, and is asked for memory a few times a frame.
set_source_files_properties(src/gpu/allocator.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
