#include "scene/asset_library.hpp"

#include "core/system.hpp"

namespace chamfer::scene {

namespace {

/// Even one that does not know its size takes something.
std::size_t weight_of(const Object& asset) {
    return std::max(asset.memory_bytes(), 16UZ << 10);
}

/// The engine's own fonts stand in a game's folder "chamfer", as its Lua modules do.
std::optional<Path> stock_font(const Path& source) {
    if (source.parent_path() != "chamfer") return std::nullopt;
    const Path name = source.filename();
    Path file = name == "DejaVuSans.ttf" ? bundled_path("fonts/DejaVuSans.ttf") : bundled_path("data/fonts") / name;
    return is_file(file) ? std::optional(std::move(file)) : std::nullopt;
}

}  // namespace

AssetLibrary::AssetLibrary(Path folder)
    : folder_(std::move(folder)),
      loader_([this](const TypeInfo& type, std::string_view source) { return load(type, source); }) {}

Result<std::shared_ptr<Object>> AssetLibrary::read(Entry& entry, const std::string& source) const {
    const FileWatch::Recording recording(entry.files);
    const Path own = path_of(source);
    const Path path = is_file(own) ? own : stock_font(source).value_or(own);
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
    if (const auto found = entries_.find(key); found != entries_.end()) {
        found->second.last_use = ++uses_;
        return found->second.asset;
    }
    if (bytes_since_release_ > spare_bytes / 8) release_unused();

    Entry entry{.format = importer::format_of(tidy, type), .variant = variant, .last_use = ++uses_};
    if (entry.format == nullptr)
        return fail(fmt::format("a {} cannot be read from a file", type.name), "make it in Lua");
    entry.asset = TRY(read(entry, tidy));
    entry.revision_read = entry.asset->revision;
    entry.has_come_back = released_.erase(key) > 0;
    bytes_since_release_ += weight_of(*entry.asset);
    if (entry.format == importer::format_of(tidy)) loaded_files_.insert(path_of(tidy));
    return entries_.emplace(key, std::move(entry)).first->second.asset;
}

void AssetLibrary::adopt(std::string_view source, std::shared_ptr<Object> asset, FileWatch files) {
    const std::string tidy = asset->source = resolve_path({}, source);
    const importer::Format* format = importer::format_of(tidy);
    loaded_files_.insert(path_of(tidy));
    const std::uint32_t revision = asset->revision;
    entries_[{tidy, format->type().name, ""}] = {
        .format = format, .files = std::move(files), .asset = std::move(asset), .revision_read = revision};
}

void AssetLibrary::for_each(const std::function<void(const Object&)>& visit) const {
    for (const auto& [name, entry] : entries_) visit(*entry.asset);
}

void AssetLibrary::end_step() {
    constexpr int steps_between_releases = 30;
    if (++steps_ % steps_between_releases == 0) release_unused();
    uses_before_last_step_ = std::exchange(uses_before_this_step_, uses_);
}

void AssetLibrary::release_unused() {
    bytes_since_release_ = 0;
    std::vector<decltype(entries_)::iterator> unused;
    for (auto each = entries_.begin(); each != entries_.end(); ++each) {
        Entry& entry = each->second;
        if (entry.asset.use_count() > 1 || entry.asset->revision != entry.revision_read) continue;
        // A game that names more than fits in every step would otherwise read it all in every step.
        if (!entry.has_come_back || entry.last_use <= uses_before_last_step_) unused.push_back(each);
    }
    std::ranges::sort(unused, std::greater(), [](const auto& each) { return each->second.last_use; });
    constexpr std::size_t most_remembered = 1UZ << 14;
    if (released_.size() > most_remembered) released_.clear();
    for (std::size_t bytes = 0; const auto& each : unused) {
        bytes += weight_of(*each->second.asset);
        if (bytes > spare_bytes) released_.insert(std::move(entries_.extract(each).key()));
    }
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
            entry.revision_read = entry.asset->revision = revision + 1;
        });
    }
    return outcomes;
}

}  // namespace chamfer::scene
