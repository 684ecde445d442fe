#include "core/wording/short_names.h"

#include "core/support/text.h"
#include "core/wording/names.h"

#include <QHash>
#include <QSet>

#include <map>
#include <ranges>

namespace asmheat {

namespace {

/// How many characters all the names share at each end, in whole words of their camel case.
std::pair<qsizetype, qsizetype> sharedEnds(const QSet<QString>& names)
{
    const QString& one = *names.begin();
    qsizetype head = one.size();
    qsizetype tail = one.size();
    for (const QString& name : names) {
        head = std::min<qsizetype>(head, std::ranges::mismatch(one, name).in1 - one.begin());
        const auto backwards = one | std::views::reverse;
        tail = std::min<qsizetype>(tail, std::ranges::mismatch(backwards, name | std::views::reverse).in1 -
                                             backwards.begin());
    }
    const auto splitsWord = [&head](const QString& name) { return head < name.size() && !name[head].isUpper(); };
    while (head > 0 && std::ranges::any_of(names, splitsWord))
        --head;
    while (tail > 0 && !one[one.size() - tail].isUpper())
        --tail;
    return {head, tail};
}

struct Variation
{
    const Benchmark* first = nullptr;
    QSet<QString> parameters;
    bool hasSeveralModes = false;
};

QHash<QString, Variation> variationsByName(const Log& log)
{
    QHash<QString, Variation> variations;
    for (const Benchmark& benchmark : log.benchmarks) {
        Variation& variation = variations[benchmark.name];
        variation.first = variation.first != nullptr ? variation.first : &benchmark;
        variation.hasSeveralModes |= benchmark.setup.mode != variation.first->setup.mode;
        for (const Parameter& parameter : benchmark.parameters) {
            if (!std::ranges::contains(variation.first->parameters, parameter))
                variation.parameters << parameter.name;
        }
    }
    return variations;
}

bool needsItsName(const QString& value)
{
    return value.isEmpty() || !value.front().isLetter() || value == "true"_L1 || value == "false"_L1;
}

ShortName shortNameOf(const QString& title, const Benchmark& benchmark, const Variation& variation)
{
    Benchmark varying;
    QStringList parts;
    for (const auto& [name, value] : benchmark.parameters) {
        if (!variation.parameters.contains(name))
            continue;
        varying.parameters.push_back({name, value});
        parts << (variation.parameters.size() == 1 && needsItsName(value) ? name + u'=' + value : value);
    }
    if (variation.hasSeveralModes)
        parts << modeText(benchmark);
    return {title, parts.join(u", "), parametersText(varying.parameters.empty() ? benchmark : varying)};
}

ShortName withRun(ShortName name, const Benchmark& benchmark, bool fillsRun)
{
    const QString& heading = benchmark.run.heading;
    if (!fillsRun) {
        name.title = dotted({runNumberText(benchmark), name.title});
        name.detail = dotted({name.detail, heading});
        return name;
    }
    name.detail = dotted({name.title == heading ? QString() : name.title, name.detail});
    name.title =
        heading.isEmpty() ? runNumberText(benchmark) : dotted({QString::number(benchmark.run.number), heading});
    return name;
}

} // namespace

std::vector<ShortName> shortNamesOf(const Log& log)
{
    if (log.benchmarks.size() == 1) {
        const QString parameters = parametersText(log.benchmarks.front());
        return {{benchmarkTitle(log.benchmarks.front()), parameters, parameters}};
    }
    if (log.ending)
        return mapped(log.benchmarks, [](const Benchmark& each) { return ShortName{each.name}; });
    const auto titles = mapped(log.benchmarks, classAndMethodOf);
    const auto classOf = [](const QString& title) { return title.first(std::max<qsizetype>(0, title.indexOf(u'.'))); };
    QSet<QString> classes;
    for (const QString& title : titles)
        classes << classOf(title);
    if (classes.size() > 1)
        classes.remove(QString());
    std::map<int, int> sizeOfRun;
    for (const Benchmark& benchmark : log.benchmarks)
        ++sizeOfRun[benchmark.run.number];
    const auto [head, tail] = sharedEnds(classes);
    const QHash<QString, Variation> variations = variationsByName(log);
    std::vector<ShortName> names;
    for (const auto& [benchmark, title] : std::views::zip(log.benchmarks, titles)) {
        const QString own = classOf(title);
        const QString distinct = own.mid(head, std::max<qsizetype>(0, own.size() - head - tail));
        const QString method = title.sliced(title.indexOf(u'.') + 1);
        ShortName name =
            shortNameOf(distinct.isEmpty() ? method : distinct + u'.' + method, benchmark, variations[benchmark.name]);
        if (benchmark.run.isOneOfSeveral)
            name = withRun(std::move(name), benchmark, sizeOfRun[benchmark.run.number] == 1);
        else if (name.title.isEmpty())
            name.title = benchmarkTitle(benchmark);
        names.push_back(std::move(name));
    }
    return names;
}

} // namespace asmheat
