// `world`: regions, and .vox files.
#include "import/vox.hpp"
#include "scene/asset_library.hpp"
#include "scene/scene.hpp"
#include "scene/structure.hpp"
#include "script/api/world_parts.hpp"

namespace chamfer::script {
namespace {

using voxel::CellBox;
using voxel::SharedRegion;
using voxel::Smoothing;
using voxel::World;
using RegionPtr = std::shared_ptr<SharedRegion>;

enum class Axis { x, y, z };
constexpr auto choices(Axis /*which*/) {
    return std::array{"x", "y", "z"};
}

struct PasteOptions {
    bool air = true;

    static constexpr auto fields() {
        return std::tuple{Field{"air", &PasteOptions::air, "Whether its empty cells erase the world's."}};
    }
};

struct VoxOptions {
    std::variant<bool, Smoothing> smooth = false;

    [[nodiscard]] std::optional<Smoothing> smoothing() const {
        if (const auto* how = std::get_if<Smoothing>(&smooth)) return *how;
        return std::get<bool>(smooth) ? std::optional(Smoothing::fill) : std::nullopt;
    }
    static constexpr auto fields() {
        return std::tuple{Field{"smooth", &VoxOptions::smooth, "As world.smooth does; true is fill."}};
    }
};

RegionPtr share(voxel::Region region) {
    return std::make_shared<SharedRegion>(std::move(region));
}

Result<> fill(SharedRegion& region, const CellBox& box, voxel::Cell cell) {
    if (region.box().intersection(box) != box)
        return fail(
            fmt::format("this is outside a region of {} x {} x {} cells", region.size.x, region.size.y, region.size.z),
            "count from 0");
    box.each([&](const IVec3& at) { region[at] = cell; });
    return {};
}

void bind_methods(Module& methods, const World& world) {
    methods
        .function("get", "self, x, y, z", "What a cell holds, counted from 0; nil for air.",
                  [&](SharedRegion& region, double x, double y, double z) {
                      const IVec3 at = cell_at(x, y, z);
                      return parts_of(region.box().contains(at) ? region[at] : voxel::Cell(), *world.materials());
                  })
        .function("set", "self, x, y, z, cell", "As world.set.",
                  [&](SharedRegion& region, double x, double y, double z, const GivenCell& cell) -> Result<> {
                      return fill(region, {cell_at(x, y, z), cell_at(x, y, z)},
                                  TRY(cell_from(cell, *world.materials())));
                  })
        .function("fill", "self, x0, y0, z0, x1, y1, z1, cell", "As world.fill.",
                  [&](SharedRegion& region, double x0, double y0, double z0, double x1, double y1, double z1,
                      const GivenCell& cell) -> Result<> {
                      return fill(region, CellBox::between(cell_at(x0, y0, z0), cell_at(x1, y1, z1)),
                                  TRY(cell_from(cell, *world.materials())));
                  })
        .function("rotated", "self, degrees, axis",
                  "A copy that is turned anticlockwise by a multiple of 90, by default about y.",
                  [](SharedRegion& region, int angle, std::optional<Axis> axis) -> Result<RegionPtr> {
                      if (angle % 90 != 0)
                          return fail(fmt::format("cells cannot turn by {} degrees", angle), "give a multiple of 90");
                      return share(
                          rotated(region, voxel::rotation_about(static_cast<int>(axis.value_or(Axis::y)), angle / 90)));
                  })
        .function("mirrored", "self, axis", "A copy that is flipped along an axis, by default x.",
                  [&](SharedRegion& region, std::optional<Axis> axis) {
                      return share(mirrored(region, static_cast<int>(axis.value_or(Axis::x)), *world.materials()));
                  });
}

}  // namespace

void bind_regions(Api& api, const Parts& parts) {
    World& world = parts.scene.world;
    bind_methods(api.methods_of<SharedRegion>(), world);
    api.module("world")
        .function("region", "width, height, depth", "An empty region.",
                  [](int width, int height, int depth) {
                      return voxel::Region::of_size({width, height, depth}).transform(share);
                  })
        .function("copy", "x0, y0, z0, x1, y1, z1", "The cells of a box, both corners included, without their data.",
                  [&](double x0, double y0, double z0, double x1, double y1, double z1) -> Result<RegionPtr> {
                      return checked(
                          world, share(TRY(world.copy(CellBox::between(cell_at(x0, y0, z0), cell_at(x1, y1, z1))))));
                  })
        .function("paste", "region, x, y, z, options", "Writes a region with its lowest corner at a cell.",
                  [&](SharedRegion& region, double x, double y, double z, const PasteOptions& options) {
                      return world.paste(region, cell_at(x, y, z), options.air);
                  })
        .function("smooth", "x0, y0, z0, x1, y1, z1, how",
                  "Slopes the steps in a box, or chamfers its edges; fill (the default) and carve use only prisms.",
                  [&](double x0, double y0, double z0, double x1, double y1, double z1, std::optional<Smoothing> how) {
                      return voxel::smooth(world, CellBox::between(cell_at(x0, y0, z0), cell_at(x1, y1, z1)),
                                           how.value_or(Smoothing::fill));
                  })
        .function("structure", "file", "A region that the editor has saved. Its materials must be declared.",
                  [&, &assets = parts.scene.assets](const std::string& file) {
                      return scene::read_structure(assets.path_of(file), *world.materials()).transform(share);
                  })
        .function("vox", "file, options",
                  "A MagicaVoxel file as a region. Its colours become materials named like #aabbcc.",
                  [&](importer::VoxScene& vox, const VoxOptions& options) {
                      return in_file(vox.source, vox_region(vox, world, options.smoothing())).transform(share);
                  })
        .function(
            "import", "file, x, y, z, options",
            "Builds a MagicaVoxel file, however wide, with its lowest corner at a cell. Gives its size.",
            [&](importer::VoxScene& vox, double x, double y, double z, const VoxOptions& options) -> Result<Vec3> {
                TRY(in_file(vox.source, place_vox(vox, world, cell_at(x, y, z), options.smoothing())));
                return vox.upright_size();
            });
}

}  // namespace chamfer::script
