#include "core/error_output.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "support/folders.hpp"

namespace chamfer::test {
namespace {

bool is_read_when_sent_to(int descriptor) {
    const int usual = dup(STDERR_FILENO);
    dup2(descriptor, STDERR_FILENO);
    const bool is_read = is_error_output_read();
    dup2(usual, STDERR_FILENO);
    close(usual);
    close(descriptor);
    return is_read;
}

TEST(ErrorOutput, IsReadInAFileOfTheUsersChoiceButNotWhereADesktopSendsIt) {
    const Scratch folder;
    EXPECT_TRUE(is_read_when_sent_to(open(folder.write("log.txt", "").c_str(), O_WRONLY)));
    EXPECT_FALSE(is_read_when_sent_to(open(folder.write(".xsession-errors", "").c_str(), O_WRONLY)));
    EXPECT_FALSE(is_read_when_sent_to(open("/dev/null", O_WRONLY)));

    std::filesystem::create_directories(folder / "systemd/journal");
    sockaddr_un address{.sun_family = AF_UNIX};
    (folder / "systemd/journal/stdout").string().copy(address.sun_path, sizeof(address.sun_path) - 1);
    const int journal = socket(AF_UNIX, SOCK_STREAM, 0), stream = socket(AF_UNIX, SOCK_STREAM, 0);
    EXPECT_EQ(bind(journal, reinterpret_cast<sockaddr*>(&address), sizeof(address)), 0);
    EXPECT_EQ(listen(journal, 1), 0);
    EXPECT_EQ(connect(stream, reinterpret_cast<sockaddr*>(&address), sizeof(address)), 0);
    EXPECT_FALSE(is_read_when_sent_to(stream));
    close(journal);
}

}  // namespace
}  // namespace chamfer::test
