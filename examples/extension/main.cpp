// `chamfer`, with one more component. Games use it as `spin = { speed = 45 }`, in Lua, scene files and the editor.
#include <chamfer/chamfer.hpp>

namespace {

struct Spin {
    float speed = 90;
    float turned = 0;

    void reverse() { speed = -speed; }

    static constexpr std::string_view doc = "Turns its entity about Y.";
    static constexpr auto fields() {
        using chamfer::Field;
        return std::tuple{
            Field{"speed", &Spin::speed, "How fast.", {.min = -720, .max = 720, .unit = "degrees a second"}},
            Field{"turned", &Spin::turned, "How far it has come.", {.read_only = true}},
            chamfer::Method{"reverse", &Spin::reverse, "", "Turns it the other way."}};
    }
};

}  // namespace

int main(int argument_count, char** arguments) {
    chamfer::Program program;
    program.add_component<Spin>("spin", [](Spin& spin, chamfer::Transform& transform) {
        spin.turned += spin.speed * chamfer::step_seconds;
        transform.rotation = chamfer::Rotation::from_degrees({0, spin.turned, 0});
    });
    return program.run(argument_count, arguments);
}
