#pragma once

#include "import/formats.hpp"
#include "reflect/type_of.hpp"

namespace chamfer::importer {

/// A row of the table of formats, from `Result<T> read(const Path&)` and perhaps `Value inspect(const T&)` and
/// `IVec2 picture_size(const T&)`. A T with a method `reload(T&& fresh)` decides what a reload keeps.
template <auto Read, auto Inspect = nullptr, auto PictureSize = nullptr>
Format format_row(const std::vector<std::string>& extensions, std::string_view viewer = {}) {
    using T = decltype(Read(Path()))::value_type;
    Format format{.extensions = extensions, .type = &type_of<std::shared_ptr<T>>, .viewer = viewer};
    format.read = [](const Path& path) -> Result<std::shared_ptr<Object>> {
        return std::make_shared<T>(TRY(Read(path)));
    };
    format.replace = [](Object& in_use, Object& fresh) {
        if constexpr (requires { &T::reload; })
            static_cast<T&>(in_use).reload(static_cast<T&&>(fresh));
        else
            static_cast<T&>(in_use) = static_cast<T&&>(fresh);
    };
    if constexpr (!std::is_null_pointer_v<decltype(Inspect)>)
        format.inspect = [](const Object& asset) -> Value { return Inspect(static_cast<const T&>(asset)); };
    if constexpr (!std::is_null_pointer_v<decltype(PictureSize)>)
        format.picture_size = [](const Object& asset) -> IVec2 { return PictureSize(static_cast<const T&>(asset)); };
    return format;
}

}  // namespace chamfer::importer
