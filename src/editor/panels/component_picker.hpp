#pragma once

#include "editor/ui/desk.hpp"
#include "editor/ui/icons.hpp"

namespace chamfer::editor {

/// The kinds of component, in groups and with a search. It opens when the desk's `picking` is set.
class ComponentPicker {
public:
    void draw(Desk& desk);

private:
    struct Offer {
        std::string name, component;
        Value fields;
        ComponentLook look;
        std::string_view doc;
    };

    [[nodiscard]] std::vector<Offer> offers(Workspace& workspace) const;
    /// Gives the one that is clicked, and has `shown` follow the pointer.
    static const Offer* draw_offers(std::span<const Offer> offers, const Offer*& shown);
    void take(Desk& desk, const Offer& offer) const;

    Picking purpose_ = Picking::none;
    std::string search_;
};

}  // namespace chamfer::editor
