#pragma once

#include "script/bind.hpp"
#include "voxel/shape.hpp"
#include "voxel/store/world_file.hpp"
#include "voxel/terrain/noise.hpp"

// What the files that bind `world` share.
namespace chamfer::script {

struct CellParts {
    std::optional<std::string> a, b;
    int rotation = 0;
    voxel::CellShape shape = voxel::CellShape::prism;
    int state = 0, state_b = 0;

    static constexpr std::string_view type_name = "Cell";
    static constexpr std::string_view doc = "Two parts, each of a material or empty.";
    static constexpr auto fields() {
        constexpr FieldOptions byte{.min = 0, .max = voxel::max_state};
        return std::tuple{Field{"a", &CellParts::a, "The material of part A."},
                          Field{"b", &CellParts::b, "The material of part B."},
                          Field{"rotation", &CellParts::rotation, "How the cell is turned.", {.min = 0, .max = 23}},
                          Field{"shape", &CellParts::shape, "Of the cut between the parts."},
                          Field{"state", &CellParts::state, "A number that is saved with the cell.", byte},
                          Field{"state_b", &CellParts::state_b, "B's own, where its material differs from A's.", byte}};
    }
};

/// A name is a cube, and nothing is air.
using GivenCell = std::optional<std::variant<std::string, CellParts>>;

Result<voxel::Cell> cell_from(const GivenCell& given, const voxel::Materials& materials);
std::optional<CellParts> parts_of(voxel::Cell cell, const voxel::Materials& materials);

/// The answer, unless the generator failed on the way to it.
template <class T>
Result<T> checked(voxel::World& world, T answer) {
    TRY(world.take_fault());
    return answer;
}

/// The cell that holds a point. Huge numbers become merely far outside the world.
IVec3 cell_at(double x, double y, double z);

/// The functions that a generator in Lua has too. `seed` and `period` are asked at each call.
void bind_world_helpers(Module& module, const std::function<std::uint64_t()>& seed,
                        const std::function<IVec3()>& period);

/// What a game and its own pass can ask of a landscape. `landscape` gives null if the generator is of another kind.
void bind_landscape_queries(Module& module, const std::function<const voxel::Landscape*()>& landscape);
void bind_landscape(Module& module, voxel::World& world);

/// The corners of a rectangle as `cell_at` gives them, and every `step`th column between.
Result<voxel::Grid> columns_between(const IVec3& one, const IVec3& another, int step);

/// The game's choice of generator, which takes its seed from whichever world is opened.
class GeneratorChoice {
public:
    GeneratorChoice(voxel::World& world, voxel::WorldFile& file, const RunInfo& run)
        : world_(world), file_(file), run_(run), seed_(run.seed) {}

    void bind(Module& module);
    /// The key "land" of game.json.
    void bind_setting(Api& api);
    /// Call it after opening a world.
    Result<> apply();
    /// Call it when the world is cleared.
    void forget();
    [[nodiscard]] bool has_one() const { return static_cast<bool>(make_); }
    [[nodiscard]] std::uint64_t seed() const { return seed_; }

private:
    using Make = std::function<Result<std::shared_ptr<const voxel::Generator>>(std::int64_t seed)>;
    Result<> choose(std::optional<std::int64_t> seed, Make make);

    voxel::World& world_;
    voxel::WorldFile& file_;
    const RunInfo& run_;
    std::uint64_t seed_;
    std::optional<std::int64_t> given_seed_;
    Make make_;
    bool follows_setting_ = false;
    std::string applied_;  ///< The description of the generator that the world has.
};

using MaterialsGetter = std::function<std::shared_ptr<const voxel::Materials>()>;

void bind_cell_data(Module& module, voxel::World& world);
void bind_world_saves(Module& module, const Parts& parts, GeneratorChoice& generator);
void bind_marks(Module& module, voxel::World& world);
void bind_life(Api& api, scene::Scene& scene);
void bind_regions(Api& api, const Parts& parts);
void bind_codes(Api& api, voxel::World& world);
/// Those of them that need no world. `materials` must outlive `api`.
void bind_region_codes(Api& api, MaterialsGetter& materials);

}  // namespace chamfer::script
