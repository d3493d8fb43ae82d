#pragma once

#include "ui/document/document.h"

#include <QComboBox>
#include <QLineEdit>

namespace coppice {

/// The rows under Advanced that say how much each row counts.
class WeightControls : public QWidget {
    Q_OBJECT

public:
    explicit WeightControls(Document& document);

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
