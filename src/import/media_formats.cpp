#include "import/format_row.hpp"
#include "import/image.hpp"

namespace chamfer::importer {
namespace {

Value inspect_texture(const Texture& texture) {
    return Value::Table{{"width", texture.width}, {"height", texture.height}};
}

IVec2 size_of_texture(const Texture& texture) {
    return texture.size();
}

}  // namespace

std::vector<Format> media_formats() {
    return {format_row<read_texture, inspect_texture, size_of_texture>(
        {".png", ".jpg", ".jpeg", ".tga", ".bmp", ".gif", ".webp"}, "image")};
}

}  // namespace chamfer::importer
