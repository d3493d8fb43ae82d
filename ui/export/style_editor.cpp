#include "ui/export/style_editor.h"

#include "core/formats/project/style_file.h"
#include "ui/drawing/text_drawing.h"
#include "ui/export/form_fields.h"
#include "ui/export/house_style.h"
#include "ui/widgets/prompts.h"

#include <QColorDialog>
#include <QFontDatabase>
#include <QHeaderView>
#include <QMenu>

namespace coppice {

StyleEditor::StyleEditor(const Analysis& analysis, Focus& focus)
    : focus_(focus), form_(new QFormLayout),
      across_(buildWord(tr("Across"), "styleAcross", tr("Words under the chart"),
                        [this](Style& style) -> QString& { return style.captions[subject_].across; })),
      up_(buildWord(tr("Up"), "styleUp", tr("Words beside the chart"),
                    [this](Style& style) -> QString& { return style.captions[subject_].up; })) {
    QWidget* colours = makeFieldRow(
        tr("Colours"),
        {buildSwatch(tr("Curve"), "styleMain", &Style::mainColour, [](const Theme& theme) { return theme.series(0); }),
         buildSwatch(tr("High"), "styleHigh", &Style::highColour, &Theme::positive),
         buildSwatch(tr("Low"), "styleLow", &Style::lowColour, &Theme::negative)});
    showers_.emplace_back([colours](const Style& style) { colours->setEnabled(!style.isGrey()); });
    QWidget* words =
        makeFieldRow(tr("Row word"), {buildWord(tr("One row"), "styleRow", tr("row"), &Style::rowWord),
                                      buildWord(tr("Several rows"), "styleRows", tr("rows"), &Style::rowsWord)});
    words->setToolTip(plainTip(tr("What one row is called, and several: such as customer and customers.")));
    QWidget* parts = makeFieldRow(tr("Show"), {buildTicks(tr("Parts"), "styleParts", pictureParts()),
                                               buildTicks(tr("Tree’s figures"), "styleLeafTable", leafColumns())});
    form_->setSpacing(8);
    for (QWidget* field :
         QList<QWidget*>{buildPalette(), colours, buildFont(), HouseStyleButton::forTemplate(focus, "styleTemplate"),
                         HouseStyleButton::forLogo(focus, "styleLogo"), parts, words, across_, up_})
        form_->addRow(field->accessibleName(), field);
    makeColumn(this, 0, 10, {buildNames(analysis), buildFiles()})->insertLayout(0, form_);
    connect(&focus, &Focus::styleChanged, this, &StyleEditor::refresh);
}

void StyleEditor::setSubject(const Export& subject) {
    subject_ = subject.key;
    for (QWidget* field : {across_, up_})
        form_->setRowVisible(field, subject.takesAxisWords);
    refresh();
}

void StyleEditor::change(const std::function<void(Style&)>& edit) {
    Style style = focus_.style();
    edit(style);
    focus_.setStyle(style);
}

void StyleEditor::refresh() {
    for (const auto& show : showers_)
        show(focus_.style());
}

QComboBox* StyleEditor::buildPalette() {
    QComboBox* combo = makeCombo(tr("Palette"), "stylePalette", palettes().titles());
    connect(combo, &QComboBox::activated, this,
            [this](int index) { change([index](Style& style) { style.palette = palettes().at(index); }); });
    showers_.emplace_back([combo](const Style& style) { combo->setCurrentIndex(palettes().indexOf(style.palette)); });
    return combo;
}

QComboBox* StyleEditor::buildFont() {
    const QString usual = Theme::light().font(1).family();
    QStringList families = QStringList(usual) + QFontDatabase::families(QFontDatabase::Latin);
    families.removeDuplicates();
    QComboBox* combo = makeCombo(tr("Font"), "styleFont", families);
    connect(combo, &QComboBox::activated, this, [this, combo](int index) {
        change([&](Style& style) { style.font = index == 0 ? QString() : combo->currentText(); });
    });
    showers_.emplace_back([combo, usual](const Style& style) {
        const QString family = style.font.isEmpty() ? usual : style.font;
        if (combo->findText(family) < 0) // chosen on another computer
            combo->addItem(family);
        combo->setCurrentText(family);
    });
    return combo;
}

QPushButton* StyleEditor::buildSwatch(const QString& text, const char* id, QString Style::* place,
                                      const std::function<QColor(const Theme&)>& shown) {
    QPushButton* button = makeButton(text, id);
    button->setProperty("narrow", true);
    showers_.emplace_back([button, shown](const Style& style) {
        QPixmap patch(12, 12);
        patch.fill(shown(Theme::light().styled(style)));
        button->setIcon(patch);
    });
    connect(button, &QPushButton::clicked, this, [=, this] {
        const auto apply = [=, this](const QString& colour) { change([&](Style& style) { style.*place = colour; }); };
        auto* dialog = new QColorDialog(shown(Theme::light().styled(focus_.style())), this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &QColorDialog::currentColorChanged, this,
                [apply](const QColor& colour) { apply(colour.name()); });
        connect(dialog, &QDialog::rejected, this, [apply, before = focus_.style().*place] { apply(before); });
        dialog->open();
    });
    return button;
}

QLineEdit* StyleEditor::buildWord(const QString& name, const char* id, const QString& usual,
                                  const std::function<QString&(Style&)>& place) {
    QLineEdit* field = makeField(name, id, usual);
    connect(field, &QLineEdit::textEdited, this,
            [this, place](const QString& text) { change([&](Style& style) { place(style) = text; }); });
    showers_.emplace_back([field, place](Style style) { setFieldText(field, place(style)); });
    return field;
}

template <class Value>
QPushButton* StyleEditor::buildTicks(const QString& text, const char* id, const Keys<Value>& keys) {
    QPushButton* button = makeButton(text, id);
    button->setMenu(new QMenu(button));
    for (const auto& entry : keys) {
        const Value value = entry.value;
        QAction* action = button->menu()->addAction(keys.title(value));
        action->setCheckable(true);
        connect(action, &QAction::triggered, this, [=, this] { change([&](Style& style) { style.toggle(value); }); });
        showers_.emplace_back([=](const Style& style) { action->setChecked(style.shows(value)); });
    }
    return button;
}

QWidget* StyleEditor::buildNames(const Analysis& analysis) {
    const Experiment& experiment = *analysis.experiment;
    const QString& target = experiment.target->column->name;
    named_ = {{&Style::columnNames, target}};
    for (const QString& name : experiment.target->classes)
        named_.push_back({&Style::classNames, name});
    const Features features = analysis.allFeatures();
    const std::set<ColumnPtr> used(features.begin(), features.end());
    for (const ColumnPtr& column : experiment.table->columns)
        if (used.contains(column))
            named_.push_back({&Style::columnNames, column->name});
    auto* table = new QTableWidget(static_cast<int>(named_.size()), 2);
    table->setObjectName("styleNames");
    table->setAccessibleName(tr("Display names"));
    table->setHorizontalHeaderLabels({tr("In the table"), tr("In pictures")});
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(26);
    table->setEditTriggers(QAbstractItemView::AllEditTriggers);
    table->setTabKeyNavigation(false);
    table->setWordWrap(false);
    for (int row = 0; row < table->rowCount(); ++row) {
        const auto& [names, name] = named_[row];
        auto* item = new QTableWidgetItem(names == &Style::classNames ? target + " = " + name : name);
        item->setFlags(Qt::ItemIsEnabled);
        table->setItem(row, 0, item);
        table->setItem(row, 1, new QTableWidgetItem);
    }
    connect(table, &QTableWidget::itemChanged, this, [this](const QTableWidgetItem* item) {
        change([&](Style& style) {
            const auto& [names, name] = named_[item->row()];
            (style.*names).remove(name);
            if (const QString text = item->text().simplified(); !text.isEmpty())
                (style.*names).insert(name, text);
        });
    });
    showers_.emplace_back([this, table](const Style& style) {
        const QSignalBlocker quiet(table);
        for (int row = 0; row < table->rowCount(); ++row)
            table->item(row, 1)->setText((style.*named_[row].names).value(named_[row].name));
    });
    return table;
}

QWidget* StyleEditor::buildFiles() {
    const QString filter = tr("Coppice styles") + " (*.json)";
    const auto reporting = [this](const std::function<void(const QString&)>& act) {
        return [this, act](const QString& path) {
            try {
                act(path);
            } catch (const Error& error) {
                Q_EMIT failed(error.message());
            }
        };
    };
    QPushButton* load = makeFlatButton(tr("Load style…"), "styleLoad", tr("Use a style that was saved as a file"));
    QPushButton* save = makeFlatButton(tr("Save style…"), "styleSave", tr("Keep this style for other projects"));
    QPushButton* reset = makeFlatButton(tr("Reset"), "styleReset", tr("Go back to Coppice's own style"));
    connect(load, &QPushButton::clicked, this, [=, this] {
        chooseFileToOpen(this, tr("Load a style"), filter,
                         reporting([this](const QString& path) { focus_.setStyle(loadStyle(path)); }));
    });
    connect(save, &QPushButton::clicked, this, [=, this] {
        chooseFileToSave(this, tr("Save the style"), filter, "style.json",
                         reporting([this](const QString& path) { saveStyle(path, focus_.style()); }));
    });
    connect(reset, &QPushButton::clicked, this, [this] {
        ask(this, tr("Reset the style?"),
            tr("That drops your colours, font, template, logo, titles and display names."),
            {{tr("Reset"), [this] { focus_.setStyle({}); }}});
    });
    showers_.emplace_back([reset](const Style& style) { reset->setEnabled(style != Style()); });
    return makeFieldRow({}, {load, save, reset});
}

} // namespace coppice
