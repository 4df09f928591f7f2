#pragma once

#include <map>
#include <set>

#include "core/file_watch.hpp"
#include "import/formats.hpp"
#include "reflect/reader.hpp"

namespace chamfer {
template <class T>
const TypeInfo& type_of();
}

namespace chamfer::scene {

/// A game's assets, each loaded once for as long as it is in use.
class AssetLibrary {
public:
    /// Assets that nothing holds stay for their next use while they fit in this, the latest first.
    static constexpr std::size_t spare_bytes = 64UZ << 20;

    explicit AssetLibrary(Path folder);
    AssetLibrary(const AssetLibrary&) = delete;

    [[nodiscard]] const Path& folder() const { return folder_; }
    [[nodiscard]] Path path_of(std::string_view source) const { return resolve_path(folder_, source); }

    /// Tells assets from one file apart, such as a font's sizes. `adjust` runs after each reading of the file.
    struct Variant {
        std::string name;
        std::function<Result<>(Object&)> adjust;
    };
    Result<std::shared_ptr<Object>> load(const TypeInfo& type, std::string_view source, const Variant& variant = {});

    /// The caller includes reflect/type_of.hpp.
    template <class T>
    Result<std::shared_ptr<T>> load(std::string_view source, const Variant& variant = {}) {
        return std::static_pointer_cast<T>(TRY(load(type_of<std::shared_ptr<T>>(), source, variant)));
    }

    /// Takes an asset that has been read already, from these files, as if it had been loaded.
    void adopt(std::string_view source, std::shared_ptr<Object> asset, FileWatch files);
    /// The files that have been loaded as what their extensions say.
    [[nodiscard]] std::vector<Path> loaded_files() const { return {loaded_files_.begin(), loaded_files_.end()}; }

    /// Calls `visit` with each that is in memory.
    void for_each(const std::function<void(const Object&)>& visit) const;

    /// Lets go of what is unused and does not fit, but never of an asset that has been changed since it was read.
    void end_step();

    /// For ReadOptions::load.
    [[nodiscard]] const ObjectLoader* loader() const { return &loader_; }

    /// Reads saved files again, into the assets that are in use, and raises their revisions. A broken file leaves
    /// its asset as it was. Gives the outcome for each source that changed.
    std::map<std::string, Result<>> reload_changed();

private:
    struct Entry {
        const importer::Format* format;
        Variant variant;
        FileWatch files;
        std::shared_ptr<Object> asset;
        std::uint32_t revision_read = 0;
        std::uint64_t last_use = 0;  ///< By `uses_`.
        bool has_come_back = false;  ///< It was let go of once, and asked for again.
    };
    using Name = std::tuple<std::string, std::string_view, std::string>;  ///< Source, type and variant.

    void release_unused();
    Result<std::shared_ptr<Object>> read(Entry& entry, const std::string& source) const;

    Path folder_;
    ObjectLoader loader_;
    std::map<Name, Entry> entries_;
    std::set<Path> loaded_files_;
    std::set<Name> released_;
    std::uint64_t uses_ = 0, uses_before_this_step_ = 0, uses_before_last_step_ = 0;
    std::size_t bytes_since_release_ = 0;
    std::uint64_t steps_ = 0;
};

}  // namespace chamfer::scene
