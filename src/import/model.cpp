#include "import/model.hpp"

#include "core/progress.hpp"
#include "import/gltf/gltf.hpp"
#include "import/model/assimp.hpp"

namespace chamfer::importer {

Result<Model> read_model(const Path& path) {
    const Progress progress("Reading " + path.filename().string());
    const std::string extension = extension_of(path);
    return in_file(path.string(),
                   extension == ".fbx" || extension == ".obj" ? read_with_assimp(path) : gltf::read(path));
}

}  // namespace chamfer::importer
