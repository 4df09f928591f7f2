#include "gpu/pipeline.hpp"

#include "core/hash.hpp"
#include "gpu/context.hpp"

namespace chamfer::gpu {
namespace {

/// A stage's module, for as long as it takes to compile a pipeline.
class Stage {
public:
    Stage(Context& context, const Code& code) : device_(context.device) {
        const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                            .codeSize = code.words.size_bytes(),
                                            .pCode = code.words.data()};
        if (!code.words.empty()) context.check(vkCreateShaderModule(device_, &info, nullptr, &module_));
    }
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage() { vkDestroyShaderModule(device_, module_, nullptr); }

    [[nodiscard]] VkPipelineShaderStageCreateInfo as(VkShaderStageFlagBits stage,
                                                     const VkSpecializationInfo& constants) const {
        return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = stage,
                .module = module_,
                .pName = "main",
                .pSpecializationInfo = &constants};
    }

private:
    VkDevice device_;
    VkShaderModule module_ = VK_NULL_HANDLE;
};

VkSpecializationInfo specialise(const std::uint32_t& features) {
    static constexpr VkSpecializationMapEntry entry{.size = sizeof(features)};
    return {1, &entry, entry.size, &features};
}

VkPipelineColorBlendAttachmentState describe(const Blend& blend, bool writes) {
    constexpr VkColorComponentFlags rgba = 0xf;
    return {.blendEnable = blend == Blend{} ? VK_FALSE : VK_TRUE,
            .srcColorBlendFactor = blend.source,
            .dstColorBlendFactor = blend.destination,
            .colorBlendOp = blend.operation,
            .srcAlphaBlendFactor = blend.source_alpha,
            .dstAlphaBlendFactor = blend.destination_alpha,
            .alphaBlendOp = blend.alpha_operation,
            .colorWriteMask = writes ? rgba : 0};
}

constexpr std::array dynamic_states{VK_DYNAMIC_STATE_VIEWPORT,          VK_DYNAMIC_STATE_SCISSOR,
                                    VK_DYNAMIC_STATE_CULL_MODE,         VK_DYNAMIC_STATE_FRONT_FACE,
                                    VK_DYNAMIC_STATE_DEPTH_TEST_ENABLE, VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE};
constexpr VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   .dynamicStateCount = dynamic_states.size(),
                                                   .pDynamicStates = dynamic_states.data()};
constexpr VkPipelineViewportStateCreateInfo one_viewport{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
constexpr VkPipelineMultisampleStateCreateInfo one_sample{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
constexpr VkPipelineDepthStencilStateCreateInfo reversed_depth{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
    .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};

}  // namespace

Code::Code(std::span<const std::uint32_t> spirv)
    : words(spirv), hash(hash_text({reinterpret_cast<const char*>(spirv.data()), spirv.size_bytes()})) {}

VkDescriptorType descriptor_type(int binding, VkPipelineBindPoint point) {
    if (point == VK_PIPELINE_BIND_POINT_COMPUTE && binding == computed_binding) return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    if (binding < first_storage_binding) return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    return binding < first_texture_binding ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
                                           : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

VkPipeline Compiler::compute(const Code& code, std::uint32_t features) const {
    const Stage stage(context, code);
    if (context.failed()) return VK_NULL_HANDLE;
    const VkSpecializationInfo constants = specialise(features);
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = stage.as(VK_SHADER_STAGE_COMPUTE_BIT, constants),
                                           .layout = layout};
    VkPipeline compiled = VK_NULL_HANDLE;
    context.check(vkCreateComputePipelines(context.device, cache, 1, &info, nullptr, &compiled));
    return compiled;
}

VkPipeline Compiler::graphics(const Pipeline& pipeline, VkFormat color, VkFormat depth) const {
    const Stage vertex(context, pipeline.vertex), fragment(context, pipeline.fragment);
    if (context.failed()) return VK_NULL_HANDLE;
    const bool shades = !pipeline.fragment.words.empty();
    const VkSpecializationInfo constants = specialise(pipeline.features);
    const std::array stages{vertex.as(VK_SHADER_STAGE_VERTEX_BIT, constants),
                            fragment.as(VK_SHADER_STAGE_FRAGMENT_BIT, constants)};

    std::vector<VkVertexInputAttributeDescription> attributes;
    for (const Attribute& attribute : pipeline.attributes)
        attributes.push_back({static_cast<std::uint32_t>(attributes.size()), 0, attribute.format, attribute.offset});
    const VkVertexInputBindingDescription binding{
        0, pipeline.stride, pipeline.per_instance ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX};
    const VkPipelineVertexInputStateCreateInfo input{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = attributes.empty() ? 0u : 1u,
        .pVertexBindingDescriptions = &binding,
        .vertexAttributeDescriptionCount = static_cast<std::uint32_t>(attributes.size()),
        .pVertexAttributeDescriptions = attributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = pipeline.topology};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .depthClampEnable = pipeline.clamp_depth ? VK_TRUE : VK_FALSE,
        .polygonMode = pipeline.wireframe ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL,
        .lineWidth = 1};

    const std::uint32_t colors = color == VK_FORMAT_UNDEFINED ? 0 : 1;
    const VkPipelineColorBlendAttachmentState blend = describe(pipeline.blend, shades);
    const VkPipelineColorBlendStateCreateInfo blending{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = colors,
        .pAttachments = &blend};
    const VkPipelineRenderingCreateInfo formats{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                .colorAttachmentCount = colors,
                                                .pColorAttachmentFormats = &color,
                                                .depthAttachmentFormat = depth};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &formats,
                                            .stageCount = shades ? 2u : 1u,
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &one_viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &one_sample,
                                            .pDepthStencilState = &reversed_depth,
                                            .pColorBlendState = &blending,
                                            .pDynamicState = &dynamic,
                                            .layout = layout};
    VkPipeline compiled = VK_NULL_HANDLE;
    context.check(vkCreateGraphicsPipelines(context.device, cache, 1, &info, nullptr, &compiled));
    return compiled;
}

}  // namespace chamfer::gpu
