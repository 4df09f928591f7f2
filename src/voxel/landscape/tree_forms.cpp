#include "voxel/landscape/tree_forms.hpp"

#include "voxel/landscape/facets.hpp"
#include "voxel/landscape/places.hpp"
#include "voxel/shape.hpp"

namespace chamfer::voxel::land {
namespace {

constexpr int roots = 2;
constexpr std::array<IVec3, 4> compass{{{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}}};

/// The corners of a cell for which `keep(toward it from the centre)` holds.
Corners corners_where(const auto& keep) {
    Corners corners = 0;
    for (int corner = 0; corner < 8; ++corner) corners |= keep(corner_at(corner) * 2 - 1) << corner;
    return corners;
}

/// A prism, or with three axes a cube whose far corner is off.
Corners leaning(const IVec3& toward) {
    return corners_where([&](const IVec3& corner) { return dot(corner, toward) >= -1; });
}

struct Blob {
    Vec3 centre;
    float radius = 0, half_height = 0;
};

/// Measures are in metres from the middle of the foot's floor, whatever the stride.
class Grower {
public:
    Grower(const TreeShape& shape, int level)
        : shape_(shape),
          stride_(static_cast<float>(1 << level)),
          height_(static_cast<float>(shape.height)),
          radius_(crown_radius(shape.form, shape.height)),
          dice_(shape.seed) {}

    TreeCells grow() {
        if (stride_ > 2) {
            mound();
        } else {
            switch (shape_.form) {
            case TreeForm::round: broadleaf(4, 0.62f, 0.3f); break;
            case TreeForm::column: broadleaf(1, 0.64f, 0.36f); break;
            case TreeForm::cone: conifer(); break;
            case TreeForm::flat: umbrella(); break;
            case TreeForm::palm: palm(); break;
            case TreeForm::cactus: cactus(); break;
            case TreeForm::bush: bush(); break;
            case TreeForm::rocks: rocks(); break;
            }
        }
        TreeCells tree;
        for (const auto& [at, cell] : cells_) {
            tree.cells.emplace_back(at, cell);
            tree.box = tree.box.joined({at, at});
        }
        return tree;
    }

private:
    [[nodiscard]] int cells(float metres) const { return rounded(metres / stride_); }
    void put(const IVec3& at, MaterialId material, Corners corners = all_corners) {
        if (const Cell cell = facets().cell(corners, material); !cell.empty()) cells_[at] = cell;
    }
    void post(IVec3 at, int end, MaterialId material) {
        for (; at.y < end; ++at.y) put(at, material);
    }

    /// From the roots to under `end`, stepping aside at each height of `bends`. Gives the cell over its top.
    IVec3 trunk(int end, std::initializer_list<int> bends = {}) {
        const IVec3 aside = compass[dice_.below(4)], up(0, 1, 0);
        IVec3 at(0, -roots, 0);
        for (; at.y < end; ++at.y) {
            if (stride_ > 1 || !std::ranges::contains(bends, at.y)) {
                put(at, shape_.trunk);
                continue;
            }
            put(at, shape_.trunk, leaning(aside - up));
            at += aside;
            put(at, shape_.trunk, leaning(up - aside));
        }
        return at;
    }

    /// Leaves wherever `holds(point)`, but for where there is wood.
    void crown(const auto& holds) {
        const int reach = cells(radius_) + 4;
        const CellBox box{{-reach, -roots, -reach}, {reach, cells(height_) + 2, reach}};
        const IVec3 size = box.size() + 1;
        const auto index = [&](const IVec3& at) {
            return ((at.y - box.min.y) * size.z + at.z - box.min.z) * size.x + at.x - box.min.x;
        };
        std::vector<std::uint8_t> solid;
        CellBox{box.min, box.max + 1}.each(
            [&](const IVec3& at) { solid.push_back(holds((Vec3(at) - Vec3(0.5f, 0, 0.5f)) * stride_)); });
        const auto corners_of = [&](const IVec3& at) {
            return corners_where([&](const IVec3& toward) { return solid[index(at + (toward + 1) / 2)] != 0; });
        };
        for (int pass = 0; pass < 2; ++pass)
            box.each([&](const IVec3& at) {
                for (unsigned more = facets().lacking(corners_of(at)); more != 0; more &= more - 1)
                    solid[index(at + corner_at(std::countr_zero(more)))] = 1;
            });
        box.each([&](const IVec3& at) {
            const auto wood = cells_.find(at);
            const Corners corners = corners_of(at);
            // From afar a trunk is too thick, so it shows only under the crown.
            if (wood == cells_.end() || (corners == all_corners && (stride_ > 1 || wood->second.split())))
                put(at, shape_.leaves, corners);
        });
    }

    void blobs(const std::vector<Blob>& all) {
        // A surface through the corners that are inside lies about this much within the true one.
        const float slack = 0.4f * stride_;
        crown([&](const Vec3& point) {
            return std::ranges::any_of(all, [&](const Blob& blob) {
                const Vec3 off = (point - blob.centre) / (Vec3(blob.radius, blob.half_height, blob.radius) + slack);
                return off.x * off.x + off.y * off.y + off.z * off.z <= 1;
            });
        });
    }

    /// A blob at some height, in a direction of its own.
    Blob aside(float distance, float y, float radius, float half_height) {
        const Vec2 way = dice_.direction() * distance;
        return {{way.x, y + dice_.from(-0.1f, 0.1f) * height_, way.y}, radius, half_height};
    }

    void broadleaf(int boughs, float middle, float half_height) {
        trunk(cells(height_ * (middle + 0.05f)));
        const float core = boughs > 1 ? 0.78f : 1;
        std::vector<Blob> all{{{0, height_ * (1 - half_height), 0}, radius_ * core, height_ * half_height}};
        for (int i = 0; i < boughs; ++i)
            all.push_back(aside(radius_ * 0.52f, height_ * (middle - 0.03f), radius_ * 0.56f, height_ * 0.17f));
        blobs(all);
    }

    void conifer() {
        const int top = cells(height_);
        if (top < 2) return;
        const float skirt = stride_ * static_cast<float>(cells(greater(height_ * dice_.from(0.14f, 0.24f), 1.6f)));
        const float tip = stride_ * static_cast<float>(top - 1), tier = shape_.height > 15 ? 4 : 3;
        post(trunk(top - std::max(1, top / 3)), top - 1, shape_.leaves);
        crown([&](const Vec3& point) {
            const float over = point.y - skirt, in_tier = over / tier - std::floor(over / tier);
            const float taper = (tip - point.y) / greater(tip - skirt, 1);
            const float radius = 0.75f * stride_ + radius_ * taper * (stride_ > 1 ? 0.8f : 1.05f - 0.62f * in_tier);
            return over >= 0 && point.y <= tip && point.x * point.x + point.z * point.z <= radius * radius;
        });
        put({0, top - 1, 0}, shape_.leaves, floor_corners | 4 << (dice_.below(2) * 5));
    }

    void umbrella() {
        const int end = cells(height_ - 2);
        const IVec3 top = trunk(end, {end / 2, end / 2 + 1});
        const Vec3 centre = Vec3(top) * stride_ + Vec3(0, 0.4f * stride_, 0);
        const Vec2 way = dice_.direction() * radius_ * 0.45f;
        blobs({{centre, radius_ * 0.85f, 1.1f}, {centre + Vec3(way.x, 0, way.y), radius_ * 0.6f, 1}});
    }

    void palm() {
        const int end = cells(height_ - 1);
        const IVec3 top = trunk(end, {dice_.below(3) == 0 ? end : end / 2}), up(0, 1, 0);
        put(top, shape_.leaves);
        for (int i = 0; i < 4; ++i) {
            const IVec3 out = compass[i], across = out + compass[(i + 1) % 4];
            if (stride_ > 1) {
                put(top + out, shape_.leaves, leaning(-out - up));
                continue;
            }
            // A frond arches, and then hangs.
            put(top + out, shape_.leaves, leaning(up - out));
            put(top + out + up, shape_.leaves, leaning(out - up));
            put(top + out * 2, shape_.leaves, leaning(out + up));
            put(top + out * 2 + up, shape_.leaves, leaning(-out - up));
            put(top + out * 3, shape_.leaves, leaning(-out - up));
            if (shape_.height > 7) put(top + out * 3 - up, shape_.leaves, leaning(out + up));
            put(top + across, shape_.leaves,
                corners_where([&](const IVec3& corner) { return corner.y < 0 || dot(corner, across) < 0; }));
        }
    }

    void cactus() {
        if (stride_ > 1) return;
        trunk(shape_.height);
        const int first = dice_.below(4);
        for (int arm = 0; arm < 2 && arm + 4 <= shape_.height; ++arm) {
            const IVec3 out = compass[(first + 2 * arm) % 4], up(0, 1, 0), elbow = out + up * (1 + arm);
            put(elbow, shape_.trunk, leaning(up - out));
            put(elbow + up, shape_.trunk, leaning(out - up));
        }
    }

    void bush() {
        if (height_ < 1.5f * stride_) return;
        const Vec2 way = dice_.direction() * radius_ * 0.6f;
        blobs({{{0, height_ * 0.2f, 0}, radius_ * 0.85f, height_ * 0.8f},
               {{way.x, 0, way.y}, radius_ * 0.6f, height_ * 0.55f}});
    }

    /// Bedded stone, which breaks into steps.
    void rocks() {
        if (stride_ > 1) return bush();
        const int reach = rounded(radius_);
        const Vec2 dip = dice_.direction() * 0.3f;
        CellBox{{-reach, 0, -reach}, {reach, 0, reach}}.each([&](const IVec3& at) {
            const Vec2 off = Vec2(at.x, at.z) / (radius_ + 0.5f) + dip;
            const float rise = height_ * (1 - off.x * off.x - off.y * off.y) * dice_.from(0.55f, 0.9f);
            const int quarters = rounded(rise * 4), left = quarters % 4;
            if (quarters < 2) return;
            post(at - IVec3(0, roots, 0), quarters / 4, shape_.leaves);
            if (left < 2) return;
            const int turn = std::abs(at.x) > std::abs(at.z) ? (at.x < 0 ? 0 : 2) : (at.z < 0 ? 3 : 1);
            cells_[{at.x, quarters / 4, at.z}] =
                Cell(shape_.leaves, air, rotation_about(1, turn), left == 2 ? CellShape::slab : CellShape::stair);
        });
    }

    /// Where a trunk would be as wide as a crown, the crown comes down to the ground.
    void mound() {
        const int top = cells(height_ * 0.85f);
        if (top < 2 || shape_.form == TreeForm::cactus) return;
        const bool is_broad = radius_ > stride_ && shape_.form != TreeForm::cone;
        CellBox{{0, -1, 0}, {1, top - 1, 1}}.each([&](const IVec3& at) {
            const IVec3 inward(1 - 2 * at.x, 0, 1 - 2 * at.z);
            put(at, shape_.leaves, corners_where([&](const IVec3& corner) {
                    return dot(corner, inward) >= (at.y == top - 1 && corner.y > 0 ? 2 : is_broad ? -2 : 0);
                }));
        });
    }

    TreeShape shape_;
    float stride_, height_, radius_;
    Dice dice_;
    std::map<IVec3, Cell, PositionOrder> cells_;
};

}  // namespace

float crown_radius(TreeForm form, int height) {
    constexpr std::array shares{0.42f, 0.2f, 0.24f, 0.55f, 0.25f, 0.15f, 0.8f, 0.7f};
    return lesser(shares[static_cast<int>(form)] * static_cast<float>(height), 11);
}

TreeCells grow(const TreeShape& shape, int level) {
    return Grower(shape, level).grow();
}

}  // namespace chamfer::voxel::land
