#include "core/model/log.h"

#include <QStringList>

namespace asmheat {

QStringView nameOf(Mode mode)
{
    static constexpr std::array<QStringView, 4> names{u"thrpt", u"avgt", u"sample", u"ss"};
    return names.at(std::to_underlying(mode));
}

ForkRef::ForkRef(LogPtr ofLog, int benchmark, int fork)
    : log(std::move(ofLog))
    , benchmarkIndex(benchmark)
    , forkIndex(fork)
    , m_open(log->openForks.open(&this->fork()))
{
}

const Report& ForkRef::report() const
{
    static const Report none;
    const auto& printed = fork().report;
    if (!printed || !fork().withSavedFiles)
        return printed ? *printed : none;
    const Report& whole = m_open->memo.of(&fork(), [&] { return fork().withSavedFiles(*printed); });
    keepFor(whole);
    return whole;
}

const Memo& ForkRef::memo() const
{
    keepFor(report());
    return m_open->memo;
}

void ForkRef::keepFor(const Report& report) const
{
    // Roughly, as measured: decoded and analysed, an instruction or a stack takes this much, and a saved log thrice its
    // text.
    constexpr qsizetype bytesOfInstruction = 600;
    if (m_open->isKept.exchange(true))
        return;
    qsizetype bytes = fork().withSavedFiles && report.savedLog ? 3 * report.savedLog->text.size() : 0;
    for (const Region& region : report.regions)
        bytes += bytesOfInstruction * countOf(region.instructions);
    if (report.samples)
        bytes += bytesOfInstruction * report.samples->stacks.size();
    log->openForks.keep(&fork(), m_open, bytes);
}

QString modeText(const Benchmark& benchmark)
{
    return benchmark.setup.mode ? nameOf(*benchmark.setup.mode).toString() : QString();
}

QString parametersText(const Benchmark& benchmark)
{
    const auto textOf = [](const Parameter& each) -> QString { return each.name + u'=' + each.value; };
    return mapped(benchmark.parameters, textOf).join(u' ');
}

int numberOfFork(const Benchmark& benchmark, int forkIndex)
{
    return benchmark.forks[forkIndex].number.value_or(forkIndex + 1);
}

QString classAndMethodOf(const Benchmark& benchmark)
{
    if (benchmark.program)
        return benchmark.name;
    return (benchmark.name.isEmpty() ? benchmark.resultName : benchmark.name).section(u'.', -2);
}

} // namespace asmheat
