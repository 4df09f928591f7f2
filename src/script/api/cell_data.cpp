// `world.data`, and the world's side of data/lua/cell_data.lua.
#include <cstring>

#include "core/log.hpp"
#include "reflect/versioned.hpp"
#include "scene/scene.hpp"
#include "script/api/world_parts.hpp"

namespace chamfer::script {
namespace {

std::string name_of_cell(const IVec3& cell) {
    return {reinterpret_cast<const char*>(&cell), sizeof(cell)};
}

IVec3 cell_named(const std::string& name) {
    std::array<int, 3> parts{};
    std::memcpy(parts.data(), name.data(), std::min(name.size(), sizeof(parts)));
    return {parts[0], parts[1], parts[2]};
}

/// A cell's name, which cell_data.lua makes into the table that games get.
struct CellDataView {
    Value name;

    static constexpr std::string_view type_name = "table";
    [[nodiscard]] Value written() const { return name; }
    static Result<CellDataView> from_written(Value name) { return CellDataView{std::move(name)}; }
};

/// Reads and writes cells' data for Lua, and knows what others have done to it meanwhile.
class CellDataDesk {
public:
    explicit CellDataDesk(voxel::World& world) : world_(world) {}

    Value read(const std::string& name) {
        follow();
        return from_stored(world_.data(cell_named(name)));
    }

    /// Gives whether the cell has any now.
    Result<bool> write(const std::string& name, const Value& table) {
        follow();
        const bool has_any = table != Value::Table();
        Value stored = has_any ? TRY(to_stored(table)) : Value();
        if (stored != world_.data(cell_named(name))) TRY(world_.set_data(cell_named(name), std::move(stored)));
        reader_->take();
        return has_any;
    }

    /// The cells whose data has been replaced or dropped since the last call: a list, true for all, or null.
    Value take_replaced() {
        if (reader_) follow();
        return std::exchange(replaced_, {});
    }

private:
    void follow() {
        if (!reader_) reader_ = world_.journal().follow({.data = true});
        for (const voxel::Change& change : reader_->take()) {
            if (std::holds_alternative<voxel::Restarted>(change)) replaced_ = true;
            const auto* data = std::get_if<voxel::DataChanged>(&change);
            if (data == nullptr || data->before == data->after || replaced_.get<bool>() != nullptr) continue;
            if (replaced_.is_null()) replaced_ = Value::List();
            replaced_.get<Value::List>()->emplace_back(name_of_cell(data->cell));
        }
    }

    voxel::World& world_;
    std::shared_ptr<voxel::Journal::Reader> reader_;
    Value replaced_;
};

}  // namespace

void bind_cell_data(Module& module, voxel::World& world) {
    module.function(
        "data", "x, y, z", "A table that is saved with the cell, until its materials are replaced.",
        [&](double x, double y, double z) { return CellDataView{name_of_cell(world.canonical(cell_at(x, y, z)))}; });
}

void add_cell_data_helpers(Module& helpers, Api& api, const Parts& parts) {
    auto& desk = api.keep<CellDataDesk>(parts.scene.world);
    using Name = const std::string&;
    helpers.function("read_cell", "cell", "", [&](Name cell) { return desk.read(cell); })
        .function("write_cell", "cell, data", "", [&](Name cell, const Value& data) { return desk.write(cell, data); })
        .function("take_replaced_cells", "", "", [&] { return desk.take_replaced(); })
        .function("copy_to_store", "data", "",
                  [](const Value& data) -> Result<Value> { return from_stored(TRY(to_stored(data))); })
        .function("warn_of_cell", "cell, fault", "", [](Name cell, const std::string& fault) {
            const IVec3 at = cell_named(cell);
            log::warning("world.data({}, {}, {}) is saved without some of what it holds: {}", at.x, at.y, at.z, fault);
        });
}

}  // namespace chamfer::script
