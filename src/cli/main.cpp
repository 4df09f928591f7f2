#include "cli/program.hpp"

int main(int argument_count, char** arguments) {
    return chamfer::Program().run(argument_count, arguments);
}
