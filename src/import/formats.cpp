#include "import/formats.hpp"

#include "core/text.hpp"

namespace chamfer::importer {
namespace {

/// The length of the format's longest extension that the path has.
std::size_t fit(const Format& format, const Path& path) {
    const std::string name = to_lower(path.filename().string());
    std::size_t longest = 0;
    for (const std::string& extension : format.extensions)
        if (name.ends_with(extension)) longest = std::max(longest, extension.size());
    return longest;
}

}  // namespace

const std::vector<Format>& formats() {
    static const std::vector<Format> table = [] {
        std::vector<Format> rows;
        for (const auto part : {media_formats, block_formats, model_formats, light_formats})
            for (Format& row : part()) rows.push_back(std::move(row));
        return rows;
    }();
    return table;
}

const Format* format_of(const Path& path) {
    const Format* best = nullptr;
    for (const Format& format : formats())
        if (fit(format, path) > (best != nullptr ? fit(*best, path) : 0)) best = &format;
    return best;
}

const Format* format_of(const Path& path, const TypeInfo& type) {
    const Format* best = nullptr;
    for (const Format& format : formats())
        if (&format.type() == &type && (best == nullptr || fit(format, path) > fit(*best, path))) best = &format;
    return best;
}

}  // namespace chamfer::importer
