#include "core/record/jvm_flags.h"

#include "core/support/files.h"
#include "core/support/text.h"

#include <QDir>
#include <QRegularExpression>

namespace asmheat {
namespace {

QString valueOfFlag(const QStringList& flags, QLatin1StringView prefix)
{
    const auto found =
        std::ranges::find_last_if(flags, [prefix](const QString& flag) { return flag.startsWith(prefix); });
    return found.empty() ? QString() : found.front().sliced(prefix.size());
}

/// The first directive that matches a method wins, so the user's come first.
QByteArray directivesFor(const Jvm& jvm, const QString& ownFile)
{
    static const QRegularExpression brackets(uR"(\A(?:\s|//.*|/\*[\s\S]*?\*/)*\[|,?\s*\](?:\s|//.*)*\z)"_s);
    const QString own = QString::fromUtf8(contentsOf(ownFile)).remove(brackets).trimmed();
    return u"[%1{match: \"*.*\", %2: {PrintAssembly: true}}]\n"_s
        .arg(own.isEmpty() ? own : own + u"\n,"_s, jvm.hasC2AsTopTier ? u"c1: {Log: false}, c2"_s : u"c1"_s)
        .toUtf8();
}

} // namespace

QStringList flagsThatChooseJit(const QStringList& flags)
{
    static const QRegularExpression choosesJit(
        u"^-XX:[+-]?\\w*(Tiered|JVMCI|Graal|CompilationMode|ServerClass)|^-client$"_s);
    return flags.filter(choosesJit);
}

Jvm Jvm::of(const QString& java, const QStringList& flags)
{
    static const QRegularExpression otherTopTier(
        uR"(\b(TieredStopAtLevel +:?= [123]|UseJVMCICompiler +:?= true|CompilationMode +:?= quick-only)\b)"_s);
    const QStringList command = QStringList{java, u"-XX:+UnlockExperimentalVMOptions"_s} + flagsThatChooseJit(flags) +
                                QStringList{u"-XX:+PrintFlagsFinal"_s, u"-XshowSettings:properties"_s, u"-version"_s};
    const QString output = QString::fromUtf8(runChild(command).output);
    const auto property = [&output](const QString& name) {
        return output.section(u" %1 = "_s.arg(name), 1, 1).section(u'\n', 0, 0);
    };
    return {java, property(u"java.specification.version"_s).section(u'.', -1).toInt(),
            u"JDK %1, %2, %3"_s.arg(property(u"java.version"_s), property(u"java.vm.name"_s),
                                    property(u"java.vm.version"_s)),
            !output.contains(otherTopTier)};
}

Result<CodeLogging> CodeLogging::of(const Jvm& jvm, const QStringList& ownFlags, const QString& workingFolder,
                                    const QString& scratch)
{
    constexpr int firstWithDirectives = 9;

    const QString ownLog = valueOfFlag(ownFlags, "-XX:LogFile="_L1);
    CodeLogging logging{
        {},
        u"-XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints -XX:+LogCompilation -XX:-DisplayVMOutput"_s.split(
            u' '),
        ownLog.isEmpty() ? scratch + u"/hotspot-%p.log"_s : QDir(workingFolder).absoluteFilePath(ownLog)};
    logging.flags << u"-XX:LogFile="_s + logging.logFile;

    if (jvm.release < firstWithDirectives)
        return logging;

    // It would warn that it has no disassembler, which asmheat does not need.
    logging.leadingFlags << u"-Xlog:os=off"_s;
    const QString own = valueOfFlag(ownFlags, "-XX:CompilerDirectivesFile="_L1);
    const QString directives = scratch + u"/directives.json"_s;
    logging.flags << u"-XX:+PrintStubCode"_s << u"-XX:CompilerDirectivesFile="_s + directives;
    return writeFile(directives, directivesFor(jvm, own.isEmpty() ? own : QDir(workingFolder).absoluteFilePath(own)))
        .transform([&logging] { return logging; });
}

QString writtenLogFile(const QString& path)
{
    static const QRegularExpression placeholder(u"%[pt]"_s);
    const QFileInfo given(path);
    return given.dir()
        .entryInfoList({given.fileName().replace(placeholder, u"*"_s)}, QDir::Files | QDir::Hidden, QDir::Time)
        .value(0)
        .filePath();
}

bool isClassPathOption(const QString& word)
{
    return word == "-cp"_L1 || word == "-classpath"_L1 || word == "--class-path"_L1;
}

} // namespace asmheat
