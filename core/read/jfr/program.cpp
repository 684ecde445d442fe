#include "core/read/jfr/program.h"

#include "core/support/text.h"

#include <QRegularExpression>

namespace asmheat {
namespace {

/// A program whose command says nothing to the user.
struct Launcher
{
    QLatin1StringView pattern;
    QLatin1StringView name;
    bool isBuildTool = true;
};

const Launcher* launcherOf(const QString& command)
{
    static constexpr std::array launchers{
        Launcher{R"(^\S*(surefirebooter|surefire\.booter))"_L1, "Maven's tests"_L1, false},
        Launcher{R"(^\S*GradleWorkerMain .*Test Executor)"_L1, "Gradle's tests"_L1, false},
        Launcher{R"(^\S*(plexus\.classworlds|maven[.-]wrapper|mvndaemon))"_L1, "Maven"_L1},
        Launcher{R"(^\S*(org\.gradle\.|gradle-(launcher|wrapper|gradle-cli)))"_L1, "Gradle"_L1},
        Launcher{R"(^\S*(sbt-launch|xsbt\.boot))"_L1, "sbt"_L1},
        Launcher{R"(^org\.apache\.tools\.ant\.)"_L1, "Ant"_L1},
        Launcher{R"(^\S*com\.sun\.tools\.javac\.Main)"_L1, "javac"_L1},
        Launcher{R"(^org\.jetbrains\.kotlin\.(daemon|cli|preloading))"_L1, "Kotlin's compiler"_L1}};
    const auto* found = std::ranges::find_if(
        launchers, [&command](const Launcher& each) { return command.contains(QRegularExpression(each.pattern)); });
    return found == launchers.end() ? nullptr : found;
}

/// Of a jar, or of the file in `java Main.java`, which is an argument of the JDK's launcher. Empty for a class.
QString fileOf(const QString& command)
{
    static const QRegularExpression file(
        uR"(\A(?:jdk\.compiler/\S+ )?(?:/.*?/|\S*/)?([^/\s]+\.(?:jar|java))(?: |\z))"_s);
    return file.match(command).captured(1);
}

} // namespace

bool isCommandOfBuildTool(const QString& command)
{
    const Launcher* launcher = launcherOf(command);
    return launcher != nullptr && launcher->isBuildTool;
}

Program programOf(const Samples& samples)
{
    const QString& command = samples.jvm.command;
    Program program{.jvm = samples.jvm, .isBuildTool = isCommandOfBuildTool(command)};
    if (fileOf(command).isEmpty() && launcherOf(command) == nullptr) {
        program.mainClass = command.section(u' ', 0, 0).section(u'/', -1);
        return program;
    }
    // A launcher's main method calls the user's, which so comes later.
    for (const int stack : std::views::iota(0, samples.stacks.size())) {
        const Method& method = samples.stacks.innermost(stack).method;
        if (method.name().endsWith("::main"_L1) && !method.isOfPlatform() && launcherOf(method.name()) == nullptr &&
            !method.name().startsWith("org.apache.maven."_L1))
            program.mainClass = method.holder();
    }
    return program;
}

Setup setupOf(const JvmIdentity& jvm)
{
    return {.vmVersion = jvm.version.isEmpty() ? QString() : u"JDK "_s + jvm.version, .vmOptions = jvm.flags};
}

Benchmark benchmarkOf(const Program& program)
{
    const JvmIdentity& jvm = program.jvm;
    const Launcher* launcher = launcherOf(jvm.command);
    QString name = launcher ? QString(launcher->name) : fileOf(jvm.command);
    if (name.isEmpty())
        name = program.mainClass.isEmpty() ? u"JVM"_s : program.mainClass.section(u'.', -1);
    return {.name = printable(name), .line = 1, .setup = setupOf(jvm), .program = program};
}

Error emptySlice(const Samples& samples)
{
    constexpr int mostNamed = 8;
    QStringList names;
    for (const Samples::Thread& thread : samples.threads) {
        if (thread.role != Samples::Role::Jvm && !thread.activity.empty() && names.size() < mostNamed)
            names << printable(thread.name);
    }
    return {.cause = u"No sample falls in that part of the recording."_s,
            .remedy =
                u"It lasts %1 s, and has threads such as %2."_s.arg(fixed(samples.seconds, 1), names.join(u", "_s))};
}

} // namespace asmheat
