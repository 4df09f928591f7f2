// Preloaded into the engine, this gives it the graphics troubles that no test machine has.
//
// The first FAKE_GPUS devices pose as "Small GPU", which is integrated, and "Big GPU", which is discrete.
// Each line of the file VULKAN_FAULTS is "CALL RESULT DEVICE", where DEVICE is Small, Big or any. It is read at each
// call. What happens is told on standard output.
// With FAKE_WAYLAND, the driver gains Wayland surfaces, which show nothing; SDL_VULKAN_LIBRARY has to name this too.
#include <dlfcn.h>
#include <vulkan/vulkan.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace {

std::map<VkPhysicalDevice, std::string> fake_names;
std::string started;
std::uint32_t device_count = 0;

constexpr std::string_view wayland_extension = "VK_KHR_wayland_surface";

std::string setting(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
    return value != nullptr ? value : "";
}

void tell(const std::string& event) {
    std::puts(event.c_str());
    std::fflush(stdout);
}

std::optional<VkResult> fault(const std::string& call, const std::string& device = started) {
    std::ifstream file(setting("VULKAN_FAULTS"));
    std::string listed, where;
    for (int result = 0; file >> listed >> result >> where;) {
        if (listed != call || (where != "any" && where != device)) continue;
        tell("refused " + call);
        return static_cast<VkResult>(result);
    }
    return {};
}

}  // namespace

#define REAL(call) reinterpret_cast<PFN_##call>(dlsym(RTLD_NEXT, #call))

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
VkResult vkEnumeratePhysicalDevices(VkInstance instance, std::uint32_t* count, VkPhysicalDevice* devices) {
    const VkResult result = REAL(vkEnumeratePhysicalDevices)(instance, count, devices);
    device_count = *count;
    const std::uint32_t fakes = std::stoul("0" + setting("FAKE_GPUS"));
    for (std::uint32_t i = 0; devices != nullptr && i < *count; ++i)
        fake_names[devices[i]] = i >= fakes ? "" : i == 0 ? "Small" : "Big";
    return result;
}

void vkGetPhysicalDeviceProperties(VkPhysicalDevice device, VkPhysicalDeviceProperties* properties) {
    REAL(vkGetPhysicalDeviceProperties)(device, properties);
    const std::string& name = fake_names[device];
    if (name.empty()) return;
    std::snprintf(properties->deviceName, sizeof(properties->deviceName), "%s GPU", name.c_str());
    properties->deviceType =
        name == "Big" ? VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU : VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
}

VkResult vkGetPhysicalDeviceSurfaceSupportKHR(VkPhysicalDevice device, std::uint32_t family, VkSurfaceKHR surface,
                                              VkBool32* presents) {
    const VkResult result = REAL(vkGetPhysicalDeviceSurfaceSupportKHR)(device, family, surface, presents);
    if (fault(__func__, fake_names[device])) *presents = VK_FALSE;
    return result;
}

VkResult vkGetPhysicalDeviceSurfaceCapabilitiesKHR(VkPhysicalDevice device, VkSurfaceKHR surface,
                                                   VkSurfaceCapabilitiesKHR* offer) {
    if (const auto result = fault(__func__)) return *result;
    return REAL(vkGetPhysicalDeviceSurfaceCapabilitiesKHR)(device, surface, offer);
}

VkResult vkCreateDevice(VkPhysicalDevice device, const VkDeviceCreateInfo* info, const VkAllocationCallbacks* memory,
                        VkDevice* made) {
    started = fake_names[device];
    if (const auto result = fault(__func__)) return *result;
    return REAL(vkCreateDevice)(device, info, memory, made);
}

VkResult vkCreateSwapchainKHR(VkDevice device, const VkSwapchainCreateInfoKHR* info,
                              const VkAllocationCallbacks* memory, VkSwapchainKHR* made) {
    if (const auto result = fault(__func__)) return *result;
    tell("showing " + std::to_string(info->imageExtent.width) + "x" + std::to_string(info->imageExtent.height) +
         " with " + (started.empty() ? "software" : started) + " of " + std::to_string(device_count));
    return REAL(vkCreateSwapchainKHR)(device, info, memory, made);
}

VkResult vkAcquireNextImageKHR(VkDevice device, VkSwapchainKHR chain, std::uint64_t patience, VkSemaphore semaphore,
                               VkFence fence, std::uint32_t* index) {
    if (const auto result = fault(__func__)) return *result;
    return REAL(vkAcquireNextImageKHR)(device, chain, patience, semaphore, fence, index);
}

VkResult vkQueueSubmit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* work, VkFence fence) {
    if (const auto result = fault(__func__)) return *result;
    return REAL(vkQueueSubmit)(queue, count, work, fence);
}

VkResult vkQueuePresentKHR(VkQueue queue, const VkPresentInfoKHR* info) {
    const VkResult result = REAL(vkQueuePresentKHR)(queue, info);
    return fault(__func__).value_or(result);
}

VkResult vkEnumerateInstanceExtensionProperties(const char* layer, std::uint32_t* count,
                                                VkExtensionProperties* offered) {
    const VkResult result = REAL(vkEnumerateInstanceExtensionProperties)(layer, count, offered);
    for (std::uint32_t i = 0; offered != nullptr && i < *count && !setting("FAKE_WAYLAND").empty(); ++i)
        if (offered[i].extensionName == std::string_view(VK_EXT_HEADLESS_SURFACE_EXTENSION_NAME))
            wayland_extension.copy((offered[i] = {}).extensionName, wayland_extension.size());
    return result;
}

VkResult vkCreateInstance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* memory, VkInstance* made) {
    std::vector names(info->ppEnabledExtensionNames, info->ppEnabledExtensionNames + info->enabledExtensionCount);
    for (const char*& name : names)
        if (name == wayland_extension) name = VK_EXT_HEADLESS_SURFACE_EXTENSION_NAME;
    VkInstanceCreateInfo changed = *info;
    changed.ppEnabledExtensionNames = names.data();
    return REAL(vkCreateInstance)(&changed, memory, made);
}

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char* name) {
    const auto create_surface = [](VkInstance owner, const void*, const VkAllocationCallbacks* memory,
                                   VkSurfaceKHR* made) {
        const VkHeadlessSurfaceCreateInfoEXT info{.sType = VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT};
        return REAL(vkCreateHeadlessSurfaceEXT)(owner, &info, memory, made);
    };
    if (name == std::string_view("vkCreateWaylandSurfaceKHR"))
        return reinterpret_cast<PFN_vkVoidFunction>(+create_surface);
    if (name == std::string_view("vkEnumerateInstanceExtensionProperties"))
        return reinterpret_cast<PFN_vkVoidFunction>(&vkEnumerateInstanceExtensionProperties);
    return REAL(vkGetInstanceProcAddr)(instance, name);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
