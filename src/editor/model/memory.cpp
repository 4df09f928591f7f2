#include "editor/model/memory.hpp"

#include "core/log.hpp"
#include "reflect/versioned.hpp"

namespace chamfer::editor {
namespace {

std::string remembered_name(const Path& folder) {
    std::error_code code;
    const Path whole = std::filesystem::canonical(folder, code);
    return code ? folder : whole;
}

}  // namespace

Memory::Memory(Path file) : file_(std::move(file)), contents_(Value::Table()) {
    read();
}

void Memory::read() {
    if (Result<Value> found = read_versioned(file_, memory_version)) contents_ = *std::move(found);
}

void Memory::write() {
    contents_.entry("version") = memory_version;
    if (const Result<> written = write_versioned(file_, contents_); !written)
        log::warning("{}", written.error().message());
}

void Memory::set(std::string_view key, const Value& value) {
    if (contents_[key] == value) return;
    read();
    contents_.entry(key) = value;
    write();
}

Value Memory::game(const Path& folder) const {
    const std::string name = remembered_name(folder);
    for (const Value& game : games())
        if (game["folder"].text() == name) return game;
    return {};
}

void Memory::set_game(const Path& folder, Value about) {
    const std::string name = remembered_name(folder);
    if (!about.is_null()) about.entry("folder") = name;
    if (!games().empty() && games().front() == about) return;
    read();
    Value::List list = games();
    std::erase_if(list, [&](const Value& game) { return game["folder"].text() == name; });
    if (!about.is_null()) list.insert(list.begin(), std::move(about));
    list.resize(std::min(list.size(), most_recent_games));
    contents_.entry("games") = std::move(list);
    write();
}

}  // namespace chamfer::editor
