#include "voxel/light.hpp"
#include "voxel/terrain/land.hpp"

namespace chamfer::voxel {
namespace {

/// The sides round a column, in order.
constexpr std::array<IVec3, 4> around{{{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}}};
constexpr int cave_roof = 4;

struct Column {
    Surface surface;
    int top = 0;  ///< The lowest sample that is not ground, counted from the box's.
    bool lets_caves_out = false;
};

/// The columns of a box and of a margin round it.
class Columns {
public:
    Columns(const Land& land, const SampleBox& box)
        : margin_(land.settings.terrace / box.stride + 2),
          side_(chunk_size + 2 * margin_),
          columns_(1UZ * side_ * side_) {
        const auto plot_at = [&](int x, int z) {
            return land.plot_of(IVec2(box.origin.x, box.origin.z) + (IVec2(x, z) - margin_) * box.stride +
                                box.stride / 2);
        };
        for (int z = 0; z < side_; ++z)
            for (int x = 0; x < side_; ++x) {
                const IVec2 plot = plot_at(x, z);
                const int index = z * side_ + x;
                if (x > 0 && plot == plot_at(x - 1, z))
                    columns_[index] = columns_[index - 1];
                else
                    columns_[index] =
                        z > 0 && plot == plot_at(x, z - 1) ? columns_[index - side_] : measure(land, box, plot);
            }
        const int plot_samples = land.settings.terrace / box.stride;
        for (int pass = 1; land.settings.smooth && pass < plot_samples; ++pass) spread_steps(plot_samples);
    }

    const Column& operator[](const IVec3& at) const { return columns_[(at.z + margin_) * side_ + at.x + margin_]; }

private:
    static Column measure(const Land& land, const SampleBox& box, const IVec2& plot) {
        const Surface surface = land.surface(plot, box.origin.y - 2 * box.stride - land.settings.terrace);
        const int sea_top = floor_div(land.settings.sea_level + box.stride / 2, box.stride);
        int top = floor_div(surface.height + box.stride / 4, box.stride);
        // From afar, a coast must stay where it is.
        if (land.sea != air)
            top = surface.height < land.settings.sea_level ? std::min(top, sea_top - 1) : std::max(top, sea_top);
        return {surface, top - box.origin.y / box.stride, box.stride == 1 && land.lets_caves_out(plot, surface)};
    }

    /// Turns a step between plots into a flight of single ones, unless it is high enough to be a cliff.
    void spread_steps(int highest) {
        const std::vector<Column> before = columns_;
        for (int z = 1; z < side_ - 1; ++z)
            for (int x = 1; x < side_ - 1; ++x)
                for (const IVec3& step : around) {
                    const int own = before[z * side_ + x].top, next = before[(z + step.z) * side_ + x + step.x].top;
                    if (int& top = columns_[z * side_ + x].top; next - own <= highest) top = std::max(top, next - 1);
                }
    }

    int margin_, side_;
    std::vector<Column> columns_;
};

struct Ground {
    const Land& land;
    const SampleBox& box;
    std::span<Cell> cells;
    Columns columns{land, box};
    int floor = floor_div(land.settings.bottom - box.origin.y, box.stride);
    int sea_top =
        land.sea == air ? floor : floor_div(land.settings.sea_level + box.stride / 2 - box.origin.y, box.stride);
    int deepest_layer = std::ranges::max(land.settings.layers | std::views::transform([](const GroundLayer& layer) {
                                             return layer.depth < 8192 ? layer.depth : 0;
                                         }));

    [[nodiscard]] MaterialId material(const Column& column, int y) const {
        return land.material(column.surface, std::max(column.top - 1 - y, 0) * box.stride);
    }

    void fill_column(IVec3 at) {
        const Column& column = columns[at];
        const Cell deep = Cell::cube(land.material(column.surface, deepest_layer));
        for (at.y = std::max(floor, 0); at.y < std::min(std::max(column.top, sea_top), chunk_size); ++at.y)
            cells[index_of(at)] = at.y >= column.top                  ? Cell::cube(land.sea)
                                  : at.y < column.top - deepest_layer ? deep
                                                                      : Cell::cube(material(column, at.y));
    }

    /// A ramp at the foot of a step, and a prism in the corner between two walls.
    void smooth_column(IVec3 at) {
        const Column& column = columns[at];
        std::array<const Column*, 4> next{};
        for (int i = 0; i < 4; ++i) next[i] = &columns[at + around[i]];
        for (at.y = std::max({column.top, floor, 0}); at.y < chunk_size; ++at.y) {
            IVec3 lean(0);
            const Column* lowest = nullptr;
            for (int i = 0; i < 4; ++i) {
                if (next[i]->top <= at.y) continue;
                lean += around[i];
                if (!lowest || next[i]->top < lowest->top) lowest = next[i];
            }
            if (!lowest) return;
            // A single step stays walkable from every side.
            if (lean.x != 0 && lean.z != 0 && at.y == column.top && lowest->top == at.y + 1) {
                const auto rise = [&](const IVec3& step) {
                    return columns[at + step * 2].top - columns[at - step * 2].top;
                };
                lean[rise({lean.x, 0, 0}) >= rise({0, 0, lean.z}) ? 2 : 0] = 0;
            }
            const bool in_corner = lean.x != 0 && lean.z != 0;
            if (lean == IVec3(0) || (!in_corner && at.y > column.top)) continue;
            Cell& cell = cells[index_of(at)];
            cell = in_corner ? Cell(material(*lowest, at.y), cell.a(), rotation_toward(lean))
                             : Cell(material(column, at.y), cell.a(), rotation_toward(lean + IVec3(0, -1, 0)));
        }
    }

    /// A tunnel runs where two noises are both near zero. They are sampled every fourth cell.
    [[nodiscard]] std::vector<IVec3> find_hollows(const Caves& caves) const {
        const CellBox lattice{IVec3(-1), IVec3(9)};
        const auto place = [](const IVec3& point) { return ((point.y + 1) * 11 + point.z + 1) * 11 + point.x + 1; };
        const Noise first = land.noise(3, caves.size), second = land.noise(4, caves.size);
        std::vector<Vec2> samples;
        lattice.each([&](const IVec3& point) {
            const IVec3 at = box.origin + point * 4;
            samples.emplace_back(first.at(at.x, at.y * 2, at.z), second.at(at.x, at.y * 2, at.z));
        });
        const float radius = caves.width / caves.size;
        std::vector<IVec3> hollows;
        CellBox{lattice.min, lattice.max - 1}.each([&](const IVec3& point) {
            std::array<Vec2, 8> corners;
            Vec2 least(1), most(-1);
            for (int i = 0; i < 8; ++i) {
                corners[i] = samples[place(point + IVec3(i & 1, i >> 1 & 1, i >> 2))];
                least = glm::min(least, corners[i]);
                most = glm::max(most, corners[i]);
            }
            if (std::max({least.x, least.y, -most.x, -most.y}) > radius) return;
            CellBox{point * 4, point * 4 + 3}.intersection(cells_of(IVec3(0)).grown(1)).each([&](const IVec3& at) {
                const Vec3 share = Vec3(at & 3) / 4.0f;
                const auto along_x = [&](int i) { return glm::mix(corners[i], corners[i + 1], share.x); };
                const Vec2 value = glm::mix(glm::mix(along_x(0), along_x(2), share.y),
                                            glm::mix(along_x(4), along_x(6), share.y), share.z);
                if (glm::dot(value, value) < radius * radius && may_hollow(at)) hollows.push_back(at);
            });
        });
        return hollows;
    }

    /// Caves keep clear of the sea, of the bottom, and of the surface unless they may come out there.
    [[nodiscard]] bool may_hollow(const IVec3& at) const {
        if (at.y <= floor + 1) return false;
        if (columns[at].lets_caves_out && at.y >= sea_top) return true;
        return at.y < columns[at].top - cave_roof &&
               std::ranges::all_of(around, [&](const IVec3& step) { return at.y < columns[at + step].top - 1; });
    }

    void dig(const Caves& caves) {
        const std::vector<IVec3> hollows = find_hollows(caves);
        Padded<bool> hollow{};
        for (const IVec3& at : hollows) hollow[Padded<bool>::index(at)] = true;
        const auto is_rock = [&](const IVec3& at) {
            return !hollow[Padded<bool>::index(at)] && at.y < columns[at].top;
        };
        for (const IVec3& at : hollows) {
            if (!cells_of(IVec3(0)).contains(at)) continue;
            IVec3 lean(0);
            for (int side = 0; side < side_count; ++side)
                lean += face_frame(side).toward * int{is_rock(at + face_frame(side).toward)};
            if (lean.x != 0 && lean.y != 0) lean.z = 0;
            Cell& cell = cells[index_of(at)];
            const bool in_edge = land.settings.smooth && std::abs(lean.x) + std::abs(lean.y) + std::abs(lean.z) == 2;
            cell = in_edge ? Cell(cell.a(), air, rotation_toward(lean)) : Cell();
        }
    }
};

}  // namespace

void add_ground(const Land& land, const SampleBox& box, std::span<Cell> cells) {
    Ground ground{land, box, cells};
    int highest = 0;
    CellBox{IVec3(0), {chunk_size - 1, 0, chunk_size - 1}}.each([&](const IVec3& at) {
        ground.fill_column(at);
        if (land.settings.smooth) ground.smooth_column(at);
        highest = std::max(highest, ground.columns[at].top + 1);
    });
    if (land.settings.caves && box.stride == 1 && highest > 0) ground.dig(*land.settings.caves);
}

}  // namespace chamfer::voxel
