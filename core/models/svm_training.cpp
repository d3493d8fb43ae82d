#include "core/models/svm_model.h"

#include "core/base/parallel.h"
#include "core/base/worker.h"

#include <svm.h>

#include <algorithm>

namespace coppice {
namespace {

using SparseRow = std::vector<svm_node>;

SparseRow sparseRow(const SvmEncoding& encoding, const Features& features, Row row) {
    SparseRow nodes;
    int column = 1;
    for (int feature = 0; feature < std::ssize(features); ++feature) {
        const double value = encoding.encode(feature, *features[feature], row);
        const auto levels = static_cast<int>(encoding.features[feature].levels.size());
        nodes.push_back(levels > 0 ? svm_node{column + static_cast<int>(value), 1} : svm_node{column, value});
        column += std::max(1, levels);
    }
    nodes.push_back({-1, 0});
    return nodes;
}

/// Solves for the points whose answer is not NaN. The machine's vectors are positions in `points`.
void solve(SvmModel::Machine& machine, std::vector<SparseRow>& points, const std::vector<double>& answers, int type,
           double gamma) {
    svm_set_print_string_function([](const char*) {});
    std::vector<std::uint32_t> places;
    std::vector<svm_node*> x;
    std::vector<double> y;
    for (std::uint32_t place = 0; place < points.size(); ++place) {
        if (std::isnan(answers[place]))
            continue;
        places.push_back(place);
        x.push_back(points[place].data());
        y.push_back(answers[place]);
    }
    if (type == C_SVC && std::ranges::adjacent_find(y, std::not_equal_to()) == y.end()) {
        machine.offset = y.empty() ? 0 : -y.front(); // one side has no rows, so the other always wins
        return;
    }
    svm_parameter parameters{};
    parameters.svm_type = type;
    parameters.kernel_type = RBF;
    parameters.gamma = gamma;
    parameters.C = 1;
    parameters.p = 0.1;
    parameters.eps = 1e-3;
    parameters.cache_size = 200;
    parameters.shrinking = 1;
    const svm_problem problem{static_cast<int>(y.size()), y.data(), x.data()};
    const auto release = [](svm_model* model) { svm_free_and_destroy_model(&model); };
    const std::unique_ptr<svm_model, decltype(release)> model(svm_train(&problem, &parameters), release);
    const double sign = type == C_SVC ? model->label[0] : 1;
    machine.offset = sign * model->rho[0];
    for (int index = 0; index < model->l; ++index) {
        machine.vectors.push_back(places[model->sv_indices[index] - 1]);
        machine.weights.push_back(sign * model->sv_coef[0][index]);
    }
}

/// The worker is sent the problem and its points, and then each machine's answers in turn.
void serveSvm() {
    MessageReader problem(receiveFromParent());
    const auto type = problem.take<int>();
    const auto gamma = problem.take<double>();
    std::vector<SparseRow> points(problem.take<std::size_t>());
    for (SparseRow& point : points)
        while (point.empty() || point.back().index >= 0)
            point.push_back(problem.take<svm_node>());
    for (;;) {
        std::vector<double> answers;
        for (MessageReader request(receiveFromParent()); !request.atEnd();)
            answers.push_back(request.take<double>());
        SvmModel::Machine machine;
        solve(machine, points, answers, type, gamma);
        MessageWriter reply;
        reply.put(machine.offset);
        for (std::size_t index = 0; index < machine.vectors.size(); ++index)
            reply.put(machine.vectors[index], machine.weights[index]);
        sendToParent(reply.bytes());
    }
}

/// LIBSVM cannot be stopped, and crashes when memory runs out.
const WorkerTask svmTask("svm", serveSvm);

void solveIn(Worker& worker, const std::vector<double>& answers, SvmModel::Machine& machine) {
    MessageWriter request;
    for (const double answer : answers)
        request.put(answer);
    worker.send(request.bytes());
    MessageReader reply(worker.receive());
    machine.offset = reply.take<double>();
    while (!reply.atEnd()) {
        machine.vectors.push_back(reply.take<std::uint32_t>());
        machine.weights.push_back(reply.take<double>());
    }
}

/// What a machine should answer for each sampled row; NaN for rows that are not its concern.
std::vector<double> answersFor(const SvmModel::Machine& machine, const SvmModel::Parts& parts, const Target& target) {
    std::vector<double> answers;
    for (const Row row : parts.sample) {
        if (target.isRegression())
            answers.push_back((target.column->numbers[row] - parts.targetMean) / parts.targetDeviation);
        else if (&machine == &parts.scorer)
            answers.push_back(target.labels[row] == parts.positive ? 1 : -1);
        else
            answers.push_back(target.labels[row] == machine.first    ? 1
                              : target.labels[row] == machine.second ? -1
                                                                     : missingNumber);
    }
    return answers;
}

void solveAll(const std::vector<SvmModel::Machine*>& machines, const SvmModel::Parts& parts, const Features& features,
              const Target& target, Progress& progress) {
    progress.begin(tr("Training the SVM"), std::ssize(machines));
    MessageWriter problem;
    problem.put(int{target.isRegression() ? EPSILON_SVR : C_SVC}, 1.0 / parts.encoding.width(), parts.sample.size());
    for (const Row row : parts.sample)
        for (const svm_node& node : sparseRow(parts.encoding, features, row))
            problem.put(node);
    std::atomic<std::size_t> next = 0;
    parallelFor(std::min<std::int64_t>(std::ssize(machines), threadCount()), [&](std::int64_t) {
        try {
            Worker worker(svmTask, progress);
            worker.send(problem.bytes());
            for (std::size_t index = next++; index < machines.size(); index = next++) {
                solveIn(worker, answersFor(*machines[index], parts, target), *machines[index]);
                progress.advance();
            }
        } catch (const WorkerDied&) {
            next = machines.size();
            throw Error(tr("There is not enough memory to train the SVM. Close other programs, or use fewer rows or "
                           "features."));
        }
    });
}

} // namespace

std::shared_ptr<SvmModel> SvmModel::train(const Features& features, const Target& target, std::span<const Row> rows,
                                          Rows sample, int positive, Progress& progress) {
    Parts parts;
    parts.classCount = target.classCount();
    parts.positive = positive;
    parts.encoding = SvmEncoding::learn(features, rows);
    parts.sample = std::move(sample);
    if (target.isRegression()) {
        std::vector<double> values;
        for (const Row row : rows)
            values.push_back(target.column->numbers[row]);
        std::tie(parts.targetMean, parts.targetDeviation) = meanAndDeviation(values);
    }
    for (int first = 0; parts.classCount > 2 && first < parts.classCount; ++first)
        for (int second = first + 1; second < parts.classCount; ++second)
            parts.duels.push_back({first, second, 0, {}, {}});
    std::vector<Machine*> machines = {&parts.scorer};
    for (Machine& duel : parts.duels)
        machines.push_back(&duel);

    solveAll(machines, parts, features, target, progress);

    // The machines share one list of support vectors, so that each kernel is measured once.
    std::vector<int> vectorOfPoint(parts.sample.size(), -1);
    for (Machine* machine : machines) {
        for (std::uint32_t& place : machine->vectors) {
            if (vectorOfPoint[place] < 0) {
                vectorOfPoint[place] = static_cast<int>(parts.vectors.size());
                parts.vectors.push_back(parts.sample[place]);
            }
            place = vectorOfPoint[place];
        }
    }
    return std::make_shared<SvmModel>(features, std::move(parts));
}

} // namespace coppice
