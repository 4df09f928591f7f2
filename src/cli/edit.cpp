#include "cli/command.hpp"
#include "cli/watching.hpp"
#include "editor/window.hpp"

namespace chamfer::cli {
namespace {

class Edit final : public Command {
public:
    Edit() {
        name = "edit";
        help = "Open a game in the editor";
        options = {
            {"[PATH]", &editing_.game, "A game's folder; without one, the recent games and the templates are offered"},
            {"--scene", &editing_.scene_file, "The scene or prefab to open; by default the game's first"},
            {"--seed", &seed_, "Decides the game's random numbers; by default 0"},
            {.names = "--zoom",
             .target = &percent_,
             .help = "The interface's size in per cent; by default the display's",
             .most = 400}};
        options.push_back(watching_.debug_option());
        offer_device_choice();
    }

    [[nodiscard]] bool opens_window() const override { return true; }

    Result<> run() override {
        editing_.seed = seed_.value_or(0);
        if (percent_) editing_.scale = std::max(static_cast<float>(*percent_) / 100, 0.5f);
        editing_.extend = extend;
        TRY(watching_.start(editing_.extend));
        Jobs jobs;
        return editor::edit_in_window(jobs, editing_);
    }

private:
    Watching watching_;
    editor::EditOptions editing_;
    std::optional<std::int64_t> seed_, percent_;
};

}  // namespace

std::unique_ptr<Command> edit_command() {
    return std::make_unique<Edit>();
}

}  // namespace chamfer::cli
