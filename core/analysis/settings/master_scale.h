#pragma once

#include <QStringList>

#include <optional>
#include <vector>

namespace coppice {

struct Setting;

/// A probability of the positive class for each of a model's grades, which its calibration is then tested against.
struct MasterScale {
    static constexpr int mostGrades = 100;

    struct Grade {
        QString name;
        /// Above 0 and below 1.
        double probability = 0;
        /// For a model whose grades are bands of its score: the least score in this one, as Predictions have it.
        std::optional<double> from = {};
        bool operator==(const Grade&) const = default;
    };

    /// Bands run from the lowest scores up.
    std::vector<Grade> grades;
    /// Its probabilities were taken from the training rows, so those cannot test it.
    bool isFromTraining = false;

    bool isEmpty() const { return grades.empty(); }
    /// Null if no grade has the name, in any letter case.
    const Grade* find(const QString& name) const;
    /// Says what is wrong with the grades; empty if nothing is.
    QString fault() const;
    bool operator==(const MasterScale&) const = default;
};

/// Reads lines of a grade and its probability, or of probabilities alone, as a spreadsheet copies them. A line of
/// headings is passed over. Without per cent signs they are fractions, unless one is above 1. Throws an Error that
/// names the line that it cannot read.
std::vector<MasterScale::Grade> readMasterGrades(const QStringList& lines);

/// Its entry in settingTable().
Setting masterScaleSetting();

} // namespace coppice
