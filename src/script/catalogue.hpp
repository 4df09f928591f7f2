#pragma once

#include "script/api.hpp"

namespace chamfer::scene {
class Scene;
}

namespace chamfer::script {

/// Everything that Lua can see, in words: the one source of the reference and of the language server's definitions.
class Catalogue {
public:
    struct Member {
        std::string name;
        std::string type;        ///< As Lua gets it.
        std::string input_type;  ///< As Lua may give it; empty if it cannot.
        std::string doc;
        std::string initial;  ///< Its default, as JSON.
        bool is_required = false;
    };
    struct Signature {
        std::string name;
        std::string doc;
        std::vector<Member> parameters;
        std::vector<std::string> results;
    };
    enum class Role { module, component, type, settings };
    struct Entry {
        Role role;
        std::string name;
        std::string heading;  ///< What users call it, where that is not its type's name.
        std::string doc;
        std::vector<Member> members;
        std::vector<Signature> functions;
        bool has_input_form = false;  ///< NAME.Input, a table in which members may be left out.
    };

    Catalogue(const Api& api, const scene::Scene& scene, const TypeInfo& settings);

    std::deque<Entry> entries;

private:
    std::string name_of(const TypeInfo& type, bool as_input);
    std::string add_type(const TypeInfo& type);
    void add_members(Entry& entry, const Module& module, bool has_self);
    void add_entity(const scene::Scene& scene);
    Member describe(const FieldInfo& field, const Value& initial);
    Signature describe(const Function& function, bool has_self);

    const Api& api_;
    std::vector<std::pair<const TypeInfo*, std::string>> names_;
};

std::string write_definitions(const Catalogue& catalogue);
std::string write_reference(const Catalogue& catalogue);

}  // namespace chamfer::script
