#include "core/record/jmh_arguments.h"

#include "core/support/text.h"

#include <QProcess>
#include <QRegularExpression>

namespace asmheat {

namespace {

bool takesValue(const QString& option)
{
    static const QStringList names =
        u"i bs r wi wbs w to t bm si gc foe v f wf o rff prof tg jvm jvmArgs jvmArgsAppend jvmArgsPrepend tu opi rf wm e p wmb"_s
            .split(u' ');
    return names.contains(option);
}

std::optional<Error> whyUnrecordable(const QString& option, const QString& value)
{
    if (option == "f"_L1 && value == "0"_L1)
        return Error{.cause = u"With -f 0 there is no fork, and perfasm can only sample a fork."_s,
                     .remedy = u"Use -f 1."_s};
    if (option == "o"_L1)
        return Error{.cause = u"JMH's own -o would take its output away from the recording."_s,
                     .remedy = u"To name the recording, put -o before the jar: asmheat record -o FILE JAR."_s};
    if (option == "v"_L1 && value.compare("silent"_L1, Qt::CaseInsensitive) == 0)
        return Error{.cause = u"With -v SILENT, JMH prints nothing to record."_s, .remedy = u"Leave it out."_s};
    if (QStringList{u"l"_s, u"lp"_s, u"lprof"_s, u"lrf"_s, u"h"_s}.contains(option))
        return Error{.cause = u"With -%1, JMH runs no benchmark."_s.arg(option),
                     .remedy = u"Run java -jar JAR -%1 by itself."_s.arg(option)};
    return std::nullopt;
}

} // namespace

Result<JmhArguments> JmhArguments::parse(const QStringList& words, qsizetype first)
{
    // JMH takes `-f 0`, `-f=0`, `--f 0` and `-f0` alike.
    static const QRegularExpression form(uR"(\A--?([a-zA-Z]+)(?:=(.*)|(\d+))?\z)"_s);
    static const QRegularExpression perfasm(uR"(\A(?:perfasm|[\w.]+\.LinuxPerfAsmProfiler)(?::(.*))?\z)"_s);
    JmhArguments arguments{.rest = words.first(first)};
    for (qsizetype index = first; index < words.size(); ++index) {
        const QRegularExpressionMatch match = form.match(words[index]);
        const QString option = match.captured(1);
        const bool isValueNext = takesValue(option) && match.lastCapturedIndex() == 1 && index + 1 < words.size();
        const QStringList own = words.mid(index, isValueNext ? 2 : 1);
        const QString value = isValueNext ? words[++index] : match.captured(2) + match.captured(3);
        if (const auto error = whyUnrecordable(option, value))
            return std::unexpected(*error);

        if (const auto profiler = perfasm.match(value); option == "prof"_L1 && profiler.hasMatch())
            arguments.perfasmOptions << profiler.captured(1).split(u';', Qt::SkipEmptyParts);
        else if (option == "jvmArgsAppend"_L1)
            arguments.appendedFlags = arguments.appendedFlags.value_or(QStringList()) + QProcess::splitCommand(value);
        else
            arguments.rest << own;
        if (arguments.pattern.isEmpty() && !own.front().startsWith(u'-'))
            arguments.pattern = own.front();
    }
    return arguments;
}

QString JmhArguments::profiler(const QString& events, const QString& hotSpotLog, const QString& samples) const
{
    const auto nameOfOption = [](const QString& option) { return option.section(u'=', 0, 0); };
    QStringList options = perfasmOptions;
    options.removeIf([&](const QString& option) {
        return option.startsWith("saveLog"_L1) ||
               (option.startsWith("savePerf"_L1) && !option.startsWith("savePerfBin"_L1));
    });
    // The saved files hold all the code. With these, the console output is of use by itself too.
    for (const QString& own : {QString(u"events="_s + events), u"hotThreshold=0.03"_s, u"tooBigThreshold=5000"_s}) {
        if (!std::ranges::contains(options, nameOfOption(own), nameOfOption))
            options << own;
    }
    return u"perfasm:%1;saveLog=true;saveLogToFile=%2;savePerf=true;savePerfToFile=%3"_s.arg(options.join(u';'),
                                                                                             hotSpotLog, samples);
}

QString JmhArguments::events() const
{
    static const QRegularExpression option(u"^events="_s);
    return perfasmOptions.filter(option).value(0).section(u'=', 1);
}

QStringList appendingFlags(const QStringList& flags)
{
    QStringList quoted;
    for (const QString& flag : flags)
        quoted << (flag.contains(u' ') ? u"\"%1\""_s.arg(flag) : flag);
    return {u"-jvmArgsAppend"_s, quoted.join(u' ')};
}

} // namespace asmheat
