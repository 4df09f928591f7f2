#include "fuzz.hpp"
#include "import/model.hpp"

void chamfer::fuzz::feed(Input input) {
    const Result<Model> model = importer::read_model(as_files(input));
    if (!model) return;
    std::size_t corners = 0;
    for (const ModelPart& part : model->parts) {
        assert(part.surface && std::ranges::max(part.mesh->indices) < part.mesh->vertices.size());
        assert(part.skin < 0 || part.mesh->joint_bounds.size() <= model->skins[part.skin].joints.size());
        if (part.mesh->topology == Topology::triangles) corners += part.mesh->indices.size() * part.places().size();
    }
    if (corners < 100'000) assert(model->rest_triangles().size() == corners);
    for (const Clip& clip : model->clips)
        for (const Track& track : clip.tracks) std::ignore = track.at(clip.duration / 2);
}
