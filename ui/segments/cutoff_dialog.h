#pragma once

#include "core/formats/grids/segment_grids.h"
#include "ui/document/focus.h"
#include "ui/segments/band_strip.h"
#include "ui/widgets/cutoff_fields.h"

#include <QDialog>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace coppice {

/// Gives every segment a decision by where its score lies among some cut-offs.
class CutoffDialog : public QDialog {
    Q_OBJECT
public:
    /// The document must have a tree.
    CutoffDialog(Document& document, const Focus& focus, QWidget* parent);

    void accept() override;

private:
    void startFromTheTree();
    void startFrom(const QStringList& decisions);
    void addCutoff();
    void removeCutoff(int index);
    /// To the nearest edge of a leaf. It pushes the cut-offs that it passes.
    void moveCutoff(int index, double share);
    /// Of each segment.
    std::vector<int> bands() const;
    void buildRows();
    void addBandRow(QGridLayout& grid, int band);
    void addCutoffRow(QGridLayout& grid, int index);
    void showFigures();

    Document& document_;
    SegmentationPtr all_;
    std::shared_ptr<const Ranking> ranking_;
    std::vector<SegmentWords::Measure> measures_;
    /// One for each band, highest score first, and between each two a share of the training rows.
    QStringList decisions_;
    std::vector<double> cutoffs_;
    /// The share that takes the leaves which the chart's cut-off does; 0 if none is set.
    double chartCutoff_ = 0;

    BandStrip* strip_;
    QScrollArea* rows_;
    QPushButton* add_;
    std::vector<CutoffFields*> fields_;
    /// By band, then measure, then sample.
    std::vector<QLabel*> figures_;
};

/// Opens that dialog, once the changes that wait are made.
void decideByCutoff(Document& document, Focus& focus, QWidget* window);

} // namespace coppice
