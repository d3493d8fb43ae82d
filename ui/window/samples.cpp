#include "ui/window/samples.h"

namespace coppice {

std::vector<SampleTable> sampleTables() {
    Settings loans;
    loans.target = "Defaulted";
    loans.ignored = {"Bureau score"};
    loans.scores = {{"Bureau score", true}};
    loans.tree.method = TreeMethod::Guided;
    Settings golf;
    golf.target = "Play";
    golf.tree.multiway = true;
    return {{"loansSample", tr("Loan book (synthetic)"),
             tr("5,000 generated loans, with a bureau score for the tree to beat."), ":/samples/synthetic-loans.csv",
             loans},
            {"golfSample", tr("Golf"), tr("The textbook's 14 days of weather, small enough to check by hand."),
             ":/samples/golf.csv", golf}};
}

} // namespace coppice
