#include "platform/debug/gdb/connection.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstring>
#include <numeric>
#include <utility>

#include "base/bytes.h"
#include "base/error.h"
#include "base/interruption.h"

namespace pqvp::platform {
namespace {

constexpr char control_c = 0x03;
constexpr char escape = '}';
constexpr int on = 1;

bool is_readable(const Descriptor& socket, int milliseconds) {
    pollfd request{.fd = socket.get(), .events = POLLIN};
    return poll(&request, 1, milliseconds) > 0;
}

void await(const Descriptor& socket) {
    while (!interrupted()) {
        if (is_readable(socket, 100)) {
            return;
        }
    }
    throw GdbConnection::Lost{};
}

std::uint8_t checksum(std::string_view payload) {
    return static_cast<std::uint8_t>(std::accumulate(payload.begin(), payload.end(), 0U));
}

std::string unescaped(std::string_view payload) {
    std::string plain;
    for (std::size_t i = 0; i < payload.size(); ++i) {
        const bool is_pair = payload[i] == escape && i + 1 < payload.size();
        plain += is_pair ? static_cast<char>(payload[++i] ^ 0x20) : payload[i];
    }
    return plain;
}

}  // namespace

GdbConnection::GdbConnection(std::uint16_t port)
    : listener_{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)} {
    sockaddr_in address{
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* any_address = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    setsockopt(listener_.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    if (bind(listener_.get(), any_address, size) != 0 || listen(listener_.get(), 1) != 0 ||
        getsockname(listener_.get(), any_address, &size) != 0) {
        throw InputError{"--gdb {}: cannot listen on that port: {}", port, std::strerror(errno)};
    }
    port_ = ntohs(address.sin_port);
}

std::string GdbConnection::receive() {
    if (listener_) {
        accept_client();
    }
    while (true) {
        const char first = next_byte();
        if (first == '-') {
            write(last_sent_);
        } else if (auto packet = first == '$' ? read_packet() : std::nullopt) {
            return std::move(*packet);
        }
    }
}

void GdbConnection::send(std::string_view payload) {
    std::string escaped;
    for (const char byte : payload) {
        const bool is_special = std::string_view{"#$*}"}.find(byte) != std::string_view::npos;
        escaped +=
            is_special ? std::string{'}', static_cast<char>(byte ^ 0x20)} : std::string{byte};
    }
    last_sent_ = fmt::format("${}#{:02x}", escaped, checksum(escaped));
    write(last_sent_);
}

bool GdbConnection::wants_stop() {
    if (consumed_ == received_.size() && is_readable(client_, 0)) {
        read_more();
    }
    return received_.find(control_c, std::exchange(consumed_, received_.size())) !=
           std::string::npos;
}

void GdbConnection::accept_client() {
    fmt::print(stderr, "pqvp: waiting for GDB: target remote 127.0.0.1:{}\n", port_);
    await(listener_);
    client_ = Descriptor{accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC)};
    listener_ = Descriptor{};
    if (setsockopt(client_.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) != 0) {
        throw Lost{};
    }
}

void GdbConnection::read_more() {
    await(client_);
    received_.resize(largest_packet);
    received_.resize(
        std::max<ssize_t>(recv(client_.get(), received_.data(), received_.size(), 0), 0));
    consumed_ = 0;
    if (received_.empty()) {
        throw Lost{};
    }
}

char GdbConnection::next_byte() {
    if (consumed_ == received_.size()) {
        read_more();
    }
    return received_[consumed_++];
}

std::optional<std::string> GdbConnection::read_packet() {
    std::string payload;
    for (char byte = next_byte(); byte != '#'; byte = next_byte()) {
        if (payload.size() <= largest_packet) {
            payload += byte;
        }
    }
    const std::string sum{next_byte(), next_byte()};

    if (payload.size() > largest_packet) {
        fmt::print(stderr, "pqvp: refused a GDB packet of more than {} bytes\n", largest_packet);
        write("+");
        send("E01");
        return std::nullopt;
    }
    if (from_hex(sum) != Bytes{checksum(payload)}) {
        fmt::print(stderr, "pqvp: refused a GDB packet with a wrong checksum\n");
        write("-");
        return std::nullopt;
    }
    write("+");
    return unescaped(payload);
}

void GdbConnection::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = ::send(client_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0) {
            throw Lost{};
        }
        bytes.remove_prefix(sent);
    }
}

}  // namespace pqvp::platform
