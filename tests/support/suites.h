#pragma once

#include <QFileInfo>
#include <QMap>
#include <QTest>

#include <memory>

namespace coppice::test {

/// By the name of the file that holds each.
inline QMap<QString, std::unique_ptr<QObject> (*)()>& suites() {
    static QMap<QString, std::unique_ptr<QObject> (*)()> all;
    return all;
}

template <class Suite>
struct Register {
    explicit Register(const char* file) {
        suites().insert(QFileInfo(file).baseName(),
                        []() -> std::unique_ptr<QObject> { return std::make_unique<Suite>(); });
    }
};

} // namespace coppice::test

/// Checks that the text holds the part, and shows the text if it doesn't.
#define VERIFY_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(text))
#define VERIFY_NEAR(got, wanted, within)                                                                               \
    QVERIFY2(std::abs((got) - (wanted)) <= (within),                                                                   \
             qPrintable(QString::number(got, 'g', 17) + " is not " + QString::number(wanted, 'g', 17)))
