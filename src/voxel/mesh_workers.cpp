#include "voxel/mesh_workers.hpp"

#include "voxel/landscape/landscape.hpp"

namespace chamfer::voxel {
namespace {

void add_biome_tints(ChunkMesh& mesh, const World& world, const MeshKey& key, std::span<const Cell> palette,
                     const Materials& materials) {
    const auto is_tinted = [&](Cell cell) { return materials[cell.a()].biome_tint || materials[cell.b()].biome_tint; };
    if (std::ranges::none_of(palette, is_tinted)) return;
    const std::shared_ptr<const Generator> generator = world.generator();
    const Landscape* landscape = generator ? generator->landscape() : nullptr;
    if (landscape == nullptr) return;
    const IVec3 low = key.origin(), high = low + chunk_size * key.scale();
    const std::vector<std::vector<float>> shares = landscape->blend({{low.x, high.x}, {low.z, high.z}});
    mesh.tints.fill(Vec3(0));
    for (const auto& [biome, share] : std::views::zip(landscape->settings().biomes, shares))
        for (int corner = 0; corner < 4; ++corner) mesh.tints[corner] += Vec3(biome.tint.linear()) * share[corner];
}

}  // namespace

void MeshWorkers::start_over(const World* world, const StreamSettings& settings) {
    set_queue({});
    tasks_.wait();
    take_finished();
    world_ = world;
    settings_ = settings;
}

void MeshWorkers::set_queue(std::vector<MeshOrder> orders) {
    const std::scoped_lock lock(mutex_);
    queue_ = std::move(orders);
    std::erase_if(queue_, [&](const MeshOrder& order) { return started_.contains(order.ticket); });
    for (; running_ < jobs_.threads() && running_ < std::ssize(queue_); ++running_) tasks_.run([this] { work(); });
}

void MeshWorkers::work() {
    std::unique_lock lock(mutex_);
    if (queue_.empty()) {
        --running_;
        return;
    }
    const MeshOrder order = queue_.back();
    queue_.pop_back();
    started_.insert(order.ticket);
    lock.unlock();
    BuiltMesh built = build(order);
    lock.lock();
    finished_.push_back(std::move(built));
    // One chunk a task, so that other background work gets its turn.
    tasks_.run([this] { work(); });
}

std::vector<BuiltMesh> MeshWorkers::take_finished() {
    const std::scoped_lock lock(mutex_);
    for (const BuiltMesh& built : finished_) started_.erase(built.ticket);
    return std::exchange(finished_, {});
}

std::vector<BuiltMesh> MeshWorkers::build_now(std::span<const MeshOrder> orders) {
    std::vector<BuiltMesh> built(orders.size());
    jobs_.parallel_for(orders.size(), [&](std::size_t i) { built[i] = build(orders[i]); });
    return built;
}

std::unique_ptr<MeshWorkers::Tools> MeshWorkers::borrow_tools() {
    const std::scoped_lock lock(mutex_);
    if (tools_.empty()) return std::make_unique<Tools>();
    std::unique_ptr<Tools> tools = std::move(tools_.back());
    tools_.pop_back();
    return tools;
}

void MeshWorkers::return_tools(std::unique_ptr<Tools> tools) {
    const std::scoped_lock lock(mutex_);
    tools_.push_back(std::move(tools));
}

BuiltMesh MeshWorkers::build(const MeshOrder& order) {
    const MeshKey& key = order.key;
    BuiltMesh built{{key}, order.ticket};
    if (world_->chunk(key.chunk, key.level)->empty()) return built;
    const Neighbourhood around = world_->neighbourhood(key.chunk, key.level);
    const std::shared_ptr<const Materials> materials = world_->materials();
    std::unique_ptr<Tools> tools = borrow_tools();
    MeshOptions options{.ambient_occlusion = settings_.ambient_occlusion && key.level < 2,
                        .sealed = key.level > 0,
                        .flows = key.level == 0};
    if (settings_.light && key.level == 0)
        options.light = [&]() -> const LightVolume& { return tools->lighter.light_faces(*world_, key.chunk, around); };
    ChunkMesh mesh = tools->mesher.mesh(around, *materials, options);
    return_tools(std::move(tools));
    if (mesh.faces.empty()) return built;

    add_biome_tints(mesh, *world_, key, around.centre().palette(), *materials);
    const Bounds local = mesh.bounds();
    for (const Vec3& corner : {local.min, local.max}) built.update.bounds.add(corner * static_cast<float>(key.scale()));
    built.update.mesh = std::make_shared<ChunkMesh>(std::move(mesh));
    return built;
}

}  // namespace chamfer::voxel
