#pragma once

#include "reflect/type_of.hpp"
#include "scene/transform.hpp"

// This is <chamfer/chamfer.hpp>. What docs/shipping.md names of it is promised; the headers behind it are not.
namespace chamfer {

/// An entity's transform, as a component of your own sees it.
struct Transform {
    Vec3 position;  ///< Measured from `origin`.
    Rotation rotation;
    Vec3 scale{1};
    /// Zero along each axis on which the entity is within 1,000 km of zero, and otherwise near the entity.
    Point origin;

    [[nodiscard]] Mat4 matrix() const { return compose(position, rotation.quat(), scale); }
    [[nodiscard]] Vec3 forward() const { return rotation.quat() * Vec3(0, 0, -1); }
    [[nodiscard]] Vec3 right() const { return rotation.quat() * Vec3(1, 0, 0); }
    [[nodiscard]] Vec3 up() const { return rotation.quat() * Vec3(0, 1, 0); }
    void look_at(const Vec3& target) {
        scene::Transform turned{position, rotation};
        turned.look_at(target);
        rotation = turned.rotation;
    }
    void snap() { jumps = true; }

    bool jumps = false;
};

/// A component that another program has made, without its C++ type.
struct ForeignComponent {
    std::string name;
    const TypeInfo* type;
    std::function<std::shared_ptr<void>()> create;
    std::function<void(void* component, Transform& transform)> step;
};

/// The `chamfer` program, with components of your own.
class Program {
public:
    /// `T` is a struct with a field list. `step` runs for each of them in each update, after the engine's systems.
    template <class T>
    void add_component(std::string name, std::function<void(T&, Transform&)> step = {}) {
        components_.push_back({std::move(name), &type_of<T>(), [] { return std::make_shared<T>(); },
                               [step](void* component, Transform& transform) {
                                   if (step) step(*static_cast<T*>(component), transform);
                               }});
    }

    /// Takes the same commands as `chamfer`, and gives the exit status.
    int run(int argument_count, char** arguments) const {
#ifdef CHAMFER_INSTALLED_BUNDLE
        return run(argument_count, arguments, CHAMFER_INSTALLED_BUNDLE);
#else
        return run(argument_count, arguments, nullptr);
#endif
    }

private:
    int run(int argument_count, char** arguments, const char* bundle) const;

    std::vector<ForeignComponent> components_;
};

}  // namespace chamfer
