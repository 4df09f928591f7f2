#include "core/error_output.hpp"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <filesystem>

namespace chamfer {

bool is_error_output_read() {
    sockaddr_un peer{};
    socklen_t length = sizeof(peer) - 1;
    if (getpeername(STDERR_FILENO, reinterpret_cast<sockaddr*>(&peer), &length) == 0 && peer.sun_family == AF_UNIX)
        return !std::string_view(peer.sun_path).contains("/systemd/journal");
    std::error_code code;
    const std::string name = std::filesystem::read_symlink("/proc/self/fd/2", code);
    const bool is_console =
        name.starts_with("/dev/tty") && name.find_first_not_of("0123456789", 8) == std::string::npos && name.size() > 8;
    return name != "/dev/null" && !is_console && !name.contains(".xsession-errors") && !name.ends_with("session.log");
}

}  // namespace chamfer
