// `world`: materials, cells, rays and saving.
#include "core/hash.hpp"
#include "reflect/versioned.hpp"
#include "scene/asset_library.hpp"
#include "scene/materials.hpp"
#include "scene/scene.hpp"
#include "script/api/world_parts.hpp"
#include "voxel/export.hpp"
#include "voxel/fitting.hpp"
#include "voxel/path.hpp"
#include "voxel/raycast.hpp"
#include "voxel/terrain/noise.hpp"

namespace chamfer::script {
namespace {

using voxel::Cell;
using voxel::CellBox;
using voxel::Half;
using voxel::Material;
using voxel::World;

struct CellPlace {
    int x = 0, y = 0, z = 0;
    Half half = Half::a;

    static constexpr std::string_view doc = "A part of a cell.";
    static constexpr auto fields() {
        return std::tuple{Field{"x", &CellPlace::x, "The cell's x."}, Field{"y", &CellPlace::y, "The cell's y."},
                          Field{"z", &CellPlace::z, "The cell's z."}, Field{"half", &CellPlace::half, "Which part."}};
    }
};

struct CellHit : CellPlace {
    std::string material;
    Point position;
    Vec3 normal;
    float distance = 0;
    CellPlace place;

    static constexpr std::string_view doc = "Where a ray met the blocks.";
    static constexpr auto fields() {
        return std::tuple_cat(CellPlace::fields(),
                              std::tuple{Field{"material", &CellHit::material, "That part's material."},
                                         Field{"position", &CellHit::position, "The point."},
                                         Field{"normal", &CellHit::normal, "Of the face there."},
                                         Field{"distance", &CellHit::distance, "From the ray's origin."},
                                         Field{"place", &CellHit::place, "The cell and part in front of the face."}});
    }
};

struct RayOptions {
    bool liquids = false;

    static constexpr std::string_view type_name = "CellRayOptions";
    static constexpr auto fields() {
        return std::tuple{Field{"liquids", &RayOptions::liquids, "Whether liquids stop it too."}};
    }
};

struct NoiseOptions {
    float size = 32;
    int octaves = 1;
    std::int64_t seed = 0;
    std::optional<double> y;

    static constexpr auto fields() {
        return std::tuple{
            Field{"size", &NoiseOptions::size, "How wide its features are.", {.min = 0.01, .max = 1e6, .unit = "m"}},
            Field{"octaves", &NoiseOptions::octaves, "How many ever finer layers it has.", {.min = 1, .max = 8}},
            Field{"seed", &NoiseOptions::seed, "Tells one noise from another, beside the world's seed."},
            Field{"y", &NoiseOptions::y, "Makes it vary with height too."}};
    }
};

struct NoiseGridOptions : NoiseOptions {
    int step = 1;

    static constexpr auto fields() {
        return std::tuple_cat(NoiseOptions::fields(),
                              std::tuple{Field{"step", &NoiseGridOptions::step, "How far apart the columns are."}});
    }
};

struct Wrap {
    int x = 0, y = 0, z = 0;

    static constexpr std::string_view doc = "After how many cells each axis repeats: a multiple of 32, or 0 for never.";
    static constexpr auto fields() {
        return std::tuple{Field{"x", &Wrap::x, "Along x."}, Field{"y", &Wrap::y, "Along y."},
                          Field{"z", &Wrap::z, "Along z."}};
    }
};

void bind_materials(Api& api, scene::Scene& scene) {
    const World& world = scene.world;
    api.module("world")
        .function("material", "material", "Declares a material, or replaces the one of that name.",
                  [&](Material material) { return scene::define_material(scene, std::move(material)); })
        .function("material_named", "name", "A copy of a material's declaration, with its data.",
                  [&](const std::string& name) -> Result<Material> {
                      return (*world.materials())[TRY(world.materials()->find(name))];
                  })
        .function("materials", "", "The names of the declared materials, in order.", [&] {
            const auto materials = world.materials();
            std::vector<std::string> names;
            for (std::size_t id = 1; id < materials->size(); ++id)
                if (!(*materials)[id].placeholder) names.push_back((*materials)[id].name);
            return names;
        });
}

Result<> set_half(World& world, const IVec3& at, Half half, const std::optional<std::string>& name,
                  std::optional<int> rotation) {
    if (rotation && (*rotation < 0 || *rotation >= voxel::rotation_count))
        return fail(fmt::format("there is no rotation {}", *rotation), "give 0 to 23");
    const Cell old = world.get(at), cell = old.with(half, name ? TRY(world.materials()->find(*name)) : voxel::air);
    return world.set(at, cell.with_rotation(rotation.value_or(old.rotation())));
}

void bind_cells(Module& module, World& world) {
    module
        .function("get", "x, y, z", "What a cell holds, or nil for air.",
                  [&](double x, double y, double z) -> Result<std::optional<CellParts>> {
                      const IVec3 at = cell_at(x, y, z);
                      return parts_of(TRY(world.copy({at, at})).cells[0], *world.materials());
                  })
        .function("set", "x, y, z, cell", "A name is a cube, and nil is air.",
                  [&](double x, double y, double z, const GivenCell& cell) -> Result<> {
                      TRY(world.set(cell_at(x, y, z), TRY(cell_from(cell, *world.materials()))));
                      return world.take_fault();
                  })
        .function(
            "fill", "x0, y0, z0, x1, y1, z1, cell", "Sets a box, both corners included.",
            [&](double x0, double y0, double z0, double x1, double y1, double z1, const GivenCell& cell) -> Result<> {
                TRY(world.fill(CellBox::between(cell_at(x0, y0, z0), cell_at(x1, y1, z1)),
                               TRY(cell_from(cell, *world.materials()))));
                return world.take_fault();
            })
        .function("set_half", "x, y, z, half, material, rotation",
                  "Sets one part, and keeps the other, the shape and by default the rotation.",
                  [&](double x, double y, double z, Half half, const std::optional<std::string>& name,
                      std::optional<int> rotation) { return set_half(world, cell_at(x, y, z), half, name, rotation); })
        .function("wrap", "periods", "Makes axes repeat. Call it before any edit.",
                  [&](const Wrap& wrap) { return world.apply(voxel::edit::SetWrap{{wrap.x, wrap.y, wrap.z}}); });
}

std::optional<CellHit> cast(const World& world, const Point& origin, const Vec3& direction, float reach,
                            const RayOptions& options) {
    const auto hit = voxel::raycast(world, origin, direction, reach,
                                    options.liquids ? voxel::RayStops::anything : voxel::RayStops::not_liquid);
    if (!hit) return std::nullopt;
    return CellHit{{hit->cell.x, hit->cell.y, hit->cell.z, hit->half},
                   (*world.materials())[hit->material].name,
                   hit->position,
                   hit->normal,
                   hit->distance,
                   {hit->place_cell.x, hit->place_cell.y, hit->place_cell.z, hit->place_half}};
}

Result<std::optional<CellParts>> fit(World& world, const IVec3& at, const std::optional<std::string>& name) {
    voxel::Region near = TRY(world.copy(CellBox{at, at}.grown(1)));
    const auto materials = world.materials();
    const auto is_liquid = [&](voxel::MaterialId id) { return materials->traits(id).liquid; };
    // As if the cell held only its liquid, and stood on solid ground.
    Cell& own = near[IVec3(1)];
    own = Cell::cube(is_liquid(own.a()) ? own.a() : is_liquid(own.b()) ? own.b() : voxel::air);
    const auto is_solid = [&](Cell cell) { return !cell.split() && materials->traits(cell.a()).collides; };
    if (const auto solid = std::ranges::find_if(near.cells, is_solid); solid != near.cells.end())
        near[{1, 0, 1}] = *solid;
    const Cell slope = voxel::smoothed(near, *materials, voxel::Smoothing::slope)[IVec3(1)];
    const voxel::MaterialId wanted = name ? TRY(materials->find(*name)) : voxel::air;
    const auto of = [&](voxel::MaterialId id) { return name && id != own.a() ? wanted : id; };
    return parts_of(slope == own ? Cell() : slope.with_materials(of(slope.a()), of(slope.b())), *materials);
}

void bind_queries(Module& module, World& world) {
    module
        .function(
            "raycast", "origin, direction, reach, options",
            "The first part that a ray enters within reach (100 m), or nil. It skips liquids.",
            [&](const Point& origin, const Vec3& direction, std::optional<double> reach, const RayOptions& options) {
                return checked(world, cast(world, origin, direction,
                                           static_cast<float>(std::clamp(reach.value_or(100), -1.0, 1e6)), options));
            })
        .function(
            "path", "from, to, options",
            "The steps of a walk over cells and slopes, both ends included; nil if there is none.",
            [&](const Point& from, const Point& to, const voxel::PathOptions& options) -> Result<voxel::FoundPath> {
                TRY(voxel::check_materials(options, *world.materials()));
                return checked(world, voxel::find_path(world, from, to, options));
            })
        .function("material_at", "point", "The material of the part that holds a point, or nil.",
                  [&](const Point& point) {
                      const voxel::MaterialId id = voxel::material_at(world, point);
                      return checked(world,
                                     id == voxel::air ? std::nullopt : std::optional((*world.materials())[id].name));
                  })
        .function("height", "x, z",
                  "The y just over the highest cell of a column that is solid or liquid, and that material; or nil.",
                  [&](double x, double z) {
                      const IVec3 cell = cell_at(x, 0, z);
                      const auto top = voxel::top_of_column(world, {cell.x, cell.z});
                      return checked(world, top.transform([&](const auto& found) {
                          return std::tuple(found.first, (*world.materials())[found.second].name);
                      }));
                  })
        .function("triangles", "rotation, half, shape",
                  "The corners of a part's triangles in the unit cell, anticlockwise from outside.",
                  [](int rotation, std::optional<Half> half, std::optional<voxel::CellShape> shape) {
                      const voxel::Part& part =
                          voxel::part_of(shape.value_or(voxel::CellShape::prism),
                                         floor_mod(rotation, voxel::rotation_count), half.value_or(Half::a));
                      std::vector<Vec3> corners;
                      for (const voxel::Patch& patch : part.surface()) {
                          const voxel::Polygon polygon = patch.polygon();
                          for (int i = 2; i < polygon.count; ++i)
                              for (const int corner : {0, i - 1, i}) corners.push_back(polygon.corners[corner]);
                      }
                      return corners;
                  })
        .function(
            "fit", "x, y, z, material",
            "The slope that meets the cubes round a cell, by default of their material; nil if none is called for.",
            [&](double x, double y, double z, const std::optional<std::string>& name) {
                return fit(world, cell_at(x, y, z), name);
            });
}

void bind_export(Module& module, const Parts& parts, GeneratorChoice& generator) {
    World& world = parts.scene.world;
    using Maybe = std::optional<double>;
    module.function(
        "export", "name, x0, y0, z0, x1, y1, z1",
        "Writes all visible faces, or a box's, as an OBJ file in the save folder.",
        [&, &run = parts.run](const std::string& name, Maybe x0, Maybe y0, Maybe z0, Maybe x1, Maybe y1,
                              Maybe z1) -> Result<> {
            const bool has_box = x0 && y0 && z0 && x1 && y1 && z1;
            if (!has_box && (x0 || generator.has_one()))
                return fail(x0 ? "the box is not complete" : "a generated world is too large to export whole",
                            "give x0, y0, z0, x1, y1, z1");
            const auto box = has_box ? std::optional(CellBox::between(cell_at(*x0, *y0, *z0), cell_at(*x1, *y1, *z1)))
                                     : std::nullopt;
            TRY(voxel::export_obj(world, box, TRY(resolve_inside(run.save_folder, name)),
                                  std::filesystem::absolute(run.folder)));
            return world.take_fault();
        });
}

}  // namespace

Result<Cell> cell_from(const GivenCell& given, const voxel::Materials& materials) {
    if (!given) return Cell();
    if (const auto* name = std::get_if<std::string>(&*given)) return Cell::cube(TRY(materials.find(*name)));
    const auto& [a, b, rotation, shape, state, state_b] = std::get<CellParts>(*given);
    return Cell(a ? TRY(materials.find(*a)) : voxel::air, b ? TRY(materials.find(*b)) : voxel::air, rotation, shape,
                state, state_b);
}

std::optional<CellParts> parts_of(Cell cell, const voxel::Materials& materials) {
    const auto name_of = [&](voxel::MaterialId id) {
        return id == voxel::air ? std::nullopt : std::optional(materials[id].name);
    };
    return cell.empty() ? std::nullopt
                        : std::optional(CellParts{name_of(cell.a()), name_of(cell.b()), cell.rotation(), cell.shape(),
                                                  cell.state(), cell.state_b()});
}

IVec3 cell_at(double x, double y, double z) {
    return glm::floor(glm::clamp(glm::dvec3(x, y, z), -5e8, 5e8));
}

void bind_world_helpers(Module& module, const std::function<std::uint64_t()>& seed,
                        const std::function<IVec3()>& period) {
    module
        .function("ramp", "facing", "The rotation in which a prism's A is a ramp that rises the way one faces.",
                  [](const Vec3& facing) { return voxel::ramp_rotation(facing); })
        .function("rotation", "toward",
                  "The rotation in which a prism's A lies most nearly toward a direction, such as vec3(1, 0, 1).",
                  [](const Vec3& toward) {
                      return std::ranges::max(std::views::iota(0, voxel::rotation_count), {}, [&](int rotation) {
                          return glm::dot(toward, Vec3(voxel::rotate(rotation, {1, 0, 1})));
                      });
                  })
        .function("piece", "kind, material, facing, upside_down",
                  "The cell that is such a piece, rising or standing the way one faces.",
                  [](voxel::Piece kind, const std::string& material, std::optional<Vec3> facing,
                     std::optional<bool> upside_down) {
                      const voxel::Part& part =
                          voxel::piece_toward(kind, facing.value_or(Vec3(0, 0, -1)), upside_down.value_or(false));
                      CellParts cell{.rotation = part.rotation, .shape = part.shape};
                      (part.half == Half::a ? cell.a : cell.b) = material;
                      return cell;
                  })
        .function("noise", "x, z, options", "Smooth noise from -1 to 1, which follows the world's seed and wrap.",
                  [seed, period](double x, double z, const NoiseOptions& options) {
                      const voxel::Noise noise{mix(seed(), options.seed), options.size, options.octaves, period()};
                      const glm::dvec3 at = glm::clamp(glm::dvec3(x, options.y.value_or(0), z), -1e12, 1e12);
                      return double{options.y ? noise.at(at.x, at.y, at.z) : noise.at(at.x, at.z)};
                  })
        .function("noises", "x0, z0, x1, z1, options",
                  "The same for each column of a rectangle, as a list with x running fastest. Its y is rounded down.",
                  [seed, period](double x0, double z0, double x1, double z1,
                                 const NoiseGridOptions& options) -> Result<std::vector<double>> {
                      if (options.size < 1 << (options.octaves - 1))
                          return fail("this noise's finest octave is smaller than a cell",
                                      "give a larger size, or fewer octaves");
                      const voxel::Noise noise{mix(seed(), options.seed), options.size, options.octaves, period()};
                      const voxel::Grid grid =
                          TRY(columns_between(cell_at(x0, 0, z0), cell_at(x1, 0, z1), options.step));
                      const int y = cell_at(0, options.y.value_or(0), 0).y;
                      const std::vector<float> values = options.y ? noise.over(grid, {&y, 1}) : noise.over(grid);
                      return std::vector<double>(values.begin(), values.end());
                  });
}

void bind_world(Api& api, const Parts& parts) {
    World& world = parts.scene.world;
    Module& module = api.module(
        "world", "The blocks: cells of two parts each. It is empty until it is filled or given a generator.");
    auto& generator = api.keep<GeneratorChoice>(world, parts.scene.world_file, parts.run);
    bind_materials(api, parts.scene);
    bind_cells(module, world);
    bind_cell_data(module, world);
    bind_queries(module, world);
    bind_marks(module, world);
    bind_life(api, parts.scene);
    bind_world_helpers(module, [&] { return generator.seed(); }, [&] { return world.wrap(); });
    generator.bind(module);
    generator.bind_setting(api);
    bind_landscape(module, world);
    bind_regions(api, parts);
    bind_codes(api, world);
    bind_world_saves(module, parts, generator);
    bind_export(module, parts, generator);
}

}  // namespace chamfer::script
