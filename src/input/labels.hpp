#pragma once

#include <functional>

#include "input/controls.hpp"
#include "reflect/fields.hpp"

// Controls are named by their places. This is what the player sees printed there.
namespace chamfer::input {

enum class PadKind { none, xbox_360, xbox_one, ps3, ps4, ps5, nintendo };
constexpr auto choices(PadKind) {
    return std::array{"none", "xbox_360", "xbox_one", "ps3", "ps4", "ps5", "nintendo"};
}

struct Devices {
    std::string keys;  ///< From `keyboard_layout`.
    std::array<PadKind, max_pads> pads{};
    std::string language;

    bool operator==(const Devices&) const = default;

    static constexpr auto fields() {
        return std::tuple{Field{"keys", &Devices::keys, "The characters on the keys, unless they are the US ones."},
                          Field{"pads", &Devices::pads, "The kind of each gamepad."},
                          Field{"language", &Devices::language, "The desktop's, such as pt-BR."}};
    }
};

/// A keyboard's layout as one short text, given the label at each USB usage number. A US keyboard's is empty.
std::string keyboard_layout(const std::function<std::string(int usage)>& label_at);

/// Of a key, or of a part of the mouse.
std::string key_label(std::string_view control, std::string_view layout);
/// `part` is a control's name without its "pad_".
std::string pad_label(std::string_view part, PadKind kind);

}  // namespace chamfer::input
