#pragma once

#include <string_view>

#include "editor/ui/gui.hpp"

namespace chamfer::editor {

/// A drawing on a grid of 16 by 16, so that it is sharp at any size. Its parts are separated by commas, and each is
/// a letter and points: L a line, P a closed one, F a filled convex one; O a circle and D a disc, as x y radius.
using Icon = std::string_view;

void draw_icon(Icon icon, const Vec2& middle, float size, ImU32 color);

enum class ComponentGroup { solid, stage, physics, flat, game };
struct ComponentLook {
    Icon icon;
    ComponentGroup group = ComponentGroup::game;
};
ComponentLook look_of_component(std::string_view name);

namespace icons {

inline constexpr Icon logo = "F 1 1 9 1 15 7 15 15 1 15";
inline constexpr Icon play = "F 4 2 14 8 4 14", stop = "F 3 3 13 3 13 13 3 13";
inline constexpr Icon pause = "F 3.5 3 6.5 3 6.5 13 3.5 13, F 9.5 3 12.5 3 12.5 13 9.5 13";
inline constexpr Icon step = "F 3 3 10.5 8 3 13, F 11 3 13.5 3 13.5 13 11 13";
inline constexpr Icon undo = "L 6 2.5 2.5 6 6 9.5, L 2.5 6 10 6 12.5 7 13.5 9.5 12.5 12 10 13 6 13";
inline constexpr Icon redo = "L 10 2.5 13.5 6 10 9.5, L 13.5 6 6 6 3.5 7 2.5 9.5 3.5 12 6 13 10 13";
inline constexpr Icon save = "P 2.5 2.5 11 2.5 13.5 5 13.5 13.5 2.5 13.5, L 5 13.5 5 9 11 9 11 13.5, L 5.5 5.5 9 5.5";
inline constexpr Icon plus = "L 8 3 8 13, L 3 8 13 8", cross = "L 4 4 12 12, L 12 4 4 12";
inline constexpr Icon up = "L 4 10 8 6 12 10", down = "L 4 6 8 10 12 6", right = "L 6 4 10 8 6 12";
inline constexpr Icon eye = "P 1 8 4 4.6 8 3.4 12 4.6 15 8 12 11.4 8 12.6 4 11.4, D 8 8 2.2";
inline constexpr Icon shut_eye = "L 1 7 4 10 8 11 12 10 15 7, L 4 10 2.8 12.5, L 8 11 8 13.8, L 12 10 13.2 12.5";
inline constexpr Icon search = "O 7 7 4.5, L 10.5 10.5 14 14";
inline constexpr Icon copy = "P 5.5 5.5 13.5 5.5 13.5 13.5 5.5 13.5, L 2.5 10.5 2.5 2.5 10.5 2.5";
inline constexpr Icon warning = "P 8 2 14.5 13.5 1.5 13.5, L 8 6 8 9.5, D 8 11.4 0.9";

inline constexpr Icon move =
    "L 8 1.5 8 14.5, L 1.5 8 14.5 8, L 6 3.5 8 1.5 10 3.5, L 6 12.5 8 14.5 10 12.5, "
    "L 3.5 6 1.5 8 3.5 10, L 12.5 6 14.5 8 12.5 10";
inline constexpr Icon rotate =
    "L 13 10.5 11 12.8 8 13.6 4.6 12.4 2.6 9.4 2.8 6 5 3.2 8.4 2.4 11.4 3.6 13.4 6, L 13.6 2 13.6 6.2 9.4 6.2";
inline constexpr Icon scale = "F 2 9 7 9 7 14 2 14, L 7 9 13.5 2.5, L 9 2.5 13.5 2.5 13.5 7";
inline constexpr Icon snap =
    "L 3 2 3 9 4.4 12.2 8 13.6 11.6 12.2 13 9 13 2 10 2 10 9 9.2 10.3 8 10.6 6.8 10.3 6 9 6 2 3 2";
inline constexpr Icon axes = "L 6 2 6 10 14 10, L 6 10 2 14";
inline constexpr Icon grips = "P 3 3 13 3 13 13 3 13, D 8 3 2, D 13 8 2, D 8 13 2, D 3 8 2";
inline constexpr Icon grid = "L 5.5 2 5.5 14, L 10.5 2 10.5 14, L 2 5.5 14 5.5, L 2 10.5 14 10.5";
inline constexpr Icon flat = "P 1.5 3.5 14.5 3.5 14.5 12.5 1.5 12.5, L 5 6 5 10 9 10";

inline constexpr Icon cube = "P 8 1.5 14 4.5 14 11.5 8 14.5 2 11.5 2 4.5, L 2 4.5 8 7.5 14 4.5, L 8 7.5 8 14.5";
inline constexpr Icon erase = "P 9.5 2.5 14 7 7.5 13.5 4.5 13.5 1.8 10.2, L 5.5 6.5 10 11, L 7.5 13.5 14 13.5";
inline constexpr Icon paint =
    "P 2.5 2.5 11.5 2.5 11.5 6.5 2.5 6.5, L 11.5 4.5 14 4.5 14 9 7.5 9 7.5 11, F 6.2 11 8.8 11 8.8 15 6.2 15";
inline constexpr Icon pick = "L 9 5 3 11 2.2 13.8 5 13 11 7, L 7.5 3.5 12.5 8.5, F 9 4.5 12 1.5 14.5 4 11.5 7";
inline constexpr Icon box =
    "P 1.5 6.5 10.5 6.5 10.5 13.5 1.5 13.5, L 1.5 6.5 5.5 2.5 14.5 2.5 14.5 9.5 10.5 13.5, L 10.5 6.5 14.5 2.5";
inline constexpr Icon line = "L 3 13 13 3, F 1 11 5 11 5 15 1 15, F 11 1 15 1 15 5 11 5";
inline constexpr Icon fill = "P 7 2.5 12.5 8 7 13.5 1.5 8, F 2 8 12 8 7 13, D 13.6 12.6 1.7";
inline constexpr Icon turn =
    "F 5 11.5 11 5.5 11 11.5, L 1.5 9 2.4 5 5.4 2.4 10 2, L 8 0 10.4 2 8.2 4.2, L 14.4 8 13.4 12.4 10 14.8 6 14.8";
inline constexpr Icon smooth = "L 1 13.5 4.5 13.5 11.5 4 15 4, L 8.5 13.5 8.5 11.5 11.5 11.5 11.5 8.5 15 8.5";
inline constexpr Icon region = "L 2 5.5 2 2 5.5 2, L 10.5 2 14 2 14 5.5, L 14 10.5 14 14 10.5 14, L 5.5 14 2 14 2 10.5";
inline constexpr Icon stamp = "O 8 4 2.4, L 8 6.4 8 9, P 3 9 13 9 13 12 3 12, L 3 14.5 13 14.5";
inline constexpr Icon hill = "P 1 13.5 5.5 5 8.5 9.5 11 7 15 13.5",
                      roof = "P 1 10 5 4 11 4 15 10, L 3.5 10 3.5 14 12.5 14 12.5 10";
inline constexpr Icon raise = "L 1 14 15 14, L 8 11 8 2, L 4.5 5.5 8 2 11.5 5.5",
                      lower = "L 1 14 15 14, L 8 2 8 11, L 4.5 7.5 8 11 11.5 7.5";
inline constexpr Icon flatten = "L 1 8 15 8, L 5.5 2.5 8 5 10.5 2.5, L 5.5 13.5 8 11 10.5 13.5";
inline constexpr Icon wave = "L 1 10 3 7 5.5 6 8 8 10.5 10 13 9 15 6";
inline constexpr Icon whole = "F 3 3 13 3 13 13 3 13", ramp = "F 2 13 14 3 14 13", overhang = "F 2 3 14 3 14 13";
inline constexpr Icon corner = "P 2 5 14 2 14 11 2 14, L 2 5 6 1.5 14 2";
inline constexpr Icon outer_corner = "P 1 11 8 14.5 15 11 8 2, L 8 2 8 14.5",
                      inner_corner = "P 1 4 8 1.5 15 4 15 11 8 14.5 1 11, L 1 4 8 14.5 15 4, L 8 1.5 8 14.5";
inline constexpr Icon saddle = "F 1.5 13 1.5 3 8 8 8 13, F 8 13 8 8 14.5 3 14.5 13", tip = "F 7 13 14 6 14 13";
inline constexpr Icon cut_corner = "F 3 8 8 3 13 3 13 13 3 13", slab = "F 2 8 14 8 14 13 2 13";
inline constexpr Icon mirror = "F 6.5 3 6.5 13 1.5 13, P 9.5 3 9.5 13 14.5 13";
inline constexpr Icon stair = "F 2 8 14 8 14 13 2 13, F 8 3 14 3 14 8.5 8 8.5";

inline constexpr Icon entity = "P 8 2.5 13.5 8 8 13.5 2.5 8";
inline constexpr Icon prefab = "P 8 1.5 14.5 8 8 14.5 1.5 8, F 8 5 11 8 8 11 5 8";
inline constexpr Icon camera = "P 1.5 4.5 10.5 4.5 10.5 11.5 1.5 11.5, L 10.5 7 14.5 4.5 14.5 11.5 10.5 9";
inline constexpr Icon light =
    "D 8 8 2.8, L 8 1 8 3.2, L 8 12.8 8 15, L 1 8 3.2 8, L 12.8 8 15 8, L 3 3 4.6 4.6, "
    "L 11.4 11.4 13 13, L 13 3 11.4 4.6, L 4.6 11.4 3 13";
inline constexpr Icon script = "L 5 4 1.5 8 5 12, L 11 4 14.5 8 11 12, L 9 3 7 13";
inline constexpr Icon person = "D 8 3 2, L 3 7 13 7, L 8 6 8 10, L 5 15 8 10 11 15";
inline constexpr Icon two_people =
    "O 5.5 5 2.4, L 1 14 1.6 11.4 3.4 10 7.6 10 9.4 11.4 10 14, D 11.8 5.4 2, L 11.4 10 13.2 10.2 14.6 11.6 15 14";
inline constexpr Icon sound = "P 2 6 5 6 8.5 3 8.5 13 5 10 2 10, L 11 6 11.8 8 11 10, L 13 4 14.4 8 13 12";
inline constexpr Icon image = "P 2 3 14 3 14 13 2 13, L 2 11.5 6 8 9 11 11 9.4 14 12, D 10.6 6 1.2";
inline constexpr Icon ball = "O 8 8 6, D 8 8 1.6";
inline constexpr Icon sparks = "D 4 11.5 2, D 11.5 9.5 1.5, D 7 5.5 1.3, D 12.5 3.5 1";
inline constexpr Icon graph = "P 1.5 2 7 2 7 6 1.5 6, P 9 10 14.5 10 14.5 14 9 14, L 4.2 6 4.2 12 9 12";
inline constexpr Icon record = "O 8 8 6.2, D 8 8 3.4";
inline constexpr Icon hinge = "O 8 10.5 2.2, L 6.2 9 1.5 5, L 9.8 9 14.5 2.5, L 3 14.5 13 14.5";
inline constexpr Icon route =
    "O 3.5 12.5 1.9, L 5.5 12.5 10 12.5 11.5 10.5 10 8.5 6 8 4.5 6 6 3.5 10.5 3.5, D 12.5 3.5 2";
inline constexpr Icon target = "O 8 8 4.5, L 8 1 8 5.5, L 8 10.5 8 15, L 1 8 5.5 8, L 10.5 8 15 8";
inline constexpr Icon pin = "O 8 5.5 3.5, L 8 9 8 15";
inline constexpr Icon hand = "P 4.5 14.5 2 9 4.5 9 4.5 2 7.5 2 7.5 6.5 13.5 7.5 12.5 14.5";
inline constexpr Icon anchor = "O 8 3.2 1.7, L 8 5 8 14, L 5 7 11 7, L 2 9.5 3.6 12.6 8 14 12.4 12.6 14 9.5";
inline constexpr Icon letter = "L 3 13.5 8 2.5 13 13.5, L 5 9.5 11 9.5";
inline constexpr Icon road = "L 6.5 2.5 1.5 13.5, L 9.5 2.5 14.5 13.5, L 8 5 8 7, L 8 10 8 13.5";
inline constexpr Icon file = "P 3.5 1.5 9.5 1.5 12.5 4.5 12.5 14.5 3.5 14.5, L 6 8 10 8, L 6 11 10 11";
inline constexpr Icon folder = "P 1.5 3 6 3 7.5 5 14.5 5 14.5 13 1.5 13";
inline constexpr Icon layers = "P 8 2 14.5 5.5 8 9 1.5 5.5, L 1.5 9.5 8 13 14.5 9.5";

}  // namespace icons
}  // namespace chamfer::editor
