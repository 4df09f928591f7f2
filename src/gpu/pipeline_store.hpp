#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>
#include <unordered_map>

#include "gpu/pipeline_cache.hpp"

namespace chamfer::gpu {

/// All that a pipeline is compiled from.
struct Recipe {
    Pipeline pipeline;  ///< A compute stage stands in the place of its vertex stage.
    VkFormat color = VK_FORMAT_UNDEFINED, depth = VK_FORMAT_UNDEFINED;
    bool is_compute = false;
};

/// The compiled pipelines, and the threads that compile those that nobody should wait for. Its calls are for one
/// thread.
class PipelineStore {
public:
    explicit PipelineStore(Context& context);
    PipelineStore(const PipelineStore&) = delete;
    PipelineStore& operator=(const PipelineStore&) = delete;
    ~PipelineStore();

    [[nodiscard]] VkPipelineLayout layout(VkPipelineBindPoint point) const { return layouts_.at(point); }

    /// With `in_a_hurry`, one that is not compiled yet is left to the threads if its recipe allows that. The answer
    /// is then a stand-in, or null.
    VkPipeline get(const Recipe& recipe, bool in_a_hurry);
    /// Leaves it to the threads, after all that has been asked for.
    void prepare(const Recipe& recipe);
    /// Helps the threads until they have nothing left.
    void finish();
    [[nodiscard]] PipelineCounts counts() const;

private:
    struct Entry {
        Recipe recipe;  ///< Its spans are into the lists below, from when it is queued until it is done.
        std::vector<std::uint32_t> vertex, fragment;
        std::vector<Attribute> attributes;
        bool is_queued = false;  ///< Whether it ever was.
        VkPipeline compiled = VK_NULL_HANDLE;
        std::atomic<bool> is_done = false;
    };
    Entry& entry_of(const Recipe& recipe);
    [[nodiscard]] VkPipeline stand_in(const Recipe& recipe) const;
    void enqueue(Entry& entry, const Recipe& recipe, bool is_urgent);
    void compile(Entry& entry, const Recipe& recipe);
    /// False if none is waiting.
    bool compile_next(std::unique_lock<std::mutex>& lock);

    Context& context_;
    PipelineCache cache_;
    std::array<VkDescriptorSetLayout, 2> bindings_{};  ///< By VkPipelineBindPoint, as the next is.
    std::array<VkPipelineLayout, 2> layouts_{};
    /// Those that differ only in their features are a family.
    std::unordered_map<std::uint64_t, std::map<std::uint32_t, Entry>> families_;
    PipelineCounts counts_;

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Entry*> queue_;
    int under_way_ = 0;
    bool is_ending_ = false;
    std::vector<std::thread> threads_;
};

}  // namespace chamfer::gpu
