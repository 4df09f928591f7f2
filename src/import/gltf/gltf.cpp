#include "import/gltf/gltf.hpp"

#include "import/gltf/clips.hpp"
#include "import/gltf/fixtures.hpp"
#include "import/gltf/parts.hpp"
#include "import/gltf/support.hpp"
#include "import/model/common.hpp"

namespace chamfer::importer::gltf {

Result<Model> read(const Path& path) {
    const Bytes file = TRY(read_bytes(path));
    const Container container = TRY(open_container(file));
    Document document(path, container);
    TRY(check_support(document));

    Model model;
    Accessors accessors(document);
    const Nodes nodes = TRY(read_nodes(document, model));
    const std::set<int> skinned = TRY(read_parts(document, accessors, nodes, model));
    for (const Element& animation : document.root["animations"].items())
        model.clips.push_back(TRY(read_clip(document, accessors, nodes, model.skeleton, animation)));
    TRY(read_fixtures(document.root, nodes, model));
    TRY(document.root.status());
    model.skinned_joints = static_cast<int>(skinned.size());
    name_joints_apart(model.skeleton, skinned);
    return model;
}

}  // namespace chamfer::importer::gltf
