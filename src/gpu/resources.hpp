#pragma once

#include <vulkan/vulkan_core.h>

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/math.hpp"

struct VmaAllocation_T;

// Buffers and images. Either can be dropped at any time: the device keeps it until no frame in flight uses it.
namespace chamfer::gpu {

class Device;

/// A range of a buffer.
struct Slice {
    VkBuffer buffer = VK_NULL_HANDLE;
    std::size_t offset = 0;
    std::size_t size = 0;
    std::byte* data = nullptr;  ///< Where the processor sees it, if it does.

    bool operator==(const Slice&) const = default;
};

enum class Memory { device, to_device, from_device };

/// Serves for vertices, indices, uniforms, storage, indirect draws and copies alike.
class Buffer {
public:
    Buffer() = default;
    Buffer(Device& device, std::size_t size, Memory memory = Memory::device);
    Buffer(Device& device, std::span<const std::byte> contents);
    Buffer(Buffer&& other) noexcept { *this = std::move(other); }
    Buffer& operator=(Buffer&& other) noexcept;
    ~Buffer();

    /// Like every upload, this takes effect before all the passes of the frame being recorded.
    void upload(std::span<const std::byte> contents, std::size_t offset = 0);
    void copy_from(const Buffer& other);

    [[nodiscard]] const Slice& all() const { return all_; }
    [[nodiscard]] std::size_t size() const { return all_.size; }

private:
    Device* device_ = nullptr;
    VmaAllocation_T* memory_ = nullptr;
    Slice all_;
};

inline constexpr VkFormat rgba8 = VK_FORMAT_R8G8B8A8_UNORM;
inline constexpr VkFormat rgba8_srgb = VK_FORMAT_R8G8B8A8_SRGB;
inline constexpr VkFormat rgba16f = VK_FORMAT_R16G16B16A16_SFLOAT;
inline constexpr VkFormat rgba32f = VK_FORMAT_R32G32B32A32_SFLOAT;
inline constexpr VkFormat depth16 = VK_FORMAT_D16_UNORM;
inline constexpr VkFormat depth32 = VK_FORMAT_D32_SFLOAT;

enum class Shape { flat, array, volume };

struct ImageInfo {
    IVec2 size{1};
    VkFormat format = rgba8;
    bool target = false;  ///< Whether passes can draw into it. It starts as zeros.
    int levels = 1;
    Shape shape = Shape::flat;
    int layers = 1;         ///< Or a volume's depth.
    bool computed = false;  ///< Whether a compute stage can write it.

    bool operator==(const ImageInfo&) const = default;
};

/// The length of a full chain of mipmaps.
int level_count(IVec2 size);

/// Outside the passes that draw into it, an image is always ready to be sampled: nobody else places barriers.
class Image {
public:
    Image() = default;
    Image(Device& device, const ImageInfo& info);
    Image(Image&& other) noexcept { *this = std::move(other); }
    Image& operator=(Image&& other) noexcept;
    ~Image();

    /// Fills one level from tightly packed rows, layer after layer.
    void upload(std::span<const std::byte> texels, int level = 0);
    /// Fills the first level, and the others by averaging it.
    void upload_with_mipmaps(std::span<const std::byte> texels);

    explicit operator bool() const { return handles_.image != VK_NULL_HANDLE; }
    [[nodiscard]] const ImageInfo& info() const { return info_; }
    [[nodiscard]] IVec2 size() const { return info_.size; }
    [[nodiscard]] bool is_depth() const { return info_.format == depth16 || info_.format == depth32; }
    [[nodiscard]] VkImage handle() const { return handles_.image; }
    [[nodiscard]] VkImageView view() const { return handles_.view; }
    /// The first level of a target.
    [[nodiscard]] VkImageView attachment() const { return handles_.attachment; }
    /// An rgba8 target, decoded from sRGB when sampled.
    [[nodiscard]] VkImageView srgb_view() const { return handles_.srgb_view; }

private:
    struct Handles {
        VkImage image = VK_NULL_HANDLE;
        VmaAllocation_T* memory = nullptr;
        VkImageView view = VK_NULL_HANDLE, attachment = VK_NULL_HANDLE, srgb_view = VK_NULL_HANDLE;
    };
    Device* device_ = nullptr;
    ImageInfo info_;
    Handles handles_;
};

struct Sampler {
    VkFilter magnify = VK_FILTER_LINEAR;
    VkFilter minify = VK_FILTER_LINEAR;
    VkSamplerMipmapMode between_levels = VK_SAMPLER_MIPMAP_MODE_NEAREST;
    VkSamplerAddressMode address_u = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;  ///< A border is transparent.
    VkSamplerAddressMode address_v = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    bool mipmaps = true;
    int anisotropy = 1;
    bool compare = false;  ///< For shadows: 1 where the reference is at least the stored depth.

    auto operator<=>(const Sampler&) const = default;
};

inline constexpr Sampler nearest{.magnify = VK_FILTER_NEAREST, .minify = VK_FILTER_NEAREST};

/// What a shader's sampler is bound to.
struct Sampled {
    VkImageView view = VK_NULL_HANDLE;
    VkSampler sampler = VK_NULL_HANDLE;

    bool operator==(const Sampled&) const = default;
};

}  // namespace chamfer::gpu
