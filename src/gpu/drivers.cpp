#include "gpu/drivers.hpp"

#include <fmt/ranges.h>

#include "core/log.hpp"
#include "core/system.hpp"
#include "core/text.hpp"
#include "gpu/context.hpp"

namespace chamfer::gpu {
namespace {

constexpr std::array<std::string_view, 4> device_kinds{"gpu", "discrete", "integrated", "software"};

void append_to(const char* variable, const Path& path) {
    const std::string known = environment_variable(variable).value_or("");
    if (!known.contains(path.string()))
        set_environment_variable(variable, known.empty() ? path.string() : known + ":" + path.string());
}

Path bundled_driver() {
    return bundled_path("vulkan/icd.d/lvp_icd.x86_64.json");
}

bool is_processor(const VkPhysicalDeviceProperties& device) {
    return device.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

bool is_wanted(const VkPhysicalDeviceProperties& device, const std::string& wanted) {
    if (wanted == "gpu" || wanted == "software") return is_processor(device) == (wanted == "software");
    if (wanted == "discrete") return device.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    if (wanted == "integrated") return device.deviceType == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
    return to_lower(device.deviceName).contains(wanted);
}

/// The devices of the drivers that the loader knows of, best first. The drivers stay loaded while it lives.
struct Survey {
    Context context;
    std::vector<VkPhysicalDeviceProperties> devices;

    Survey() {
        const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                            .apiVersion = VK_API_VERSION_1_3};
        const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                        .pApplicationInfo = &application};
        if (vkCreateInstance(&info, nullptr, &context.instance) != VK_SUCCESS) return;
        for (VkPhysicalDevice device : enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, context.instance))
            vkGetPhysicalDeviceProperties(device, &devices.emplace_back());
        std::ranges::stable_partition(
            devices, [](const auto& device) { return device.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU; });
    }
};

Error no_device(const std::string& wanted, const std::vector<std::string>& names) {
    if (names.empty() || std::ranges::contains(device_kinds, wanted)) {
        const std::string kind = wanted == "software"                             ? "software driver"
                                 : wanted == "discrete" || wanted == "integrated" ? wanted + " GPU"
                                 : wanted == "gpu"                                ? "GPU"
                                                                                  : "device";
        return Error({.cause = fmt::format("found no {} that can draw with Vulkan 1.3", kind),
                      .remedy = "install your graphics card's Vulkan driver"});
    }
    return Error({.cause = fmt::format("--device or CHAMFER_DEVICE is '{}', and there is no such device", wanted),
                  .remedy = fmt::format("give {}, or part of a name: '{}'", fmt::join(device_kinds, ", "),
                                        fmt::join(names, "', '"))});
}

}  // namespace

Result<> try_devices(const std::function<Result<>(const std::string& name)>& attempt) {
    const std::string wanted = to_lower(environment_variable("CHAMFER_DEVICE").value_or(""));
    std::vector<std::string> names, causes;
    std::optional<Error> last;
    for (const bool software : {false, true}) {
        if (std::ranges::contains(device_kinds, wanted) && software != (wanted == "software")) continue;
        if (software && is_file(bundled_driver())) append_to("VK_ADD_DRIVER_FILES", bundled_driver());
        const Survey survey;
        for (const VkPhysicalDeviceProperties& device : survey.devices) {
            if (is_processor(device) != software || std::ranges::contains(names, device.deviceName)) continue;
            const std::string& name = names.emplace_back(device.deviceName);
            if (!is_wanted(device, wanted)) continue;
            const Result<> outcome = device.apiVersion >= VK_API_VERSION_1_3
                                         ? attempt(name)
                                         : fail(name + " does not have Vulkan 1.3", "update its driver");
            if (outcome && last) log::warning("{}, so {} draws instead", fmt::join(causes, ", and "), name);
            if (outcome) return {};
            last = outcome.error();
            if (!std::ranges::contains(causes, last->cause)) causes.push_back(last->cause);
        }
    }
    Error error = last.value_or(no_device(wanted, names));
    if (last) error.cause = fmt::to_string(fmt::join(causes, ", and "));
    if (!is_file(bundled_driver())) error.remedy += ", or get a copy of the game packed with --software-driver";
    return fail(std::move(error));
}

void offer_bundled_layers() {
    append_to("VK_ADD_LAYER_PATH", bundled_path("vulkan/explicit_layer.d"));
}

}  // namespace chamfer::gpu
