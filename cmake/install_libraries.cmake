# The part of installing that depends on what was linked: the libraries, and the folders that `pack` copies.
include(${SOURCE}/cmake/libraries.cmake)
set(root $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX})
set(bundle ${root}/share/chamfer)

needed_libraries(libraries EXECUTABLES ${BUILD}/chamfer LOADED ${opened_by_sdl} libassimp.so.6 libvulkan_lvp.so)
copy_stripped(${root}/lib/chamfer ${libraries})
copy_x11_locales(${bundle})
file(REMOVE_RECURSE ${bundle}/licences)
copy_licences(${bundle}/licences ${libraries} ${compiled_in} fonts/DejaVuSans.ttf fonts/SourceCodePro-Regular.ttf fonts/Ubuntu-R.ttf)
write_driver_manifest(${bundle} ../../../../lib/chamfer)

file(GLOB_RECURSE staged RELATIVE ${BUILD}/share/chamfer ${BUILD}/share/chamfer/player/* ${BUILD}/share/chamfer/server/*
    ${BUILD}/share/chamfer/software_driver/*)
foreach(file ${staged})
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(GET file FILENAME name)
    file(MAKE_DIRECTORY ${bundle}/${folder})
    if(folder MATCHES "^[a-z_]+/lib$")
        file(CREATE_LINK ../../../../lib/chamfer/${name} ${bundle}/${file} SYMBOLIC)
    elseif(NOT file MATCHES "^(player/play|server/serve)$")
        file(COPY_FILE ${BUILD}/share/chamfer/${file} ${bundle}/${file})
    endif()
endforeach()
