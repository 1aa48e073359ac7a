#include "platform/analysis/leak/dma_taint.h"

#include <cassert>

namespace pqvp::platform {

using models::DmaEndpoint;
using models::DmaTransfer;

std::uint64_t DmaTaint::offered(std::uint32_t block, unsigned size) const {
    return front(*slots_.at(block).feeder, size);
}

void DmaTaint::on_fetch(std::uint32_t address, unsigned size, Cycle /*now*/) {
    if (memory_.load(address, size) != 0) {
        findings_.add("descriptor", "a descriptor that the DMA engine reads", cpu_.call_path());
    }
}

void DmaTaint::on_read(const DmaTransfer& transfer, DmaEndpoint source, unsigned size,
                       Cycle /*now*/) {
    std::uint64_t taint = 0;
    if (!source.is_block()) {
        taint = memory_.read(source.address, size);
    } else if (slots_[*source.block].gives_secret) {
        taint = ~taint;
    }
    Fifo& fifo = channels_[transfer.channel];
    for (; size > 0; --size, taint >>= 8) {
        fifo.push_back(static_cast<std::uint8_t>(taint));
    }
}

void DmaTaint::on_start(const DmaTransfer& transfer, Cycle /*now*/) {
    if (transfer.destination.is_block()) {
        slots_[*transfer.destination.block].feeder = &channels_[transfer.channel];
    }
}

void DmaTaint::on_write(const DmaTransfer& transfer, DmaEndpoint destination, unsigned size,
                        Cycle /*now*/) {
    Fifo& fifo = channels_[transfer.channel];
    if (!destination.is_block()) {
        memory_.store(destination.address, size, front(fifo, size));
    }
    fifo.erase(fifo.begin(), fifo.begin() + size);
}

void DmaTaint::on_stop(const DmaTransfer& transfer, models::DmaError /*error*/, Cycle /*now*/) {
    channels_[transfer.channel].clear();
}

std::uint64_t DmaTaint::front(const Fifo& fifo, unsigned size) {
    assert(size <= fifo.size());
    std::uint64_t taint = 0;
    for (unsigned i = 0; i < size; ++i) {
        taint |= std::uint64_t{fifo[i]} << (8 * i);
    }
    return taint;
}

}  // namespace pqvp::platform
