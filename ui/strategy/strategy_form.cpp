#include "ui/strategy/strategy_form.h"

#include "core/analysis/wording/narrative.h"
#include "core/recipe/tokens.h"
#include "core/strategy/best_decisions.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include "ui/widgets/amount_choice.h"
#include <QRegularExpression>

namespace coppice {
namespace {

constexpr int mostSchemeTerms = 3;
/// In the list of champions, before the models and the columns.
constexpr int noChampion = 0, ruleChampion = 1;

PairList::Pairs pairsOf(const std::vector<DecisionFormula>& list) {
    PairList::Pairs pairs;
    for (const DecisionFormula& each : list)
        pairs.emplaceBack(each.decision, each.formula);
    return pairs;
}

/// A rule is shown as "Decline where …", so it is also typed that way.
QString withoutWhere(QString condition) {
    static const QRegularExpression where(R"(\A\s*where\s+)", QRegularExpression::CaseInsensitiveOption);
    return condition.remove(where).trimmed();
}

std::vector<DecisionFormula> formulasOf(const PairList::Pairs& pairs) {
    std::vector<DecisionFormula> list;
    for (const auto& [decision, formula] : pairs)
        list.push_back({decision, withoutWhere(formula)});
    return list;
}

/// Each limit that can be set, without its share, by its words.
QList<std::pair<QString, DecisionLimit>> possibleLimits(const QStringList& decisions) {
    QList<std::pair<QString, DecisionLimit>> all;
    for (const auto& entry : decisionLimitKinds())
        for (const QString& decision : QStringList(decisions.rbegin(), decisions.rend()))
            all.emplaceBack(decisionLimitKinds().title(entry.value).arg(decision),
                            DecisionLimit{entry.value, decision});
    return all;
}

} // namespace

void changeStrategy(Document& document, const QString& name,
                    const std::function<Strategy(Strategy, const Experiment&)>& edit) {
    const AnalysisPtr& analysis = document.analysis();
    try {
        if (!analysis || (document.actions().isIdle() &&
                          edit(strategyOf(*analysis), *analysis->experiment) == strategyOf(*analysis)))
            return;
    } catch (const Error& error) {
        Q_EMIT document.failed(error.message());
        return;
    }
    document.revise(name, [edit](const AnalysisPtr& current, Progress&) {
        return withStrategy(*current, edit(strategyOf(*current), *current->experiment));
    });
}

StrategyForm::StrategyForm(Document& document)
    : document_(document), scheme_(makeCombo(tr("Kind of values"), "valueScheme")),
      formulas_(new PairList({tr("Decision"), tr("What the decision is worth for a row"), tr("Its value for a row")},
                             "valueFormula", true)),
      limits_(new PairList({tr("Kind of limit"), tr("Limit"), tr("No limit")}, "decisionLimit", false)),
      rules_(new PairList({tr("Decision"), tr("Condition of a rule that comes first"), tr("such as age < 18")},
                          "firstRule", true)),
      best_(makeButton(tr("Choose the best decisions"), "bestDecisions",
                       tr("Gives each segment the decision of highest value on the training rows, within the limits"))),
      match_(makeButton(tr("Match its rate"), "matchRate",
                        tr("Decides by the model’s ranking, for the same share of the rows as the champion. A leaf on "
                           "the border is split in two"))),
      champion_(makeCombo(tr("The decisions in force"), "champion")),
      championDecision_(makeCombo(tr("Decision of the rule in force"), "championDecision")),
      fallback_(makeTypedCombo(tr("Decision for a row with an unknown value"), "fallback", this, [this] {
          changeStrategy(document_, tr("Set the fallback"),
                         [text = fallback_->currentText().simplified()](Strategy strategy, const Experiment&) {
                             strategy.fallback = text;
                             return strategy;
                         });
      })) {
    for (const ValueScheme& each : valueSchemes())
        scheme_->addItem(coppice::tr(each.title), each.key);
    scheme_->addItem(tr("Formulas"), "formulas");
    for (int index = 0; index < mostSchemeTerms; ++index) {
        terms_.push_back(
            makeTypedCombo(tr("Term"), "valueTerm" + QString::number(index + 1), this, [this] { commitValues(); }));
        terms_.back()->setToolTip(plainTip(tr("A number, a percentage, a column or a formula")));
        terms_.back()->setFixedWidth(150);
        termTitles_.push_back(makeLabel());
    }
    layOut();

    connect(scheme_, &QComboBox::activated, this, [this] {
        for (QComboBox* term : terms_)
            term->setCurrentText({});
        commitValues();
    });
    connect(formulas_, &PairList::edited, this, &StrategyForm::commitValues);
    connect(limits_, &PairList::edited, this, &StrategyForm::commitLimits);
    connect(rules_, &PairList::edited, this, [this] {
        changeStrategy(document_, tr("Change the rules"),
                       [rules = formulasOf(rules_->pairs())](Strategy strategy, const Experiment&) {
                           strategy.firstRules = rules;
                           return strategy;
                       });
    });
    connect(champion_, &QComboBox::activated, this, [this](int index) {
        championLine_->setVisible(index == ruleChampion);
        commitChampion();
        if (index == ruleChampion)
            championRule_->setFocus();
    });
    connect(championDecision_, &QComboBox::activated, this, &StrategyForm::commitChampion);
    connect(championRule_, &QLineEdit::editingFinished, this, &StrategyForm::commitChampion);
    connect(best_, &QPushButton::clicked, this,
            [this] { document_.revise(tr("Choose the best decisions"), withBestDecisions); });
    connect(match_, &QPushButton::clicked, this, &StrategyForm::matchRate);
    connect(&document, &Document::opened, this, [this] { shown_.reset(); });
    connect(&document, &Document::analysisChanged, this, &StrategyForm::refresh);
}

void StrategyForm::layOut() {
    championRule_->setObjectName("championRule");
    championRule_->setAccessibleName(tr("Condition of the rule in force"));
    championRule_->setPlaceholderText(tr("such as grade in ('E', 'F')"));
    matchNote_ = makeLabel({}, TextStyle::Muted, "matchNote");
    championDecision_->setFixedWidth(100);
    makeColumn(championLine_, 0, 4, {championRule_})
        ->insertLayout(0, makeRow({championDecision_, makeCaption(tr("where"), TextStyle::Body), nullptr}, 6));
    fallback_->lineEdit()->setPlaceholderText(tr("No decision"));
    fallback_->setToolTip(plainTip(tr("For a row whose way depends on a value that training never had")));
    fallback_->setFixedWidth(150);
    QVBoxLayout* layout = makeColumn(this, 0, 6);
    layout->setContentsMargins(12, 4, 14, 12);
    const auto addSection = [&](const QString& title, std::initializer_list<QWidget*> widgets) {
        if (layout->count() > 0)
            layout->addSpacing(6);
        layout->addWidget(makeLabel(title, TextStyle::Section));
        for (QWidget* widget : widgets)
            layout->addWidget(widget);
    };
    addSection(tr("What a decision is worth"), {scheme_, formulas_});
    for (int index = 0; index < mostSchemeTerms; ++index) {
        QHBoxLayout* line = makeRow({termTitles_[index], terms_[index]});
        line->setStretch(0, 1);
        layout->addLayout(line);
    }
    addSection(tr("Best decisions"), {limits_, best_});
    addSection(tr("Champion: the decisions in force"), {champion_, championLine_, match_, matchNote_});
    addSection(tr("Rules that come first"), {rules_});
    QHBoxLayout* last = makeRow({makeLabel(tr("Unknown values get")), fallback_});
    last->setStretch(0, 1);
    layout->addLayout(last);
    layout->addStretch(1);
}

const ValueScheme* StrategyForm::scheme() const {
    return scheme_->currentIndex() < std::ssize(valueSchemes()) ? &valueSchemes()[scheme_->currentIndex()] : nullptr;
}

QStringList StrategyForm::decisions() const {
    QStringList names;
    for (const DecisionFormula& value : strategyOf(*document_.analysis()).values)
        names << value.decision;
    return names.size() < 2 ? QStringList{coppice::tr("Approve"), coppice::tr("Decline")} : names;
}

void StrategyForm::refresh() {
    const AnalysisPtr& analysis = document_.analysis();
    if (!analysis)
        return;
    matchNote_->hide();
    const Strategy& strategy = strategyOf(*analysis);
    QStringList offered = decisions() << coppice::tr("Refer");
    offered.removeDuplicates();
    formulas_->offer(offered);
    rules_->offer(offered);
    offerChoices(fallback_, offered);
    QStringList limitWords;
    for (const auto& [words, limit] : possibleLimits(decisions()))
        limitWords << words;
    limits_->offer(limitWords);
    showValues(strategy, *analysis->experiment);
    showChampion(strategy, *analysis);
    if (!shown_ || shown_->limits != strategy.limits) {
        PairList::Pairs limits;
        for (const DecisionLimit& limit : strategy.limits)
            limits.emplaceBack(decisionLimitKinds().title(limit.kind).arg(limit.decision),
                               numberText(100 * limit.share, 6) + '%');
        limits_->setPairs(limits);
    }
    if (!shown_ || shown_->firstRules != strategy.firstRules)
        rules_->setPairs(pairsOf(strategy.firstRules));
    if (!shown_ || shown_->fallback != strategy.fallback)
        fallback_->setCurrentText(strategy.fallback);
    shown_ = strategy;
}

void StrategyForm::showValues(const Strategy& strategy, const Experiment& experiment) {
    const bool isRegression = experiment.target->isRegression();
    const bool isUntouched = strategy.scheme.isEmpty() && strategy.values.empty();
    const int place = isRegression ? -1 : isUntouched ? 0 : scheme_->findData(strategy.scheme);
    scheme_->setCurrentIndex(place >= 0 ? place : scheme_->count() - 1);
    scheme_->setVisible(!isRegression);
    formulas_->setVisible(!scheme());
    if (!shown_ || shown_->values != strategy.values)
        formulas_->setPairs(pairsOf(strategy.values));
    QStringList numbers;
    for (const ColumnPtr& column : experiment.table->columns)
        if (column->type == ColumnType::Number && column != experiment.target->column)
            numbers << column->name;
    for (int index = 0; index < mostSchemeTerms; ++index) {
        QComboBox* field = terms_[index];
        const bool isAsked = scheme() && index < std::ssize(scheme()->terms);
        field->setVisible(isAsked);
        termTitles_[index]->setVisible(isAsked);
        offerChoices(field, numbers);
        if (!shown_ || shown_->terms.value(index) != strategy.terms.value(index))
            field->setCurrentText(strategy.terms.value(index));
        // The amount that Segments sums is most likely the one that is lent.
        if (isUntouched && index == 0 && field->currentText().isEmpty())
            field->setCurrentText(document_.settings().amount);
        if (!isAsked)
            continue;
        const ValueScheme::Term& term = scheme()->terms[index];
        const QString title = coppice::tr(term.title).replace("%1", outcomeText(experiment));
        termTitles_[index]->setText(title);
        field->setAccessibleName(title);
        field->lineEdit()->setPlaceholderText(tr("such as %1").arg(term.example));
    }
}

void StrategyForm::showChampion(const Strategy& strategy, const Analysis& analysis) {
    const QStringList names = decisions();
    const bool awaitsRule = shown_ && champion_->currentIndex() == ruleChampion && shown_->champion.isEmpty();
    champion_->clear();
    champion_->addItems({tr("None"), tr("A rule")});
    for (const ModelResult& result : analysis.models)
        if ((&result != &analysis.current() && makesDecisions(result)) || result.name == strategy.champion)
            champion_->addItem(result.title(), result.name);
    for (const ColumnPtr& column : analysis.experiment->table->columns)
        for (int code = 0;
             column != analysis.experiment->target->column && code < std::min(column->categories.size(), 10); ++code)
            if (matchName(names, column->categories.text(code)) >= 0 &&
                champion_->findData(formulaName(column->name)) < 0)
                champion_->addItem(tr("The column %1").arg(column->name), formulaName(column->name));
    const int listed =
        strategy.champion.isEmpty() ? (awaitsRule ? ruleChampion : noChampion) : champion_->findData(strategy.champion);
    champion_->setCurrentIndex(listed < 0 ? ruleChampion : listed);
    championLine_->setVisible(champion_->currentIndex() == ruleChampion);
    match_->setVisible(champion_->currentIndex() != noChampion);
    match_->setText(names.front() == coppice::tr("Approve")
                        ? tr("Match the approval rate")
                        : tr("Match its share of %1").arg(withLiteralAmpersands(names.front())));
    // A rule usually names those who are turned down, or those who are picked.
    offerChoices(championDecision_,
                 names.front() == coppice::tr("Approve") ? QStringList(names.rbegin(), names.rend()) : names);
    if (shown_ && shown_->champion == strategy.champion)
        return;
    const DecisionFormula rule = championRule(strategy.champion);
    championRule_->setText(listed >= 0 ? QString() : rule.formula);
    championDecision_->setCurrentText(rule.decision);
}

void StrategyForm::commitValues() {
    QStringList terms;
    for (int index = 0; scheme() && index < std::ssize(scheme()->terms); ++index)
        terms << terms_[index]->currentText().trimmed();
    if (const QString typed = terms.join(QString()); scheme_->currentIndex() == 0 &&
                                                     (typed.isEmpty() || typed == document_.settings().amount) &&
                                                     shown_ && shown_->scheme.isEmpty() && shown_->values.empty())
        return; // the analyst only passed through the fields
    const bool areNew = !shown_ || shown_->terms != terms;
    changeStrategy(document_, tr("Change the values"),
                   [terms, chosen = scheme(), formulas = formulasOf(formulas_->pairs())](Strategy strategy,
                                                                                         const Experiment& experiment) {
                       if (chosen)
                           return valuedBy(std::move(strategy), *chosen, terms, experiment);
                       strategy.scheme = "formulas";
                       strategy.terms.clear();
                       strategy.values = formulas;
                       strategy.amount = strategy.loss = QString();
                       return strategy;
                   });
    // Segments then sums the amount that is lent, unless it has one of its own.
    if (const int lent = scheme() == &valueSchemes().front() ? matchName(document_.table()->names(), terms[0]) : -1;
        areNew && lent >= 0 && document_.settings().amount.isEmpty() && !terms.contains(QString()) &&
        document_.table()->columns[lent]->type == ColumnType::Number)
        document_.afterChanges(tr("Set the amount"),
                               [this, name = document_.table()->columns[lent]->name] { setAmount(document_, name); });
}

void StrategyForm::commitLimits() {
    changeStrategy(
        document_, tr("Change the limits"),
        [pairs = limits_->pairs(), possible = possibleLimits(decisions())](Strategy strategy, const Experiment&) {
            strategy.limits.clear();
            for (const auto& [words, share] : pairs) {
                DecisionLimit limit =
                    std::ranges::find(possible, words, &std::pair<QString, DecisionLimit>::first)->second;
                limit.share = parseLimitShare(share.endsWith('%') ? share : share + '%');
                strategy.limits.push_back(limit);
            }
            return strategy;
        });
}

void StrategyForm::matchRate() {
    const auto leaves = [this] { return document_.tree() ? document_.tree()->leafCount() : 0; };
    document_.revise(tr("Match the champion’s rate"), withMatchedRate, Change::Edited, [=, this, before = leaves()] {
        matchNote_->setText(leaves() > before ? tr("Matched on the training rows. One leaf had to be split for that, "
                                                   "which counts as an edit of the tree.")
                                              : tr("Matched on the training rows, as nearly as the model allows."));
        matchNote_->show();
    });
}

void StrategyForm::commitChampion() {
    if (!document_.analysis())
        return;
    QString champion = champion_->currentData().toString();
    match_->setVisible(champion_->currentIndex() != noChampion);
    if (const QString typed = withoutWhere(championRule_->text());
        champion_->currentIndex() == ruleChampion && !typed.isEmpty()) {
        QStringList others = decisions();
        others.removeAll(championDecision_->currentText());
        champion = typed.startsWith("CASE ", Qt::CaseInsensitive)
                       ? typed
                       : championFormula({championDecision_->currentText(), typed}, others.front());
    }
    changeStrategy(document_, tr("Change the champion"), [champion](Strategy strategy, const Experiment&) {
        strategy.champion = champion;
        return strategy;
    });
}

} // namespace coppice
