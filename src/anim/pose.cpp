#include "anim/pose.hpp"

#include <cassert>
#include <cstring>

namespace chamfer::anim {
namespace {

using Column = float __attribute__((vector_size(4 * sizeof(float)), aligned(alignof(float)), may_alias));
using Rotations = std::array<Lanes, 4>;

constexpr Lanes zero{};
constexpr Lanes one{1, 1, 1, 1, 1, 1, 1, 1};
constexpr std::array linear_rows{position_row, position_row + 1, position_row + 2,
                                 scale_row,    scale_row + 1,    scale_row + 2};

int rows_for(std::size_t count) {
    return static_cast<int>((count + lane_count - 1) / lane_count);
}

Lanes dot(const Lanes* a, const Lanes* b) {
    return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]);
}

void normalize(Lanes* rotation) {
    const Lanes scale = one / __builtin_elementwise_sqrt(dot(rotation, rotation) + 1e-30f);
    for (int i = 0; i < 4; ++i) rotation[i] *= scale;
}

Rotations multiply(const Lanes* a, const Lanes* b) {
    return {
        a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1], a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
        a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3], a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]};
}

/// Along the shorter arc.
void turn_toward(Lanes* rotation, const Lanes* target, Lanes share) {
    const Lanes signed_share = dot(rotation, target) < 0 ? -share : share;
    for (int i = 0; i < 4; ++i) rotation[i] = rotation[i] * (1 - share) + target[i] * signed_share;
    normalize(rotation);
}

Lanes weight_of(const WeightedPose& input, std::size_t mask_row) {
    return input.mask.empty() ? one * input.weight : input.mask[mask_row] * input.weight;
}

/// Calls `work(row, mask_row)` for each row of morph weights.
void each_morph_row(const Pose& pose, const auto& work) {
    for (std::size_t row = pose.blocks * block_rows, mask_row = pose.blocks; row < pose.rows.size(); ++row, ++mask_row)
        work(row, mask_row);
}

void blend_block(std::span<const WeightedPose> inputs, int block, const Lanes* rest, Lanes* out) {
    std::array<Lanes, block_rows> sum{};
    Lanes total{};
    for (const WeightedPose& input : inputs) {
        const Lanes* rows = &input.pose->rows[block * block_rows];
        const Lanes weight = weight_of(input, block);
        const Lanes signed_weight = dot(&sum[rotation_row], rows + rotation_row) < 0 ? -weight : weight;
        for (const int row : linear_rows) sum[row] += rows[row] * weight;
        for (int row = rotation_row; row < scale_row; ++row) sum[row] += rows[row] * signed_weight;
        total += weight;
    }
    const auto weighed = total > 1e-12f;
    const Lanes scale = one / (weighed ? total : one);
    for (const int row : linear_rows) sum[row] *= scale;
    normalize(&sum[rotation_row]);
    for (int row = 0; row < block_rows; ++row) out[row] = weighed ? sum[row] : rest[row];
}

/// The three axes and the position of eight joints.
std::array<Lanes, 12> local_matrices(const Lanes* rows) {
    const Lanes x = rows[rotation_row], y = rows[rotation_row + 1], z = rows[rotation_row + 2],
                w = rows[rotation_row + 3];
    const Lanes x2 = x + x, y2 = y + y, z2 = z + z;
    const Lanes xx = x * x2, yy = y * y2, zz = z * z2, xy = x * y2, xz = x * z2, yz = y * z2;
    const Lanes wx = w * x2, wy = w * y2, wz = w * z2;
    const Lanes* scale = rows + scale_row;
    return {(1 - yy - zz) * scale[0], (xy + wz) * scale[0], (xz - wy) * scale[0],   (xy - wz) * scale[1],
            (1 - xx - zz) * scale[1], (yz + wx) * scale[1], (xz + wy) * scale[2],   (yz - wx) * scale[2],
            (1 - xx - yy) * scale[2], rows[position_row],   rows[position_row + 1], rows[position_row + 2]};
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
        Lanes sum{}, total{};
        for (const WeightedPose& input : inputs) {
            sum += input.pose->rows[row] * weight_of(input, mask_row);
            total += weight_of(input, mask_row);
        }
        out.rows[row] = total > 1e-12f ? sum / total : rest.rows[row];
    });
}

void overlay(Pose& pose, const WeightedPose& layer) {
    for (int block = 0; block < pose.blocks; ++block) {
        Lanes* rows = &pose.rows[block * block_rows];
        const Lanes* target = &layer.pose->rows[block * block_rows];
        const Lanes share = weight_of(layer, block);
        for (const int row : linear_rows) rows[row] += (target[row] - rows[row]) * share;
        turn_toward(rows + rotation_row, target + rotation_row, share);
    }
    each_morph_row(pose, [&](std::size_t row, std::size_t mask_row) {
        pose.rows[row] += (layer.pose->rows[row] - pose.rows[row]) * weight_of(layer, mask_row);
    });
}

void add_difference(Pose& pose, const WeightedPose& layer, const Pose& reference) {
    for (int block = 0; block < pose.blocks; ++block) {
        Lanes* rows = &pose.rows[block * block_rows];
        const Lanes* from = &reference.rows[block * block_rows];
        const Lanes* to = &layer.pose->rows[block * block_rows];
        const Lanes share = weight_of(layer, block);
        for (int row = position_row; row < rotation_row; ++row) rows[row] += (to[row] - from[row]) * share;
        for (int row = scale_row; row < block_rows; ++row)
            rows[row] *= 1 + (from[row] != 0 ? to[row] / from[row] - 1 : zero) * share;

        const Rotations back{-from[rotation_row], -from[rotation_row + 1], -from[rotation_row + 2],
                             from[rotation_row + 3]};
        Rotations turn{zero, zero, zero, one};
        turn_toward(turn.data(), multiply(back.data(), to + rotation_row).data(), share);
        std::ranges::copy(multiply(rows + rotation_row, turn.data()), rows + rotation_row);
    }
    each_morph_row(pose, [&](std::size_t row, std::size_t mask_row) {
        pose.rows[row] += (layer.pose->rows[row] - reference.rows[row]) * weight_of(layer, mask_row);
    });
}

void normalize_rotations(Pose& pose) {
    for (int block = 0; block < pose.blocks; ++block) normalize(&pose.rows[block * block_rows + rotation_row]);
}

void to_model_space(const Pose& pose, std::span<const int> parents, std::span<Mat4> out) {
    assert(parents.size() == out.size());
    const Mat4 identity(1);
    for (std::size_t first = 0; first < parents.size(); first += lane_count) {
        // Read back a float at a time, each load fills a register, which spares transposing.
        std::array<float, 12 * lane_count> local;
        std::memcpy(local.data(), local_matrices(&pose.rows[first / lane_count * block_rows]).data(), sizeof local);
        const std::size_t count = std::min<std::size_t>(lane_count, parents.size() - first);
        for (std::size_t lane = 0; lane < count; ++lane) {
            const int parent = parents[first + lane];
            const auto* above = reinterpret_cast<const Column*>(parent < 0 ? &identity : &out[parent]);
            const Column x = above[0], y = above[1], z = above[2], origin = above[3];
            const auto turned = [&](int column) {
                const float* numbers = &local[column * 3 * lane_count + lane];
                return x * numbers[0] + y * numbers[lane_count] + z * numbers[2 * lane_count];
            };
            auto* columns = reinterpret_cast<Column*>(&out[first + lane]);
            for (int column = 0; column < 3; ++column) columns[column] = turned(column);
            columns[3] = turned(3) + origin;
        }
    }
}

}  // namespace chamfer::anim
