# The layer table. A layer may include the layers that it USES, and whatever those use; of other
# people's headers, only those that start with one of its HEADERS (and fmt, GLM and the C++ library).
# ./dev lint holds the sources to this.

layer(core LINKS spdlog::spdlog TBB::tbb HEADERS spdlog/ oneapi/ unistd.h fcntl.h sys/ signal.h time.h malloc.h
    dlfcn.h elf.h poll.h spawn.h netdb.h ifaddrs.h arpa/ net/if.h netinet/ sanitizer/ hwy/)
layer(reflect USES core HEADERS nlohmann/)
layer(net USES reflect LINKS OpenSSL::SSL HEADERS openssl/)
layer(input USES reflect)
layer(assets USES reflect
    LINKS lib::freetype lib::harfbuzz lib::sndfile meshoptimizer::meshoptimizer
    HEADERS freetype/ harfbuzz/ sndfile.h meshoptimizer.h)
target_include_directories(chamfer_assets SYSTEM PRIVATE ${DEPENDENCY_INCLUDE_DIR}/freetype2)
layer(voxel USES reflect LINKS hwy::hwy lib::sqlite3 lib::zstd HEADERS hwy/ sqlite3.h zstd.h)
layer(anim USES assets LINKS hwy::hwy)
layer(import USES anim assets voxel
    LINKS lib::png16 lib::turbojpeg lib::webpdemux lib::iconv pugixml::pugixml lib::shaderc lib::z lib::zstd
        lib::draco meshoptimizer::meshoptimizer
    HEADERS png.h turbojpeg.h webp/ iconv.h assimp/ draco/ meshoptimizer.h pugixml.hpp shaderc/ zlib.h zstd.h)
layer(physics USES assets voxel LINKS Jolt::Jolt HEADERS Jolt/)
# Jolt is built without run-time type information, so a class that derives from one of its own has to be too.
set_source_files_properties(src/physics/same_home.cpp PROPERTIES COMPILE_OPTIONS -fno-rtti
    SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
layer(draw USES assets voxel LINKS lib::harfbuzz lib::fribidi lib::pcre2-8 HEADERS harfbuzz/ fribidi/ pcre2.h)
layer(ui USES draw input)
layer(audio USES assets)
layer(scene USES input import anim physics draw ui audio HEADERS entt/)
layer(script USES scene net LINKS lib::lua HEADERS lua.hpp)
layer(sim USES script)
layer(online USES sim)
layer(present USES sim LINKS OpenAL::OpenAL hwy::hwy lib::fontconfig HEADERS AL/ fontconfig/)
layer(platform USES input LINKS lib::SDL2 HEADERS SDL2/)
layer(gpu USES core LINKS lib::vulkan HEADERS vulkan/ vma/)
layer(render USES gpu draw LINKS lib::vulkan HEADERS vulkan/ spirv/)
layer(runtime USES online present platform render)
layer(editor USES runtime LINKS imgui::imgui lib::SDL2 HEADERS imgui SDL2/)
layer(cli USES editor HEADERS CLI/)
