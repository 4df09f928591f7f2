#include "import/gltf/parts.hpp"

#include "import/gltf/materials.hpp"
#include "import/model.hpp"
#include "import/model/common.hpp"

namespace chamfer::importer::gltf {
namespace {

/// Absent on a node with a skin, whose own place counts for nothing.
Element instance_attributes(const Element& node) {
    return node["skin"] ? node["skin"].at(0) : node.extension("EXT_mesh_gpu_instancing")["attributes"];
}

Result<std::size_t> instance_count(const Element& root, const Element& attributes) {
    if (attributes.value().table().empty()) return 1;
    return TRY(attributes[attributes.value().table().front().first].in(root["accessors"]))["count"].whole();
}

class PartReader {
public:
    PartReader(Document& document, Accessors& accessors, const Nodes& nodes, Model& model)
        : document_(document),
          root_(document.root),
          accessors_(accessors),
          nodes_(nodes),
          model_(model),
          materials_(document) {}

    Result<std::set<int>> read() {
        for (const Element& variant : variants().items()) model_.variants.push_back(variant["name"].text());
        for (const auto& [node, mesh] : std::views::zip(nodes_.tables, nodes_.meshes)) {
            const std::size_t instances = mesh ? TRY(instance_count(root_, instance_attributes(node))) : 0;
            TRY(count_mesh(root_, mesh, static_cast<double>(instances), document_.limits));
        }
        for (int joint = 0; joint < std::ssize(nodes_.tables); ++joint)
            if (nodes_.meshes[joint]["primitives"].size() > 0) TRY(add_mesh(joint));
        model_.textures = materials_.images();
        return std::move(skinned_);
    }

private:
    [[nodiscard]] Element variants() const { return root_.extension("KHR_materials_variants")["variants"]; }

    [[nodiscard]] MaterialUse use_in(const Element& primitive, int joint) const {
        constexpr std::size_t triangles = 4;
        const auto scale = static_cast<float>(std::cbrt(std::abs(glm::determinant(glm::dmat3(rest_[joint])))));
        return {.unlit = primitive["mode"].whole(triangles) < triangles && !primitive["attributes"]["NORMAL"],
                .scale = std::isfinite(scale) ? scale : 1};
    }

    Result<> add_mesh(int joint) {
        const Element &node = nodes_.tables[joint], &mesh = nodes_.meshes[joint];
        const Element skin = node["skin"] ? TRY(node["skin"].in(root_["skins"])) : node["skin"];
        if (skin["joints"].size() > max_model_joints)
            return skin.refuse(fmt::format("it has more than {} joints", max_model_joints));
        const auto first_morph = static_cast<int>(model_.skeleton.morphs.size());
        TRY(add_morph_weights(joint));
        const auto copies = TRY(read_copies(instance_attributes(node)));
        if (copies && copies->empty()) return {};
        for (const Element& primitive : mesh["primitives"].items()) {
            const MaterialUse use = use_in(primitive, joint);
            const Material material = TRY(materials_.get(primitive["material"], use));
            const std::size_t joints = skin["joints"].size();
            const auto [known, is_new] = meshes_.try_emplace({mesh.index(), primitive.index(), joints});
            if (is_new) known->second = TRY(read_primitive(document_, accessors_, primitive, material.uv_sets, joints));
            if (!known->second) continue;
            ModelPart part{.mesh = known->second, .surface = material.surface, .joint = joint, .copies = copies};
            if (!part.mesh->morphs.empty()) part.first_morph = first_morph;
            if (!part.mesh->skin.empty())
                part.skin = TRY(add_skin(skin, part.mesh->joint_bounds.size() > joints ? joint : -1));
            TRY(read_variants(primitive, use, part));
            model_.parts.push_back(std::move(part));
        }
        return {};
    }

    /// The node's weights come before its mesh's.
    Result<> add_morph_weights(int joint) {
        const Element &node = nodes_.tables[joint], &mesh = nodes_.meshes[joint];
        std::size_t count = 0;
        for (const Element& primitive : mesh["primitives"].items()) {
            const std::size_t own = primitive["targets"].size();
            if (own != 0 && count != 0 && own != count)
                return mesh.refuse("its primitives have different morph targets");
            count = std::max(count, own);
        }
        const Element weights = node["weights"] ? node["weights"] : mesh["weights"];
        for (std::size_t i = 0; i < count; ++i) {
            const std::string& name = mesh["extras"].value()["targetNames"].at(i).text();
            const float weight = i < weights.size() ? std::clamp(weights.at(i).number(), -1e6f, 1e6f) : 0;
            model_.skeleton.morphs.push_back({name.empty() ? fmt::format("morph_{}", i) : name, joint, weight});
        }
        return {};
    }

    Result<std::shared_ptr<const std::vector<Mat4>>> read_copies(const Element& attributes) {
        if (attributes.value().table().empty()) return nullptr;
        const std::size_t count = TRY(instance_count(root_, attributes));
        std::array<std::optional<Accessor>, 3> lists;
        for (int i = 0; const char* name : {"TRANSLATION", "ROTATION", "SCALE"}) {
            if (attributes[name]) lists[i] = TRY(accessors_.get(attributes[name], {i == 1 ? 4 : 3}));
            if (lists[i] && lists[i]->count != count) return attributes.refuse("they differ in length");
            ++i;
        }
        std::vector<Mat4> copies(count);
        for (std::size_t i = 0; i < count; ++i) {
            const auto value = [&](int list, const Vec4& fallback) {
                return lists[list] ? lists[list]->vector(i) : fallback;
            };
            copies[i] = compose(value(0, Vec4(0)), glm::normalize(to_quat(value(1, {0, 0, 0, 1}))), value(2, Vec4(1)));
            if (!is_sane(copies[i] * Vec4(1)))
                return attributes.refuse(fmt::format("instance {} is not at a number", i));
        }
        return std::make_shared<const std::vector<Mat4>>(std::move(copies));
    }

    Result<> read_variants(const Element& primitive, MaterialUse use, ModelPart& part) {
        for (const Element& mapping : primitive.extension("KHR_materials_variants")["mappings"].items()) {
            TRY(document_.limits.parts.take(1 + static_cast<double>(mapping["variants"].size())));
            const Material material = TRY(materials_.get(mapping["material"], use));
            if (material.uv_sets != TRY(materials_.get(primitive["material"], use)).uv_sets)
                document_.warn_of_approximation(
                    "a variant needs texture coordinates that its mesh's own material does not keep, so it gets "
                    "others");
            for (const Element& variant : mapping["variants"].items())
                part.variants[TRY(variant.in(variants())).index()] = material.surface;
        }
        return {};
    }

    /// With a `last_joint` for vertices that have no weights, or -1.
    Result<int> add_skin(const Element& table, int last_joint) {
        const auto [known, is_new] = skins_.try_emplace({table.index(), last_joint}, model_.skins.size());
        if (!is_new) return known->second;
        TRY(document_.limits.values.take(16 * static_cast<double>(table["joints"].size())));
        Skin skin;
        for (const Element& index : table["joints"].items()) {
            skin.joints.push_back(nodes_.joints[TRY(index.in(root_["nodes"])).index()]);
            if (skin.joints.back() < 0)
                return index.refuse("the skin uses a joint that is not in its scene", "export the skeleton with it");
            skinned_.insert(skin.joints.back());
        }
        skin.inverse_binds.assign(skin.joints.size(), Mat4(1));
        if (table["inverseBindMatrices"]) TRY(read_binds(table["inverseBindMatrices"], skin.inverse_binds));
        if (last_joint >= 0) skin.joints.push_back(last_joint), skin.inverse_binds.emplace_back(1);
        // Exporters often give each mesh of a character its own copy of one skin.
        if (!model_.skins.empty() && model_.skins.back() == skin) return --known->second;
        model_.skins.push_back(std::move(skin));
        return known->second;
    }

    Result<> read_binds(const Element& reference, std::span<Mat4> binds) {
        const Accessor matrices = TRY(accessors_.get(reference, {16}));
        if (matrices.count < binds.size())
            return reference.refuse(fmt::format("it has {} matrices for {} joints", matrices.count, binds.size()));
        for (std::size_t i = 0; i < binds.size(); ++i) {
            for (int column = 0; column < 4; ++column)
                for (int row = 0; row < 3; ++row) binds[i][column][row] = matrices.number(i, 4 * column + row);
            if (!is_sane(binds[i] * Vec4(1))) return reference.refuse("it holds what is not a number");
        }
        return {};
    }

    Document& document_;
    const Element& root_;
    Accessors& accessors_;
    const Nodes& nodes_;
    Model& model_;
    Materials materials_;
    std::vector<Mat4> rest_ = model_.skeleton.rest_matrices();
    std::map<std::tuple<int, int, std::size_t>, std::shared_ptr<const Mesh>>
        meshes_;  ///< By mesh, primitive and joints.
    std::map<std::pair<int, int>, int> skins_;
    std::set<int> skinned_;
};

}  // namespace

Result<std::set<int>> read_parts(Document& document, Accessors& accessors, const Nodes& nodes, Model& model) {
    return PartReader(document, accessors, nodes, model).read();
}

}  // namespace chamfer::importer::gltf
