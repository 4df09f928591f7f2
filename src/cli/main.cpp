#include "cli/program.hpp"
#include "core/system_libraries.hpp"

int main(int argument_count, char** arguments) {
    chamfer::restart_with_newer_system_libraries(arguments);
    return chamfer::Program().run(argument_count, arguments);
}
