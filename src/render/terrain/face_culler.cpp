#include "render/terrain/face_culler.hpp"

#include "render/quad_indices.hpp"
#include "render/shaders.hpp"
#include "render/terrain/face_arena.hpp"

namespace chamfer::render {
namespace {

/// The fewest work groups, and the fewest indirect draws, that Vulkan lets one command be limited to.
constexpr std::uint32_t runs_per_command = 65535;
constexpr std::uint32_t sorts_by_shader = 4;

void make_room(gpu::Device& device, gpu::Buffer& buffer, std::size_t bytes) {
    if (buffer.size() < bytes)
        buffer = gpu::Buffer(device, std::min<std::size_t>(bytes + bytes / 2, device.limits().maxStorageBufferRange));
}

}  // namespace

FaceCuller::FaceCuller(gpu::Device& device)
    : device_(device), pyramid_(device), quad_indices_(make_quad_indices(device, max_run, face_corners)) {}

void FaceCuller::prepare(gpu::Device& device) {
    DepthPyramid::prepare(device);
    for (const Phase phase : {Phase::everything, Phase::in_view, Phase::seen_before, Phase::revealed})
        for (const std::uint32_t sorts : {0U, sorts_by_shader})
            for (const std::uint32_t models : {0U, std::uint32_t{feature::block_models}})
                device.prepare(built_in("terrain/cull.comp"), std::to_underlying(phase) | sorts | models);
}

void FaceCuller::start(std::vector<FaceRun> runs, std::span<const std::uint32_t> shader_of, bool has_models) {
    const std::uint32_t most = device_.limits().maxStorageBufferRange / sizeof(LitFace);
    std::uint32_t faces = 0;
    for (FaceRun& run : runs) {
        run.count = std::min(run.count, most - faces);
        run.first_kept = std::exchange(faces, faces + run.count);
    }
    make_room(device_, kept_, faces * sizeof(LitFace));
    make_room(device_, draws_, runs.size() * sizeof(VkDrawIndexedIndirectCommand));
    runs_ = device_.stream_list(runs);
    run_count_ = runs.size();
    shader_of_ = device_.stream_list(shader_of);
    features_ = (shader_of.empty() ? 0 : sorts_by_shader) | (has_models ? feature::block_models : 0U);
}

void FaceCuller::cull(const View& view, Phase phase, const gpu::Slice& faces, const gpu::Image* depth) {
    if (run_count_ == 0) return;
    if (phase == Phase::revealed) pyramid_.build(*depth);
    gpu::Commands& commands = device_.commands();
    pyramid_.bind();
    commands.bind(binding::faces, faces);
    commands.bind(binding::material_shaders, shader_of_);
    commands.bind(binding::face_runs, runs_);
    commands.bind(binding::kept_faces, kept_.all());
    commands.bind(binding::indirect_draws, draws_.all());
    commands.bind(binding::tally, device_.tally());
    struct {
        Vec3 to_viewer;
        std::uint32_t first_run;
        IVec2 size;
    } constants{view.to_viewer.value_or(Vec3(0)), 0, view.size};
    for (; constants.first_run < run_count_; constants.first_run += runs_per_command) {
        commands.push(constants);
        commands.dispatch(built_in("terrain/cull.comp"), std::to_underlying(phase) | features_,
                          {std::min(run_count_ - constants.first_run, runs_per_command), 1});
    }
}

void FaceCuller::draw(std::uint32_t first_run, std::uint32_t end_run) {
    gpu::Commands& commands = device_.commands();
    commands.bind(binding::faces, kept_.all());
    commands.bind(binding::face_runs, runs_);
    commands.indices(quad_indices_.all(), VK_INDEX_TYPE_UINT16);
    for (; first_run < end_run; first_run += runs_per_command)
        commands.draw_indirect(draws_.all(), first_run, std::min(end_run - first_run, runs_per_command));
}

}  // namespace chamfer::render
