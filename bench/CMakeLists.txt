file(GLOB sources CONFIGURE_DEPENDS *.cpp)
chamfer_program(chamfer_bench SOURCES ${sources} LIBRARIES chamfer_runtime Jolt::Jolt benchmark::benchmark)
set_target_properties(chamfer_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
