#include "draw/canvas.hpp"
#include "render/post/passes.hpp"

namespace chamfer::render {
namespace {

bool is_enabled(const draw::PostPass& pass) {
    return std::visit([](const draw::PostBase& base) { return base.enabled; }, pass);
}

/// How many passes at the start of the chain work on linear light.
std::size_t linear_part(const draw::PostChain& chain) {
    std::size_t after_light_passes = 0;
    bool display_needed = false;
    for (std::size_t i = 0; i < chain.size(); ++i) {
        if (!is_enabled(chain[i])) continue;
        if (std::holds_alternative<draw::ToneMap>(chain[i])) return i + 1;
        display_needed |= std::holds_alternative<draw::Grade>(chain[i]) || std::holds_alternative<draw::Fxaa>(chain[i]);
        if (!display_needed && !std::holds_alternative<draw::ShaderPass>(chain[i])) after_light_passes = i + 1;
    }
    return after_light_passes;
}

void add_drawing(const PostContext& post, const char* name, const draw::DrawList& list, ImageId onto, bool clear) {
    if (list.empty() && !clear) return;
    post.graph.add(
        {.name = name, .color = onto, .begins_itself = true, .record = [post, &list, onto, clear](gpu::Commands&) {
             post.shaders.canvas.draw(*post.frame.canvas, list, post.graph.image(onto), clear);
         }});
}

}  // namespace

ImageId add_post_chain(const PostContext& post, ImageId scene, IVec2 size, IVec2 full_size,
                       const draw::PostChain& chain) {
    ImageId picture = scene ? scene : post.graph.create(size, gpu::rgba8);
    std::vector<const draw::PostPass*> waiting;
    const auto run = [&](const draw::PostPass& pass) {
        if (is_enabled(pass))
            picture = std::visit([&](const auto& settings) { return add_pass(post, picture, settings); }, pass);
    };
    const std::size_t linear = scene ? linear_part(chain) : 0;
    for (std::size_t i = 0; i < chain.size(); ++i) {
        // These two are defined on display values, so they wait for the tone map even if listed before it.
        if (i >= linear || std::holds_alternative<draw::Grade>(chain[i]) ||
            std::holds_alternative<draw::Fxaa>(chain[i]))
            waiting.push_back(&chain[i]);
        else
            run(chain[i]);
    }
    if (post.is_linear(picture)) run(draw::ToneMap{.curve = draw::ToneCurve::linear});

    const draw::Canvas* canvas = post.frame.canvas;
    if (canvas != nullptr)
        add_drawing(post, "draw", canvas->game, picture, !scene);
    else if (!scene)
        post.graph.add({.name = "draw", .color = picture, .clear = Vec4(0, 0, 0, 1)});
    for (const draw::PostPass* pass : waiting) run(*pass);
    if (size != full_size)
        picture = post.graph.add_fullscreen({.name = "enlarge",
                                             .shader = "copy.frag",
                                             .reads = {{picture}},
                                             .writes = post.graph.create(full_size, gpu::rgba8)});
    if (canvas != nullptr) add_drawing(post, "hud", canvas->hud, picture, false);
    return post.frame.last_grade ? add_pass(post, picture, *post.frame.last_grade) : picture;
}

void prepare_post_chain(gpu::Device& device) {
    // A game's own passes go with its other shaders.
    const auto prepare = [&]<class Kind>(const Kind& pass) {
        if constexpr (!std::is_same_v<Kind, draw::ShaderPass>) prepare_pass(device, pass);
    };
    [&]<class... Kinds>(const std::variant<Kinds...>&) { (prepare(Kinds()), ...); }(draw::PostPass());
    prepare_fullscreen(device, "copy.frag", gpu::rgba8);
}

}  // namespace chamfer::render
