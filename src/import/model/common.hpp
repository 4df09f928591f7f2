#pragma once

#include <set>

#include "assets/model.hpp"
#include "core/files.hpp"

// What the readers of all model formats share.
namespace chamfer::importer {

/// False also for NaN.
inline bool is_sane(const Vec4& numbers) {
    return glm::all(glm::lessThan(glm::abs(numbers), Vec4(1e15f)));
}

Color from_linear(float r, float g, float b, float a = 1);

/// A file may hold the path that its texture had on another computer. So its tail is tried beside the model, and
/// then its name, in any letter case, there and one folder down.
Path find_texture(const Path& model, const std::string& written);
std::shared_ptr<Texture> texture_of(std::shared_ptr<const Image> image, const Sampling& sampling);
/// What stands in for a colour texture that cannot be read.
Image placeholder();
void warn_of_texture(const Path& model, std::string_view name, const Error& fault);

/// Where names repeat, a skin's joint keeps its own and the others are numbered.
void name_joints_apart(Skeleton& skeleton, const std::set<int>& skinned);

}  // namespace chamfer::importer
