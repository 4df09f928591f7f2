#include "core/local_listener.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace chamfer {

Result<std::unique_ptr<LocalListener>> LocalListener::open(int port) {
    std::unique_ptr<LocalListener> listener(new LocalListener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)));
    const int descriptor = listener->listener_, yes = 1;
    sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* general = reinterpret_cast<sockaddr*>(&address);
    socklen_t length = sizeof address;
    if (descriptor < 0 || setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
        bind(descriptor, general, length) != 0 || listen(descriptor, 1) != 0 ||
        getsockname(descriptor, general, &length) != 0)
        return fail(fmt::format("127.0.0.1:{} cannot be listened on: {}", port, std::system_category().message(errno)),
                    "choose another port");
    listener->port_ = ntohs(address.sin_port);
    return listener;
}

LocalListener::~LocalListener() {
    hang_up();
    if (listener_ >= 0) close(listener_);
}

void LocalListener::hang_up() {
    if (has_caller()) close(std::exchange(caller_, -1));
}

std::string LocalListener::receive(int milliseconds) {
    pollfd wanted{.fd = has_caller() ? caller_ : listener_, .events = POLLIN};
    if (poll(&wanted, 1, milliseconds) <= 0) return {};
    if (!has_caller()) {
        caller_ = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC);
        if (!has_caller()) return {};
        const timeval patience{.tv_sec = 5};
        const int yes = 1;
        setsockopt(caller_, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
        setsockopt(caller_, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
        return {};
    }
    std::string bytes(1 << 14, '\0');
    const ssize_t count = recv(caller_, bytes.data(), bytes.size(), 0);
    if (count == 0 || (count < 0 && errno != EINTR)) hang_up();
    bytes.resize(std::max<ssize_t>(count, 0));
    return bytes;
}

void LocalListener::send(std::string_view bytes) {
    while (has_caller() && !bytes.empty()) {
        const ssize_t count = ::send(caller_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) hang_up();
        bytes.remove_prefix(std::max<ssize_t>(count, 0));
    }
}

}  // namespace chamfer
