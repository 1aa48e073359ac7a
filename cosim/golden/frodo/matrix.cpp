#include "cosim/golden/frodo/matrix.h"

#include <algorithm>
#include <map>

namespace pqvp::golden::frodo {

Matrix to_matrix(const Coefficients& entries, long columns) {
    Matrix matrix{NTL::INIT_SIZE, std::ssize(entries) / columns, columns};
    auto next = entries.begin();
    for (long row = 0; row < matrix.NumRows(); ++row) {
        for (NTL::zz_p& entry : matrix[row]) {
            entry = *next++;
        }
    }
    return matrix;
}

Coefficients entries_of(const Matrix& matrix) {
    Coefficients entries;
    for (long row = 0; row < matrix.NumRows(); ++row) {
        for (const NTL::zz_p& entry : matrix[row]) {
            entries.push_back(NTL::rep(entry));
        }
    }
    return entries;
}

Coefficients noise(long dimension, ByteView words) {
    static const std::map<long, Coefficients> tables{
        {640,
         {4643, 13363, 20579, 25843, 29227, 31145, 32103, 32525, 32689, 32745, 32762, 32766,
          32767}},
        {976, {5638, 15915, 23689, 28571, 31116, 32217, 32613, 32731, 32760, 32766, 32767}},
        {1344, {9142, 23462, 30338, 32361, 32725, 32765, 32767}}};
    const Coefficients& table = tables.at(dimension);
    Coefficients values = unpack(words, 16);
    for (long& value : values) {
        const long magnitude = std::ranges::lower_bound(table, value / 2) - table.begin();
        value = value % 2 == 0 ? magnitude : -magnitude;
    }
    return values;
}

}  // namespace pqvp::golden::frodo
