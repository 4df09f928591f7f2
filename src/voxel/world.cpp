#include "voxel/world.hpp"

#include "voxel/chunk_table.hpp"

namespace chamfer::voxel {

World::World(Jobs& jobs) : chunks_(std::make_unique<ChunkTable>(jobs, [this] { return materials(); })) {}
World::~World() = default;

std::shared_ptr<const Materials> World::materials() const {
    const std::scoped_lock lock(materials_mutex_);
    return materials_;
}

Result<MaterialId> World::define_material(Material material) {
    const std::scoped_lock lock(materials_mutex_);
    if (materials_.use_count() > 1) materials_ = std::make_shared<Materials>(*materials_);
    std::atomic_thread_fence(std::memory_order_acquire);
    const std::optional<MaterialId> old = materials_->id_of(material.name);
    const MaterialTraits before = old ? materials_->traits(*old) : MaterialTraits();
    const MaterialId id = TRY(materials_->define(std::move(material)));
    if (old && materials_->traits(id) != before) journal_.append(Regenerated{});
    return id;
}

Result<MaterialId> World::reserve_material(const std::string& name) {
    if (const std::optional<MaterialId> id = materials()->id_of(name)) return *id;
    return define_material({.name = name, .color = {1, 0, 1, 1}, .placeholder = true});
}

Cell World::get(const IVec3& position) const {
    return chunk(chunk_of(position))->at(within_chunk(position));
}

Result<Region> World::copy(const CellBox& box) const {
    if (box.empty()) return Region();
    Region region = TRY(Region::of_size(glm::dvec3(box.max) - glm::dvec3(box.min) + 1.0));
    std::vector<Cell> unpacked;
    TRY(chunks_of(box).try_each([&](const IVec3& position) -> Result<> {
        const ChunkPtr from = TRY(chunks_->get_sound(position));
        if (from->empty()) return {};
        const CellBox part = box.intersection(cells_of(position));
        if (part.volume() < chunk_cells / 4) {
            part.each([&](const IVec3& at) { region[at - box.min] = from->at(within_chunk(at)); });
            return {};
        }
        unpacked.resize(chunk_cells);
        from->unpack(unpacked);
        CellBox{part.min, {part.min.x, part.max.y, part.max.z}}.each([&](const IVec3& at) {
            std::copy_n(&unpacked[index_of(within_chunk(at))], part.size().x, &region[at - box.min]);
        });
        return {};
    }));
    return region;
}

ChunkPtr World::chunk(const IVec3& position, int level) const {
    return chunks_->get(position, level);
}
Neighbourhood World::neighbourhood(const IVec3& position, int level) const {
    return chunks_->around(position, level);
}
ChunkPtr World::ready_chunk(const IVec3& position) const {
    return chunks_->get_if_ready(position);
}
IVec2 World::column_extent(const IVec2& column, int level) const {
    return chunks_->column_extent(column, level);
}
std::shared_ptr<const Generator> World::generator() const {
    return chunks_->source().generator;
}
Result<> World::take_fault() {
    return chunks_->take_fault();
}
std::vector<IVec3> World::edited_chunks() const {
    return chunks_->edited();
}

CellBox World::edited_cells() const {
    const CellBox chunks = chunks_->edited_box();
    return {cells_of(chunks.min).min, cells_of(chunks.max).max};
}

IVec3 World::wrap() const {
    return {period_[0].load(), period_[1].load(), period_[2].load()};
}

IVec3 World::canonical(const IVec3& cell) const {
    IVec3 result = cell;
    for (int axis = 0; axis < 3; ++axis)
        if (const int period = period_[axis]; period > 0) result[axis] = floor_mod(cell[axis], period);
    return result;
}

Point World::shift_toward(const Point& position, const Point& near) const {
    const Point period = wrap();
    Point shift(0);
    for (int axis = 0; axis < 3; ++axis)
        if (period[axis] > 0) shift[axis] = std::round((near[axis] - position[axis]) / period[axis]) * period[axis];
    return shift;
}

GeneratedData World::generated_data(const CellBox& box) const {
    const std::shared_ptr<const Generator> generator = chunks_->generator_of(chunk_of(box.min));
    GeneratedData data = generator ? generator->data_in(box) : GeneratedData();
    // A game's own pass may have taken the cell away.
    std::erase_if(data, [&](const auto& entry) { return get(entry.first).empty(); });
    return data;
}

const Value& World::data(const IVec3& position) const {
    const IVec3 cell = canonical(position);
    const Value& own = data_.at(cell);
    if (!own.is_null()) return own;
    const GeneratedData generated = generated_data({cell, cell});
    return generated.empty() ? own : *generated.front().second;
}

}  // namespace chamfer::voxel
