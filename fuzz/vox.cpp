#include "import/vox.hpp"

#include "fuzz.hpp"

void chamfer::fuzz::feed(Input input) {
    static Jobs jobs(1);
    const Result<importer::VoxScene> scene = importer::parse_vox(input);
    if (!scene) return;
    // Placing takes far longer than reading, so only some scenes are placed.
    if (inspect_vox(*scene)["placed_voxels"].number_or(0) > 8) return;
    voxel::World world(jobs);
    const bool is_small = glm::all(glm::lessThan(scene->upright_size(), IVec3(32)));
    if (is_small)
        std::ignore = vox_region(*scene, world);
    else
        std::ignore = place_vox(*scene, world, IVec3(-7));
}
