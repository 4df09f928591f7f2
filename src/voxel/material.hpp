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
    std::string front, back, left, right;

    [[nodiscard]] Result<> check() const;

    static constexpr std::string_view doc = "Images for a material's faces: one for each kind, a strip, or a sheet.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"top", &FaceImages::top, "The top; by default the side."},
            Field{"bottom", &FaceImages::bottom, "The bottom; by default the top if there is no side, else the side."},
            Field{"side", &FaceImages::side, "The sides; by default the top."},
            Field{"front", &FaceImages::front, "The side toward -Z; by default the side."},
            Field{"back", &FaceImages::back, "The side toward +Z; by default the side."},
            Field{"left", &FaceImages::left, "The side toward -X; by default the side."},
            Field{"right", &FaceImages::right, "The side toward +X; by default the side."},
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

bool has_images(const MaterialImages& images);

/// Its lowest corner and then its highest, in the unit cell.
using ModelBox = std::array<float, 6>;
inline constexpr std::size_t max_model_boxes = 128, max_variants = 15;

struct BlockModel {
    std::vector<ModelBox> boxes, arm;
    std::string joins, file;

    [[nodiscard]] Result<> check() const;

    static constexpr std::string_view doc =
        "What a block is drawn as. A box is x0, y0, z0, x1, y1, z1 in the unit cell.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"boxes", &BlockModel::boxes, "What is drawn, collided with and picked."},
            Field{"arm", &BlockModel::arm, "Boxes that reach toward -Z, repeated toward each neighbour that it joins."},
            Field{"joins", &BlockModel::joins,
                  "Models with arms and the same word here join each other; by default the material's name."},
            Field{"file", &BlockModel::file, "A model file, or \"cross\", to draw in place of the boxes."}};
    }
};

/// Empty for none, "cross", or the path of a model file; or a table.
using GivenModel = std::variant<std::string, BlockModel>;

struct StateLook {
    std::optional<int> from;
    std::optional<MaterialImages> texture, overlay, emissive_map;
    std::optional<Color> color, tint, emissive;
    std::optional<GivenModel> model;

    static constexpr std::string_view doc = "What differs from the material, from one state up to the next entry's.";
    static constexpr auto fields() {
        return std::tuple{Field{"from",
                                &StateLook::from,
                                "Its first state; by default one more than the entry before, or 0.",
                                {.min = 0, .max = max_state}},
                          Field{"texture", &StateLook::texture, "In place of the texture and its variants."},
                          Field{"overlay", &StateLook::overlay, "In place of the material's."},
                          Field{"emissive_map", &StateLook::emissive_map, "In place of the material's."},
                          Field{"color", &StateLook::color, "In place of the material's."},
                          Field{"tint", &StateLook::tint, "In place of the material's."},
                          Field{"emissive", &StateLook::emissive, "In place of the material's."},
                          Field{"model", &StateLook::model, "In place of the material's, which must have one."}};
    }
};

struct Meeting {
    std::string liquid, becomes, source_becomes;

    static constexpr std::string_view doc = "What a liquid turns into where it touches another.";
    static constexpr auto fields() {
        return std::tuple{Field{"liquid", &Meeting::liquid, "The other liquid.", {.required = true}},
                          Field{"becomes", &Meeting::becomes, "What this one turns into.", {.required = true}},
                          Field{"source_becomes", &Meeting::source_becomes, "What a source does, if that differs."}};
    }
};

struct Flow {
    int range = 7;
    float delay_s = 0.25f;
    float current = 1.5f;
    bool renews = false;
    std::vector<Meeting> meets;

    static constexpr std::string_view doc = "How a liquid runs from its sources, which are its cells of state 0.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"range", &Flow::range, "How many cells it spreads on a level floor.", {.min = 1, .max = max_state}},
            Field{"delay", &Flow::delay_s, "From one cell to the next.", {.min = 0, .max = 3600, .unit = "s"}},
            Field{"current", &Flow::current, "How fast it carries things.", {.min = 0, .max = 50, .unit = "m/s"}},
            Field{"renews", &Flow::renews, "Between two sources, on a floor or on a source, it becomes one too."},
            Field{"meets", &Flow::meets, "What it turns into where it touches other liquids."}};
    }
};

// These are in voxel/forms.hpp.
struct ModelFile;
struct BlockLook;
struct BlockForm;
struct MaterialForms;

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

    GivenModel model;
    float climb = 0;
    MaterialImages overlay;
    Color tint;
    bool biome_tint = false;
    std::vector<MaterialImages> variants;
    bool shuffle = false;
    float frame_rate = 0;
    float wave = 0;
    float connected = 0;
    std::vector<StateLook> states;
    bool falls = false;
    std::optional<Flow> flow;
    std::optional<float> density;
    /// Those that it names, by their paths. They are loaded before it is defined.
    std::map<std::string, std::shared_ptr<const ModelFile>> model_files;

    [[nodiscard]] Result<> check() const;
    [[nodiscard]] bool has_model() const;
    [[nodiscard]] Transparency drawn_as() const;
    [[nodiscard]] bool collides() const { return solid && !liquid; }
    /// The density up to which bodies float in it.
    [[nodiscard]] float bears() const { return liquid ? density.value_or(flow ? 1000 : 0) : 0; }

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
                  "By default blend for a liquid or a colour with alpha, cutout for a cross, else opaque."},
            Field{"liquid", &Material::liquid, "Characters swim in it and rays pass through it."},
            Field{"flow", &Material::flow,
                  "Makes a liquid run; it is then always blended. Without it, it stays still."},
            Field{"density",
                  &Material::density,
                  "Bodies that are less dense float in a liquid. By default 1000 if it flows; if not, all sink.",
                  {.min = 0, .max = 30000, .unit = "kg/m³"}},
            Field{"solid", &Material::solid, "Whether things collide with it. A liquid never is."},
            Field{"falls", &Material::falls, "Whether it falls when an edit leaves nothing under it."},
            Field{"roughness", &Material::roughness, "From a mirror to matt.", {.min = 0, .max = 1}},
            Field{"metallic", &Material::metallic, "1 for a metal.", {.min = 0, .max = 1}},
            Field{"emissive", &Material::emissive, "The glow of its own surface."},
            Field{"light", &Material::light,
                  "The light that it spreads through cells; a channel of 1 reaches 15 cells."},
            Field{"model", &Material::model,
                  "Drawn instead of its part: \"cross\", a model file, or a table of boxes."},
            Field{"climb", &Material::climb, "How fast characters climb it.", {.min = 0, .max = 50, .unit = "m/s"}},
            Field{"overlay", &Material::overlay, "Drawn over the texture by its alpha, and laid out like one."},
            Field{"tint", &Material::tint, "Multiplies the overlay, or the texture if it has none."},
            Field{"biome_tint", &Material::biome_tint, "Whether the biomes' tints multiply that."},
            Field{"variants", &Material::variants, "More textures. Each cell shows one of these or the texture."},
            Field{"shuffle", &Material::shuffle, "Turns or mirrors each cell's images, and scatters crosses."},
            Field{"frame_rate",
                  &Material::frame_rate,
                  "Plays each image that is a column of squares, from the top.",
                  {.min = 0, .max = 60, .unit = "frames/s"}},
            Field{"wave", &Material::wave, "How much the wind bends a model or stirs an image.", {.min = 0, .max = 2}},
            Field{"connected",
                  &Material::connected,
                  "The width of its image's frame, which is left out where two such cells meet.",
                  {.min = 0, .max = 0.25}},
            Field{"states", &Material::states, "How it looks by the cell's state."},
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
    bool model = false;
    bool connected = false;
    /// 0 unless it has a model, states or a biome tint. Then it differs between any two definitions, as their meshes
    /// may.
    std::uint16_t forms = 0;
    std::uint8_t range = 0;  ///< Of a liquid that flows; 0 for all else.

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
    /// Whether any material has ever been a model, or had connected images; and whether any could be climbed.
    [[nodiscard]] bool has_models_or_seams() const { return has_models_or_seams_; }
    [[nodiscard]] bool has_climbable() const { return has_climbable_; }
    /// The same for liquids that bodies float in, and for what falls.
    [[nodiscard]] bool has_buoyancy() const { return has_buoyancy_; }
    [[nodiscard]] bool has_falling() const { return has_falling_; }
    /// The liquids that flow, in order.
    [[nodiscard]] std::span<const MaterialId> flowing() const { return flowing_; }
    [[nodiscard]] bool has_model(Cell cell) const { return traits_[cell.a()].model || traits_[cell.b()].model; }
    /// What fills the cell. A model fills nothing, so a liquid beside one fills all.
    [[nodiscard]] Cell without_models(Cell cell) const;

    /// Faces name looks. A material's look in state 0 has its own id, and further ones count down from the highest.
    [[nodiscard]] const std::map<MaterialId, std::shared_ptr<const BlockLook>>& looks() const { return looks_; }
    [[nodiscard]] const BlockLook& look(MaterialId id) const { return *looks_.at(id); }
    [[nodiscard]] MaterialId look_of(MaterialId id, int state) const {
        return state == 0 || traits_[id].forms == 0 ? id : first_look(id, state);
    }
    /// Not for air.
    [[nodiscard]] const BlockForm& form(MaterialId id, int state) const;

    /// Goes up with every change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    [[nodiscard]] MaterialId first_look(MaterialId id, int state) const;

    std::vector<std::shared_ptr<const Material>> materials_;
    std::vector<std::shared_ptr<const MaterialForms>> forms_;
    std::map<MaterialId, std::shared_ptr<const BlockLook>> looks_;
    bool has_models_or_seams_ = false, has_climbable_ = false;
    bool has_buoyancy_ = false, has_falling_ = false;
    std::vector<MaterialId> flowing_;
    std::vector<MaterialTraits> traits_;
    std::map<std::string, MaterialId, std::less<>> ids_;
    std::uint64_t revision_ = 0;
};

}  // namespace chamfer::voxel
