#include "render/scene/lines.hpp"

#include "render/shaders.hpp"

namespace chamfer::render {

void draw_lines(gpu::Device& device, std::span<const draw::Line> lines, const Vec3& eye) {
    struct End {
        Vec3 offset;
        Vec4 color;
    };
    constexpr std::array<gpu::Attribute, 2> attributes{
        {{VK_FORMAT_R32G32B32_SFLOAT, 0}, {gpu::rgba32f, offsetof(End, color)}}};
    for (const bool on_top : {false, true}) {
        std::vector<End> ends;
        for (const draw::Line& line : lines) {
            if (line.on_top != on_top || !std::isfinite(glm::length(line.to - line.from))) continue;
            ends.push_back({line.from - eye, line.color.linear()});
            ends.push_back({line.to - eye, ends.back().color});
        }
        if (ends.empty()) continue;
        gpu::Commands& commands = device.commands();
        commands.use({.vertex = built_in("scene/line.vert"),
                      .fragment = built_in("scene/line.frag"),
                      .attributes = attributes,
                      .stride = sizeof(End),
                      .topology = VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
                      .blend = gpu::premultiplied,
                      .depth = on_top ? gpu::Depth::ignore : gpu::Depth::test,
                      .can_be_late = true});
        commands.vertices(device.stream_list(ends));
        commands.draw({.count = static_cast<std::uint32_t>(ends.size())});
    }
}

}  // namespace chamfer::render
