#include "gpu/context.hpp"

#include <vma/vk_mem_alloc.h>

#include "core/log.hpp"
#include "core/system.hpp"
#include "gpu/drivers.hpp"

namespace chamfer::gpu {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";

VkBool32 log_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/, VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                     const VkDebugUtilsMessengerCallbackDataEXT* data, void* /*user*/) {
    log::error("Vulkan validation: {}", data->pMessage);
    return VK_FALSE;
}

Result<> create_instance(Context& context, const DeviceOptions& options) {
    const bool validate = options.validate || environment_variable("CHAMFER_VALIDATE").value_or("0") != "0";
    std::vector<const char*> extensions;
    extensions.reserve(options.instance_extensions.size());
    for (const std::string& name : options.instance_extensions) extensions.push_back(name.c_str());
    if (validate) {
        offer_bundled_layers();
        extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    }

    const VkBool32 on = VK_TRUE;
    const VkLayerSettingEXT hazards{validation_layer, "validate_sync", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &on};
    const VkLayerSettingsCreateInfoEXT settings{
        .sType = VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT, .settingCount = 1, .pSettings = &hazards};
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Chamfer", .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pNext = validate ? &settings : nullptr,
                                    .pApplicationInfo = &application,
                                    .enabledLayerCount = validate ? 1u : 0u,
                                    .ppEnabledLayerNames = &validation_layer,
                                    .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                                    .ppEnabledExtensionNames = extensions.data()};
    const VkResult result = vkCreateInstance(&info, nullptr, &context.instance);
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        return fail("Vulkan's validation layer is not installed", "install it, or unset CHAMFER_VALIDATE");
    if (result != VK_SUCCESS)
        return fail(fmt::format("Vulkan does not start (error {})", static_cast<int>(result)),
                    "update the graphics driver");
    if (!validate) return {};

    const VkDebugUtilsMessengerCreateInfoEXT messenger{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = log_message};
    const auto create = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(context.instance, "vkCreateDebugUtilsMessengerEXT"));
    context.check(create(context.instance, &messenger, nullptr, &context.messenger));
    return context.status();
}

std::vector<const char*> device_extensions(const Context& context) {
    std::vector<const char*> names{VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME};
    if (context.surface != VK_NULL_HANDLE) names.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    return names;
}

/// The queue family to use, if the device will do at all.
std::optional<std::uint32_t> usable_family(const Context& context, VkPhysicalDevice device) {
    const auto offered = enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, device, nullptr);
    for (const std::string_view needed : device_extensions(context))
        if (std::ranges::none_of(offered, [&](const auto& one) { return needed == one.extensionName; })) return {};
    const auto families = enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, device);
    for (std::uint32_t family = 0; family < families.size(); ++family) {
        VkBool32 presents = VK_TRUE;
        if (context.surface != VK_NULL_HANDLE)
            vkGetPhysicalDeviceSurfaceSupportKHR(device, family, context.surface, &presents);
        constexpr VkQueueFlags work = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
        if ((families[family].queueFlags & work) == work && presents == VK_TRUE) return family;
    }
    return {};
}

Result<> find_device(Context& context) {
    for (VkPhysicalDevice device : enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, context.instance)) {
        vkGetPhysicalDeviceProperties(device, &context.properties);
        const auto family =
            context.name == context.properties.deviceName ? usable_family(context, device) : std::nullopt;
        if (!family) continue;
        context.physical = device;
        context.family = *family;
        return {};
    }
    return fail(context.name + (context.make_surface ? " cannot draw in this window" : " cannot draw"),
                "update its driver");
}

Result<> create_device(Context& context) {
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = context.family,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkPhysicalDeviceVulkan13Features newer{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                 .shaderDemoteToHelperInvocation = VK_TRUE,
                                                 .shaderTerminateInvocation = VK_TRUE,
                                                 .synchronization2 = VK_TRUE,
                                                 .dynamicRendering = VK_TRUE,
                                                 .maintenance4 = VK_TRUE};
    const VkPhysicalDeviceFeatures features{.fullDrawIndexUint32 = VK_TRUE,
                                            .multiDrawIndirect = VK_TRUE,
                                            .drawIndirectFirstInstance = VK_TRUE,
                                            .depthClamp = VK_TRUE,
                                            .fillModeNonSolid = VK_TRUE,
                                            .largePoints = VK_TRUE,
                                            .samplerAnisotropy = VK_TRUE};
    const std::vector<const char*> extensions = device_extensions(context);
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &newer,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                                  .ppEnabledExtensionNames = extensions.data(),
                                  .pEnabledFeatures = &features};
    if (const VkResult result = vkCreateDevice(context.physical, &info, nullptr, &context.device); result < 0)
        return fail(fmt::format("{} does not start (Vulkan error {})", context.name, static_cast<int>(result)),
                    "update its driver");
    vkGetDeviceQueue(context.device, context.family, 0, &context.queue);
    context.push_descriptors = reinterpret_cast<PFN_vkCmdPushDescriptorSetKHR>(
        vkGetDeviceProcAddr(context.device, "vkCmdPushDescriptorSetKHR"));

    const VmaAllocatorCreateInfo allocator{.flags = VMA_ALLOCATOR_CREATE_EXTERNALLY_SYNCHRONIZED_BIT,
                                           .physicalDevice = context.physical,
                                           .device = context.device,
                                           .preferredLargeHeapBlockSize = 64 << 20,
                                           .instance = context.instance,
                                           .vulkanApiVersion = VK_API_VERSION_1_3};
    context.check(vmaCreateAllocator(&allocator, &context.allocator));
    return context.status();
}

}  // namespace

Result<std::unique_ptr<Context>> Context::create(const DeviceOptions& options) {
    auto context = std::make_unique<Context>();
    context->name = options.name;
    context->make_surface = options.make_surface;
    TRY(create_instance(*context, options));
    if (options.make_surface) TRY(context->renew_surface());
    TRY(find_device(*context));
    TRY(create_device(*context));
    return context;
}

Context::~Context() {
    if (instance == VK_NULL_HANDLE) return;
    vmaDestroyAllocator(allocator);
    vkDestroyDevice(device, nullptr);
    if (surface != VK_NULL_HANDLE) vkDestroySurfaceKHR(instance, surface, nullptr);
    if (messenger != VK_NULL_HANDLE)
        reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
            vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT"))(instance, messenger, nullptr);
    vkDestroyInstance(instance, nullptr);
}

Result<> Context::renew_surface() {
    if (surface != VK_NULL_HANDLE) vkDestroySurfaceKHR(instance, std::exchange(surface, {}), nullptr);
    surface = std::bit_cast<VkSurfaceKHR>(TRY(make_surface(instance)));
    return {};
}

bool Context::check(VkResult result) {
    if (result < 0 && !failed()) failure = result;
    return result >= 0;
}

Result<> Context::status() const {
    if (!failed()) return {};
    if (failure == VK_ERROR_OUT_OF_HOST_MEMORY || failure == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        return fail(fmt::format("{} ran out of memory", name), "use a smaller picture, view distance or textures");
    return fail(fmt::format("{} stopped drawing (Vulkan error {})", name, static_cast<int>(failure.load())),
                "update its driver, or choose another with --device");
}

}  // namespace chamfer::gpu
