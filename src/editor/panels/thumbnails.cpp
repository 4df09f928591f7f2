#include "editor/panels/thumbnails.hpp"

#include "import/image.hpp"
#include "runtime/photographer.hpp"

namespace chamfer::editor {
namespace {

constexpr int side = 160;

/// Each pixel is the mean of those that it covers.
Image shrunk(const Image& image) {
    const int step = (std::max(image.width, image.height) + side - 1) / side;
    if (step <= 1) return image;
    Image small = Image::filled(glm::max(image.size() / step, 1));
    for (int y = 0; y < small.height; ++y) {
        for (int x = 0; x < small.width; ++x) {
            glm::dvec4 sum(0);
            const IVec2 end = glm::min(IVec2(x + 1, y + 1) * step, image.size());
            for (int v = y * step; v < end.y; ++v)
                for (int u = x * step; u < end.x; ++u) {
                    const Pixel& pixel = image.at(u, v);
                    sum += glm::dvec4(pixel.r, pixel.g, pixel.b, 1) * static_cast<double>(pixel.a);
                }
            const glm::u8vec4 mean(glm::dvec3(sum) / std::max(sum.a, 1.0),
                                   sum.a / ((end.x - x * step) * (end.y - y * step)));
            small.at(x, y) = {mean.r, mean.g, mean.b, mean.a};
        }
    }
    return small;
}

}  // namespace

std::shared_ptr<Texture> Thumbnails::of(const std::string& file) {
    if (const auto found = entries_.find(file); found != entries_.end()) return found->second.texture;
    const importer::Format* format = importer::format_of(file);
    const bool has_picture =
        format != nullptr && !format->viewer.empty() && format->viewer != "sound" && extension_of(file) != ".json";
    if (has_picture && wanted_.empty()) wanted_ = file;
    return nullptr;
}

Result<Image> Thumbnails::photograph(const Path& path) {
    if (importer::format_of(path)->viewer == "image") return importer::read_image(path);
    sim::Project project = TRY(sim::Project::open(path));
    const IVec2 size = glm::min(project.natural_size.value_or(IVec2(side)), 1024);
    if (!renderer_) renderer_ = TRY(render::Renderer::create(jobs_));
    const auto session =
        TRY(sim::Session::open(jobs_, std::move(project), {.throwaway_saves = true, .is_drawn = true}));
    TRY(session->load(size));
    session->game().painter.canvas.hud = {};
    return runtime::Photographer(*session, *renderer_, size).take();
}

bool Thumbnails::make_one() {
    if (wanted_.empty()) return false;
    Entry& entry = entries_[wanted_];
    const Path path = resolve_path(folder_, std::exchange(wanted_, {}));
    entry.watch.add(path);
    // A broken file keeps its icon, and says what is wrong when it is used.
    if (const Result<Image> image = photograph(path)) {
        const Filter filter = std::max(image->width, image->height) <= 64 ? Filter::nearest : Filter::linear;
        entry.texture = std::make_shared<Texture>(Texture::of(shrunk(*image), {.filter = filter, .mipmaps = false}));
    }
    return true;
}

void Thumbnails::forget_changed() {
    for (auto entry = entries_.begin(); entry != entries_.end();)
        entry = entry->second.watch.take_change() ? entries_.erase(entry) : std::next(entry);
}

}  // namespace chamfer::editor
