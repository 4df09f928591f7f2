#include "gpu/drivers.hpp"

#include "core/system.hpp"

namespace chamfer::gpu {
namespace {

void append_to(const char* variable, const Path& path) {
    const std::string known = environment_variable(variable).value_or("");
    if (!known.contains(path.string()))
        set_environment_variable(variable, known.empty() ? path.string() : known + ":" + path.string());
}

}  // namespace

void offer_bundled_driver() {
    if (const Path driver = bundled_path("vulkan/icd.d/lvp_icd.x86_64.json"); is_file(driver))
        append_to("VK_ADD_DRIVER_FILES", driver);
}

void offer_bundled_layers() {
    append_to("VK_ADD_LAYER_PATH", bundled_path("vulkan/explicit_layer.d"));
}

}  // namespace chamfer::gpu
