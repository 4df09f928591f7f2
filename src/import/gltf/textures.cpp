#include "import/gltf/textures.hpp"

#include "import/gltf/uri.hpp"
#include "import/image.hpp"
#include "import/model/common.hpp"

namespace chamfer::importer::gltf {
namespace {

constexpr std::size_t gl_nearest = 9728, gl_linear = 9729, gl_clamp = 33071, gl_mirror = 33648;

Sampling sampling_of(const Element& sampler) {
    const auto wrap = [&](const char* key) {
        const std::size_t mode = sampler[key].whole(0);
        return mode == gl_clamp ? Wrap::clamp : mode == gl_mirror ? Wrap::mirror : Wrap::repeat;
    };
    const std::size_t minify = sampler["minFilter"].whole(0);
    return {.filter = sampler["magFilter"].whole(0) == gl_nearest ? Filter::nearest : Filter::linear,
            .mipmaps = minify != gl_nearest && minify != gl_linear,
            .wrap_x = wrap("wrapS"),
            .wrap_y = wrap("wrapT")};
}

Element source_of(const Element& texture) {
    const Element webp = texture.extension("EXT_texture_webp")["source"];
    return webp ? webp : texture["source"];
}

}  // namespace

Result<std::shared_ptr<Texture>> Textures::get(const Element& info) {
    const Element& root = document_.root;
    const Element table = TRY(info["index"].in(root["textures"]));
    if (!source_of(table)) {
        document_.warn("a texture is left out, since it has no PNG, JPEG or WebP image");
        return nullptr;
    }
    const Element source = TRY(source_of(table).in(root["images"]));
    const Sampling sampling =
        sampling_of(table["sampler"] ? TRY(table["sampler"].in(root["samplers"])) : table["sampler"]);
    const std::shared_ptr<const Image> pixels = TRY(image(source));
    std::shared_ptr<Texture>& texture = textures_[{source.index(), sampling}];
    if (pixels && !texture) texture = texture_of(pixels, sampling);
    return texture;
}

void Textures::count_in(const Value& material) {
    for (const auto& [key, member] : material.table()) {
        if (key == "extras") continue;
        count_in(member);
        const double index = member["index"].number_or(-1);
        const Element textures = document_.root["textures"];
        if (key.ends_with("Texture") && index >= 0 && index < static_cast<double>(textures.size()))
            named_.insert(source_of(textures.at(static_cast<std::size_t>(index))).value().number_or(-1));
    }
}

Result<std::shared_ptr<const Image>> Textures::image(const Element& table) {
    const auto [entry, is_new] = images_.try_emplace(table.index());
    if (!is_new) return entry->second;
    Result<Image> loaded = load(table);
    TRY(table.status());
    if (!loaded) {
        const std::string& uri = table["uri"].text();
        const bool is_inside = uri.empty() || is_data_uri(uri);
        warn_of_texture(document_.path, is_inside ? fmt::format("images[{}]", table.index()) : uri, loaded.error());
        return nullptr;
    }
    TRY(document_.limits.pixels.take(static_cast<double>(loaded->pixels.size())));
    return entry->second = std::make_shared<Image>(*std::move(loaded));
}

Result<Image> Textures::load(const Element& table) {
    if (table["bufferView"])
        return decode_image(TRY(document_.bytes_of(TRY(table["bufferView"].in(document_.root["bufferViews"])))));
    const std::string& uri = table["uri"].text();
    if (uri.empty()) return fail("it has neither a uri nor a bufferView");
    if (is_data_uri(uri)) return decode_image(TRY(data_in(uri)));
    return read_image(find_texture(document_.path, TRY(path_in(uri, document_.path.parent_path()))));
}

}  // namespace chamfer::importer::gltf
