#include "render/shaders.hpp"

namespace chamfer::render {

const gpu::Code& built_in(std::string_view name) {
    static const auto stages = [] {
        std::map<std::string_view, gpu::Code> all;
        const auto add = [&](std::string_view path, std::span<const std::uint32_t> words) { all.emplace(path, words); };
#include <spirv/all.inc>
        return all;
    }();
    return stages.at(name);
}

}  // namespace chamfer::render
