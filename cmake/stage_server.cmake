# A script, run after the server is linked. It lays out what `chamfer pack --server` copies, in BUNDLE/server.
cmake_minimum_required(VERSION 3.28)
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)

file(REMOVE_RECURSE ${BUNDLE}/server)
needed_libraries(server_libraries EXECUTABLES ${SERVER} LOADED libassimp.so.6)
# A game can measure text, and has to get the same answer on the server.
set(font ${PREFIX}/fonts/DejaVuSans.ttf)
copy_stripped(${BUNDLE}/server/lib ${server_libraries})
file(COPY ${font} DESTINATION ${BUNDLE}/server/share/chamfer/fonts)
copy_licences(${BUNDLE}/server/licences ${server_libraries} ${font} ${compiled_in})
file(COPY ${CMAKE_CURRENT_LIST_DIR}/../LICENSE DESTINATION ${BUNDLE}/server/licences/chamfer)
file(CREATE_LINK ${SERVER} ${BUNDLE}/server/serve SYMBOLIC)
