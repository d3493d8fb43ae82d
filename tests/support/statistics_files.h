#pragma once

#include <QByteArrayList>
#include <QMap>

namespace coppice::test {

/// Six synthetic answers, as ReadStat writes them in the format of "sas7bdat", "sav" or "dta". The columns are town,
/// age (whose last value is declared missing, and of whose values one has a label), owner (0 and 1, labelled No and
/// Yes), joined (a date) and seen (a date and time). SAS keeps no value labels in a data set.
QByteArray surveyFile(const QByteArray& extension);

/// It has numbers, of which NaN is missing, or else texts.
struct WrittenVariable {
    QByteArray name;
    QList<double> numbers = {};
    QByteArrayList texts = {};
    QByteArray format = {};
    QMap<int, QByteArray> labels = {};
    bool isWeight = false;
};

/// As ReadStat writes them. The extension may also be "zsav", "xpt" or "por". SAS data sets are of 32 bits.
QByteArray statisticsFile(const QByteArray& extension, const QList<WrittenVariable>& variables,
                          bool compressed = false);

} // namespace coppice::test
