#include "models/common/storage.h"

#include <sys/mman.h>

#include <cerrno>
#include <cstring>

#include "base/error.h"

namespace pqvp::models {

Storage::Storage(std::size_t size) {
    void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED) {
        throw InputError{"cannot reserve a memory of {} bytes: {}", size, std::strerror(errno)};
    }
    bytes_ = {static_cast<std::uint8_t*>(pages), size};
}

Storage::~Storage() {
    munmap(bytes_.data(), bytes_.size());
}

}  // namespace pqvp::models
