#include "scene/nearby.hpp"

namespace chamfer::scene {
namespace {

constexpr double grid_box_m = 8;
/// For a question from inside a system's step, when others have moved things since the grid was made.
constexpr double grid_slack_m = 1.5;

IVec3 grid_box_of(const Point& point) {
    return glm::any(glm::isnan(point)) ? IVec3(0) : IVec3(glm::floor(glm::clamp(point / grid_box_m, -5e8, 5e8)));
}

}  // namespace

Result<> NearbySystem::step() {
    is_fresh_ = false;
    for (const EntityId entity : std::exchange(moved_, {})) note_move(entity);
    return {};
}

void NearbySystem::note_move(EntityId entity) {
    // So that `catch_up` looks at it, also if it has only got a parent.
    if (const auto filed = filed_.find(entity); filed != filed_.end() && !is_fresh_) filed->second.has_parent = true;
    if (is_fresh_ && (moved_.empty() || moved_.back() != entity)) moved_.push_back({entity.value});
}

Result<> NearbySystem::changed(EntityId entity, const ComponentPool& pool, std::string_view /*field*/) {
    if (pool.holds<Transform>()) note_move(entity);
    return {};
}

void NearbySystem::removing(EntityId entity, const ComponentPool& pool) {
    if (!pool.holds<Transform>()) return;
    if (const auto node = filed_.extract(entity)) unfile(node.mapped());
}

void NearbySystem::unfile(const Filed& filed) {
    std::vector<Filed*>& box = boxes_[filed.box];
    (box[filed.place] = box.back())->place = filed.place;
    box.pop_back();
    if (box.empty()) boxes_.erase(filed.box);
}

void NearbySystem::file(EntityId entity) {
    const auto [entry, is_new] = filed_.try_emplace(entity);
    Filed& filed = entry->second;
    filed.has_parent = static_cast<bool>(scene_.info(entity)->parent);
    filed.position = filed.has_parent ? scene_.world_position(entity) : scene_.get<Transform>(entity)->position;
    const IVec3 box = grid_box_of(filed.position);
    if (!is_new && box == filed.box) return;
    if (!is_new) unfile(filed);
    filed.entity = entity;
    filed.box = box;
    filed.place = boxes_[box].size();
    boxes_[box].push_back(&filed);
}

void NearbySystem::file_family(EntityId entity) {
    if (!scene_.exists(entity)) return;
    file(entity);
    for (const EntityId child : scene_.info(entity)->children) file_family(child);
}

void NearbySystem::catch_up() {
    for (const EntityId entity : std::exchange(moved_, {})) file_family(entity);
    if (std::exchange(is_fresh_, true)) return;
    // Systems write positions without telling anyone. Both lists are in the order of ids.
    auto next = filed_.begin();
    for (auto [entity, transform] : scene_.all<Transform>()) {
        const bool is_filed = next != filed_.end() && next->first == entity;
        const Filed* was = is_filed ? &(next++)->second : nullptr;
        if (was == nullptr || was->has_parent || was->position != transform.position) file(entity);
    }
}

std::vector<EntityId> NearbySystem::within(const Point& centre, double radius, ComponentPool* having) {
    if (!(radius >= 0)) return {};
    catch_up();
    std::vector<std::pair<double, EntityId>> found;
    const auto look_in = [&](const std::vector<Filed*>& box) {
        for (const Filed* filed : box) {
            if (!(glm::distance(filed->position, centre) <= radius + grid_slack_m)) continue;
            if (having != nullptr && scene_.find(filed->entity, *having) == nullptr) continue;
            const double distance = glm::distance(scene_.world_position(filed->entity), centre);
            if (distance <= radius) found.emplace_back(distance, filed->entity);
        }
    };
    const voxel::CellBox near{grid_box_of(centre - (radius + grid_slack_m)),
                              grid_box_of(centre + (radius + grid_slack_m))};
    const Point size = Point(near.max) - Point(near.min) + 1.0;
    if (size.x * size.y * size.z > static_cast<double>(boxes_.size())) {
        for (const auto& [at, box] : boxes_)
            if (near.contains(at)) look_in(box);
    } else {
        near.each([&](const IVec3& at) {
            if (const auto box = boxes_.find(at); box != boxes_.end()) look_in(box->second);
        });
    }
    std::ranges::sort(found);
    return found | std::views::values | std::ranges::to<std::vector>();
}

}  // namespace chamfer::scene
