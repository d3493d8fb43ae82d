#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>

namespace coppice {

/// Lines of a choice and a text, such as a decision and its formula. An empty line always waits at the end, and a line
/// is removed by clearing its text.
class PairList : public QWidget {
    Q_OBJECT

public:
    using Pairs = QList<std::pair<QString, QString>>;
    struct Words {
        QString choiceName, textName, example;
    };

    /// With `isTyped`, a choice need not be among those offered. The texts are named `id` and their line's number.
    PairList(Words words, const char* id, bool isTyped);

    void offer(const QStringList& choices);
    /// The lines that have both parts.
    Pairs pairs() const;
    /// A line that is half filled stays, unless the others change.
    void setPairs(const Pairs& pairs);

Q_SIGNALS:
    void edited();

private:
    struct Line {
        QWidget* widget;
        QComboBox* choice;
        QLineEdit* text;
    };

    void addLine();

    Words words_;
    QString id_;
    bool isTyped_;
    QStringList choices_;
    QVBoxLayout* layout_;
    std::vector<Line> lines_;
};

/// A list of choices into which anything else can be typed. `edited` runs when either is done.
QComboBox* makeTypedCombo(const QString& name, const QString& id, QObject* listener,
                          const std::function<void()>& edited);
/// Keeps its text, if it is typed or still offered.
void offerChoices(QComboBox* combo, const QStringList& choices);

} // namespace coppice
