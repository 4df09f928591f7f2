#include "import/vox.hpp"

#include <charconv>
#include <cstring>
#include "core/bytes_of.hpp"

namespace chamfer::importer {
namespace {

constexpr int max_depth = 256, max_visits = 1 << 20, max_shift = 1 << 20, max_model_size = 1 << 16;
constexpr std::string_view save_again = "save it again from MagicaVoxel";

using Attributes = std::map<std::string_view, std::string_view>;

/// Past the end it gives zeros, and is no longer whole.
struct Cursor {
    std::string_view left;
    bool whole = true;

    std::string_view take(std::int64_t count) {
        whole &= count >= 0 && count <= std::ssize(left);
        const std::string_view taken = left.substr(0, whole ? count : 0);
        left.remove_prefix(taken.size());
        return taken;
    }

    int number() {
        int value = 0;
        if (const std::string_view bytes = take(4); whole) std::memcpy(&value, bytes.data(), 4);
        return value;
    }

    Attributes attributes() {
        Attributes result;
        for (int count = number(); count > 0 && whole; --count) {
            const std::string_view key = take(number());
            result[key] = take(number());
        }
        return result;
    }
};

/// Takes a number from the front of a text; 0 if there is none.
template <class T>
T take_number(std::string_view& text) {
    T value{};
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), value).ptr - text.data());
    return value;
}

float share_in(Attributes& attributes, std::string_view key) {
    std::string_view text = attributes[key];
    const auto value = take_number<float>(text);
    return value > 0 ? std::min(value, 1.0f) : 0;
}

/// Of a node's key frames, each a number and attributes, the one in force at frame 0 or else the earliest.
struct FirstFrame {
    std::optional<std::int64_t> rank;

    bool offer(Attributes& attributes) {
        const std::int64_t frame = take_number<int>(attributes["_f"]),
                           offered = frame > 0 ? frame + (1LL << 32) : -frame;
        if (rank && *rank <= offered) return false;
        rank = offered;
        return true;
    }
};

struct Node {
    bool hidden = false;
    int layer = -1;
    VoxTransform transform;
    std::vector<int> children;
    std::optional<int> model;
};

Result<VoxTransform> transform_of(Attributes& frame) {
    VoxTransform transform;
    for (int axis = 0; axis < 3; ++axis) transform.shift[axis] = take_number<int>(frame["_t"]);
    if (frame["_r"].empty()) return transform;
    const int bits = take_number<int>(frame["_r"]), first = bits & 3, second = bits >> 2 & 3;
    if (first == 3 || second == 3 || first == second)
        return fail(fmt::format("{} is not a rotation", bits), std::string(save_again));
    transform.rows = {};
    for (int row = 0; const int column : {first, second, 3 - first - second}) {
        transform.rows[row][column] = bits >> (4 + row) & 1 ? -1 : 1;
        ++row;
    }
    return transform;
}

/// A cube of six levels a channel without its black, then ten more levels each of red, green, blue and grey.
IVec3 default_color(int index) {
    if (index == 0) return IVec3(0);
    if (index < 216) return 255 - 51 * IVec3((index - 1) / 36, (index - 1) / 6 % 6, (index - 1) % 6);
    const int ramp = (index - 216) / 10, step = (index - 216) % 10, level = 17 * (14 - step - step / 2);
    return level * IVec3(ramp == 0 || ramp == 3, ramp == 1 || ramp == 3, ramp >= 2);
}

voxel::Material material_of(const IVec3& rgb, Attributes& look) {
    const Vec3 color = Vec3(rgb) / 255.0f;
    voxel::Material material{.name = fmt::format("#{:02x}{:02x}{:02x}", rgb.r, rgb.g, rgb.b),
                             .color = {color.r, color.g, color.b}};
    const float weight = share_in(look, "_weight");
    const float clear = std::max({share_in(look, "_trans"), share_in(look, "_alpha"), weight});
    const float glow = std::max(share_in(look, "_emit"), weight), metal = std::max(share_in(look, "_metal"), weight);
    if ((look["_type"] == "_glass" || look["_type"] == "_media") && clear > 0) {
        material.name += "-glass";
        material.color.a = 1 - 0.8f * clear;
        material.roughness = share_in(look, "_rough");
    } else if (look["_type"] == "_emit" && glow > 0) {
        material.name += "-glow";
        material.emissive = material.color;
        const Vec3 light = color * (0.4f + 0.6f * glow);
        material.light = {light.r, light.g, light.b};
    } else if (look["_type"] == "_metal" && metal > 0) {
        material.name += "-metal";
        material.metallic = metal;
        material.roughness = share_in(look, "_rough");
    }
    return material;
}

class VoxReader {
public:
    Result<VoxScene> read(Cursor file) {
        if (file.left.empty()) return fail("the file is empty", std::string(save_again));
        if (file.take(4) != "VOX ") return fail("this is not a MagicaVoxel file", std::string(save_again));
        scene_.version = file.number();
        const bool has_main = file.take(4) == "MAIN";
        const int own_size = file.number(), children_size = file.number();
        file.take(own_size);
        Cursor chunks{file.take(children_size)};
        if (!file.whole || !has_main) return fail("the file is cut short or damaged", std::string(save_again));
        for (int i = 0; i < 256; ++i) colors_[i] = default_color(i);
        while (!chunks.left.empty()) TRY(read_chunk(chunks));
        if (scene_.models.empty()) return fail("the file holds no model", std::string(save_again));
        for (int i = 0; i < 256; ++i) scene_.palette[i] = material_of(colors_[i], looks_[i]);
        TRY(nodes_.empty() ? add_instance(0, {}) : visit(0, {}, 0));
        for (const VoxInstance& instance : scene_.instances)
            for (const Voxel voxel : scene_.models[instance.model].voxels) {
                const IVec3 cell = scene_.place(instance, voxel);
                scene_.bounds = scene_.bounds.joined({cell, cell});
            }
        return std::move(scene_);
    }

private:
    Result<> read_chunk(Cursor& chunks) {
        const std::string_view kind = chunks.take(4);
        const int size = chunks.number();
        chunks.number();  // Its children, if it has any, simply follow.
        Cursor in{chunks.take(size)};
        if (!chunks.whole) return fail("the file is cut short or damaged", std::string(save_again));
        if (kind == "SIZE") {
            size_ = {in.number(), in.number(), in.number()};
        } else if (kind == "XYZI") {
            read_model(in);
        } else if (kind == "RGBA") {
            for (int i = 1; i < 256; ++i) colors_[i] = IVec3(in.number()) >> IVec3(0, 8, 16) & 255;
        } else if (kind == "MATL") {
            const int index = in.number();
            if (index > 0 && index < 256) looks_[index] = in.attributes();
        } else if (kind == "LAYR") {
            const int layer = in.number();
            if (in.attributes()["_hidden"] == "1") hidden_layers_.insert(layer);
        } else if (kind == "nTRN" || kind == "nGRP" || kind == "nSHP") {
            TRY(read_node(kind, in));
        }
        if (!in.whole) return fail(fmt::format("a chunk '{}' is damaged", kind), std::string(save_again));
        return {};
    }

    void read_model(Cursor& in) {
        const std::string_view bytes = in.take(4LL * in.number());
        in.whole &= voxel::CellBox{IVec3(0), IVec3(max_model_size)}.contains(size_);
        VoxModel& model =
            scene_.models.emplace_back(std::exchange(size_, IVec3(-1)), std::vector<Voxel>(bytes.size() / 4));
        std::ranges::copy(bytes, reinterpret_cast<char*>(model.voxels.data()));
        std::erase_if(model.voxels, [](Voxel voxel) { return voxel.color == 0; });
    }

    Result<> read_node(std::string_view kind, Cursor& in) {
        Node& node = nodes_[in.number()] = {};
        node.hidden = in.attributes()["_hidden"] == "1";
        if (kind == "nTRN") {
            node.children.push_back(in.number());
            in.number();
            node.layer = in.number();
        }
        FirstFrame first;
        for (int count = in.number(); count > 0 && in.whole; --count) {
            const int id = kind == "nTRN" ? 0 : in.number();
            if (kind == "nGRP") {
                node.children.push_back(id);
                continue;
            }
            Attributes frame = in.attributes();
            if (!first.offer(frame)) continue;
            if (kind == "nSHP")
                node.model = id;
            else
                node.transform = TRY(transform_of(frame));
        }
        return {};
    }

    Result<> add_instance(int model, const VoxTransform& transform) {
        if (model < 0 || model >= std::ssize(scene_.models))
            return fail(fmt::format("the scene names the missing model {}", model), std::string(save_again));
        placed_ += std::ssize(scene_.models[model].voxels);
        if (placed_ > max_placed_voxels)
            return fail(fmt::format("the scene has more than {} voxels", max_placed_voxels),
                        "split it into several files");
        scene_.instances.emplace_back(model, transform);
        return {};
    }

    Result<> visit(int id, const VoxTransform& outer, int depth) {
        if (!nodes_.contains(id))
            return fail(fmt::format("the scene names the missing node {}", id), std::string(save_again));
        if (depth > max_depth)
            return fail(fmt::format("the scene contains itself, or is nested more than {} deep", max_depth),
                        "ungroup some of it");
        if (++visits_ > max_visits)
            return fail(fmt::format("the scene has more than {} parts", max_visits), "split it into several files");
        const Node& node = nodes_.at(id);
        if (node.hidden || hidden_layers_.contains(node.layer)) return {};
        if (!voxel::CellBox{IVec3(-max_shift), IVec3(max_shift)}.contains(node.transform.shift))
            return fail(fmt::format("a part is moved by more than {} voxels", max_shift), "move it nearer to the rest");
        VoxTransform transform{.shift = outer.shift + outer.turn(node.transform.shift)};
        for (int row = 0; row < 3; ++row) {
            const auto& inner = node.transform.rows;
            transform.rows[row] =
                outer.rows[row].x * inner[0] + outer.rows[row].y * inner[1] + outer.rows[row].z * inner[2];
        }
        if (node.model) return add_instance(*node.model, transform);
        for (const int child : node.children) TRY(visit(child, transform, depth + 1));
        return {};
    }

    VoxScene scene_;
    IVec3 size_{-1};
    std::array<IVec3, 256> colors_;
    std::array<Attributes, 256> looks_;
    std::map<int, Node> nodes_;
    std::set<int> hidden_layers_;
    std::int64_t placed_ = 0;
    int visits_ = 0;
};

}  // namespace

IVec3 VoxTransform::turn(const IVec3& vector) const {
    const auto along = [&](const IVec3& row) { return row.x * vector.x + row.y * vector.y + row.z * vector.z; };
    return {along(rows[0]), along(rows[1]), along(rows[2])};
}

IVec3 VoxScene::place(const VoxInstance& instance, Voxel voxel) const {
    // The voxel's centre is what turns, so this counts in halves.
    const IVec3 centre = (IVec3(voxel.x, voxel.y, voxel.z) - models[instance.model].size / 2) * 2 + 1;
    return (instance.transform.turn(centre) >> 1) + instance.transform.shift;
}

Result<VoxScene> parse_vox(std::span<const std::uint8_t> bytes) {
    return VoxReader().read({{reinterpret_cast<const char*>(bytes.data()), bytes.size()}});
}

Result<VoxScene> read_vox(const Path& path) {
    return in_file(path.string(), parse_vox(TRY(read_bytes(path))));
}

Value inspect_vox(const VoxScene& scene) {
    std::size_t voxels = 0, placed = 0;
    std::array<bool, 256> used{};
    for (const VoxModel& model : scene.models) {
        voxels += model.voxels.size();
        for (const Voxel voxel : model.voxels) used[voxel.color] = true;
    }
    for (const VoxInstance& instance : scene.instances) placed += scene.models[instance.model].voxels.size();
    std::set<std::string> colors;
    for (int i = 0; i < 256; ++i)
        if (used[i]) colors.insert(scene.palette[i].name.substr(0, 7));
    const IVec3 size = scene.bounds.size();
    return Value::Table{{"version", scene.version}, {"models", scene.models.size()},
                        {"voxels", voxels},         {"instances", scene.instances.size()},
                        {"placed_voxels", placed},  {"bounds", Value::List{size.x, size.y, size.z}},
                        {"colours", colors.size()}};
}

std::size_t VoxScene::memory_bytes() const {
    std::size_t bytes = sizeof(VoxScene) + bytes_of(instances);
    for (const VoxModel& model : models) bytes += bytes_of(model.voxels);
    return bytes;
}

}  // namespace chamfer::importer
