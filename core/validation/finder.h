#pragma once

#include "core/validation/findings.h"

namespace coppice {

/// Words what one review shows. Its parts are in findings.cpp, outcome_findings.cpp and shift_findings.cpp.
class Finder {
public:
    Finder(const Validation& validation, int review, const Limits& limits, const Style& style);

    /// Worst first.
    std::vector<Finding> find();

private:
    /// Of one kind, only so many get a sentence each.
    static constexpr std::size_t mostNamed = 3;

    void add(const Ruling& ruling, Topic topic, const QString& text, const QString& subject = {});
    void findRanking();
    QString trainingGapSentence() const;
    void findReversals();
    void findClasses();
    void findDoubts();
    void findFall();
    void findFolds();
    void findCalibration();
    void findConcentration();
    void findGroups();
    void findScoreShift();
    void findFeatureShifts();
    void findLeafShift();
    void findDecisions();
    void addNote(Topic topic, const QString& text) { add({}, topic, text); }
    QString gradeText(const Grade& grade) const;
    QString featureText(const Shift& shift) const;

    const Validation& validation_;
    const Experiment& experiment_;
    const ModelResult& result_;
    int index_;
    const Review& review_;
    const Limits& limits_;
    const Style& style_;
    /// "the holdout", or a file's name.
    QString place_;
    std::vector<Finding> found_;
};

/// As a sentence has it after "in": "the holdout", or a file's name.
QString placeOf(const Validation& validation, const Review& review);

} // namespace coppice
