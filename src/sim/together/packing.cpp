#include "sim/together/packing.hpp"

namespace chamfer::sim::together {
namespace {

static_assert(std::endian::native == std::endian::little);

enum class ValueTag : std::uint8_t { null, no, yes, integer, real, text, vector, cell, list, table, entity, object };
enum class PatchTag : std::uint8_t { whole, parts };

bool is_cell(const glm::dvec3& vector) {
    for (int axis = 0; axis < 3; ++axis)
        if (!(std::abs(vector[axis]) < 1e9) || vector[axis] != std::floor(vector[axis]) ||
            (vector[axis] == 0 && std::signbit(vector[axis])))
            return false;
    return true;
}

/// The items of a list, or the values of a table.
template <class V>
V& item_of(V& value, std::size_t index) {
    if (auto* list = value.template get<Value::List>()) return (*list)[index];
    return (*value.template get<Value::Table>())[index].second;
}

std::size_t item_count(const Value& value) {
    return value.list().size() + value.table().size();
}

bool has_same_keys(const Value& a, const Value& b) {
    return item_count(a) > 0 && a.list().size() == b.list().size() &&
           std::ranges::equal(a.table() | std::views::keys, b.table() | std::views::keys);
}

Result<> check_plain_part(const Value& data, int depth, std::size_t& count) {
    if (data.get<ObjectRef>() != nullptr)
        return fail(data.describe() + " cannot be sent",
                    "send numbers, text, booleans, vec3s, entities and tables of them");
    if (depth > max_packed_depth) return fail(fmt::format("tables are nested more than {} deep", max_packed_depth));
    if (++count > max_packed_values)
        return fail(fmt::format("it holds more than {} values", max_packed_values), "send it in parts");
    for (std::size_t i = 0; i < item_count(data); ++i) TRY(check_plain_part(item_of(data, i), depth + 1, count));
    return {};
}

}  // namespace

Result<> check_plain(const Value& data) {
    std::size_t count = 0;
    return check_plain_part(data, 0, count);
}

Packer& Packer::byte(std::uint8_t one) {
    bytes.push_back(one);
    return *this;
}

Packer& Packer::number(std::uint64_t whole) {
    for (; whole >= 128; whole >>= 7) byte(static_cast<std::uint8_t>(whole | 128));
    return byte(static_cast<std::uint8_t>(whole));
}

Packer& Packer::integer(std::int64_t whole) {
    const auto bits = static_cast<std::uint64_t>(whole);
    return number(whole < 0 ? ~(bits << 1) : bits << 1);
}

Packer& Packer::place(const IVec3& cell) {
    return integer(cell.x).integer(cell.y).integer(cell.z);
}

Packer& Packer::raw(ByteSpan more) {
    bytes.insert(bytes.end(), more.data(), more.data() + more.size());
    return *this;
}

Packer& Packer::block(ByteSpan more) {
    return number(more.size()).raw(more);
}

Packer& Packer::text(std::string_view letters) {
    return block({reinterpret_cast<const std::uint8_t*>(letters.data()), letters.size()});
}

Packer& Packer::value(const Value& data) {
    if (data.is_null()) return plain(ValueTag::null);
    if (const auto* flag = data.get<bool>()) return plain(*flag ? ValueTag::yes : ValueTag::no);
    if (const auto* whole = data.get<std::int64_t>()) return plain(ValueTag::integer).integer(*whole);
    if (const auto* real = data.get<double>()) return plain(ValueTag::real).plain(*real);
    if (const auto* letters = data.get<std::string>()) return plain(ValueTag::text).text(*letters);
    if (const auto* vector = data.get<glm::dvec3>())
        return is_cell(*vector) ? plain(ValueTag::cell).place(*vector) : plain(ValueTag::vector).plain(*vector);
    if (const auto* entity = data.get<EntityId>()) return plain(ValueTag::entity).number(entity->value);
    if (const auto* object = data.get<ObjectRef>()) {
        pack_object(plain(ValueTag::object), *object);
        return *this;
    }
    plain(data.get<Value::List>() != nullptr ? ValueTag::list : ValueTag::table).number(item_count(data));
    for (const Value& item : data.list()) value(item);
    for (const auto& [key, item] : data.table()) text(key).value(item);
    return *this;
}

Packer& Packer::patch(const Value& before, const Value& after) {
    if (!has_same_keys(before, after)) return plain(PatchTag::whole).value(after);
    plain(PatchTag::parts);
    for (std::size_t i = 0; i < item_count(after); ++i)
        if (item_of(before, i) != item_of(after, i)) number(i + 1).patch(item_of(before, i), item_of(after, i));
    return number(0);
}

bool Unpacker::expect(bool is_right) {
    if (!is_right) left_ = {};
    return is_sound_ &= is_right;
}

std::uint64_t Unpacker::number(std::uint64_t most) {
    std::uint64_t whole = 0;
    for (int shift = 0; expect(shift < 64); shift += 7) {
        const std::uint64_t part = byte();
        whole |= (part & 127) << shift;
        if (part < 128) break;
    }
    return expect(whole <= most) ? whole : 0;
}

std::int64_t Unpacker::integer(std::int64_t most) {
    const std::uint64_t bits = number(2 * static_cast<std::uint64_t>(most) + 1);
    return static_cast<std::int64_t>(bits % 2 == 1 ? ~(bits >> 1) : bits >> 1);
}

IVec3 Unpacker::place(int most) {
    IVec3 cell;
    for (int axis = 0; axis < 3; ++axis) cell[axis] = static_cast<int>(integer(most));
    return cell;
}

ByteSpan Unpacker::raw(std::size_t count) {
    if (!expect(count <= left_.size())) return {};
    return std::exchange(left_, left_.subspan(count)).first(count);
}

std::string Unpacker::text() {
    const ByteSpan letters = block();
    return {reinterpret_cast<const char*>(letters.data()), letters.size()};
}

Quat Unpacker::turn() {
    const auto quat = plain<Quat>();
    return expect(std::abs(glm::length(quat) - 1) < 1e-3f) ? quat : Quat(1, 0, 0, 0);
}

Value Unpacker::value() {
    // An object may hold values of its own, which count toward the outer one's limits.
    if (open_values_ == 0) values_ = 0;
    if (!expect(open_values_ < 4)) return {};
    ++open_values_;
    Value whole = part(0);
    --open_values_;
    return whole;
}

Value Unpacker::part(int depth) {
    if (!expect(depth <= max_packed_depth && ++values_ <= max_packed_values)) return {};
    switch (plain<ValueTag>()) {
    case ValueTag::null: return {};
    case ValueTag::no: return false;
    case ValueTag::yes: return true;
    case ValueTag::integer: return integer(INT64_MAX);
    case ValueTag::real: return plain<double>();
    case ValueTag::text: return text();
    case ValueTag::vector: return plain<glm::dvec3>();
    case ValueTag::cell: return glm::dvec3(place(1 << 30));
    case ValueTag::entity: return EntityId{number(INT64_MAX)};
    case ValueTag::object: return expect(read_object != nullptr) ? read_object(*this) : Value();
    case ValueTag::list: {
        Value::List list;
        for (auto count = number(left()); count > 0 && is_sound_; --count) list.push_back(part(depth + 1));
        return list;
    }
    case ValueTag::table: {
        Value::Table table;
        for (auto count = number(left()); count > 0 && is_sound_; --count) {
            std::string key = text();
            table.emplace_back(std::move(key), part(depth + 1));
        }
        return table;
    }
    }
    expect(false);
    return {};
}

void Unpacker::patch(Value& target) {
    values_ = 0;
    patch_part(target, 0);
    expect(check_plain(target).has_value());
}

void Unpacker::patch_part(Value& target, int depth) {
    const auto tag = plain<PatchTag>();
    if (tag == PatchTag::whole) {
        target = part(depth);
    } else if (expect(tag == PatchTag::parts)) {
        while (const std::uint64_t index = number(item_count(target)))
            patch_part(item_of(target, index - 1), depth + 1);
    }
}

}  // namespace chamfer::sim::together
