#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <span>

namespace chamfer::gpu {

// Every shader uses descriptor set 0 alone, with these bindings, and up to 128 bytes of push constants.
inline constexpr int first_uniform_binding = 0;   ///< 0 to 3: uniform buffers.
inline constexpr int first_storage_binding = 4;   ///< 4 to 11: storage buffers.
inline constexpr int first_texture_binding = 12;  ///< 12 to 31: combined image samplers.
inline constexpr int computed_binding = 11;       ///< To a compute stage it is the image that it writes.
inline constexpr int binding_count = 32;
inline constexpr std::size_t push_constant_bytes = 128;

/// One stage in SPIR-V. The words are borrowed, and only needed during `Commands::use`.
struct Code {
    Code() = default;
    /// Hashes the words, so keep the result.
    explicit Code(std::span<const std::uint32_t> spirv);

    std::span<const std::uint32_t> words;
    std::uint64_t hash = 0;
};

struct Blend {
    VkBlendFactor source = VK_BLEND_FACTOR_ONE;
    VkBlendFactor destination = VK_BLEND_FACTOR_ZERO;
    VkBlendOp operation = VK_BLEND_OP_ADD;
    VkBlendFactor source_alpha = VK_BLEND_FACTOR_ONE;
    VkBlendFactor destination_alpha = VK_BLEND_FACTOR_ZERO;
    VkBlendOp alpha_operation = VK_BLEND_OP_ADD;

    bool operator==(const Blend&) const = default;
};

inline constexpr Blend premultiplied{.destination = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                     .destination_alpha = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA};
inline constexpr Blend additive{
    .destination = VK_BLEND_FACTOR_ONE, .source_alpha = VK_BLEND_FACTOR_ZERO, .destination_alpha = VK_BLEND_FACTOR_ONE};

/// Its location is its place in the list.
struct Attribute {
    VkFormat format;
    std::uint32_t offset;
};

/// Depth is reversed: 1 is nearest.
enum class Depth { ignore, test, test_and_write };
enum class Cull { none, back, front };

/// How to draw. The device compiles each distinct one when it is first used, for the formats of that pass.
struct Pipeline {
    Code vertex;
    Code fragment;  ///< May be empty, for depth alone.
    /// The value of specialisation constant 0 in both stages, by convention a set of feature bits.
    std::uint32_t features = 0;
    std::span<const Attribute> attributes;
    std::uint32_t stride = 0;
    bool per_instance = false;  ///< Whether the attributes advance with each instance instead of each vertex.
    VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    Blend blend;
    bool wireframe = false;
    bool clamp_depth = false;  ///< Keeps what is nearer than the near plane, as a shadow's casters need.

    // Changing these costs no compilation.
    Depth depth = Depth::ignore;
    Cull cull = Cull::none;
    bool mirrored = false;  ///< Whether front faces run clockwise in the picture.

    // What a frame that is in a hurry may do while this one is being compiled.
    std::uint32_t loose_features = 0;  ///< Use one that differs only in these.
    bool can_be_late = false;          ///< Failing that, leave its draws out.
};

struct PipelineCounts {
    int under_way = 0;
    // In frames that were in a hurry, since the start:
    int waited_for = 0;
    std::size_t made_do = 0;  ///< Uses that got a stand-in, or nothing.
};

}  // namespace chamfer::gpu
