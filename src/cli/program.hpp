#pragma once

#include "reflect/type_of.hpp"
#include "scene/transform.hpp"

// This is <chamfer/chamfer.hpp>. What docs/shipping.md names of it is promised; the headers behind it are not.
namespace chamfer {

using Transform = scene::Transform;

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
