#pragma once

#include "ui/document/document.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace coppice {

/// The rows under Advanced that say how much each row counts. It lives as long as the form.
class WeightControls : public QObject {
    Q_OBJECT

public:
    WeightControls(Document& document, QFormLayout* form);

private:
    void fill();
    void refresh();
    void storeRate();

    Document& document_;
    QComboBox* column_;
    QComboBox* kind_;
    QLineEdit* rate_;
};

} // namespace coppice
