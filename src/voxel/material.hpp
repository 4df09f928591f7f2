#pragma once

#include <map>

#include "reflect/fields.hpp"
#include "voxel/cell.hpp"

namespace chamfer::voxel {

/// Also the order of drawing.
enum class Transparency { opaque, cutout, blend };
constexpr auto choices(Transparency /*which*/) {
    return std::array{"opaque", "cutout", "blend"};
}

enum class TextureFilter { nearest, linear };
constexpr auto choices(TextureFilter /*which*/) {
    return std::array{"nearest", "linear"};
}

struct FaceImages {
    std::string top, bottom, side, cut, strip, sheet;
    int index = 0;
    int columns = 4;
    int strip_height = 232;

    [[nodiscard]] Result<> check() const;

    static constexpr std::string_view doc = "Images for a material's faces: one for each kind, a strip, or a sheet.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"top", &FaceImages::top, "The top; by default the side."},
            Field{"bottom", &FaceImages::bottom, "The bottom; by default the top if there is no side, else the side."},
            Field{"side", &FaceImages::side, "The sides; by default the top."},
            Field{"cut", &FaceImages::cut, "The cut; by default the side, or the top if the material is upright."},
            Field{"strip", &FaceImages::strip, "The unfolded half, one edge high and 4.4142 edges wide."},
            Field{"sheet", &FaceImages::sheet, "An image that holds many strips."},
            Field{"index",
                  &FaceImages::index,
                  "Which strip of the sheet, in reading order from 0.",
                  {.min = 0, .max = 65535}},
            Field{"columns", &FaceImages::columns, "Strips across the sheet.", {.min = 1, .max = 1024}},
            Field{"strip_height",
                  &FaceImages::strip_height,
                  "The height of the sheet's strips.",
                  {.min = 1, .max = 16384, .unit = "px"}}};
    }
};

/// The path of one image for all faces (empty for none), or several. Paths are from the game's folder.
using MaterialImages = std::variant<std::string, FaceImages>;

struct Material {
    std::string name;
    Color color;
    MaterialImages texture, normal_map, emissive_map;
    TextureFilter filter = TextureFilter::nearest;
    bool upright = false;
    std::optional<Transparency> transparency;
    bool liquid = false;
    bool solid = true;
    float roughness = 0.9f;
    float metallic = 0;
    Color emissive{0, 0, 0, 1};
    Color light{0, 0, 0, 1};
    std::string shader;
    Value data;

    /// Stands in for a material that a saved world names and the game has not declared.
    bool placeholder = false;

    [[nodiscard]] Transparency drawn_as() const {
        return transparency.value_or(liquid || color.a < 1 ? Transparency::blend : Transparency::opaque);
    }
    [[nodiscard]] bool collides() const { return solid && !liquid; }

    static constexpr std::string_view doc = "What a part of a cell is made of.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"name", &Material::name, "What cells and saved worlds call it.", {.required = true}},
            Field{"color", &Material::color, "Its colour, which tints its texture."},
            Field{"texture", &Material::texture, "One image for all faces, or a table of them."},
            Field{"normal_map", &Material::normal_map, "Normals, laid out like a texture."},
            Field{"emissive_map", &Material::emissive_map, "Where it glows, laid out like a texture."},
            Field{"filter", &Material::filter, "How its images are magnified."},
            Field{"upright", &Material::upright, "Its images do not turn with the cell, so grass tops every ramp."},
            Field{"transparency", &Material::transparency,
                  "By default blend for a liquid or a colour with alpha, else opaque."},
            Field{"liquid", &Material::liquid, "Characters swim in it and rays pass through it."},
            Field{"solid", &Material::solid, "Whether things collide with it. A liquid never is."},
            Field{"roughness", &Material::roughness, "From a mirror to matt.", {.min = 0, .max = 1}},
            Field{"metallic", &Material::metallic, "1 for a metal.", {.min = 0, .max = 1}},
            Field{"emissive", &Material::emissive, "The glow of its own surface."},
            Field{"light", &Material::light,
                  "The light that it spreads through cells; a channel of 1 reaches 15 cells."},
            Field{"shader", &Material::shader, "The path of its own surface shader."},
            Field{"data", &Material::data, "Whatever the game wants to know about it."}};
    }
};

/// What hot loops ask about a material.
struct MaterialTraits {
    Transparency pass = Transparency::opaque;
    bool opaque = false;  ///< Air is not.
    bool collides = false;
    bool liquid = false;
    bool upright = false;
    std::array<std::uint8_t, 3> light{};  ///< Red, green and blue, 0 to 15.

    bool operator==(const MaterialTraits&) const = default;
};

/// The material table. Ids are given out in order and never change; 0 is air.
class Materials {
public:
    Materials();

    /// Adds a material, or replaces the one of that name.
    Result<MaterialId> define(Material material);
    [[nodiscard]] std::optional<MaterialId> id_of(std::string_view name) const;
    /// An unknown name is an error that suggests a known one.
    [[nodiscard]] Result<MaterialId> find(std::string_view name) const;

    /// The cell that has these `bits`, if there is one.
    [[nodiscard]] std::optional<Cell> cell_of_code(std::int64_t code) const;

    /// One more than the highest id.
    [[nodiscard]] std::size_t size() const { return materials_.size(); }
    const Material& operator[](MaterialId id) const { return *materials_[id]; }
    [[nodiscard]] const MaterialTraits& traits(MaterialId id) const { return traits_[id]; }
    /// Goes up with every change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    std::vector<std::shared_ptr<const Material>> materials_;
    std::vector<MaterialTraits> traits_;
    std::map<std::string, MaterialId, std::less<>> ids_;
    std::uint64_t revision_ = 0;
};

}  // namespace chamfer::voxel
