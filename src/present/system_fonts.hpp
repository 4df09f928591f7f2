#pragma once

#include <future>
#include <map>

#include "draw/painter.hpp"

struct _FcFontSet;  // NOLINT(bugprone-reserved-identifier,readability-identifier-naming): fontconfig's name.

namespace chamfer::present {

/// The fonts of the player's system, which draw what the game's own lack.
class SystemFonts {
public:
    /// Off, such characters are drawn as boxes, the same on every machine.
    bool is_used = true;

    /// Gives the painter's blank texts their pictures. Unless it `waits`, they stay blank while the fonts are sought,
    /// which takes a second or more on a machine's first run.
    void fill(const draw::Painter& painter, bool waits = true);
    /// Null if none has it. It waits while the fonts are sought.
    Typeface* typeface_for(char32_t character);

private:
    Image picture_of(const draw::BlankText& blank);

    std::shared_future<std::shared_ptr<_FcFontSet>> fonts_;  ///< Best first. Sought when first needed.
    std::map<int, std::shared_ptr<Typeface>> opened_;        ///< By their places in `fonts_`; null for a broken one.
};

}  // namespace chamfer::present
