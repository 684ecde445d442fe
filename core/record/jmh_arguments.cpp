#include "core/record/jmh_arguments.h"

#include "core/support/text.h"

#include <QRegularExpression>

#include <ranges>

namespace asmheat {
namespace {

const QStringList& optionsWithoutValue()
{
    static const QStringList names = u"l lp lrf lprof h"_s.split(u' ');
    return names;
}

/// JMH takes a name in full, or any start of it that no other has. Empty for an unknown one.
QString optionNamed(const QString& start)
{
    static const QStringList names =
        u"i bs r wi wbs w to t bm si gc foe v f wf o rff prof tg jvm jvmArgs jvmArgsAppend jvmArgsPrepend tu opi rf wm e p wmb"_s
            .split(u' ') +
        optionsWithoutValue();
    QStringList fitting = names;
    fitting.removeIf([&start](const QString& name) { return !name.startsWith(start); });
    if (names.contains(start))
        return start;
    return fitting.size() == 1 ? fitting.front() : QString();
}

bool isProfiler(const JmhArguments::Argument& argument, const QString& label, const QString& type)
{
    const QString name = argument.value.section(u':', 0, 0);
    return argument.option == "prof"_L1 && (name == label || name == u"org.openjdk.jmh.profile."_s + type);
}

} // namespace

JmhArguments::JmhArguments(const QStringList& words, qsizetype first)
    : launcher(words.first(first))
{
    static const QRegularExpression form(uR"(\A(--?)([^=-][^=]*)(?:=(.*))?\z)"_s,
                                         QRegularExpression::DotMatchesEverythingOption);
    bool takesOptions = true;
    for (qsizetype index = first; index < words.size(); ++index) {
        takesOptions = takesOptions && words[index] != "--"_L1;
        const QRegularExpressionMatch match = form.match(takesOptions ? words[index] : QString());
        Argument& argument = all.emplace_back(match.hasMatch() ? optionNamed(match.captured(2)) : QString(),
                                              match.captured(3), words.mid(index, 1));
        if (argument.option.isEmpty() && match.captured(1) == "-"_L1) {
            // One letter, and its value right after it: `-f0`, `-psize=64`.
            argument.option = optionNamed(words[index].sliced(1, 1));
            argument.value = words[index].sliced(2);
        } else if (!argument.option.isEmpty() && !match.hasCaptured(3) &&
                   !optionsWithoutValue().contains(argument.option) && index + 1 < words.size()) {
            argument.value = words[++index];
            argument.words << argument.value;
        }
    }
}

QStringList JmhArguments::words() const
{
    return std::ranges::fold_left(all | std::views::transform(&Argument::words), launcher, std::plus());
}

QString JmhArguments::lastValueOf(QStringView option) const
{
    const auto found = std::ranges::find_last(all, option, &Argument::option);
    return found.empty() ? QString() : found.front().value;
}

void JmhArguments::set(const QString& option, const QString& value)
{
    // Profilers add up, where any other option replaces.
    std::erase_if(all, [&option](const Argument& each) { return each.option == option && option != "prof"_L1; });
    all.insert(std::ranges::find(all, QStringList{u"--"_s}, &Argument::words), {option, value, {u'-' + option, value}});
}

QStringList JmhArguments::takePerfasm()
{
    QStringList options;
    std::erase_if(all, [&options](const Argument& argument) {
        const bool isPerfasm = isProfiler(argument, u"perfasm"_s, u"LinuxPerfAsmProfiler"_s);
        if (isPerfasm)
            options << argument.value.section(u':', 1).split(u';', Qt::SkipEmptyParts);
        return isPerfasm;
    });
    return options;
}

QString JmhArguments::pattern() const
{
    const auto found =
        std::ranges::find_if(all, [](const Argument& each) { return !each.words.front().startsWith(u'-'); });
    return found == all.end() ? QString() : found->words.front();
}

Result<void> JmhArguments::checkRecordable() const
{
    for (const Argument& argument : all) {
        if (argument.option == "f"_L1 && argument.value == "0"_L1)
            return failure(u"With -f 0 there is no fork, and only a fork can be recorded."_s, u"Use -f 1."_s);
        if (argument.option == "o"_L1)
            return failure(u"JMH's own -o would take its output away from the recording."_s,
                           u"To name the recording, put -o before the jar: asmheat record -o FILE JAR."_s);
        if (argument.option == "v"_L1 && argument.value.compare("silent"_L1, Qt::CaseInsensitive) == 0)
            return failure(u"With -v SILENT, JMH prints nothing to record."_s, u"Leave it out."_s);
        if (isProfiler(argument, u"async"_s, u"AsyncProfiler"_s))
            return failure(u"asmheat records with async-profiler itself, and JMH can run it only once."_s,
                           u"Leave out -prof async. The recording is a zip with each fork's JFR file."_s);
        if (optionsWithoutValue().contains(argument.option))
            return failure(u"With -%1, JMH runs no benchmark."_s.arg(argument.option),
                           u"Run java -jar JAR -%1 by itself."_s.arg(argument.option));
    }
    return {};
}

} // namespace asmheat
