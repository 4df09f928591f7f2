find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(TBB REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(hwy REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(Jolt REQUIRED)
find_package(pugixml REQUIRED)
find_package(OpenAL CONFIG REQUIRED)
find_package(imgui REQUIRED)
find_package(GTest CONFIG REQUIRED)
find_package(benchmark REQUIRED)

# These have no CMake package, or a broken one.
foreach(name SDL2 freetype harfbuzz fribidi pcre2-8 fontconfig sqlite3 zstd z lua sndfile shaderc vulkan draco
    png16 turbojpeg webpdemux iconv)
    find_library(${name}_LIBRARY ${name} REQUIRED)
    add_library(lib::${name} SHARED IMPORTED)
    set_target_properties(lib::${name} PROPERTIES IMPORTED_LOCATION ${${name}_LIBRARY})
endforeach()

# One prefix holds every header, those of GLM, EnTT, VMA, CLI11 and nlohmann/json too.
find_path(DEPENDENCY_INCLUDE_DIR glm/glm.hpp REQUIRED)
cmake_path(GET DEPENDENCY_INCLUDE_DIR PARENT_PATH DEPENDENCY_PREFIX)
include_directories(SYSTEM ${DEPENDENCY_INCLUDE_DIR})

# Jolt aborts unless these match its own build, which has no assertions, profiler or debug renderer.
set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_OPTIONS "" INTERFACE_COMPILE_DEFINITIONS
    "JPH_SHARED_LIBRARY;JPH_NO_DEBUG;JPH_CROSS_PLATFORM_DETERMINISTIC;JPH_OBJECT_STREAM")
