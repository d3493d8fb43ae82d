#include "tests/support/loan_book.h"

#include "core/base/random.h"

#include <QDate>
#include <QStringList>

namespace coppice::test {

QByteArray loanBook(int rows, int seed) {
    Random random(seed);
    QString text = "issued,grade,term,loan,income,status\n";
    for (int row = 0; row < rows; ++row) {
        const QDate issued = QDate(2022, 1, 1).addDays(row == 0 ? 1095 : random.below(1096));
        const int grade = static_cast<int>(random.below(5));
        const int term = random.below(3) == 0 ? 60 : 36;
        const double loan = 500.0 * (2 + random.below(50));
        const double income = 1000.0 * (25 + random.below(70));
        const double risk = 0.02 + 0.06 * grade + (loan / income > 0.3 ? 0.3 : 0) + (term == 60 ? 0.08 : 0);
        QString status = random.uniform() >= risk ? "Fully Paid" : "Charged Off";
        if (status == "Charged Off" && random.below(4) == 0)
            status = "Default";
        if (random.below(5) == 0)
            status = "Current";
        text += QStringList{issued.toString(Qt::ISODate),
                            QChar('A' + grade),
                            QString::number(term),
                            QString::number(loan),
                            QString::number(random.below(30) == 0 ? -1 : income),
                            status}
                    .join(',') +
                '\n';
    }
    return text.toUtf8();
}

} // namespace coppice::test
