#include "gpu/pipeline_store.hpp"

#include "core/hash.hpp"

namespace chamfer::gpu {
namespace {

std::uint64_t family_of(const Recipe& recipe) {
    const Pipeline& pipeline = recipe.pipeline;
    const Blend& blend = pipeline.blend;
    std::uint64_t key = mix(pipeline.vertex.hash, pipeline.fragment.hash);
    const auto add = [&](auto... parts) { ((key = mix(key, static_cast<std::uint64_t>(parts))), ...); };
    add(pipeline.stride, pipeline.per_instance, pipeline.topology, pipeline.wireframe, pipeline.clamp_depth,
        recipe.color, recipe.depth, blend.source, blend.destination, blend.operation, blend.source_alpha,
        blend.destination_alpha, blend.alpha_operation);
    for (const Attribute& attribute : pipeline.attributes) add(attribute.format, attribute.offset);
    return key;
}

}  // namespace

PipelineStore::PipelineStore(Context& context) : context_(context), cache_(context) {
    for (const VkPipelineBindPoint point : {VK_PIPELINE_BIND_POINT_GRAPHICS, VK_PIPELINE_BIND_POINT_COMPUTE}) {
        std::array<VkDescriptorSetLayoutBinding, binding_count> all{};
        for (std::uint32_t i = 0; i < all.size(); ++i)
            all[i] = {i, descriptor_type(static_cast<int>(i), point), 1, shader_stages};
        const VkDescriptorSetLayoutCreateInfo set{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                  .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
                                                  .bindingCount = binding_count,
                                                  .pBindings = all.data()};
        if (!context.check(vkCreateDescriptorSetLayout(context.device, &set, nullptr, &bindings_[point]))) return;
        const VkPushConstantRange constants{shader_stages, 0, push_constant_bytes};
        const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                              .setLayoutCount = 1,
                                              .pSetLayouts = &bindings_[point],
                                              .pushConstantRangeCount = 1,
                                              .pPushConstantRanges = &constants};
        context.check(vkCreatePipelineLayout(context.device, &info, nullptr, &layouts_[point]));
    }
}

PipelineStore::~PipelineStore() {
    {
        const std::scoped_lock lock(mutex_);
        is_ending_ = true;
    }
    changed_.notify_all();
    for (std::thread& thread : threads_) thread.join();
    for (const auto& [key, family] : families_)
        for (const auto& [features, entry] : family) vkDestroyPipeline(context_.device, entry.compiled, nullptr);
    for (VkPipelineLayout layout : layouts_) vkDestroyPipelineLayout(context_.device, layout, nullptr);
    for (VkDescriptorSetLayout set : bindings_) vkDestroyDescriptorSetLayout(context_.device, set, nullptr);
}

PipelineStore::Entry& PipelineStore::entry_of(const Recipe& recipe) {
    return families_[family_of(recipe)][recipe.pipeline.features];
}

VkPipeline PipelineStore::stand_in(const Recipe& recipe) const {
    VkPipeline best = VK_NULL_HANDLE;
    int least = std::numeric_limits<int>::max();
    for (const auto& [features, entry] : families_.at(family_of(recipe))) {
        const std::uint32_t differing = features ^ recipe.pipeline.features;
        if (!entry.is_done || (differing & ~recipe.pipeline.loose_features) != 0) continue;
        if (std::popcount(differing) >= least) continue;
        least = std::popcount(differing);
        best = entry.compiled;
    }
    return best;
}

VkPipeline PipelineStore::get(const Recipe& recipe, bool in_a_hurry) {
    Entry& entry = entry_of(recipe);
    if (entry.is_done) return entry.compiled;
    if (in_a_hurry) {
        if (VkPipeline other = stand_in(recipe); other != VK_NULL_HANDLE || recipe.pipeline.can_be_late) {
            enqueue(entry, recipe, true);
            ++counts_.made_do;
            return other;
        }
        ++counts_.waited_for;
    }
    std::unique_lock lock(mutex_);
    if (!entry.is_queued || std::erase(queue_, &entry) > 0) {
        lock.unlock();
        compile(entry, recipe);
    } else {
        changed_.wait(lock, [&] { return entry.is_done.load(); });
    }
    return entry.compiled;
}

void PipelineStore::prepare(const Recipe& recipe) {
    if (Entry& entry = entry_of(recipe); !entry.is_done) enqueue(entry, recipe, false);
}

void PipelineStore::enqueue(Entry& entry, const Recipe& recipe, bool is_urgent) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(entry.is_queued, true)) {
        if (is_urgent && std::erase(queue_, &entry) > 0) queue_.push_front(&entry);
        return;
    }
    const auto keep = [](auto& list, auto& borrowed) {
        list.assign(borrowed.begin(), borrowed.end());
        borrowed = list;
    };
    entry.recipe = recipe;
    keep(entry.vertex, entry.recipe.pipeline.vertex.words);
    keep(entry.fragment, entry.recipe.pipeline.fragment.words);
    keep(entry.attributes, entry.recipe.pipeline.attributes);
    queue_.insert(is_urgent ? queue_.begin() : queue_.end(), &entry);
    if (threads_.size() < std::clamp(std::thread::hardware_concurrency() / 4, 1U, 4U))
        threads_.emplace_back([this] {
            for (std::unique_lock own(mutex_); !is_ending_;)
                if (!compile_next(own)) changed_.wait(own);
        });
    changed_.notify_all();
}

void PipelineStore::compile(Entry& entry, const Recipe& recipe) {
    const VkPipelineBindPoint point =
        recipe.is_compute ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS;
    const Compiler compiler{context_, layout(point), cache_.handle()};
    entry.compiled = recipe.is_compute ? compiler.compute(recipe.pipeline.vertex, recipe.pipeline.features)
                                       : compiler.graphics(recipe.pipeline, recipe.color, recipe.depth);
    entry.vertex = std::vector<std::uint32_t>();
    entry.fragment = std::vector<std::uint32_t>();
    entry.is_done = true;
}

bool PipelineStore::compile_next(std::unique_lock<std::mutex>& lock) {
    if (queue_.empty()) return false;
    Entry& entry = *queue_.front();
    queue_.pop_front();
    ++under_way_;
    lock.unlock();
    compile(entry, entry.recipe);
    lock.lock();
    --under_way_;
    changed_.notify_all();
    return true;
}

void PipelineStore::finish() {
    std::unique_lock lock(mutex_);
    while (compile_next(lock)) {
    }
    changed_.wait(lock, [&] { return under_way_ == 0; });
}

PipelineCounts PipelineStore::counts() const {
    const std::scoped_lock lock(mutex_);
    PipelineCounts counts = counts_;
    counts.under_way = static_cast<int>(queue_.size()) + under_way_;
    return counts;
}

}  // namespace chamfer::gpu
