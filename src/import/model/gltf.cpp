#include "import/model/gltf.hpp"

#include <cstring>

#include "import/model.hpp"
#include "reflect/json.hpp"

namespace chamfer::importer {
namespace {

constexpr std::size_t max_model_values = 1UZ << 29;

struct GlbHeader {
    std::array<char, 4> magic;
    std::uint32_t version, length, json_length;
    std::array<char, 4> json_magic;
};

std::size_t index_in(const Value& value) {
    const double index = value.number_or(-1);
    return index >= 0 && index < 1e9 ? static_cast<std::size_t>(index) : std::numeric_limits<std::size_t>::max();
}

Result<> check_extensions(const Value& json) {
    for (const Value& name : json["extensionsRequired"].list())
        if (name.text().ends_with("_compression") || name.text() == "KHR_mesh_quantization")
            return fail(fmt::format("it needs {}, which is not supported", name.text()),
                        "export it without compression");
    return {};
}

/// Assimp recurses through the nodes, so a ring or a very deep chain of them must not reach it.
Result<> check_tree(const Value::List& nodes) {
    if (nodes.size() > max_model_joints)
        return fail(fmt::format("it has more than {} nodes", max_model_joints), "split it up");
    std::vector<int> parents(nodes.size(), -1);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        for (const Value& child : nodes[i]["children"].list()) {
            if (index_in(child) >= nodes.size() || parents[index_in(child)] >= 0)
                return fail(fmt::format("node {} has a child that does not exist or has another parent", i),
                            "export it again");
            parents[index_in(child)] = static_cast<int>(i);
        }
    }
    for (const int parent : parents)
        for (int above = parent, depth = 0; above >= 0; above = parents[above])
            if (++depth > max_model_depth)
                return fail(fmt::format("its nodes are nested more than {} deep", max_model_depth));
    return {};
}

/// Assimp copies an accessor each time that it is named, and one without a buffer takes no room in the file.
Result<> check_accessors(const Value& json) {
    const auto count = [&](const Value& accessor) {
        return std::abs(json["accessors"].at(index_in(accessor))["count"].number_or(0));
    };
    double vertices = 0, values = 0;
    for (const Value& mesh : json["meshes"].list()) {
        for (const Value& part : mesh["primitives"].list()) {
            const double own = count(part["attributes"]["POSITION"]);
            vertices += own;
            values += count(part["indices"]) + own * static_cast<double>(part["targets"].list().size());
            for (const auto& [name, accessor] : part["attributes"].table()) values += count(accessor);
        }
    }
    for (const Value& clip : json["animations"].list())
        for (const Value& channel : clip["channels"].list())
            values += count(clip["samplers"].at(index_in(channel["sampler"]))["output"]);
    const auto is_huge = [](const Value& one) { return one["count"].number_or(0) > 6 * max_model_vertices; };
    if (vertices > max_model_vertices || std::ranges::any_of(json["accessors"].list(), is_huge))
        return fail(fmt::format("it has more than {} vertices", max_model_vertices), "simplify it or split it up");
    if (values > max_model_values)
        return fail(fmt::format("its meshes, morph targets and clips have more than {} values", max_model_values),
                    "simplify it or split it up");
    return {};
}

/// Assimp takes these for zero without a word.
void note_odd_numbers(const Value& node, std::size_t index, NumberedGltf& numbered) {
    for (const char* key : {"translation", "rotation", "scale", "matrix"})
        for (const Value& item : node[key].list())
            if (!item.number() && numbered.warning.empty())
                numbered.warning = fmt::format("the {} of node {} holds {}, not a number", key, index, item.describe());
}

void note_morph_curves(Value& clip, std::size_t index, NumberedGltf& numbered) {
    const Value given = clip;
    for (const Value& channel : given["channels"].list()) {
        const std::size_t sampler = index_in(channel["sampler"]);
        const std::string& how = given["samplers"].at(sampler)["interpolation"].text();
        if (channel["target"]["path"].text() != "weights" || (how != "STEP" && how != "CUBICSPLINE")) continue;
        numbered.morph_curves[{index, fmt::to_string(index_in(channel["target"]["node"]))}] =
            how == "STEP" ? Interpolation::step : Interpolation::cubic;
        (*clip.entry("samplers").get<Value::List>())[sampler].entry("interpolation") = "LINEAR";
    }
}

Result<std::string> renumbered(std::string_view text, NumberedGltf& numbered) {
    Value json = TRY(parse_json(text));
    if (!json["asset"]["version"].text().starts_with("2")) return fail("it is not glTF 2", "export it as glTF 2.0");
    TRY(check_extensions(json));
    TRY(check_tree(json["nodes"].list()));
    TRY(check_accessors(json));
    for (std::size_t i = 0; i < json["nodes"].list().size(); ++i) {
        note_odd_numbers(json["nodes"].at(i), i, numbered);
        Value& name = (*json.entry("nodes").get<Value::List>())[i].entry("name");
        numbered.names[fmt::to_string(i)] = name.text().empty() ? fmt::format("node_{}", i) : name.text();
        name = fmt::to_string(i);
    }
    for (std::size_t i = 0; i < json["animations"].list().size(); ++i)
        note_morph_curves((*json.entry("animations").get<Value::List>())[i], i, numbered);
    return to_json(json, JsonLayout::compact);
}

}  // namespace

Result<NumberedGltf> number_nodes(std::span<const std::uint8_t> file) {
    const std::string_view whole(reinterpret_cast<const char*>(file.data()), file.size());
    NumberedGltf numbered;
    if (!whole.starts_with("glTF")) {
        const std::string text = TRY(renumbered(whole, numbered));
        numbered.bytes.assign(text.begin(), text.end());
        return numbered;
    }
    GlbHeader header{};
    std::memcpy(&header, file.data(), std::min(file.size(), sizeof header));
    if (file.size() < std::max<std::size_t>(header.length, sizeof header + header.json_length))
        return fail("the file is cut short", "export or copy it again");
    std::string text = TRY(renumbered(whole.substr(sizeof header, header.json_length), numbered));
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto rest = file.subspan(sizeof header + header.json_length);
    header.json_length = text.size();
    header.length = sizeof header + text.size() + rest.size();
    numbered.bytes.resize(header.length);
    std::memcpy(numbered.bytes.data(), &header, sizeof header);
    std::ranges::copy(rest, std::ranges::copy(text, numbered.bytes.begin() + sizeof header).out);
    return numbered;
}

}  // namespace chamfer::importer
