#include "render/scene/depth_passes.hpp"
#include "render/shaders.hpp"

namespace chamfer::render {
namespace {

/// With no mist they come to the same, which saves compiling them twice.
constexpr std::uint32_t halved_features = feature::mist;

template <class Constants>
ImageId add_halved(const Stage& stage, const char* name, std::string_view shader, const Constants& constants) {
    FrameGraph& graph = stage.graph;
    const IVec2 size = (graph.size(stage.depth) + 1) / 2;
    const ImageId dithered = graph.add_compute({.name = name,
                                                .shader = shader,
                                                .reads = {{stage.depth, gpu::nearest}},
                                                .writes = graph.create_computed(size),
                                                .features = halved_features,
                                                .needs = stage.needs,
                                                .bind = stage.bind},
                                               constants);
    return graph.add_compute({.name = name,
                              .shader = "scene/soften.comp",
                              .reads = {{dithered, gpu::nearest}},
                              .writes = graph.create_computed(size)});
}

}  // namespace

ImageId add_solid_copy(const Stage& stage, ImageId opaque, float alpha) {
    const bool has_contact = stage.quality.contact_shadows;
    const ImageId contact =
        has_contact ? add_halved(stage, "contact shadows", "scene/contact.comp", stage.turn) : opaque;
    return stage.graph.add_compute(
        {.name = "solid",
         .shader = "scene/solid.comp",
         .reads = {{opaque, gpu::nearest}, {stage.depth, gpu::nearest}, {contact, gpu::nearest}},
         .writes = stage.graph.create_computed(stage.graph.size(opaque)),
         .needs = stage.needs,
         .bind = stage.bind},
        Vec2(has_contact ? 1 : 0, alpha));
}

ImageId add_mirror_image(const Stage& stage, ImageId opaque, std::function<void()> draw_liquid_tops) {
    FrameGraph& graph = stage.graph;
    const bool is_finest = stage.quality.preset == draw::Preset::high;
    const IVec2 size = is_finest ? graph.size(opaque) : (graph.size(opaque) + 1) / 2;
    const ImageId surface = graph.create(size, gpu::depth32);
    graph.add({.name = "reflections",
               .needs = stage.needs,
               .depth = surface,
               .clear_depth = true,
               .record = [bind = stage.bind, draw = std::move(draw_liquid_tops)](gpu::Commands&) {
                   bind();
                   draw();
               }});
    return graph.add_compute({.name = "reflections",
                              .shader = "scene/mirror.comp",
                              .reads = {{opaque}, {stage.depth, gpu::nearest}, {surface, gpu::nearest}},
                              .writes = graph.create_computed(size),
                              .needs = stage.needs,
                              .bind = stage.bind},
                             stage.quality.preset == draw::Preset::low ? 32 : 56);
}

ImageId add_light_shafts(const Stage& stage, ImageId picture, int cascades, bool has_clouds) {
    const struct {
        float turn;
        int cascades, steps;
        float has_clouds;
    } constants{stage.turn, cascades, 8 + 6 * std::to_underlying(stage.quality.preset), has_clouds ? 1.0f : 0.0f};
    const ImageId shafts = add_halved(stage, "light shafts", "scene/shafts.comp", constants);
    return stage.graph.add_compute(
        {.name = "light shafts",
         .shader = "scene/add_shafts.comp",
         .reads = {{picture, gpu::nearest}, {stage.depth, gpu::nearest}, {shafts, gpu::nearest}},
         .writes = stage.graph.create_computed(stage.graph.size(picture)),
         .needs = stage.needs,
         .bind = stage.bind});
}

void prepare_depth_passes(gpu::Device& device, const draw::Quality& quality) {
    const auto prepare_if = [&](bool is_used, std::string_view shader, std::uint32_t features = 0) {
        if (is_used) device.prepare(built_in(shader), features);
    };
    prepare_if(quality.contact_shadows || quality.light_shafts, "scene/soften.comp");
    prepare_if(quality.contact_shadows || quality.temporal_aa || quality.fine_water, "scene/solid.comp");
    prepare_if(quality.contact_shadows, "scene/contact.comp", halved_features);
    prepare_if(quality.fine_water, "scene/mirror.comp");
    prepare_if(quality.light_shafts, "scene/shafts.comp", halved_features);
    prepare_if(quality.light_shafts, "scene/add_shafts.comp");
}

}  // namespace chamfer::render
