#include "core/system_libraries.hpp"

#include <dlfcn.h>
#include <elf.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <set>

#include "core/system.hpp"

namespace chamfer {
namespace {

constexpr std::array<std::string_view, 16> shared_with_drivers{
    "libstdc++.", "libgcc_s.", "libxcb",   "libX11",    "libXext.", "libXfixes.", "libXau.",       "libXdmcp.",
    "libdrm",     "libz.",     "libzstd.", "libexpat.", "libffi.",  "liblzma.",   "libxshmfence.", "libwayland-"};

/// Holds what LD_PRELOAD was, after a colon, while the program restarts.
constexpr const char* restart_mark = "CHAMFER_RESTARTED";

template <class T>
std::vector<T> read_items(std::ifstream& file, std::uint64_t at, std::uint64_t bytes) {
    constexpr std::uint64_t most_bytes = 16 << 20;
    std::vector<T> items(bytes <= most_bytes ? bytes / sizeof(T) : 0);
    file.seekg(static_cast<std::streamoff>(at));
    file.read(reinterpret_cast<char*>(items.data()), static_cast<std::streamsize>(items.size() * sizeof(T)));
    return file ? items : std::vector<T>();
}

/// The names of a library's versions or, if it has none, of what it defines.
std::set<std::string> offerings(const Path& library) {
    std::ifstream file(library, std::ios::binary);
    const auto header = read_items<Elf64_Ehdr>(file, 0, sizeof(Elf64_Ehdr));
    if (header.empty() || std::memcmp(header[0].e_ident, ELFMAG, SELFMAG) != 0 ||
        header[0].e_ident[EI_CLASS] != ELFCLASS64 || header[0].e_machine != EM_X86_64)
        return {};
    const auto sections = read_items<Elf64_Shdr>(file, header[0].e_shoff, header[0].e_shnum * sizeof(Elf64_Shdr));
    auto table = std::ranges::find(sections, SHT_GNU_verdef, &Elf64_Shdr::sh_type);
    if (table == sections.end()) table = std::ranges::find(sections, SHT_DYNSYM, &Elf64_Shdr::sh_type);
    if (table == sections.end() || table->sh_link >= sections.size()) return {};
    const auto text = read_items<char>(file, sections[table->sh_link].sh_offset, sections[table->sh_link].sh_size);

    std::set<std::string> names;
    const auto add = [&](std::size_t at) {
        // Those with an underscore are the linker's, or the library's own business.
        if (at < text.size() && text[at] != '_') names.emplace(&text[at], strnlen(&text[at], text.size() - at));
    };
    if (table->sh_type == SHT_DYNSYM) {
        for (const Elf64_Sym& symbol : read_items<Elf64_Sym>(file, table->sh_offset, table->sh_size))
            if (symbol.st_shndx != SHN_UNDEF) add(symbol.st_name);
        return names;
    }
    for (std::uint64_t at = 0; at < table->sh_size;) {
        const auto version = read_items<Elf64_Verdef>(file, table->sh_offset + at, sizeof(Elf64_Verdef));
        if (version.empty()) break;
        for (const auto& name :
             read_items<Elf64_Verdaux>(file, table->sh_offset + at + version[0].vd_aux, sizeof(Elf64_Verdaux)))
            if ((version[0].vd_flags & VER_FLG_BASE) == 0) add(name.vda_name);
        at = version[0].vd_next == 0 ? table->sh_size : at + version[0].vd_next;
    }
    return names;
}

/// Where the loader would look if we had no libraries of our own, in its order. Its cache holds whole paths.
std::vector<Path> system_copies(const std::string& name, std::string_view cache) {
    std::vector<Path> paths;
    const std::string folders = environment_variable("LD_LIBRARY_PATH").value_or("");
    for (const auto folder : std::views::split(folders, ':'))
        if (Path path = Path(std::string_view(folder)) / name; path.is_absolute() && is_file(path))
            paths.push_back(path);
    const std::string ending = '/' + name + '\0';
    for (std::size_t at = 0; (at = cache.find(ending, at)) != std::string_view::npos; ++at)
        paths.emplace_back(&cache[cache.rfind('\0', at) + 1]);
    return paths;
}

std::string newer_system_libraries() {
    Dl_info own{};
    if (dladdr(reinterpret_cast<void*>(&fmt::report_error), &own) == 0) return {};
    const Bytes cache = read_bytes("/etc/ld.so.cache").value_or(Bytes());
    std::string list;
    std::error_code code;
    for (std::filesystem::directory_iterator entry(Path(own.dli_fname).parent_path(), code), end; !code && entry != end;
         entry.increment(code)) {
        const std::string name = entry->path().filename();
        if (std::ranges::none_of(shared_with_drivers,
                                 [&](std::string_view start) { return name.starts_with(start); }) ||
            entry->path().stem().extension() != ".so")
            continue;
        for (const Path& copy : system_copies(name, {reinterpret_cast<const char*>(cache.data()), cache.size()})) {
            if (copy.string().contains(' ') || !is_newer_library(copy, entry->path())) continue;
            list += copy.string() + ':';
            break;
        }
    }
    return list;
}

}  // namespace

bool is_newer_library(const Path& library, const Path& than) {
    const std::set<std::string> later = offerings(library), earlier = offerings(than);
    return !earlier.empty() && later.size() > earlier.size() && std::ranges::includes(later, earlier);
}

void restart_with_newer_system_libraries(char** arguments) {
    if (!environment_variable(restart_mark)) {
        const std::string newer = newer_system_libraries();
        if (newer.empty()) return;
        // Our libraries name their own folder, which goes before LD_LIBRARY_PATH. Only preloading goes before that.
        const std::string preloaded = environment_variable("LD_PRELOAD").value_or("");
        set_environment_variable(restart_mark, ':' + preloaded);
        set_environment_variable("LD_PRELOAD", preloaded + ':' + newer);
        execv(program_path().c_str(), arguments);
    }
    set_environment_variable("LD_PRELOAD", environment_variable(restart_mark)->substr(1));
    unsetenv(restart_mark);
}

}  // namespace chamfer
