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

/// Runs the suite that the first argument names. The other arguments are Qt Test's.
inline int runSuite(QStringList arguments) {
    const QString name = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    if (!suites().contains(name)) {
        qWarning().noquote() << "Name one of:" << suites().keys().join(' ');
        return 2;
    }
    return QTest::qExec(suites().value(name)().get(), arguments);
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
