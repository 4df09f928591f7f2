#include "import/model/common.hpp"

#include "core/fence.hpp"
#include "core/log.hpp"
#include "core/text.hpp"

namespace chamfer::importer {
namespace {

std::vector<Path> entries_of(const Path& folder) {
    std::error_code fault;
    std::vector<Path> entries;
    for (std::filesystem::directory_iterator at(folder, fault), end; !fault && at != end; at.increment(fault))
        entries.push_back(*at);
    std::ranges::sort(entries);
    return entries;
}

}  // namespace

Color from_linear(float r, float g, float b, float a) {
    const auto channel = [](float value) { return linear_to_srgb(value > 0 ? std::min(value, 1e4f) : 0); };
    return {channel(r), channel(g), channel(b), a > 0 ? std::min(a, 1.0f) : 0};
}

Path find_texture(const Path& model, const std::string& written) {
    const Path folder = model.has_parent_path() ? model.parent_path() : ".";
    const Path wanted = resolve_path({}, written);
    for (auto first = wanted.begin(); first != wanted.end(); ++first) {
        Path candidate = folder;
        for (auto part = first; part != wanted.end(); ++part) candidate /= *part;
        if (is_file(within_fence(folder, candidate))) return candidate;
    }
    std::vector<Path> places = entries_of(folder);
    places.insert(places.begin(), folder);
    for (const Path& place : places)
        for (const Path& file : entries_of(place))
            if (to_lower(file.filename().string()) == to_lower(wanted.filename().string())) return file;
    return resolve_path(folder, written);
}

std::shared_ptr<Texture> texture_of(std::shared_ptr<const Image> image, const Sampling& sampling) {
    const auto texture = std::make_shared<Texture>(Texture::target(image->size(), sampling));
    texture->image = std::move(image);
    return texture;
}

Image placeholder() {
    Image image = Image::filled({64, 64}, {255, 0, 255, 255});
    for (int y = 0; y < 64; ++y)
        for (int x = 0; x < 64; ++x)
            if ((x / 8 + y / 8) % 2 == 1) image.at(x, y) = {40, 40, 40, 255};
    return image;
}

void warn_of_texture(const Path& model, std::string_view name, const Error& fault) {
    log::warning("{}: its texture '{}' is replaced by a placeholder: {}", model.string(), name, fault.message());
}

void name_joints_apart(Skeleton& skeleton, const std::set<int>& skinned) {
    std::set<std::string> taken;
    for (const Joint& joint : skeleton.joints) taken.insert(joint.name);
    std::map<std::string, int> uses;
    for (const bool of_skin : {true, false}) {
        for (int i = 0; i < std::ssize(skeleton.joints); ++i) {
            std::string& name = skeleton.joints[i].name;
            if (skinned.contains(i) != of_skin || uses.try_emplace(name).second) continue;
            const std::string stem = name;
            while (!taken.insert(name).second) name = fmt::format("{}_{}", stem, ++uses[stem]);
        }
    }
}

}  // namespace chamfer::importer
