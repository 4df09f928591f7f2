#pragma once

#include <functional>
#include <map>

#include "core/file_watch.hpp"
#include "core/sockets.hpp"
#include "reflect/fields.hpp"

namespace chamfer::net {

inline constexpr int access_version = 1;
inline constexpr std::size_t max_known_names = 50'000;
inline constexpr int max_wrong_passwords_a_minute = 10;

struct AccessRules {
    int version = access_version;
    std::string password;
    std::vector<std::string> allowed;
    std::vector<std::string> operators;
    std::vector<std::string> banned;
    int max_players = 200;
    bool announce = true;

    static constexpr std::string_view doc = "Who may play on a server.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"version", &AccessRules::version, "Of this file's format."},
            Field{"password", &AccessRules::password, "Asked of everyone, unless it is empty."},
            Field{"allowed", &AccessRules::allowed, "If it has any names, only they and the operators may join."},
            Field{"operators", &AccessRules::operators, "Names that may give the console's commands."},
            Field{"banned", &AccessRules::banned, "Names, each of which stands for its key too, and IP addresses."},
            Field{"max_players", &AccessRules::max_players, "Operators get in beyond it.", {.min = 1, .max = 4096}},
            Field{"announce", &AccessRules::announce, "Whether the local network is told of the game."}};
    }
};

struct Applicant {
    std::string name;
    std::string key;  ///< Its fingerprint.
    Address address;
};

/// A world's rules, and whose each name is. Names that differ only in the case of A to Z are one name.
class Access {
public:
    /// From access.json and names.json in this folder. It writes the first if there is none, for the owner to edit.
    static Result<Access> open(const Path& folder);

    [[nodiscard]] const AccessRules& rules() const { return rules_; }
    /// Takes the place of the one in the rules.
    std::optional<std::string> password_of_this_run;
    /// If set, gives the key that the open world itself has for a name, or nothing. So a copied world keeps its names.
    std::function<std::string(const std::string& name)> key_in_world;
    /// Empty if the name is free.
    [[nodiscard]] std::string key_of(const std::string& name) const;
    [[nodiscard]] std::string password() const { return password_of_this_run.value_or(rules_.password); }
    [[nodiscard]] Path rules_file() const { return folder_ / "access.json"; }
    /// Changes the rules, on disk first.
    Result<> change(const std::function<void(AccessRules&)>& edit);
    /// True if the file has been edited. A broken one is logged, and leaves the rules as they were.
    bool reload();

    /// Guesses from one address are limited, but never for a key that has played here.
    Result<> check_password(const Applicant& who, std::string_view given, double now);
    /// All the other rules. Gives the name as it was first spelt.
    [[nodiscard]] Result<std::string> check(const Applicant& who) const;
    /// Makes a name that is free this key's, on disk.
    Result<> claim(const std::string& name, const std::string& key);
    /// Frees a name for another key. False if it had none.
    Result<bool> release(std::string_view name);
    [[nodiscard]] bool is_operator(std::string_view name) const;

private:
    struct Owner {
        std::string name;
        std::string key;
    };
    explicit Access(Path folder) : folder_(std::move(folder)) {}
    Result<> read_rules();
    Result<> write_names() const;
    [[nodiscard]] const Owner* owner_of(std::string_view name) const;

    Path folder_;
    AccessRules rules_;
    FileWatch watch_;
    std::map<std::string, Owner> owners_;  // By the name in lower case.
    std::map<Address, int> wrong_passwords_;
    double counted_since_ = 0;
};

bool is_same_name(std::string_view one, std::string_view other);

}  // namespace chamfer::net
