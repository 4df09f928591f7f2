#include "anim/pose.hpp"

#include <cassert>

#include "core/simd.hpp"

namespace chamfer::anim {
namespace {

using Row = simd::Lanes<float, lane_count>;
using Column = simd::Lanes<float, 4>;
using Rotations = std::array<Row, 4>;

constexpr std::array linear_rows{position_row, position_row + 1, position_row + 2,
                                 scale_row,    scale_row + 1,    scale_row + 2};

int rows_for(std::size_t count) {
    return static_cast<int>((count + lane_count - 1) / lane_count);
}

Row each(float number) {
    return simd::splat<Row>(number);
}
Row read(const Lanes& row) {
    return simd::load<Row>(row.data());
}
void write(Row numbers, Lanes& row) {
    simd::store(numbers, row.data());
}
Rotations read_rotations(const Lanes* block) {
    return {read(block[rotation_row]), read(block[rotation_row + 1]), read(block[rotation_row + 2]),
            read(block[rotation_row + 3])};
}
void write_rotations(const Rotations& rotations, Lanes* block) {
    for (int i = 0; i < 4; ++i) write(rotations[i], block[rotation_row + i]);
}

Row dot(const Rotations& a, const Rotations& b) {
    return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]);
}

Rotations normalized(Rotations rotation) {
    const Row scale = each(1) / hn::Sqrt(dot(rotation, rotation) + each(1e-30f));
    for (Row& row : rotation) row *= scale;
    return rotation;
}

Rotations multiply(const Rotations& a, const Rotations& b) {
    return {
        a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1], a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
        a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3], a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]};
}

/// The weight, signed so that `b` is added on the side that is nearer to `a`.
Row by_shorter_arc(const Rotations& a, const Rotations& b, Row weight) {
    return hn::IfThenElse(dot(a, b) < each(0), hn::Neg(weight), weight);
}

Rotations turned_toward(Rotations rotation, const Rotations& target, Row share) {
    const Row signed_share = by_shorter_arc(rotation, target, share);
    for (int i = 0; i < 4; ++i) rotation[i] = rotation[i] * (each(1) - share) + target[i] * signed_share;
    return normalized(rotation);
}

/// Adds `share` of the way from `from` to `to`.
void add_share(Lanes& row, const Lanes& from, const Lanes& to, Row share) {
    write(read(row) + (read(to) - read(from)) * share, row);
}

Row weight_of(const WeightedPose& input, std::size_t mask_row) {
    return input.mask.empty() ? each(input.weight) : read(input.mask[mask_row]) * each(input.weight);
}

/// Calls `work(row, mask_row)` for each row of morph weights.
void each_morph_row(const Pose& pose, const auto& work) {
    for (std::size_t row = pose.blocks * block_rows, mask_row = pose.blocks; row < pose.rows.size(); ++row, ++mask_row)
        work(row, mask_row);
}

void blend_block(std::span<const WeightedPose> inputs, int block, const Lanes* rest, Lanes* out) {
    std::array<Row, linear_rows.size()> sums;
    Rotations turn;
    sums.fill(each(0));
    turn.fill(each(0));
    Row total = each(0);
    for (const WeightedPose& input : inputs) {
        const Lanes* rows = &input.pose->rows[block * block_rows];
        const Rotations own = read_rotations(rows);
        const Row weight = weight_of(input, block), signed_weight = by_shorter_arc(turn, own, weight);
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += read(rows[linear_rows[i]]) * weight;
        for (int i = 0; i < 4; ++i) turn[i] += own[i] * signed_weight;
        total += weight;
    }
    const auto weighed = total > each(1e-12f);
    const Row scale = each(1) / hn::IfThenElse(weighed, total, each(1));
    const auto put = [&](int row, Row mean) { write(hn::IfThenElse(weighed, mean, read(rest[row])), out[row]); };
    for (std::size_t i = 0; i < sums.size(); ++i) put(linear_rows[i], sums[i] * scale);
    turn = normalized(turn);
    for (int i = 0; i < 4; ++i) put(rotation_row + i, turn[i]);
}

/// The three axes and the position of eight joints.
std::array<Lanes, 12> local_matrices(const Lanes* rows) {
    const auto [x, y, z, w] = read_rotations(rows);
    const Row x2 = x + x, y2 = y + y, z2 = z + z, one = each(1);
    const Row xx = x * x2, yy = y * y2, zz = z * z2, xy = x * y2, xz = x * z2, yz = y * z2;
    const Row wx = w * x2, wy = w * y2, wz = w * z2;
    const std::array axes{one - yy - zz, xy + wz, xz - wy, xy - wz,      one - xx - zz,
                          yz + wx,       xz + wy, yz - wx, one - xx - yy};
    std::array<Lanes, 12> numbers;
    HWY_UNROLL(9)
    for (int i = 0; i < 9; ++i) write(axes[i] * read(rows[scale_row + i / 3]), numbers[i]);
    for (int i = 0; i < 3; ++i) numbers[9 + i] = rows[position_row + i];
    return numbers;
}

}  // namespace

JointPose Pose::joint(int index) const {
    const auto at = [&](int row) { return rows[index / lane_count * block_rows + row][index % lane_count]; };
    return {{at(0), at(1), at(2)}, {at(6), at(3), at(4), at(5)}, {at(7), at(8), at(9)}};
}

void Pose::set_joint(int index, const JointPose& pose) {
    const auto& [p, r, s] = pose;
    const std::array numbers{p.x, p.y, p.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z};
    for (int row = 0; row < block_rows; ++row)
        rows[index / lane_count * block_rows + row][index % lane_count] = numbers[row];
}

float Pose::morph(int index) const {
    return rows[blocks * block_rows + index / lane_count][index % lane_count];
}

void Pose::set_morph(int index, float weight) {
    rows[blocks * block_rows + index / lane_count][index % lane_count] = weight;
}

Pose rest_pose(const Skeleton& skeleton) {
    Pose pose{.blocks = rows_for(skeleton.joints.size())};
    pose.rows.resize(pose.blocks * block_rows + rows_for(skeleton.morphs.size()));
    for (int i = 0; i < pose.blocks * lane_count; ++i)
        pose.set_joint(i, i < std::ssize(skeleton.joints) ? skeleton.joints[i].rest : JointPose{});
    for (int i = 0; i < std::ssize(skeleton.morphs); ++i) pose.set_morph(i, skeleton.morphs[i].rest);
    return pose;
}

Mask make_mask(const Skeleton& skeleton, std::span<const float> weights) {
    assert(weights.size() == skeleton.joints.size());
    const int blocks = rows_for(weights.size());
    Mask mask(blocks + rows_for(skeleton.morphs.size()));
    for (std::size_t i = 0; i < weights.size(); ++i) mask[i / lane_count][i % lane_count] = weights[i];
    for (std::size_t i = 0; i < skeleton.morphs.size(); ++i)
        mask[blocks + i / lane_count][i % lane_count] = weights[skeleton.morphs[i].joint];
    return mask;
}

Mask mask_below(const Skeleton& skeleton, std::span<const int> roots) {
    std::vector<float> weights(skeleton.joints.size());
    for (const int root : roots) weights[root] = 1;
    for (std::size_t i = 0; i < weights.size(); ++i)
        if (const int parent = skeleton.joints[i].parent; parent >= 0 && weights[parent] > 0) weights[i] = 1;
    return make_mask(skeleton, weights);
}

void blend(std::span<const WeightedPose> inputs, const Pose& rest, Pose& out) {
    out.blocks = rest.blocks;
    out.rows.resize(rest.rows.size());
    for (int block = 0; block < rest.blocks; ++block)
        blend_block(inputs, block, &rest.rows[block * block_rows], &out.rows[block * block_rows]);
    each_morph_row(rest, [&](std::size_t row, std::size_t mask_row) {
        Row sum = each(0), total = each(0);
        for (const WeightedPose& input : inputs) {
            sum += read(input.pose->rows[row]) * weight_of(input, mask_row);
            total += weight_of(input, mask_row);
        }
        write(hn::IfThenElse(total > each(1e-12f), sum / total, read(rest.rows[row])), out.rows[row]);
    });
}

void overlay(Pose& pose, const WeightedPose& layer) {
    for (int block = 0; block < pose.blocks; ++block) {
        Lanes* rows = &pose.rows[block * block_rows];
        const Lanes* target = &layer.pose->rows[block * block_rows];
        const Row share = weight_of(layer, block);
        for (const int row : linear_rows) add_share(rows[row], rows[row], target[row], share);
        write_rotations(turned_toward(read_rotations(rows), read_rotations(target), share), rows);
    }
    each_morph_row(pose, [&](std::size_t row, std::size_t mask_row) {
        add_share(pose.rows[row], pose.rows[row], layer.pose->rows[row], weight_of(layer, mask_row));
    });
}

void add_difference(Pose& pose, const WeightedPose& layer, const Pose& reference) {
    for (int block = 0; block < pose.blocks; ++block) {
        Lanes* rows = &pose.rows[block * block_rows];
        const Lanes* from = &reference.rows[block * block_rows];
        const Lanes* to = &layer.pose->rows[block * block_rows];
        const Row share = weight_of(layer, block), zero = each(0), one = each(1);
        for (int row = position_row; row < rotation_row; ++row) add_share(rows[row], from[row], to[row], share);
        for (int row = scale_row; row < block_rows; ++row) {
            const Row growth = hn::IfThenZeroElse(read(from[row]) == zero, read(to[row]) / read(from[row]) - one);
            write(read(rows[row]) * (one + growth * share), rows[row]);
        }
        const auto [x, y, z, w] = read_rotations(from);
        const Rotations whole = multiply({hn::Neg(x), hn::Neg(y), hn::Neg(z), w}, read_rotations(to));
        write_rotations(multiply(read_rotations(rows), turned_toward({zero, zero, zero, one}, whole, share)), rows);
    }
    each_morph_row(pose, [&](std::size_t row, std::size_t mask_row) {
        add_share(pose.rows[row], reference.rows[row], layer.pose->rows[row], weight_of(layer, mask_row));
    });
}

void normalize_rotations(Pose& pose) {
    for (int block = 0; block < pose.blocks; ++block) {
        Lanes* rows = &pose.rows[block * block_rows];
        write_rotations(normalized(read_rotations(rows)), rows);
    }
}

void to_model_space(const Pose& pose, std::span<const int> parents, std::span<Mat4> out) {
    assert(parents.size() == out.size());
    const Mat4 identity(1);
    for (std::size_t first = 0; first < parents.size(); first += lane_count) {
        // Read back a float at a time, each load fills a register, which spares transposing.
        const std::array<Lanes, 12> local = local_matrices(&pose.rows[first / lane_count * block_rows]);
        const std::size_t count = std::min<std::size_t>(lane_count, parents.size() - first);
        for (std::size_t lane = 0; lane < count; ++lane) {
            const int parent = parents[first + lane];
            const Mat4& above = parent < 0 ? identity : out[parent];
            const auto x = simd::load<Column>(&above[0]), y = simd::load<Column>(&above[1]),
                       z = simd::load<Column>(&above[2]), origin = simd::load<Column>(&above[3]);
            const auto turned = [&](int column) {
                const auto number = [&](int row) { return simd::splat<Column>(local[column * 3 + row][lane]); };
                return x * number(0) + y * number(1) + z * number(2);
            };
            Mat4& matrix = out[first + lane];
            for (int column = 0; column < 3; ++column) simd::store(turned(column), &matrix[column]);
            simd::store(turned(3) + origin, &matrix[3]);
        }
    }
}

}  // namespace chamfer::anim
