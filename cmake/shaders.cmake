# Compiles each stage under shaders/ to a list of SPIR-V words: shaders/sky.frag becomes
# <spirv/sky.frag.inc>, to be included between the braces of an array.
find_program(GLSLC glslc REQUIRED)
file(GLOB_RECURSE stages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/shaders
    shaders/*.vert shaders/*.frag shaders/*.comp)

set(compiled_stages "")
foreach(stage ${stages})
    set(output ${PROJECT_BINARY_DIR}/generated/spirv/${stage}.inc)
    cmake_path(GET output PARENT_PATH folder)
    file(MAKE_DIRECTORY ${folder})
    add_custom_command(OUTPUT ${output}
        COMMAND ${GLSLC} -O -Werror --target-env=vulkan1.3 -mfmt=num -I ${PROJECT_SOURCE_DIR}/shaders
            -MD -MF ${output}.d -o ${output} ${PROJECT_SOURCE_DIR}/shaders/${stage}
        DEPENDS shaders/${stage} DEPFILE ${output}.d COMMENT "Compiling shader ${stage}" VERBATIM)
    list(APPEND compiled_stages ${output})
endforeach()

add_custom_target(shaders DEPENDS ${compiled_stages})
add_dependencies(generated shaders)
add_dependencies(chamfer_render shaders)
target_include_directories(chamfer_render SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
