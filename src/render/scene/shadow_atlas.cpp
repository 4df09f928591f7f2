#include "render/scene/shadow_atlas.hpp"

namespace chamfer::render {

ImageId ShadowAtlas::add(FrameGraph& graph, IVec2 grid, std::vector<Tile> tiles, const Casters& casters) {
    if (tiles.empty()) return {};
    const IVec2 size = grid * tiles.front().view.size;
    ImageId blocks;
    if (!casters.terrain.empty()) {
        if (!blocks_ || blocks_.size() != size) {
            blocks_ = gpu::Image(device_, {.size = size, .format = format_, .target = true});
            drawn_.clear();
        }
        blocks = graph.borrow(blocks_);
        graph.add(
            {.name = name_, .depth = blocks, .begins_itself = true, .record = [this, tiles, casters](gpu::Commands&) {
                 draw_blocks(tiles, casters);
             }});
    }
    std::erase_if(tiles, [&](const Tile& tile) { return !casters.meshes.casts_shadow_in(tile.view); });
    if (tiles.empty() && blocks) return blocks;

    const ImageId all = graph.create(size, format_);
    Pass pass{.name = name_, .depth = all, .begins_itself = true};
    if (blocks) pass.reads = {{blocks, gpu::nearest}};
    pass.record = [=, this, &graph](gpu::Commands& commands) {
        if (blocks) commands.copy(blocks_, graph.image(all));
        commands.begin_pass({.depth = &graph.image(all), .clear_depth = !blocks});
        casters.bind_scene();
        for (const Tile& tile : tiles) {
            enter(tile, casters.eye);
            casters.meshes.draw_solid(tile.view);
        }
        commands.end_pass();
    };
    graph.add(std::move(pass));
    return all;
}

void ShadowAtlas::enter(const Tile& tile, const Vec3& eye) {
    const IVec2 side = tile.view.size;
    device_.commands().viewport(tile.place * side, side);
    device_.commands().scissor(tile.place * side, side);
    tile.view.bind(device_, eye);
}

void ShadowAtlas::draw_blocks(std::span<const Tile> tiles, const Casters& casters) {
    gpu::Commands& commands = device_.commands();
    for (const Tile& tile : tiles) {
        const Drawn now{tile.view.origin, tile.view.clip, casters.terrain.signature(tile.view)};
        if (std::exchange(drawn_[{tile.place.x, tile.place.y}], now) == now) continue;
        const std::size_t made_do = device_.pipeline_counts().made_do;
        casters.terrain.cull_solid(tile.view, false);
        commands.begin_pass({.depth = &blocks_});
        casters.bind_scene();
        enter(tile, casters.eye);
        commands.clear_depth(tile.place * tile.view.size, tile.view.size);
        casters.terrain.draw_solid(tile.view);
        if (tile.view.for_rain) casters.terrain.draw_all_blended(tile.view);
        commands.end_pass();
        // What was drawn while a pipeline was still being compiled is not worth keeping.
        if (device_.pipeline_counts().made_do != made_do) drawn_.erase({tile.place.x, tile.place.y});
    }
}

}  // namespace chamfer::render
