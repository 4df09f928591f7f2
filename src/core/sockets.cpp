#include "core/sockets.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "core/text.hpp"

namespace chamfer {
namespace {

constexpr std::size_t packets_a_call = 64;
constexpr std::array<std::uint8_t, 12> v4_prefix{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};

Address address_of(const in_addr& ip) {
    Address address;
    std::ranges::copy(v4_prefix, address.ip.begin());
    std::memcpy(&address.ip[12], &ip, 4);
    return address;
}

Address address_of(const sockaddr* from) {
    Address address;
    if (from->sa_family == AF_INET) {
        sockaddr_in v4;
        std::memcpy(&v4, from, sizeof v4);
        address = address_of(v4.sin_addr);
        address.port = ntohs(v4.sin_port);
    } else {
        sockaddr_in6 v6;
        std::memcpy(&v6, from, sizeof v6);
        std::memcpy(address.ip.data(), &v6.sin6_addr, 16);
        address.port = ntohs(v6.sin6_port);
        address.interface = v6.sin6_scope_id;
    }
    return address;
}

union SystemAddress {
    sockaddr any;
    sockaddr_in v4;
    sockaddr_in6 v6;

    socklen_t set(const Address& address, bool as_v4) {
        if (as_v4) {
            v4 = {.sin_family = AF_INET, .sin_port = htons(address.port)};
            std::memcpy(&v4.sin_addr, &address.ip[12], 4);
            return sizeof v4;
        }
        v6 = {.sin6_family = AF_INET6, .sin6_port = htons(address.port), .sin6_scope_id = address.interface};
        std::memcpy(&v6.sin6_addr, address.ip.data(), 16);
        return sizeof v6;
    }
};

/// What one packet's `msghdr` points to.
struct Envelope {
    SystemAddress peer;
    iovec contents;
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(in6_pktinfo))> control;

    mmsghdr header(const std::uint8_t* bytes, std::size_t size) {
        contents = {const_cast<std::uint8_t*>(bytes), size};
        return {{.msg_name = &peer,
                 .msg_namelen = sizeof peer,
                 .msg_iov = &contents,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size()}};
    }
};

template <class Info>
void attach_to_packet(msghdr& header, int level, int type, const Info& info) {
    std::memset(header.msg_control, 0, header.msg_controllen);
    cmsghdr* control = CMSG_FIRSTHDR(&header);
    control->cmsg_len = CMSG_LEN(sizeof info);
    control->cmsg_level = level;
    control->cmsg_type = type;
    std::memcpy(CMSG_DATA(control), &info, sizeof info);
    header.msg_controllen = CMSG_SPACE(sizeof info);
}

// On a machine with several addresses, an answer from another than was asked would not pass the asker's firewall.
void set_source_address(msghdr& header, const Address& own, bool as_v4) {
    if (own.is_any()) {
        header.msg_control = nullptr;
        header.msg_controllen = 0;
    } else if (as_v4) {
        in_pktinfo info{};
        std::memcpy(&info.ipi_spec_dst, &own.ip[12], 4);
        attach_to_packet(header, IPPROTO_IP, IP_PKTINFO, info);
    } else {
        in6_pktinfo info{};
        std::memcpy(&info.ipi6_addr, own.ip.data(), 16);
        attach_to_packet(header, IPPROTO_IPV6, IPV6_PKTINFO, info);
    }
}

Address destination_address(const msghdr& header) {
    const cmsghdr* control = CMSG_FIRSTHDR(&header);
    Address address;
    if (control != nullptr && control->cmsg_level == IPPROTO_IP && control->cmsg_type == IP_PKTINFO) {
        in_pktinfo info;
        std::memcpy(&info, CMSG_DATA(control), sizeof info);
        address = address_of(info.ipi_spec_dst);
    } else if (control != nullptr && control->cmsg_level == IPPROTO_IPV6 && control->cmsg_type == IPV6_PKTINFO) {
        std::memcpy(address.ip.data(), CMSG_DATA(control), 16);
    }
    return address;
}

Result<std::vector<Address>> look_up_host(const std::string& host, int flags) {
    const addrinfo wanted{.ai_flags = flags, .ai_socktype = SOCK_DGRAM};
    addrinfo* found = nullptr;
    if (const int fault = getaddrinfo(host.c_str(), nullptr, &wanted, &found); fault != 0)
        return fail(fmt::format("cannot find '{}': {}", host, gai_strerror(fault)), "check its spelling");
    std::vector<Address> addresses;
    for (const addrinfo* one = found; one != nullptr; one = one->ai_next) addresses.push_back(address_of(one->ai_addr));
    freeaddrinfo(found);
    return addresses;
}

}  // namespace

std::optional<Address> Address::parse(const std::string& host) {
    // The system would take "7" for 0.0.0.7.
    if (!host.contains(':') && std::ranges::count(host, '.') != 3) return std::nullopt;
    const auto found = look_up_host(host, AI_NUMERICHOST);
    return found ? std::optional(found->front()) : std::nullopt;
}

bool Address::is_v4() const {
    return std::equal(v4_prefix.begin(), v4_prefix.end(), ip.begin());
}

bool Address::is_loopback() const {
    return is_v4() ? ip[12] == 127 : std::memcmp(ip.data(), &in6addr_loopback, 16) == 0;
}

bool Address::is_any() const {
    return std::all_of(ip.begin() + (is_v4() ? 12 : 0), ip.end(), [](std::uint8_t byte) { return byte == 0; });
}

Address Address::site() const {
    Address site{ip};
    if (!is_v4() && !is_loopback()) std::fill(site.ip.begin() + 8, site.ip.end(), 0);
    return site;
}

std::string Address::host() const {
    std::array<char, INET6_ADDRSTRLEN> text{};
    inet_ntop(is_v4() ? AF_INET : AF_INET6, &ip[is_v4() ? 12 : 0], text.data(), text.size());
    return interface == 0 ? text.data() : fmt::format("{}%{}", text.data(), interface);
}

std::string Address::text() const {
    return HostAndPort{host(), port}.text();
}

Result<HostAndPort> HostAndPort::parse(std::string_view text, std::uint16_t default_port) {
    const auto refuse = [text](std::string_view cause) {
        return fail(fmt::format("'{}' is no address: {}", text, cause),
                    "write it as 192.168.1.5:29170, example.org:29170 or [::1]:29170");
    };
    std::string_view host = trim(text);
    std::string_view rest;
    if (host.starts_with('[')) {
        const std::size_t end = host.find(']');
        if (end == std::string_view::npos) return refuse("its bracket is not closed");
        rest = host.substr(end + 1);
        host = host.substr(1, end - 1);
    } else if (std::ranges::count(host, ':') == 1) {
        rest = host.substr(host.find(':'));
        host.remove_suffix(rest.size());
    }
    HostAndPort parsed{to_lower(host), default_port};
    if (host.empty()) return refuse("it names no host");
    if (host.size() > 200 ||
        parsed.host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_:%") != std::string::npos ||
        (host.contains(':') && !Address::parse(parsed.host)))
        return refuse("that is neither a host's name nor its number");
    if (rest.empty()) return parsed;
    const auto [end, fault] = std::from_chars(rest.begin() + 1, rest.end(), parsed.port);
    if (rest[0] != ':' || fault != std::errc() || end != rest.end()) return refuse("a port is from 0 to 65535");
    return parsed;
}

std::string HostAndPort::text() const {
    return host.contains(':') ? fmt::format("[{}]:{}", host, port) : fmt::format("{}:{}", host, port);
}

Result<std::vector<Address>> HostAndPort::resolve() const {
    std::vector<Address> addresses = TRY(look_up_host(host, 0));
    for (Address& address : addresses) address.port = port;
    std::ranges::stable_partition(addresses, &Address::is_v4);
    return addresses;
}

std::vector<Address> local_broadcast_addresses(const Address& own) {
    std::vector<Address> found;
    ifaddrs* interfaces = nullptr;
    if (own.is_loopback() || getifaddrs(&interfaces) != 0) return found;
    for (const ifaddrs* one = interfaces; one != nullptr; one = one->ifa_next) {
        if (one->ifa_addr == nullptr || one->ifa_addr->sa_family != AF_INET || one->ifa_netmask == nullptr ||
            (one->ifa_flags & (IFF_UP | IFF_POINTOPOINT)) != IFF_UP)
            continue;
        Address address = address_of(one->ifa_addr);
        const int first = address.ip[12];
        const int second = address.ip[13];
        const bool is_private = first == 10 || (first == 172 && second / 16 == 1) || (first == 192 && second == 168) ||
                                (first == 169 && second == 254);
        if (!is_private || (!own.is_any() && own.ip != address.ip)) continue;
        const Address mask = address_of(one->ifa_netmask);
        for (std::size_t at = 12; at < 16; ++at) address.ip[at] |= static_cast<std::uint8_t>(~mask.ip[at]);
        found.push_back(address);
    }
    freeifaddrs(interfaces);
    return found;
}

Doorbell::Doorbell() : descriptor_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {}

Doorbell::~Doorbell() {
    if (descriptor_ >= 0) close(descriptor_);
}

void Doorbell::ring() {
    if (!has_rung_.exchange(true)) eventfd_write(descriptor_, 1);
}

Result<std::unique_ptr<UdpSocket>> UdpSocket::open(const Address& address, bool is_shared) {
    const auto refuse = [&] {
        const int fault = errno;
        return fail(fmt::format("cannot listen on {}: {}", address.text(), std::generic_category().message(fault)),
                    fault == EADDRINUSE ? "stop the program that has this port, or choose another"
                    : fault == EACCES   ? "choose a port above 1023"
                                        : "give one of this machine's addresses, or 0.0.0.0 for all of them");
    };
    const bool is_v4 = address.is_v4();
    const int descriptor = socket(is_v4 ? AF_INET : AF_INET6, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (descriptor < 0) return refuse();
    std::unique_ptr<UdpSocket> opened(new UdpSocket(descriptor));
    const auto set = [&](int level, int option, int value) {
        setsockopt(descriptor, level, option, &value, sizeof value);
    };
    set(SOL_SOCKET, SO_RCVBUF, 4 << 20);
    set(SOL_SOCKET, SO_SNDBUF, 4 << 20);
    set(SOL_SOCKET, SO_BROADCAST, 1);
    if (is_shared) set(SOL_SOCKET, SO_REUSEADDR, 1);
    if (!is_v4) set(IPPROTO_IPV6, IPV6_V6ONLY, 0);
    if (address.is_any()) set(is_v4 ? IPPROTO_IP : IPPROTO_IPV6, is_v4 ? IP_PKTINFO : IPV6_RECVPKTINFO, 1);
    SystemAddress own{};
    socklen_t size = own.set(address, is_v4);
    if (bind(descriptor, &own.any, size) != 0 || getsockname(descriptor, &own.any, &size) != 0) return refuse();
    opened->address_ = address_of(&own.any);
    return opened;
}

UdpSocket::~UdpSocket() {
    close(descriptor_);
}

std::size_t UdpSocket::receive(std::span<UdpPacket> packets) const {
    std::array<Envelope, packets_a_call> envelopes;
    std::array<mmsghdr, packets_a_call> headers;
    const std::size_t room = std::min(packets.size(), packets_a_call);
    for (std::size_t i = 0; i < room; ++i)
        headers[i] = envelopes[i].header(packets[i].bytes.data(), UdpPacket::capacity);
    const int count = std::max(recvmmsg(descriptor_, headers.data(), room, MSG_DONTWAIT, nullptr), 0);
    for (int i = 0; i < count; ++i) {
        packets[i].size = (headers[i].msg_hdr.msg_flags & MSG_TRUNC) != 0 ? 0 : headers[i].msg_len;
        packets[i].peer = address_of(&envelopes[i].peer.any);
        packets[i].own = destination_address(headers[i].msg_hdr);
    }
    return count;
}

void UdpSocket::send(std::span<const UdpPacket> packets) const {
    std::array<Envelope, packets_a_call> envelopes;
    std::array<mmsghdr, packets_a_call> headers;
    while (!packets.empty()) {
        const std::size_t count = std::min(packets.size(), packets_a_call);
        for (std::size_t i = 0; i < count; ++i) {
            headers[i] = envelopes[i].header(packets[i].bytes.data(), packets[i].size);
            headers[i].msg_hdr.msg_namelen = envelopes[i].peer.set(packets[i].peer, address_.is_v4());
            set_source_address(headers[i].msg_hdr, packets[i].own, address_.is_v4());
        }
        packets = packets.subspan(std::max(sendmmsg(descriptor_, headers.data(), count, MSG_DONTWAIT), 1));
    }
}

void UdpSocket::wait(double seconds, Doorbell* bell) const {
    std::array<pollfd, 2> waited{{{descriptor_, POLLIN}, {bell != nullptr ? bell->descriptor_ : -1, POLLIN}}};
    poll(waited.data(), waited.size(), static_cast<int>(seconds * 1000));
    if (bell == nullptr || waited[1].revents == 0) return;
    eventfd_t rings = 0;
    eventfd_read(bell->descriptor_, &rings);
    bell->has_rung_ = false;
}

}  // namespace chamfer
