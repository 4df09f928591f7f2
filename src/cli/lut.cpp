#include "import/lut.hpp"

#include "cli/command.hpp"
#include "import/image.hpp"
#include "runtime/photographer.hpp"

namespace chamfer::cli {
namespace {

class NeutralLut final : public Command {
public:
    NeutralLut() {
        name = "lut";
        help = "Write a neutral colour table, to grade in an image editor";
        options = {
            {.names = "-o,--output", .target = &output_, .help = "The .png or .cube file to write", .required = true},
            {"--picture", &subject_, "A game or an image: the table is put below a picture of it"},
            {"--frame", &frame_, "Take the picture after this many updates (default 0)"},
            {.names = "--size",
             .target = &size_,
             .help = "Entries a side, without a picture (default 32)",
             .most = 128}};
    }

    [[nodiscard]] std::string misuse() const override {
        if (!is_cube() && extension_of(output_) != ".png") return "the output has to end in .png or .cube";
        if (size_ && *size_ < 2) return "--size has to be at least 2";
        if (subject_.empty()) return frame_ ? "--frame needs --picture" : "";
        return size_ || is_cube() ? "--picture writes a .png with a table of size 32" : "";
    }

    Result<> run() override {
        if (!subject_.empty()) return importer::write_png(output_, with_neutral_table(TRY(ungraded_picture())));
        const int size = static_cast<int>(size_.value_or(embedded_table_size));
        return is_cube() ? write_file(output_, importer::to_cube(Lut::neutral(size)))
                         : importer::write_png(output_, neutral_strip(size));
    }

private:
    [[nodiscard]] bool is_cube() const { return extension_of(output_) == ".cube"; }

    [[nodiscard]] Result<Image> ungraded_picture() const {
        Jobs jobs;
        sim::SessionOptions settings;
        settings.is_drawn = settings.throwaway_saves = true;
        const auto session = TRY(sim::Session::open(jobs, TRY(sim::Project::open(subject_)), settings));
        const IVec2 size = runtime::picture_size_of(session->game().project);
        TRY(session->load(size));
        const auto renderer = TRY(render::Renderer::create(jobs));
        runtime::Photographer photographer(*session, *renderer, size);
        // The new table will take the place of any that the game has.
        photographer.adjust = [](draw::Frame& frame) {
            if (!frame.post) return;
            for (draw::PostPass& pass : *frame.post)
                if (auto* grade = std::get_if<draw::Grade>(&pass)) grade->lut = nullptr;
        };
        TRY(photographer.advance_to(frame_.value_or(0)));
        return photographer.take();
    }

    Path output_, subject_;
    std::optional<std::int64_t> frame_, size_;
};

}  // namespace

std::unique_ptr<Command> lut_command() {
    return std::make_unique<NeutralLut>();
}

}  // namespace chamfer::cli
