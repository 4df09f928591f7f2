# A script, run after the player is linked. It lays out what `chamfer pack` copies, in BUNDLE:
#   player/           play, its libraries in lib/, its font, and the licences of all these
#   software_driver/  the same for the Vulkan driver that needs no GPU
cmake_minimum_required(VERSION 3.28)
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)

function(link_into folder)
    file(MAKE_DIRECTORY ${folder})
    foreach(file ${ARGN})
        cmake_path(GET file FILENAME name)
        file(CREATE_LINK ${file} ${folder}/${name} SYMBOLIC)
    endforeach()
endfunction()

file(REMOVE_RECURSE ${BUNDLE}/player ${BUNDLE}/software_driver)

needed_libraries(player_libraries EXECUTABLES ${PLAYER} LOADED ${opened_by_sdl} libassimp.so.6)
set(font ${PREFIX}/fonts/DejaVuSans.ttf)
copy_stripped(${BUNDLE}/player/lib ${player_libraries})
link_into(${BUNDLE}/player/share/chamfer/fonts ${font})
copy_x11_locales(${BUNDLE}/player/share/chamfer)
copy_licences(${BUNDLE}/player/licences ${player_libraries} ${font} ${compiled_in})
file(COPY ${CMAKE_CURRENT_LIST_DIR}/../LICENSE DESTINATION ${BUNDLE}/player/licences/chamfer)
file(CREATE_LINK ${PLAYER} ${BUNDLE}/player/play SYMBOLIC)

needed_libraries(driver_libraries LOADED libvulkan_lvp.so)
list(REMOVE_ITEM driver_libraries ${player_libraries})
link_into(${BUNDLE}/software_driver/lib ${driver_libraries})
copy_licences(${BUNDLE}/software_driver/licences ${driver_libraries})
write_driver_manifest(${BUNDLE}/software_driver/share/chamfer ../../../../lib)
