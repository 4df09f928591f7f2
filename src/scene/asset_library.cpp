#include "scene/asset_library.hpp"

namespace chamfer::scene {

AssetLibrary::AssetLibrary(Path folder)
    : folder_(std::move(folder)),
      loader_([this](const TypeInfo& type, std::string_view source) { return load(type, source); }) {}

Result<std::shared_ptr<Object>> AssetLibrary::read(Entry& entry, const std::string& source) const {
    const FileWatch::Recording recording(entry.files);
    const Path path = path_of(source);
    entry.files.add(path);
    std::shared_ptr<Object> asset = TRY(in_file(path.string(), entry.format->read(path)));
    asset->source = source;
    if (entry.variant.adjust) TRY(in_file(path.string(), entry.variant.adjust(*asset)));
    return asset;
}

Result<std::shared_ptr<Object>> AssetLibrary::load(const TypeInfo& type, std::string_view source,
                                                   const Variant& variant) {
    const std::string tidy = resolve_path({}, source);
    const std::tuple key(tidy, type.name, variant.name);
    if (const auto found = entries_.find(key); found != entries_.end()) return found->second.asset;

    Entry entry{.format = importer::format_of(tidy, type), .variant = variant};
    if (entry.format == nullptr)
        return fail(fmt::format("a {} cannot be read from a file", type.name), "make it in Lua");
    entry.asset = TRY(read(entry, tidy));
    return entries_.emplace(key, std::move(entry)).first->second.asset;
}

void AssetLibrary::adopt(std::string_view source, std::shared_ptr<Object> asset, FileWatch files) {
    const std::string tidy = asset->source = resolve_path({}, source);
    const importer::Format* format = importer::format_of(tidy);
    entries_[{tidy, format->type().name, ""}] = {
        .format = format, .files = std::move(files), .asset = std::move(asset)};
}

std::vector<Path> AssetLibrary::loaded_files() const {
    std::vector<Path> files;
    for (const auto& [key, entry] : entries_)
        if (const Path file = path_of(std::get<0>(key)); entry.format == importer::format_of(file))
            files.push_back(file);
    return files;
}

std::map<std::string, Result<>> AssetLibrary::reload_changed() {
    std::map<std::string, Result<>> outcomes;
    for (auto& [key, entry] : entries_) {
        if (!entry.files.take_change()) continue;
        const std::string& source = std::get<0>(key);
        const auto fresh = read(entry, source);
        outcomes[source] = fresh.transform([&](const std::shared_ptr<Object>& asset) {
            const std::uint32_t revision = entry.asset->revision;
            entry.format->replace(*entry.asset, *asset);
            entry.asset->revision = revision + 1;
        });
    }
    return outcomes;
}

}  // namespace chamfer::scene
