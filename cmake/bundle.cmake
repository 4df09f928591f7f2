# Programs look for their data in share/chamfer, beside them or one folder up (core/bundle.hpp).
# In a build folder that is a set of links, so editing a sample needs no build.
set(bundle ${PROJECT_BINARY_DIR}/share/chamfer)
file(MAKE_DIRECTORY ${bundle})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/samples ${bundle}/samples SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/data ${bundle}/data SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/shaders ${bundle}/shaders SYMBOLIC)
file(CREATE_LINK ${DEPENDENCY_PREFIX}/fonts ${bundle}/fonts SYMBOLIC)
file(CREATE_LINK ${DEPENDENCY_PREFIX}/share/vulkan ${bundle}/vulkan SYMBOLIC)
