#pragma once

#include "editor/ui/desk.hpp"

namespace chamfer::editor {

/// The landscape of game.json, beside a map of whichever the world has.
class LandPanel {
public:
    void draw(Desk& desk);

private:
    void draw_map(Desk& desk, const voxel::Landscape& landscape);
    void survey(const voxel::Landscape& landscape);
    void draw_legend(const voxel::Landscape& landscape) const;

    glm::dvec2 middle_{0}, followed_{0};  // Of the map, and where the camera last was.
    int metres_a_pixel_ = 24;
    // What the map was made from, and shows.
    std::weak_ptr<const voxel::Generator> surveyed_;
    IVec3 surveyed_view_{0};
    std::shared_ptr<Texture> map_;
    std::vector<float> shares_;  ///< Of the dry land, by biome.
};

}  // namespace chamfer::editor
