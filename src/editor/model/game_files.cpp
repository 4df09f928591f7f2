#include "editor/model/game_files.hpp"

#include "core/text.hpp"
#include "import/formats.hpp"
#include "reflect/json.hpp"
#include "scene/scene_file.hpp"
#include "scene/structure.hpp"

namespace chamfer::editor {
namespace {

constexpr std::string_view first_script =
    R"(-- An entity's script: drag this file onto one. Its fields are shown in the inspector.
local script = { fields = { speed = { default = 90, min = 0, max = 720, doc = "Degrees a second." } } }

function script:load()
    self.angle = self.entity.transform.rotation.y
end

function script:update(dt)
    self.angle = self.angle + self.speed * dt
    self.entity.transform.rotation = vec3(0, self.angle, 0)
end

return script
)";

constexpr std::string_view first_shader =
    R"(// Drag this file onto "Add a pass" in the Post tab. Its uniforms are shown there.
uniform vec3 tint = vec3(1.0, 0.9, 0.8);

vec4 effect(vec2 uv) {
    return texture(image, uv) * vec4(tint, 1.0);
}
)";

}  // namespace

std::string ending_of(FileKind kind) {
    constexpr std::array endings{".lua", ".frag", ".prefab.json", ".scene.json", ""};
    return endings.at(std::to_underlying(kind));
}

std::string ending_of(const std::string& file) {
    const Path path = file;
    constexpr std::array<std::string_view, 4> kinds{".scene", ".prefab", ".machine", ".structure"};
    const std::string inner = path.stem().extension();
    const bool is_double = std::ranges::contains(kinds, to_lower(inner));
    return (is_double ? inner : "") + path.extension().string();
}

Result<> check_new_name(const Path& folder, const std::string& name) {
    const auto is_barred = [](unsigned char letter) {
        return letter < ' ' || std::string_view("\\\"<>|:*?").contains(static_cast<char>(letter));
    };
    if (std::ranges::any_of(name, is_barred)) return fail(R"(a name cannot hold \ " < > | : * or ?)", "choose another");
    const Path path = TRY(resolve_inside(folder, name));
    if (name.starts_with('.') || name.contains("/.") || name.contains("//"))
        return fail("a name cannot be empty or start with a dot", "choose another");
    if (is_file(path) || is_folder(path))
        return fail({.file = name, .cause = "it exists already", .remedy = "choose another name"});
    return {};
}

Result<> create_file(const Path& folder, FileKind kind, const std::string& name) {
    TRY(check_new_name(folder, name));
    const Path path = folder / name;
    if (kind == FileKind::folder) return make_folder(path);
    if (kind == FileKind::script || kind == FileKind::shader)
        return write_file(path, kind == FileKind::script ? first_script : first_shader);
    Value::List entities;
    if (kind == FileKind::prefab) entities.emplace_back(Value::Table{{"id", 1}, {"name", path.stem().stem().string()}});
    return write_file(path, to_json(Value::Table{{"version", scene::scene_version}, {"entities", entities}}));
}

std::vector<std::string> list_folders(const Path& folder) {
    namespace fs = std::filesystem;
    std::vector<std::string> folders;
    std::error_code code;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, code);
    for (; !code && entry != fs::recursive_directory_iterator(); entry.increment(code)) {
        if (entry->path().filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        else if (is_folder(entry->path()))
            folders.push_back(entry->path().lexically_relative(folder).string() + '/');
    }
    std::ranges::sort(folders);
    return folders;
}

bool is_scene_or_prefab(const std::string& file) {
    return file.ends_with(".scene.json") || file.ends_with(".prefab.json");
}

bool is_image_file(const std::string& file) {
    const importer::Format* format = importer::format_of(file);
    return format != nullptr && format->viewer == "image";
}

bool is_named_as(const TypeInfo& type, const std::string& file) {
    // Any other .json may be a map.
    if (is_scene_or_prefab(file) || scene::is_structure_file(file) || file == "game.json" || file == "materials.json")
        return false;
    const importer::Format* format = importer::format_of(file);
    return format != nullptr && format->type().name == type.name;
}

bool takes_file(std::string_view field, const std::string& file) {
    constexpr std::array<std::string_view, 10> faces{"top",   "bottom", "side", "cut",  "strip",
                                                     "sheet", "front",  "back", "left", "right"};
    if (field == "source" || field == "script") return extension_of(file) == ".lua";
    if (field == "shader" || field == "model" || field == "file") {
        const importer::Format* format = importer::format_of(file);
        return format != nullptr && (field == "shader" ? format->type().name == "Shader"
                                                       : format->viewer == "model" || format->viewer == "vox");
    }
    return (std::ranges::contains(faces, field) || field.contains("texture") || field.contains("image") ||
            field.ends_with("_map") || field == "icon" || field == "overlay") &&
           is_image_file(file);
}

}  // namespace chamfer::editor
