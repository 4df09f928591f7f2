#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

// A control is anything with a name and a value from 0 to 1: a key, a button, one direction of a stick.
namespace chamfer::input {

inline constexpr int max_pads = 4;

/// The key at a USB usage number, named for what a US keyboard has there; empty if it has no name.
std::string_view key_name(int usage);

inline constexpr std::array mouse_buttons{"mouse_left", "mouse_middle", "mouse_right", "mouse_back", "mouse_forward"};
inline constexpr std::array pad_buttons{"a",
                                        "b",
                                        "x",
                                        "y",
                                        "back",
                                        "guide",
                                        "start",
                                        "left_stick",
                                        "right_stick",
                                        "left_shoulder",
                                        "right_shoulder",
                                        "up",
                                        "down",
                                        "left",
                                        "right"};
/// Negative and positive end of each axis. A trigger has one end.
inline constexpr std::array<std::array<std::string_view, 2>, 6> pad_axes{{{"stick_left", "stick_right"},
                                                                          {"stick_up", "stick_down"},
                                                                          {"look_left", "look_right"},
                                                                          {"look_up", "look_down"},
                                                                          {"", "left_trigger"},
                                                                          {"", "right_trigger"}}};

/// "pad2_start" for the second pad's; "pad_start", which means that of any pad, for pad 0.
std::string pad_control(int pad, std::string_view part);

/// Every control's name, sorted.
const std::vector<std::string>& control_names();

}  // namespace chamfer::input
