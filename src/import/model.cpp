#include "import/model.hpp"

#include "core/progress.hpp"
#include "import/gltf/gltf.hpp"
#include "import/model/assimp.hpp"
#include "import/model/assimp_loader.hpp"

namespace chamfer::importer {

Result<Model> read_model(const Path& path) {
    const Progress progress("Reading " + path.filename().string());
    return in_file(path.string(), needs_assimp(path) ? read_with_assimp(path) : gltf::read(path));
}

}  // namespace chamfer::importer
