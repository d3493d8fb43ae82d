#include "ui/window/stale_notice.h"

#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QEvent>

namespace coppice {
namespace {

class Veil : public QWidget {
public:
    explicit Veil(QWidget* panel) : QWidget(panel) {
        setObjectName("veil");
        setAttribute(Qt::WA_TransparentForMouseEvents);
        hide();
        panel->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*panel*/, QEvent* event) override {
        if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest)
            cover();
        return false;
    }
    void showEvent(QShowEvent* /*event*/) override { cover(); }
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter(this).fillRect(rect(), withAlpha(currentTheme().panel, 0.6));
    }

private:
    void cover() {
        setGeometry(parentWidget()->rect());
        raise();
    }
};

} // namespace

StaleNotice::StaleNotice(const Document& document, QAction* train) : document_(document) {
    setObjectName("stale");
    setToolTip(plainTip(tr("These results are from before the last change to the table or the set-up.")));
    QPushButton* button = makeButton(train, tr("Train"));
    button->setObjectName("trainStale");
    button->setFlat(true);
    setLayout(makeRow({makeCaption(tr("Out of date"), TextStyle::Warning), button}, 2));
    hide();
    connect(&document, &Document::settingsChanged, this, &StaleNotice::refresh);
    connect(&document, &Document::analysisChanged, this, &StaleNotice::refresh);
    connect(&document.actions(), &ActionQueue::changed, this, [this] {
        if (document_.actions().isIdle())
            refresh();
    });
}

void StaleNotice::dim(QWidget* panel) {
    if (panel && !panel->findChild<QWidget*>("veil", Qt::FindDirectChildrenOnly))
        veils_.push_back(new Veil(panel));
}

void StaleNotice::refresh() {
    const bool isStale = document_.analysis() && document_.isStale() && !document_.isAboutToTrain();
    setVisible(isStale);
    for (QWidget* veil : veils_)
        veil->setVisible(isStale);
}

} // namespace coppice
