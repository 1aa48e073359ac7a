#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace pqvp {

/// Plain values that are written in order and then read back in order. They go to a nameless
/// temporary file once there are many, so that memory stays flat. A full disk throws InputError.
class Spool {
public:
    /// One that a child process, forked later, writes and publishes for this one to receive.
    static Spool shared();
    void publish() { spill(); }
    void receive();

    template <typename T>
    void put(const T& value) {
        static_assert(std::is_trivially_copyable_v<T>);
        write(&value, sizeof value);
    }

    template <typename Range>
    void put_vector(const Range& values) {
        put(std::uint64_t{values.size()});
        write(values.data(), std::span{values}.size_bytes());
    }

    template <typename T>
    T get() {
        T value;
        read(&value, sizeof value);
        return value;
    }

    template <typename T>
    std::vector<T> get_vector() {
        std::vector<T> values(get<std::uint64_t>());
        read(values.data(), std::span{values}.size_bytes());
        return values;
    }

    [[nodiscard]] bool exhausted() const { return read_ == end(); }

    /// Reading starts again from the first value.
    void rewind() { read_ = 0; }

    /// Where the next value will go, and the way back to such a place.
    [[nodiscard]] std::uint64_t end() const { return spilled_ + tail_.size(); }
    void seek(std::uint64_t place);

    void clear();

private:
    void write(const void* data, std::size_t size);
    void read(void* data, std::size_t size);
    void open();
    void spill();

    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
    std::uint64_t spilled_ = 0;  ///< Bytes in the file; `tail_` follows them.
    std::vector<char> tail_;
    std::uint64_t read_ = 0;
    std::uint64_t file_position_ = 0;  ///< Of the next read, if it needs no seek.
};

}  // namespace pqvp
