#pragma once

#include "reflect/value.hpp"

namespace chamfer::importer::gltf {

/// A part of a file's JSON, which may be absent, and its place there: "nodes[2].matrix". A getter that meets another
/// type gives its fallback, and notes the file's first fault for `status`.
class Element {
public:
    /// `value` and `fault` outlive it.
    Element(const Value& value, std::optional<Error>& fault) : value_(&value), fault_(&fault) {}

    explicit operator bool() const { return !value_->is_null(); }
    [[nodiscard]] const Value& value() const { return *value_; }
    /// Its position in its list.
    [[nodiscard]] int index() const { return index_; }

    Element operator[](std::string_view key) const;
    [[nodiscard]] Element extension(std::string_view name) const { return (*this)["extensions"][name]; }
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Element at(std::size_t index) const;
    [[nodiscard]] std::vector<Element> items() const;

    [[nodiscard]] bool flag(bool fallback = false) const;
    [[nodiscard]] const std::string& text() const;
    /// The index of its text among `names`; 0 if it is absent.
    [[nodiscard]] int choice(std::initializer_list<std::string_view> names) const;
    /// Without a fallback, these are required.
    [[nodiscard]] float number(std::optional<float> fallback = {}) const;
    [[nodiscard]] std::size_t whole(std::optional<std::size_t> fallback = {}) const;
    /// Fills `numbers` from a list of just that length, if it is there.
    void read(std::span<float> numbers) const;
    template <int N>
    [[nodiscard]] glm::vec<N, float> vector(glm::vec<N, float> fallback) const {
        read({&fallback.x, N});
        return fallback;
    }
    /// The item of `list` whose index this is.
    [[nodiscard]] Result<Element> in(const Element& list) const;

    [[nodiscard]] std::unexpected<Error> refuse(std::string cause, std::string remedy = "export it again") const;
    [[nodiscard]] Result<> status() const;

private:
    void note_wanted(std::string_view what) const;

    const Value* value_;
    std::optional<Error>* fault_;
    std::string place_;
    int index_ = 0;
};

}  // namespace chamfer::importer::gltf
