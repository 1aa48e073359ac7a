#include "cosim/rtl/run/fst_writer.h"

#include <fstapi.h>
#include <sys/resource.h>

#include <algorithm>
#include <memory>

#include "base/process.h"

namespace pqvp::cosim {
namespace {

using FstContext = std::unique_ptr<void, void (*)(void*)>;

/// One recording on its way into the file.
class Source {
public:
    Source(Recording& recording, void* writer) : recording_{recording}, writer_{writer} {
        for (const Recording::Declaration& declaration : recording.declarations()) {
            declare(declaration);
        }
        advance();
    }

    [[nodiscard]] std::uint64_t next_time() const { return next_.time; }

    /// Returns the number of changes.
    std::uint64_t emit_at(std::uint64_t time) {
        std::uint64_t count = 0;
        for (; next_.time == time; advance(), ++count) {
            fstWriterEmitValueChange(writer_, handles_[next_.signal], next_.value.data());
        }
        return count;
    }

    static constexpr std::uint64_t finished = ~std::uint64_t{0};

private:
    void declare(const Recording::Declaration& declaration) {
        using Kind = Recording::Declaration::Kind;
        const auto& [kind, name, width, signal] = declaration;
        if (kind == Kind::scope) {
            fstWriterSetScope(writer_, FST_ST_VCD_MODULE, name.c_str(), nullptr);
        } else if (kind == Kind::end_of_scope) {
            fstWriterSetUpscope(writer_);
        } else {
            handles_.resize(std::max<std::size_t>(handles_.size(), signal + 1));
            fstHandle& handle = handles_[signal];  // Not 0 for an alias.
            handle =
                fstWriterCreateVar(writer_, kind == Kind::real ? FST_VT_VCD_REAL : FST_VT_SV_LOGIC,
                                   FST_VD_IMPLICIT, width, name.c_str(), handle);
        }
    }

    void advance() {
        if (!recording_.read(next_)) {
            next_.time = finished;
        }
    }

    Recording& recording_;
    void* writer_;
    std::vector<fstHandle> handles_;
    Recording::Change next_;
};

/// Returns the number of changes.
std::uint64_t merge(std::list<Recording>& recordings, void* writer) {
    fstWriterSetPackType(writer, FST_WR_PT_LZ4);
    fstWriterSetTimescale(writer, -12);
    std::list<Source> sources;
    for (Recording& recording : recordings) {
        sources.emplace_back(recording, writer);
    }
    std::uint64_t count = 0;
    while (!sources.empty()) {
        const std::uint64_t time =
            std::ranges::min_element(sources, {}, &Source::next_time)->next_time();
        if (time == Source::finished) {
            break;
        }
        fstWriterEmitTimeChange(writer, time);
        for (Source& source : sources) {
            count += source.emit_at(time);
        }
    }
    return count;
}

bool write_and_read_back(std::list<Recording>& recordings, const std::filesystem::path& path) {
    FstContext writer{fstWriterCreate(path.c_str(), 1), fstWriterClose};
    if (!writer) {
        return false;
    }
    const std::uint64_t written = merge(recordings, writer.get());
    writer.reset();

    const FstContext reader{fstReaderOpen(path.c_str()), fstReaderClose};
    if (!reader) {
        return written == 0 && !is_empty(path);  // It refuses a file in which no time passes.
    }
    std::uint64_t found = 0;
    fstReaderSetFacProcessMaskAll(reader.get());
    fstReaderIterBlocks(
        reader.get(),
        [](void* count, std::uint64_t, fstHandle, const unsigned char*) {
            ++*static_cast<std::uint64_t*>(count);
        },
        &found, nullptr);
    return found >= written && fstReaderIterateHier(reader.get()) != nullptr;
}

}  // namespace

// When the disk is full, the FST library goes on as if it were not, or crashes. So it gets a
// process of its own, and its work is checked.
bool write_fst(std::list<Recording>& recordings, const std::filesystem::path& path) {
    Process writer{[&] {
        const rlimit no_core_file{};
        setrlimit(RLIMIT_CORE, &no_core_file);
        return write_and_read_back(recordings, path);
    }};
    const int status = writer.wait();
    std::error_code ignored;
    std::filesystem::remove(path.string() + ".hier", ignored);
    return status == 0;
}

}  // namespace pqvp::cosim
