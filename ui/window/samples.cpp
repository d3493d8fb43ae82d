#include "ui/window/samples.h"

namespace coppice {

std::vector<SampleTable> sampleTables() {
    Settings loans;
    loans.target = "Defaulted";
    loans.ignored = {"Bureau score"};
    loans.tree.method = TreeMethod::Guided;
    Settings cards;
    cards.target = "Defaulted";
    cards.ignored = {"Applied", "Limit", "Grade", "Grade PD"};
    cards.amount = "Limit";
    cards.holdout.condition = "Applied >= '2025-07-01'";
    cards.tree.method = TreeMethod::Guided;
    cards.tree.maxLeaves = 10;
    Settings golf;
    golf.target = "Play";
    golf.tree.multiway = true;
    return {{"loansSample", tr("Loan book (synthetic)"),
             tr("5,000 generated loans, with a bureau score for the tree to beat."), ":/samples/synthetic-loans.csv",
             setUpOf(loans, {"tree"}, {{"Bureau score", true}})},
            {"cardsSample", tr("Card applications (synthetic)"),
             tr("Two years with limits and grades. Decide on segments, and find what drifted."),
             ":/samples/synthetic-cards.csv",
             setUpOf(cards, {"tree"}, {{.column = "Grade PD", .isProbability = true, .grade = "Grade"}})},
            {"golfSample", tr("Golf"), tr("The textbook's 14 days of weather, small enough to check by hand."),
             ":/samples/golf.csv", golf}};
}

} // namespace coppice
