#pragma once

#include "voxel/layers.hpp"
#include "voxel/shape.hpp"

// What a material's declaration comes to in each state: its looks, and its model's quads and boxes.
// Points are in the unrotated cell, from its lowest corner.
namespace chamfer::voxel {

/// A face has 12 bits for its quad.
inline constexpr std::size_t max_model_quads = 4096;

struct ModelCorner {
    Vec3 position{0};
    Vec3 normal{0};
    Vec2 uv{0};
    Vec3 color{1};  ///< Linear.
};

/// A bit for each side of the unrotated cell.
using SideSet = std::uint8_t;

/// Anticlockwise from outside. A triangle's last corner is repeated.
struct ModelQuad {
    std::array<ModelCorner, 4> corners;
    Vec3 tangent{0};
    ImageRole role = ImageRole::side_z;
    bool two_sided = false;
    bool is_plant = false;
    SideSet needs = 0;   ///< It shows only if these sides are joined,
    SideSet unless = 0;  ///< and none of these.
    int against = -1;    ///< The side of the cell that it lies in, if any.
};

/// The triangles of a model file that have one surface.
struct FilePiece {
    Material surface;  ///< Only what a model file can say is set.
    int part = -1;     ///< Of the model, whose texture it has; or -1.
    std::vector<ModelQuad> quads;
};
struct ModelFile {
    std::vector<FilePiece> pieces;
};

/// What one number in a face stands for.
struct BlockLook {
    Material material;  ///< With all that its state or its model file changes.
    std::vector<ModelQuad> quads;
    std::string file;  ///< If set, `material.texture` is no path, but a name for the image of `part` of this model.
    int part = -1;

    [[nodiscard]] bool is_from_file(const std::string& image) const {
        return part >= 0 && image == std::get<std::string>(material.texture);
    }
};

struct FormBox {
    Bounds box;
    SideSet needs = 0;
};

/// A material in some of its states.
struct BlockForm {
    std::vector<MaterialId> looks;  ///< One, unless it is a model file.
    std::vector<FormBox> boxes;
    std::string joins;  ///< Empty if it has no arms.
    bool is_plant = false;
};

struct MaterialForms {
    std::vector<BlockForm> forms;
    std::array<std::uint8_t, max_state + 1> by_state{};
};

/// The forms number their looks by their places in `looks`, of which the first is that of state 0.
struct ResolvedMaterial {
    MaterialForms forms;
    std::vector<BlockLook> looks;
};
Result<ResolvedMaterial> resolve(const Material& material);

/// The paths of the model files that a material names.
std::vector<std::string> model_paths(const Material& material);
/// Every image that a material shows, apart from those of its states.
std::vector<LayerSource> layer_sources(const Material& material);

}  // namespace chamfer::voxel
