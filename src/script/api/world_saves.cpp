// Opening and saving worlds, the shelf of saved ones, and the world's side of data/lua/world_state.lua.
#include "draw/painter.hpp"
#include "import/image.hpp"
#include "reflect/versioned.hpp"
#include "scene/persistence.hpp"
#include "script/api/world_parts.hpp"
#include "voxel/store/shelf.hpp"

namespace chamfer::script {
namespace {

constexpr IVec2 world_picture_size{320, 180};

voxel::RecordKey about_key() {
    return {.kind = "about"};
}
voxel::RecordKey state_key() {
    return {.kind = "state"};
}

struct WorldAbout {
    std::string title;
    Value info;

    static constexpr std::string_view doc = "What a menu can know of a world without opening it.";
    static constexpr auto fields() {
        return std::tuple{Field{"title", &WorldAbout::title, "For people; by default its name."},
                          Field{"info", &WorldAbout::info, "Whatever `save.write` takes."}};
    }
};

struct SavedWorld : WorldAbout {
    std::string name;
    std::optional<std::string> fault;

    static constexpr std::string_view doc = "A world in the save folder.";
    static constexpr auto fields() {
        return std::tuple_cat(std::tuple{Field{"name", &SavedWorld::name, "What world.open takes."}},
                              WorldAbout::fields(),
                              std::tuple{Field{"fault", &SavedWorld::fault, "Why it cannot be opened, if so."}});
    }
};

Result<Path> world_path(const RunInfo& run, const std::string& name) {
    if (name.empty()) return fail("a world needs a name", "give one such as \"slot1\"");
    return resolve_inside(run.save_folder, name + ".world");
}

Path picture_of(Path world) {
    return world += ".png";
}

std::vector<SavedWorld> list_worlds(const Path& folder, voxel::WorldFile& open) {
    std::vector<SavedWorld> worlds;
    for (const Path& file : list_files(folder)) {
        if (file.extension() != ".world") continue;
        open.settle(file);
        SavedWorld& world = worlds.emplace_back();
        world.name = file.lexically_relative(folder).replace_extension();
        const Result<std::optional<std::string>> text = voxel::peek_at_record(file, about_key());
        if (!text) world.fault = text.error().cause;
        const Value about = text && *text ? parse_json(**text).value_or(Value()) : Value();
        world.title = about["title"].text().empty() ? world.name : about["title"].text();
        world.info = from_stored(about["info"]);
    }
    return worlds;
}

/// The middle of a picture, each pixel the mean of those that it covers. Its size tells a game nothing of the window's.
Image thumbnail_of(const Image& picture) {
    Image small = Image::filled(world_picture_size);
    const Vec2 ratio = Vec2(picture.size()) / Vec2(world_picture_size);
    const float scale = std::min(ratio.x, ratio.y);
    const Vec2 corner = (Vec2(picture.size()) - Vec2(world_picture_size) * scale) / 2.0f;
    for (int y = 0; y < small.height; ++y)
        for (int x = 0; x < small.width; ++x) {
            const IVec2 low = glm::clamp(IVec2(corner + Vec2(x, y) * scale), IVec2(0), picture.size() - 1);
            const IVec2 high = glm::clamp(IVec2(corner + Vec2(x + 1, y + 1) * scale), low + 1, picture.size());
            IVec3 sum(0);
            for (int row = low.y; row < high.y; ++row)
                for (const Pixel& pixel : std::span(&picture.at(low.x, row), high.x - low.x))
                    sum += IVec3(pixel.r, pixel.g, pixel.b);
            const glm::u8vec3 mean = sum / ((high.x - low.x) * (high.y - low.y));
            small.at(x, y) = {mean.r, mean.g, mean.b, 255};
        }
    return small;
}

void bind_shelf(Module& module, const Parts& parts) {
    voxel::WorldFile& file = parts.scene.world_file;
    const RunInfo& run = parts.run;
    using Name = const std::string&;
    module
        .function("describe", "about", "Gives the world a title and more for `world.saves`, from its next save on.",
                  [&world = parts.scene.world](const WorldAbout& about) -> Result<> {
                      const Value record = Value::Table{{"title", about.title}, {"info", TRY(to_stored(about.info))}};
                      world.records().set_value(about_key(), record);
                      return {};
                  })
        .function(
            "photograph", "image", "Keeps this frame, or an image or target, as the open world's picture.",
            [&, &canvas = parts.painter.canvas](const std::optional<std::shared_ptr<Texture>>& image) -> Result<> {
                if (!file.is_open()) return fail("no world is open", "call world.open(name) first");
                if (run.is_drawn) canvas.screenshots.push_back({picture_of(file.file()), image.value_or(nullptr)});
                return {};
            })
        .function("saves", "", "The saved worlds, by name, each as it was last saved. None is opened.",
                  [&] { return list_worlds(run.save_folder, file); })
        .function("picture", "name", "A saved world's picture, 320 by 180; grey if it has none.",
                  [&](Name name) -> Result<std::shared_ptr<Texture>> {
                      const Result<Image> picture = importer::read_image(picture_of(TRY(world_path(run, name))));
                      return std::make_shared<Texture>(Texture::of(
                          picture ? thumbnail_of(*picture) : Image::filled(world_picture_size, {70, 74, 82, 255})));
                  })
        .function("copy_save", "name, new_name", "Copies a world's last save, and its picture, to a name that is free.",
                  [&](Name name, Name new_name) -> Result<> {
                      const Path from = TRY(world_path(run, name)), to = TRY(world_path(run, new_name));
                      file.settle(from);
                      TRY(voxel::copy_world_file(from, to));
                      return is_file(picture_of(from)) ? copy_file_to(picture_of(from), picture_of(to))
                                                       : remove_file(picture_of(to));
                  })
        .function("delete_save", "name", "Deletes a world that is not open, and its picture. False if there was none.",
                  [&](Name name) -> Result<bool> {
                      const Path path = TRY(world_path(run, name));
                      if (file.settle(path)) return fail("this world is open", "call world.close() first");
                      const bool existed = is_file(path);
                      TRY(voxel::delete_world_file(path));
                      TRY(remove_file(picture_of(path)));
                      return existed;
                  });
}

}  // namespace

void bind_world_saves(Module& module, const Parts& parts, GeneratorChoice& generator) {
    voxel::World& world = parts.scene.world;
    voxel::WorldFile& file = parts.scene.world_file;
    auto& persistence = parts.scene.system<scene::PersistenceSystem>();
    module.declare("state", "table", "A plain table of the game's, saved in the same transaction as the cells.")
        .function("open", "name", "Loads a world from the save folder, or creates it. True if it was there.",
                  [&, &run = parts.run](const std::string& name) -> Result<bool> {
                      const bool existed = TRY(file.open(TRY(world_path(run, name))));
                      TRY(persistence.follow_world());
                      TRY(generator.apply());
                      return existed;
                  })
        .function("save", "", "Saves the open world, which is on disk when this returns.", [&] { return file.save(); })
        .function("save_soon", "", "Saves it in the background, when this step has ended.",
                  [&use = parts.status.saves] { use.asks_for_world = true; })
        .function("close", "", "Saves the open world and leaves it. The generator stays.",
                  [&]() -> Result<> {
                      if (file.is_open()) TRY(file.save());
                      TRY(file.close());
                      return persistence.follow_world();
                  })
        .function("clear", "",
                  "Empties the world of all that is saved with it, and its generator. Materials and wrap stay.",
                  [&]() -> Result<> {
                      generator.forget();
                      TRY(world.apply(voxel::edit::Clear{}));
                      return persistence.follow_world();
                  });
    bind_shelf(module, parts);
}

void add_world_state_helpers(Module& helpers, const Parts& parts) {
    voxel::Records& records = parts.scene.world.records();
    helpers.function("world_epoch", "", "", [&] { return records.epoch(); })
        .function("read_world_state", "", "",
                  [&]() -> Result<Value> { return from_stored(TRY(records.value(state_key()))); })
        .function("write_world_state", "state", "", [&](const Value& state) -> Result<> {
            records.set_value(state_key(), TRY(to_stored(state)));
            return {};
        });
}

}  // namespace chamfer::script
