# find_package(Chamfer) gives the target Chamfer::Chamfer and the header <chamfer/chamfer.hpp>.
if(TARGET Chamfer::Chamfer)
    return()
endif()
file(REAL_PATH ${CMAKE_CURRENT_LIST_DIR}/../../.. chamfer_root)
file(GLOB chamfer_layers ${chamfer_root}/lib/chamfer/*.a)
file(GLOB chamfer_libraries ${chamfer_root}/lib/chamfer/*.so*)

add_library(Chamfer::Chamfer INTERFACE IMPORTED)
target_compile_features(Chamfer::Chamfer INTERFACE cxx_std_23)
target_include_directories(Chamfer::Chamfer INTERFACE ${chamfer_root}/include ${chamfer_root}/include/chamfer/detail)
target_compile_definitions(Chamfer::Chamfer INTERFACE FMT_SHARED GLM_FORCE_DEPTH_ZERO_TO_ONE GLM_FORCE_CTOR_INIT
    CHAMFER_INSTALLED_BUNDLE="${chamfer_root}/share/chamfer")
target_compile_options(Chamfer::Chamfer INTERFACE -ffp-contract=off)
target_link_libraries(Chamfer::Chamfer INTERFACE -Wl,--as-needed -Wl,--start-group ${chamfer_layers} -Wl,--end-group
    ${chamfer_libraries})
