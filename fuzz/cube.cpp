#include "fuzz.hpp"
#include "import/lut.hpp"

void chamfer::fuzz::feed(Input input) {
    const Result<Lut> lut = importer::parse_cube(text_of(input));
    if (!lut) return;
    assert(std::ssize(lut->entries) == (lut->kind == LutKind::cube1d ? lut->size : lut->size * lut->size * lut->size));
    std::ignore = lut->looks_flipped();
    std::ignore = importer::to_cube(*lut);
}
