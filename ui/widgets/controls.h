#pragma once

#include "ui/drawing/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>

/// Widgets as Coppice uses them. `id` is the object's name, and `name` what a screen reader says.
namespace coppice {

enum class TextStyle : std::uint8_t { Body, Muted, Section, Title, Warning };

const Theme& currentTheme();

/// Shows plain text, whatever it holds, and wraps it without ever widening its panel.
QLabel* makeLabel(const QString& text = {}, TextStyle style = TextStyle::Body, const char* id = "");
/// One line, as wide as its text.
QLabel* makeCaption(const QString& text = {}, TextStyle style = TextStyle::Muted, const char* id = "");
/// Hides the label while it has no text.
void setTextOrHide(QLabel* label, const QString& text);
QPushButton* makeButton(const QString& text, const char* id, const QString& tip = {});
/// Without a frame, for the strip above a view.
QPushButton* makeFlatButton(const QString& text, const char* id, const QString& tip = {});
/// Follows the action's state, and triggers it.
QPushButton* makeButton(QAction* action, const QString& text);
/// Not widened by long items.
QComboBox* makeCombo(const QString& name, const char* id, const QStringList& items = {});
/// `atLeastText`, if given, is shown in place of the lowest value.
QSpinBox* makeSpin(const QString& name, const char* id, int least, int most, const QString& atLeastText = {});
/// Scrolls up and down only.
QScrollArea* makeScrollArea(QWidget* content);

/// A null widget is a stretch.
QHBoxLayout* makeRow(std::initializer_list<QWidget*> widgets, int spacing = 6);
/// A null widget is a stretch.
QVBoxLayout* makeColumn(QWidget* owner, int margin, int spacing, std::initializer_list<QWidget*> widgets = {});

/// For the text of a button or menu, where a lone & would vanish.
QString withLiteralAmpersands(QString text);

} // namespace coppice
