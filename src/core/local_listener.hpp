#pragma once

#include <memory>

#include "core/error.hpp"

namespace chamfer {

/// A TCP port on 127.0.0.1, for one other program of this machine at a time.
class LocalListener {
public:
    /// Port 0 picks one.
    static Result<std::unique_ptr<LocalListener>> open(int port);
    ~LocalListener();
    LocalListener(const LocalListener&) = delete;
    LocalListener& operator=(const LocalListener&) = delete;

    [[nodiscard]] int port() const { return port_; }
    [[nodiscard]] bool has_caller() const { return caller_ >= 0; }
    /// Waits so long for a caller, or for its bytes. Gives none when one comes or goes.
    std::string receive(int milliseconds);
    /// A caller that does not take them within a few seconds is dropped.
    void send(std::string_view bytes);
    void hang_up();

private:
    explicit LocalListener(int descriptor) : listener_(descriptor) {}

    int listener_, caller_ = -1, port_ = 0;
};

}  // namespace chamfer
