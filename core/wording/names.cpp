#include "core/wording/names.h"

#include "core/support/text.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace asmheat {

QString shortMethod(const Method& method)
{
    const QString& name = method.name();
    const qsizetype colons = name.indexOf("::"_L1);
    qsizetype dot = colons < 0 ? -1 : name.lastIndexOf(u'.', colons);
    // A hidden class, such as a lambda's, ends in a dot and its address.
    if (dot > 0 && name[dot + 1].isDigit())
        dot = name.lastIndexOf(u'.', dot - 1);
    return dot < 0 && !method.isJava() ? name : name.sliced(dot + 1).replace("::"_L1, "."_L1);
}

QString briefMethod(const Method& method)
{
    return method.isGeneratedByJmh() ? method.simpleName() : shortMethod(method);
}

QString regionTitle(const Origin& origin)
{
    const Method& method = origin.name();
    if (method.name().contains("VtableStub "_L1))
        return method.name().contains(" itbl["_L1) ? u"itable stub"_s : u"vtable stub"_s;
    if (method.isEmpty())
        return u"(unnamed)"_s;
    if (!method.isNamed() && !origin.source.isEmpty())
        return origin.source;
    return origin.tier == Tier::Interpreter ? method.name().section(u' ', 0, 0) : briefMethod(method);
}

QString tierBadge(Tier tier)
{
    // In the order of `Tier`.
    static constexpr auto badges =
        std::to_array<QStringView>({u"", u"", u"", u"C1", u"C1", u"C2", u"JVMCI", u"Falcon", u"interp", u"stub",
                                    u"native", u"kernel", u"native", u"native"});
    return badges.at(std::to_underlying(tier)).toString();
}

QString benchmarkTitle(const Benchmark& benchmark)
{
    const QString name = classAndMethodOf(benchmark);
    if (!name.isEmpty())
        return name;
    return benchmark.run.isOneOfSeveral ? runTitle(benchmark) : u"Fragment"_s;
}

QString runNumberText(const Benchmark& benchmark)
{
    if (!benchmark.run.isOneOfSeveral)
        return {};
    return (benchmark.name.isEmpty() ? u"Snippet %1"_s : u"Run %1"_s).arg(benchmark.run.number);
}

QString runTitle(const Benchmark& benchmark)
{
    const QString& heading = benchmark.run.heading;
    return runNumberText(benchmark) + (heading.isEmpty() ? QString() : u": "_s + heading);
}

QString runBesideTitle(const Benchmark& benchmark)
{
    return classAndMethodOf(benchmark).isEmpty() ? QString() : runTitle(benchmark);
}

QString profilerName(Profiler profiler)
{
    // In the order of `Profiler`.
    static constexpr auto names = std::to_array<QStringView>({u"perfasm", u"xperfasm", u"dtraceasm", u"xctraceasm"});
    return names.at(std::to_underlying(profiler)).toString();
}

QString forkTitle(const Benchmark& benchmark, int forkIndex)
{
    const Fork& fork = benchmark.forks[forkIndex];
    if (benchmark.program)
        return benchmark.program->jvm.process ? u"Process %1"_s.arg(*benchmark.program->jvm.process) : u"Process"_s;
    if (fork.number)
        return u"Fork %1"_s.arg(*fork.number);
    if (!fork.iterations.empty())
        return u"Fork"_s;
    if (fork.report && fork.report->events.empty())
        return u"Methods"_s;
    const auto earlier = std::ranges::count_if(benchmark.forks | std::views::take(forkIndex),
                                               [](const Fork& other) { return !other.number; });
    return u"Report %1"_s.arg(earlier + 1);
}

QString scoreNumber(double score)
{
    const int wholeDigits = std::abs(score) < 1 ? 0 : static_cast<int>(std::log10(std::abs(score))) + 1;
    const QString text = fixed(score, std::clamp(5 - wholeDigits, 0, 3));
    // JMH's JSON has the digits that its console rounds away.
    return score > 1e-9 && score < 0.001 ? fixed(score, 2 - static_cast<int>(std::floor(std::log10(score)))) : text;
}

QString scoreText(const Benchmark& benchmark)
{
    if (!benchmark.score) // The run was stopped before JMH's result.
        return estimateOf(benchmark)
            .transform([&](const Estimate& each) -> QString { return scoreNumber(each.mean) + u' ' + benchmark.unit; })
            .value_or(QString());
    const Score& score = *benchmark.score;
    QString text = score.value ? scoreNumber(*score.value) : toText(score.text);
    if (score.value && score.error) {
        const qsizetype point = text.indexOf(u'.');
        text += u" ± "_s + fixed(*score.error, point < 0 ? 0 : static_cast<int>(text.size() - point - 1));
    }
    return text + u' ' + benchmark.unit;
}

QString scoreText(const Benchmark& benchmark, const Fork& fork)
{
    if (fork.score)
        return scoreNumber(*fork.score) + u' ' + benchmark.unit;
    const auto tiny = std::ranges::find_if(fork.iterations, [](const Score& score) { return !score.value; });
    return tiny == fork.iterations.end() ? QString() : toText(tiny->text) + u' ' + benchmark.unit;
}

QString eventName(const Report& report, int event)
{
    if (event < countOf(report.events) && !report.events[event].name.isEmpty())
        return report.events[event].name;
    return report.events.size() > 1 ? u"event %1"_s.arg(event + 1) : u"samples"_s;
}

QString factorText(double factor, std::optional<double> like)
{
    const double size = like.value_or(factor);
    if (factor >= 30)
        return factor < 1e9 ? grouped(std::llround(factor)) : u"∞"_s;
    if (factor < 0.1)
        return QString::number(factor, 'g', 2);
    if (std::abs(size - 1) < 0.01)
        return fixed(factor, 3);
    return fixed(factor, size < 3 ? 2 : 1);
}

QString logTitle(const Log& log)
{
    constexpr int shortHash = 7;
    if (log.recipe && !log.recipe->commit.isEmpty())
        return u"commit "_s + printable(log.recipe->commit.left(shortHash));
    const QFileInfo file(log.name);
    return printable(file.suffix() == "asmheat"_L1 ? file.completeBaseName() : file.fileName());
}

QString shapeName(int shape)
{
    constexpr int letters = 26;
    const QChar last(u'A' + shape % letters);
    return shape < letters ? QString(last) : shapeName(shape / letters - 1) + last;
}

QString forkNumbers(const Benchmark& benchmark, const std::vector<int>& forks)
{
    return mapped(forks, [&](int fork) { return QString::number(numberOfFork(benchmark, fork)); }).join(u", ");
}

std::pair<QString, QString> shortenedApart(const QString& one, const QString& other, qsizetype length)
{
    static const QRegularExpression wordStart(uR"([-_. /=][^-_. /=]*$)"_s);
    const qsizetype common = std::ranges::mismatch(one, other).in1 - one.begin();
    const qsizetype word = one.first(common).indexOf(wordStart) + 1;
    const qsizetype start = std::max(one.size(), other.size()) <= length ? 0 : std::max(word, common - length / 2);
    const auto shortened = [&](const QString& name) -> QString {
        const QString rest = (start > 0 ? u"…"_s : QString()) + name.sliced(start);
        return rest.size() > length ? rest.first(length - 1) + u'…' : rest;
    };
    return {shortened(one), shortened(other)};
}

} // namespace asmheat
