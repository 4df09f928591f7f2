#include "sim/together/accounts.hpp"

#include "core/text.hpp"
#include "reflect/versioned.hpp"

namespace chamfer::sim::together {
namespace {

voxel::RecordKey account_key(const std::string& name) {
    return {.kind = "player", .name = to_lower(name)};
}

}  // namespace

Result<Account> read_account(const voxel::Records& records, const std::string& name) {
    const Value stored = TRY(records.value(account_key(name)));
    if (!stored.is_null()) TRY(check_version(stored, account_version));
    return Account{from_stored(stored["data"]), stored["families"].list()};
}

Result<> write_account(voxel::Records& records, const std::string& name, Account account) {
    records.set_value(account_key(name), Value::Table{{"version", account_version},
                                                      {"data", TRY(to_stored(account.data))},
                                                      {"families", std::move(account.families)}});
    return {};
}

}  // namespace chamfer::sim::together
