#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/files.hpp"

namespace chamfer {

/// A file that ships with the engine: "fonts/DejaVuSans.ttf", "samples/blocks", "data/...", "vulkan/icd.d/...".
Path bundled_path(std::string_view name);
Path program_path();

/// Where this user's saves belong. It may not exist yet.
Path user_data_folder();
/// Where files that can be made again belong. It may not exist yet.
Path user_cache_folder();

/// Nothing if the variable is unset or empty.
std::optional<std::string> environment_variable(const char* name);
/// Call it before starting threads.
void set_environment_variable(const char* name, const std::string& value);

/// To standard output, at once.
void write_output(std::string_view text);

/// From here on, Ctrl+C and a request to terminate set a flag instead of ending the process, and neither a closed
/// pipe nor a file-size limit ends it.
void catch_signals();
bool was_interrupted();

double process_cpu_seconds();
std::size_t resident_memory_bytes();

}  // namespace chamfer
