#include "voxel/versioned_record.hpp"

#include "core/log.hpp"
#include "reflect/versioned.hpp"

namespace chamfer::voxel {

Result<Value> read_or_set_aside(Records& records, const RecordKey& key, int newest) {
    std::optional<std::string> text = TRY(records.bytes(key));
    if (!text) return Value();
    Result<Value> record = parse_json(*text);
    const Result<> fits = record.and_then([&](const Value& read) { return check_version(read, newest); });
    if (fits) return record;
    log::error("the world's record '{0}' of chunk ({1}, {2}, {3}) cannot be read: {4}; it is kept as 'damaged {0}'",
               key.kind, key.chunk.x, key.chunk.y, key.chunk.z, fits.error().cause);
    records.set_bytes({"damaged " + key.kind, key.name, key.chunk}, std::move(text));
    records.set_bytes(key, std::nullopt);
    return Value();
}

}  // namespace chamfer::voxel
