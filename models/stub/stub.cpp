#include "models/stub/stub.h"

#include "models/common/peripheral.h"

namespace pqvp::models {

RegisterReply Stub::transfer(const RegisterAccess& access, Cycle& now) {
    log_(access, now);
    now += Peripheral::latency;
    return peek(access, now);
}

RegisterReply Stub::peek(const RegisterAccess& /*access*/, Cycle /*now*/) {
    return {.data = value_};
}

}  // namespace pqvp::models
