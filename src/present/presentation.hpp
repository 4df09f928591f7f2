#pragma once

#include "present/block_files.hpp"
#include "present/blocks.hpp"
#include "present/output.hpp"
#include "present/parts.hpp"
#include "present/system_fonts.hpp"
#include "sim/simulation.hpp"

namespace chamfer::present {

/// Reads a Simulation, and makes frames and sound of it. The game cannot tell whether it has one.
class Presentation {
public:
    /// The simulation must outlive it.
    explicit Presentation(const sim::Simulation& simulation) : simulation_(simulation) {}

    SystemFonts fonts;

    /// What to draw, `blend` of the way from the previous step to the latest. With no camera, it shows all there is.
    /// Whoever will look through another camera gives an origin near that.
    draw::Frame frame(float blend = 1, const std::optional<Point>& origin = {});
    /// The same without the 2D drawing, and with no camera but the game's own.
    draw::Frame scene_frame(float blend = 1, const std::optional<Point>& origin = {});
    /// Plays what is sounding on the user's speakers, if the run is live. Call it after each step.
    void play_sound();

private:
    const sim::Simulation& simulation_;
    StockMeshes stock_;
    LooseBlocks loose_blocks_;
    BlockFiles block_files_;
    bool has_sought_speakers_ = false;
    std::unique_ptr<Output> speakers_;
};

}  // namespace chamfer::present
