#pragma once

#include "core/files.hpp"
#include "reflect/value.hpp"

namespace chamfer::importer::tiled {

/// The most properties, or XML attributes, of one element. Each is looked up among those before it.
inline constexpr std::size_t max_keys = 4096;

/// A map, tileset or template in the shape of Tiled's JSON, whichever format it was saved in.
Result<Value> read_document(const Path& path);

/// One table of a document. Its getters forgive, and note the document's first fault for `status`.
class Element {
public:
    /// `value`, `file` and `fault` outlive it.
    Element(const Value& value, const Path& file, std::optional<Error>& fault, std::string place = {})
        : value_(&value), file_(&file), fault_(&fault), place_(std::move(place)) {}

    [[nodiscard]] const Value& operator[](std::string_view key) const { return (*value_)[key]; }
    [[nodiscard]] bool has(std::string_view key) const { return !(*this)[key].is_null(); }
    [[nodiscard]] const std::string& text(std::string_view key) const { return (*this)[key].text(); }
    [[nodiscard]] bool flag(std::string_view key, bool fallback = false) const;
    [[nodiscard]] double number(std::string_view key, double fallback = 0, double min = -1e9, double max = 1e9) const;
    /// Without a fallback it is required.
    [[nodiscard]] int integer(std::string_view key, std::optional<int> fallback, int min, int max) const;
    [[nodiscard]] Vec2 vector(std::string_view x, std::string_view y, float fallback = 0) const;
    [[nodiscard]] std::optional<Color> color(std::string_view key) const;
    /// The index of its text among `names`; 0 if it is absent.
    [[nodiscard]] int choice(std::string_view key, std::span<const char* const> names) const;
    /// Taken from this document's folder.
    [[nodiscard]] Path path(std::string_view key) const;
    /// Its custom properties by name, over those of `inherited`.
    [[nodiscard]] Value properties(Value inherited = {}) const;
    /// Its class, which Tiled has saved under two names.
    [[nodiscard]] const std::string& type() const { return text(has("class") ? "class" : "type"); }

    [[nodiscard]] Element child(std::string_view key) const { return {(*this)[key], *file_, *fault_, place_}; }
    /// `noun` is what messages call each.
    [[nodiscard]] std::vector<Element> children(std::string_view key, std::string_view noun) const;
    /// The root of another document, whose faults count as this one's.
    [[nodiscard]] Element other(const Value& root, const Path& file) const { return {root, file, *fault_}; }

    /// An error at this element.
    [[nodiscard]] std::unexpected<Error> refuse(std::string cause, std::string remedy = {}) const;
    /// What went wrong with a file that this element names.
    [[nodiscard]] std::unexpected<Error> refuse(const Error& inner) const { return refuse(inner.message()); }
    [[nodiscard]] Result<> status() const;

private:
    /// That of a property, or of a list's item.
    [[nodiscard]] Value typed_value() const;
    [[nodiscard]] Value items_in(std::string_view key) const;
    /// JSON gives a class's members no types, but does give them to the items of any list among them.
    [[nodiscard]] Value json_member(std::string_view key) const;
    void note(std::string cause, std::string remedy = {}) const;

    const Value* value_;
    const Path* file_;
    std::optional<Error>* fault_;
    std::string place_;
};

/// Where `read_document` keeps an XML element's line.
inline constexpr std::string_view line_key = "#line";

}  // namespace chamfer::importer::tiled
