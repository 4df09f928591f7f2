#pragma once

#include <map>

#include "input/edits.hpp"
#include "input/labels.hpp"
#include "reflect/fields.hpp"

namespace chamfer::input {

/// All that the outside world tells one step. A run is its seed, its starting save and a list of these.
struct Snapshot {
    std::map<std::string, float> held;  ///< By control; a pad's are under its number, and before any dead zone.
    std::vector<std::string> pressed;   ///< Since the last step, so that a tap between two steps counts.
    std::vector<std::string> released;
    Vec2 pointer;  ///< In the game's pixels.
    Vec2 motion;   ///< In the mouse's counts; goes on while it is captured.
    float wheel = 0;
    std::string text;
    int pads = 0;
    IVec2 screen;                ///< The size of the game's picture.
    std::string composition;     ///< What an input method has so far of the text to come.
    int composition_cursor = 0;  ///< How many of its characters are before the cursor.
    Devices devices;
    std::vector<Edit> edits;  ///< Only while the game is taking text.

    /// Records a control's new value, and a press or release if it crosses halfway.
    void set(const std::string& control, float value);
    /// What the next step sees if nothing more happens.
    [[nodiscard]] Snapshot carried_over() const;

    bool operator==(const Snapshot&) const = default;

    static constexpr auto fields() {
        return std::tuple{Field{"held", &Snapshot::held, "Controls that are not at rest."},
                          Field{"pressed", &Snapshot::pressed, "Controls that went down."},
                          Field{"released", &Snapshot::released, "Controls that came up."},
                          Field{"pointer", &Snapshot::pointer, "Where the mouse is."},
                          Field{"motion", &Snapshot::motion, "How far the mouse moved."},
                          Field{"wheel", &Snapshot::wheel, "Notches turned, away from the user."},
                          Field{"text", &Snapshot::text, "What was typed."},
                          Field{"pads", &Snapshot::pads, "How many gamepads are plugged in."},
                          Field{"screen", &Snapshot::screen, "The picture's size.", {.min = 0, .max = 16384}},
                          Field{"composition", &Snapshot::composition, "What an input method is composing."},
                          Field{"composition_cursor", &Snapshot::composition_cursor, "The cursor in that."},
                          Field{"devices", &Snapshot::devices, "How the keyboard and gamepads are labelled."},
                          Field{"edits", &Snapshot::edits, "The keys that edited text, in order."}};
    }
};

inline constexpr float press_threshold = 0.5f;
/// For each text that is carried from step to step.
inline constexpr std::size_t max_carried_text_bytes = 1024;

}  // namespace chamfer::input
