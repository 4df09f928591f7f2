#include "cli/command.hpp"
#include "cli/facts.hpp"
#include "core/progress.hpp"
#include "import/formats.hpp"

namespace chamfer::cli {
namespace {

class Inspect final : public Command {
public:
    Inspect() {
        name = "inspect";
        help = "Show what the engine reads from a file";
        options = {{"FILE", &path_, "An image, .vox, map, model, colour table or sound"},
                   {"--json", &json_, "Print JSON"}};
    }

    Result<> run() override {
        const Progress progress("Reading " + path_.string());
        const importer::Format* format = importer::format_of(path_);
        if (!is_file(path_)) TRY(read_bytes(path_));
        if (format == nullptr || format->inspect == nullptr)
            return fail(
                {.file = path_, .cause = "Chamfer cannot inspect this kind of file", .remedy = known_extensions()});
        const Value facts = format->inspect(*TRY(in_file(path_.string(), format->read(path_))));
        print_facts(facts, json_);
        return {};
    }

private:
    static std::string known_extensions() {
        std::string list = "it knows";
        for (const importer::Format& format : importer::formats())
            for (const std::string& extension : format.extensions)
                list += format.inspect != nullptr ? " " + extension : "";
        return list;
    }

    Path path_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> inspect_command() {
    return std::make_unique<Inspect>();
}

}  // namespace chamfer::cli
