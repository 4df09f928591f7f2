#pragma once

#include "import/gltf/element.hpp"

namespace chamfer::importer::gltf {

/// How much more of something a file may unfold into. A short file can name the same data again and again.
class Allowance {
public:
    /// `what` follows the limit in the message: "it has more than 5 vertices".
    Allowance(std::size_t limit, std::string_view what) : limit_(limit), what_(what) {}

    /// Before the memory is taken. Products of claimed sizes fit a double.
    Result<> take(double amount);

private:
    std::size_t limit_;
    std::string_view what_;
    double taken_ = 0;
};

struct Limits {
    Limits();

    Allowance bytes, vertices, values, parts, keys, pixels;
};

/// Counts what a node's mesh claims to hold, each of its instances included, and reads none of it.
Result<> count_mesh(const Element& root, const Element& mesh, double instances, Limits& limits);

}  // namespace chamfer::importer::gltf
