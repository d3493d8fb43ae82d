#pragma once

#include "core/metrics/figures.h"
#include "core/models/model.h"

#include <array>

namespace coppice {

/// What a sample is to an analysis.
enum class Role : std::uint8_t { Training, Holdout, NewData };
constexpr std::array<Role, 3> allRoles = {Role::Training, Role::Holdout, Role::NewData};

/// One value for each role.
template <class T>
struct ByRole {
    std::array<T, allRoles.size()> values{};
    T& operator[](Role role) { return values[static_cast<std::size_t>(role)]; }
    const T& operator[](Role role) const { return values[static_cast<std::size_t>(role)]; }
};

/// Rows with known outcomes, on which models are judged.
struct Sample {
    Sample(TablePtr source, TargetPtr outcomes, Rows members, int positiveClass);

    /// Coded as the training table is.
    TablePtr table;
    TargetPtr target;
    Rows rows;
    int positive;
    Buffer<double> gains;
    double totalGain = 0;
    /// The best possible curve; null if the sample has no CAP.
    std::shared_ptr<const Ranking> perfect;
    /// Why it has none.
    QString whyNoCap;
};

using SamplePtr = std::shared_ptr<const Sample>;

} // namespace coppice
