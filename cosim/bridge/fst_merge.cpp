#include "cosim/bridge/fst_merge.h"

#include <fstapi.h>

#include <algorithm>
#include <cstring>
#include <list>
#include <memory>
#include <string>

#include "base/error.h"
#include "base/spool.h"

namespace pqvp::cosim {
namespace {

using FstContext = std::unique_ptr<void, void (*)(void*)>;

/// The value changes of one file, under their handles in the merged one. The library pushes a
/// whole file at once, so they wait in a spool for their turn.
class Part {
public:
    Part(const std::filesystem::path& path, void* writer) {
        const FstContext reader{fstReaderOpen(path.c_str()), fstReaderClose};
        if (!reader) {
            return;  // The library refuses a file in which nothing was recorded.
        }
        copy_hierarchy(reader.get(), writer);
        fstReaderSetFacProcessMaskAll(reader.get());
        fstReaderIterBlocks(reader.get(), store, this, nullptr);
        advance();
    }

    [[nodiscard]] std::uint64_t next_time() const { return time_; }

    void emit_until(std::uint64_t time, void* writer) {
        for (; time_ == time; advance()) {
            const auto handle = changes_.get<fstHandle>();
            fstWriterEmitValueChange(writer, handle, changes_.get_vector<char>().data());
        }
    }

    static constexpr std::uint64_t finished = ~std::uint64_t{0};

private:
    void copy_hierarchy(void* reader, void* writer) {
        while (const fstHier* entry = fstReaderIterateHier(reader)) {
            if (entry->htyp == FST_HT_SCOPE) {
                const auto& scope = entry->u.scope;
                fstWriterSetScope(writer, static_cast<fstScopeType>(scope.typ), scope.name,
                                  nullptr);
            } else if (entry->htyp == FST_HT_UPSCOPE) {
                fstWriterSetUpscope(writer);
            } else if (entry->htyp == FST_HT_VAR) {
                const auto& variable = entry->u.var;
                handles_.resize(std::max<std::size_t>(handles_.size(), variable.handle + 1));
                fstHandle& handle = handles_[variable.handle];  // Not 0 for an alias.
                handle = fstWriterCreateVar(writer, static_cast<fstVarType>(variable.typ),
                                            static_cast<fstVarDir>(variable.direction),
                                            variable.length, variable.name, handle);
            }
        }
    }

    static void store(void* self, std::uint64_t time, fstHandle handle,
                      const unsigned char* value) {
        Part& part = *static_cast<Part*>(self);
        const std::string_view text{reinterpret_cast<const char*>(value)};
        part.changes_.put(time);
        part.changes_.put(part.handles_[handle]);
        part.changes_.put_vector(std::span{text});
    }

    void advance() { time_ = changes_.exhausted() ? finished : changes_.get<std::uint64_t>(); }

    std::vector<fstHandle> handles_;
    Spool changes_;
    std::uint64_t time_ = finished;
};

}  // namespace

void merge_fst(const std::vector<std::filesystem::path>& parts,
               const std::filesystem::path& whole) {
    const FstContext writer{fstWriterCreate(whole.c_str(), 1), fstWriterClose};
    if (!writer) {
        throw InputError{"{}: cannot write the waveform", whole.string()};
    }
    fstWriterSetPackType(writer.get(), FST_WR_PT_LZ4);
    fstWriterSetTimescale(writer.get(), -12);

    std::list<Part> sources;
    for (const std::filesystem::path& part : parts) {
        sources.emplace_back(part, writer.get());
    }
    while (!sources.empty()) {
        const std::uint64_t time =
            std::ranges::min_element(sources, {}, &Part::next_time)->next_time();
        if (time == Part::finished) {
            break;
        }
        fstWriterEmitTimeChange(writer.get(), time);
        for (Part& source : sources) {
            source.emit_until(time, writer.get());
        }
    }
}

}  // namespace pqvp::cosim
