#pragma once

#include "voxel/records.hpp"

// What a world keeps of each player: a record of the kind "player", under their name in small letters, with
// {"version": 1, "data": player.data, "families": [...]}. A family is their entity, as scene/persistence.cpp writes it.
// Any before the last are earlier ones, which could not come back when they joined.
namespace chamfer::sim::together {

inline constexpr int account_version = 1;

struct Account {
    Value data;
    Value::List families;
};

Result<Account> read_account(const voxel::Records& records, const std::string& name);
Result<> write_account(voxel::Records& records, const std::string& name, Account account);

}  // namespace chamfer::sim::together
