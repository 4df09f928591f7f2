#include "net/access.hpp"

#include "core/log.hpp"
#include "core/secret_file.hpp"
#include "core/text.hpp"
#include "net/offer.hpp"
#include "reflect/type_of.hpp"
#include "reflect/versioned.hpp"

namespace chamfer::net {
namespace {

bool has_name(const std::vector<std::string>& names, std::string_view name) {
    return std::ranges::any_of(names, [&](const std::string& listed) { return is_same_name(listed, name); });
}

}  // namespace

bool is_same_name(std::string_view one, std::string_view other) {
    return to_lower(trim(one)) == to_lower(trim(other));
}

Result<Access> Access::open(const Path& folder) {
    Access access(folder);
    TRY(make_secret_folder(folder));
    if (!is_file(access.rules_file())) TRY(write_versioned(access.rules_file(), to_value(access.rules_)));
    TRY(access.read_rules());

    const Path names = folder / "names.json";
    if (!is_file(names)) return access;
    const Value contents = TRY(read_versioned(names, access_version));
    if (contents["names"].get<Value::List>() == nullptr)
        return fail({.file = names, .cause = "it has no list of names", .remedy = "restore it from a backup"});
    for (const Value& entry : contents["names"].list())
        access.owners_[to_lower(entry["name"].text())] = {entry["name"].text(), entry["key"].text()};
    return access;
}

Result<> Access::read_rules() {
    const std::string file = rules_file();
    watch_.add(file);
    rules_ = TRY(from_value<AccessRules>(TRY(read_versioned(file, access_version)), {.file = file}));
    return {};
}

bool Access::reload() {
    if (!watch_.take_change()) return false;
    const Result<> read = read_rules();
    if (read)
        log::info("reloaded {}", rules_file().string());
    else
        log::error("{}", read.error().message());
    return read.has_value();
}

Result<> Access::change(const std::function<void(AccessRules&)>& edit) {
    // What the owner is in the middle of writing there is not written over.
    if (is_file(rules_file())) TRY(read_rules());
    AccessRules changed = rules_;
    edit(changed);
    TRY(write_versioned(rules_file(), to_value(changed)));
    watch_.add(rules_file());
    rules_ = std::move(changed);
    return {};
}

const Access::Owner* Access::owner_of(std::string_view name) const {
    const auto found = owners_.find(to_lower(trim(name)));
    return found == owners_.end() ? nullptr : &found->second;
}

std::string Access::key_of(const std::string& name) const {
    if (const Owner* owner = owner_of(name)) return owner->key;
    return key_in_world ? key_in_world(name) : "";
}

Result<> Access::check_password(const Applicant& who, std::string_view given, double now) {
    if (password().empty()) return {};
    if (given.empty()) return fail("this server asks for a password");
    if (now - counted_since_ > 60) {
        counted_since_ = now;
        wrong_passwords_.clear();
    }
    const Owner* owner = owner_of(who.name);
    Address guesser = who.address.site();
    // One who is known has a count of their own.
    if (owner != nullptr && owner->key == who.key)
        std::copy_n(who.key.begin(), std::min(who.key.size(), 16UZ), guesser.ip.begin());
    int& wrong = wrong_passwords_[guesser];
    if (wrong >= max_wrong_passwords_a_minute) return fail("too many wrong passwords were tried", "wait for a minute");
    if (is_same_secret(given, password())) return {};
    ++wrong;
    return fail("the password is wrong");
}

Result<std::string> Access::check(const Applicant& who) const {
    TRY(check_player_name(who.name));
    for (const std::string& banned : rules_.banned) {
        const Owner* owner = owner_of(banned);
        const std::optional<Address> address = Address::parse(banned);
        if (is_same_name(banned, who.name) || (owner != nullptr && owner->key == who.key) ||
            (address && address->site() == who.address.site()))
            return fail("you are banned from this server");
    }
    if (!rules_.allowed.empty() && !has_name(rules_.allowed, who.name) && !is_operator(who.name))
        return fail(fmt::format("'{}' is not on this server's list of who may join", who.name), "ask its owner");
    const Owner* owner = owner_of(who.name);
    const std::string& name = owner != nullptr ? owner->name : who.name;
    if (const std::string key = key_of(name); key.empty() || key == who.key) return name;
    return fail(fmt::format("the name '{}' belongs to another player's key on this world", name),
                "choose another name, or bring player.pem from the computer that first used it");
}

Result<> Access::write_names() const {
    Value::List names;
    for (const auto& [lower, owner] : owners_)
        names.emplace_back(Value::Table{{"name", owner.name}, {"key", owner.key}});
    return write_file(folder_ / "names.json",
                      to_json(Value::Table{{"version", access_version}, {"names", std::move(names)}}));
}

Result<> Access::claim(const std::string& name, const std::string& key) {
    if (owner_of(name) != nullptr) return {};
    if (owners_.size() >= max_known_names) return fail(fmt::format("this world has its {} names", max_known_names));
    owners_[to_lower(name)] = {name, key};
    Result<> written = write_names();
    if (!written) owners_.erase(to_lower(name));
    return written;
}

Result<bool> Access::release(std::string_view name) {
    auto released = owners_.extract(to_lower(trim(name)));
    if (!released) return false;
    const Result<> written = write_names();
    if (!written) owners_.insert(std::move(released));
    return written.transform([] { return true; });
}

bool Access::is_operator(std::string_view name) const {
    return has_name(rules_.operators, name);
}

}  // namespace chamfer::net
