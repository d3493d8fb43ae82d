#pragma once

#include <QLocale>
#include <QTranslator>

namespace coppice {

/// While it lives, the window speaks the locale's language, as far as Qt's and our own translations are installed, and
/// shows numbers and dates as the locale does.
class Translations {
public:
    explicit Translations(const QLocale& locale);
    ~Translations();
    Q_DISABLE_COPY_MOVE(Translations)

    /// The manual in the user's language if one is installed, and otherwise the program's own.
    static QString manualFolder();

private:
    /// Text is extracted without the class in which it stands, so the context that Qt passes is of no use.
    class Ours : public QTranslator {
    public:
        QString translate(const char* context, const char* text, const char* note, int count) const override;
    };

    QTranslator qts_;
    Ours ours_;
};

} // namespace coppice
