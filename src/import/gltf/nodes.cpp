#include "import/gltf/nodes.hpp"

#include "import/model.hpp"
#include "import/model/common.hpp"

namespace chamfer::importer::gltf {
namespace {

/// By node; -1 for a root.
Result<std::vector<int>> parents_of(const Element& nodes) {
    std::vector<int> parents(nodes.size(), -1);
    for (const Element& node : nodes.items()) {
        for (const Element& child : node["children"].items()) {
            if (std::exchange(parents[TRY(child.in(nodes)).index()], node.index()) >= 0)
                return child.refuse(fmt::format("nodes[{}] has another parent too", child.whole()));
        }
    }
    for (const int parent : parents)
        for (int above = parent, depth = 0; above >= 0; above = parents[above])
            if (++depth > max_model_depth)
                return fail(fmt::format("its nodes are nested more than {} deep, or in a ring", max_model_depth));
    return parents;
}

/// Those of the default scene, or else of the first. With no scenes, all.
Result<std::vector<Element>> roots_of(const Element& root) {
    const Element nodes = root["nodes"], scenes = root["scenes"];
    const std::vector<int> parents = TRY(parents_of(nodes));
    std::set<int> listed;
    std::vector<Element> roots;
    if (scenes.size() == 0) {
        std::ranges::copy_if(nodes.items(), std::back_inserter(roots),
                             [&](const Element& node) { return parents[node.index()] < 0; });
        return roots;
    }
    for (const Element& index : (root["scene"] ? TRY(root["scene"].in(scenes)) : scenes.at(0))["nodes"].items())
        if (const Element node = TRY(index.in(nodes)); listed.insert(node.index()).second) roots.push_back(node);
    // Some exporters list every node, and not only the roots.
    std::erase_if(roots, [&](const Element& node) {
        int above = parents[node.index()];
        while (above >= 0 && !listed.contains(above)) above = parents[above];
        return above >= 0;
    });
    return roots;
}

Result<JointPose> pose_of(const Element& node) {
    JointPose pose{node["translation"].vector(Vec3(0)),
                   glm::normalize(to_quat(node["rotation"].vector(Vec4(0, 0, 0, 1)))), node["scale"].vector(Vec3(1))};
    if (node["matrix"]) {
        std::array<float, 16> numbers{};
        node["matrix"].read(numbers);
        pose = JointPose::from_matrix(std::bit_cast<Mat4>(numbers));
    }
    TRY(node.status());
    if (!is_sane({pose.position, 0}) || !is_sane(to_vec4(pose.rotation)) || !is_sane({pose.scale, 0}))
        return node.refuse("its place or size is too great");
    return pose;
}

struct NodeReader {
    const Element& root;
    Model& model;
    Nodes nodes;

    int add_joint(Joint joint, const Element& table, const Element& mesh) {
        model.skeleton.joints.push_back(std::move(joint));
        nodes.tables.push_back(table);
        nodes.meshes.push_back(mesh);
        return static_cast<int>(nodes.tables.size()) - 1;
    }

    Result<> add(const Element& node, int parent) {
        const std::string& name = node["name"].text();
        const Element mesh = node["mesh"] ? TRY(node["mesh"].in(root["meshes"])) : node["mesh"];
        const int joint = add_joint(
            {name.empty() ? fmt::format("node_{}", node.index()) : name, parent, TRY(pose_of(node))}, node, mesh);
        nodes.joints[node.index()] = joint;
        if (!node.extension("KHR_node_visibility")["visible"].flag(true)) model.hidden_joints.push_back(joint);
        for (const Element& child : node["children"].items()) TRY(add(TRY(child.in(root["nodes"])), joint));
        return {};
    }
};

}  // namespace

Result<Nodes> read_nodes(const Document& document, Model& model) {
    const Element& root = document.root;
    const std::size_t count = root["nodes"].size();
    // A file with no nodes is a library of meshes, each of which gets one.
    if ((count > 0 ? count : root["meshes"].size()) > max_model_joints)
        return fail(fmt::format("it has more than {} nodes", max_model_joints), "split it up");
    const std::vector<Element> roots = TRY(roots_of(root));
    NodeReader reader{root, model, {.joints = std::vector(count, -1)}};
    const Element absent = root["nodes"].at(count);
    const int top = roots.size() == 1 ? -1 : reader.add_joint({"ROOT"}, absent, absent);
    for (const Element& node : roots) TRY(reader.add(node, top));
    for (const Element& mesh : count == 0 ? root["meshes"].items() : std::vector<Element>()) {
        const std::string& name = mesh["name"].text();
        reader.add_joint({name.empty() ? fmt::format("mesh_{}", mesh.index()) : name, top}, absent, mesh);
    }
    return std::move(reader.nodes);
}

}  // namespace chamfer::importer::gltf
