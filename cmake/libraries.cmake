# For the scripts that take programs out of the environment at PREFIX: what has to go with them.
if(POLICY CMP0207)
    cmake_policy(SET CMP0207 NEW)
endif()
set(CMAKE_OBJDUMP ${PREFIX}/bin/objdump)
set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM linux+elf)
set(CMAKE_GET_RUNTIME_DEPENDENCIES_TOOL objdump)

# A header from each library that has no file of its own at run time.
set(compiled_in include/glm/glm.hpp include/entt/entt.hpp include/nlohmann/json.hpp include/CLI/CLI.hpp
    include/vma/vk_mem_alloc.h)

# SDL 2 is a thin layer that opens SDL 3, which opens these to make a window.
set(opened_by_sdl libSDL3.so.0 libX11.so.6 libX11-xcb.so.1 libXext.so.6 libXcursor.so.1 libXi.so.6 libXfixes.so.3
    libXrandr.so.2 libXss.so.1 libwayland-client.so.0 libwayland-cursor.so.0 libwayland-egl.so.1 libxkbcommon.so.0)

# The environment's libraries that these need, with the LOADED ones, which they open by name.
function(needed_libraries result)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "EXECUTABLES;LOADED")
    list(TRANSFORM arg_LOADED PREPEND ${PREFIX}/lib/)
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${arg_EXECUTABLES} MODULES ${arg_LOADED} RESOLVED_DEPENDENCIES_VAR found
        CONFLICTING_DEPENDENCIES_PREFIX twice PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|util))\\.so")
    set(libraries ${arg_LOADED})
    foreach(library ${found} ${twice_FILENAMES})
        cmake_path(GET library FILENAME name)
        if(EXISTS ${PREFIX}/lib/${name})
            list(APPEND libraries ${PREFIX}/lib/${name})
        endif()
    endforeach()
    set(${result} ${libraries} PARENT_SCOPE)
endfunction()

# Debugging information and local symbols are left behind: they are nine tenths of some, and a sixth of the rest.
function(copy_stripped folder)
    file(MAKE_DIRECTORY ${folder})
    foreach(library ${ARGN})
        cmake_path(GET library FILENAME name)
        execute_process(COMMAND ${PREFIX}/bin/strip --strip-unneeded -o ${folder}/${name} ${library}
            COMMAND_ERROR_IS_FATAL ANY)
    endforeach()
endfunction()

# Without its tables of locales, libX11 gives a window no title. It looks for them in the environment unless told.
function(copy_x11_locales bundle)
    file(COPY ${PREFIX}/share/X11/locale/ DESTINATION ${bundle}/x11_locales)
endfunction()

# These packages come without their licence's text, which a neighbour has: FreeType's own, and the GPL 3.
set(licence_lender_libfreetype6 freetype)
set(licence_lender_libgcc readline)
set(licence_lender_libstdcxx readline)

function(copy_licence_texts record name folder)
    string(REGEX MATCHALL "share/licenses/[^\"]+" installed "${record}")
    list(TRANSFORM installed PREPEND ${PREFIX}/)
    file(COPY ${installed} DESTINATION ${folder} FILES_MATCHING PATTERN * PATTERN *.gomp_copy EXCLUDE)
    if(DEFINED licence_lender_${name})
        file(GLOB lender ${PREFIX}/conda-meta/${licence_lender_${name}}-[0-9]*.json)
        file(READ ${lender} record)
    endif()
    string(JSON unpacked ERROR_VARIABLE missing GET "${record}" extracted_package_dir)
    if(EXISTS ${unpacked}/info/licenses)
        file(COPY ${unpacked}/info/licenses/ DESTINATION ${folder})
    else()
        message(WARNING "The licence of ${name} is left out: its package is no longer in conda's cache")
    endif()
endfunction()

# Copies the licences of the packages that these files came from, and lists them in packages.txt.
function(copy_licences folder)
    string(REPLACE "${PREFIX}/" "" files "${ARGN}")
    file(GLOB records ${PREFIX}/conda-meta/*.json)
    foreach(record ${records})
        file(READ ${record} text)
        foreach(file ${files})
            string(FIND "${text}" "\"${file}\"" at)
            if(at LESS 0)
                continue()
            endif()
            foreach(key name version license)
                string(JSON ${key} ERROR_VARIABLE missing GET "${text}" ${key})
            endforeach()
            file(APPEND ${folder}/packages.txt "${name} ${version}: ${license}\n")
            if(NOT license STREQUAL blessing) # SQLite is in the public domain.
                copy_licence_texts("${text}" ${name} ${folder}/${name})
            endif()
            break()
        endforeach()
    endforeach()
endfunction()

# The environment's own manifest names the driver by its absolute path.
function(write_driver_manifest bundle library_folder)
    file(READ ${PREFIX}/share/vulkan/icd.d/lvp_icd.x86_64.json manifest)
    string(JSON manifest SET "${manifest}" ICD library_path "\"${library_folder}/libvulkan_lvp.so\"")
    file(WRITE ${bundle}/vulkan/icd.d/lvp_icd.x86_64.json "${manifest}\n")
endfunction()
