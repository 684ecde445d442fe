#include "tests/app/stand_in.h"

#include "core/support/files.h"
#include "tests/support/logs.h"
#include "tests/support/zips.h"

#include <QDir>
#include <QTest>

namespace asmheat::test {

StandIn::StandIn()
{
    for (const auto& [name, bytes] : entriesOfZip(storedRecording(2)))
        write(name.startsWith(u"sources/") ? u"src/main/java"_s + name.sliced(7) : u"../"_s + name, bytes);
    write(u"pom.xml"_s, {});
    writeJar({});
    QDir(m_folder.path()).mkdir(u"tmp"_s);

    qunsetenv("JAVA_HOME");
    qputenv("PATH", fixturePath(u"../stand-in:"_s).toUtf8() + qgetenv("PATH"));
    qputenv("STAND_IN", m_folder.path().toUtf8());
    qputenv("TMPDIR", m_folder.filePath(u"tmp"_s).toUtf8());
}

StandIn::~StandIn()
{
    for (const auto all = QProcessEnvironment::systemEnvironment().keys(); const QString& name : all)
        qunsetenv(qPrintable(name));
    for (const auto all = m_before.keys(); const QString& name : all)
        qputenv(qPrintable(name), m_before.value(name).toUtf8());
}

QString StandIn::write(const QString& inProject, const QByteArray& bytes) const
{
    const QString file = QDir::cleanPath(path(inProject));
    QFileInfo(file).dir().mkpath(u"."_s);
    writeFile(file, bytes).value();
    return file;
}

void StandIn::writeJar(const QByteArray& jvmOfWeighted) const
{
    const auto line = [](const QByteArray& method, const QByteArray& jvm) {
        const auto text = [](const QByteArray& value) {
            return value.isEmpty() ? "E"_ba : QByteArray("S " + QByteArray::number(value.size()) + ' ' + value);
        };
        return QByteArray("JMH S 10 bench.Sums S 1 x " + text(method) +
                          " S 11 AverageTime E A 1 1 1 E E E E E E E I 1 2 E " + text(jvm) + " E E E E E E E\n");
    };
    writeZipOf(write(u"target/benchmarks.jar"_s, {}),
               {{u"META-INF/BenchmarkList"_s, line("plain", {}) + line("weighted", jvmOfWeighted)}});
}

QString StandIn::otherJava(const QString& name) const
{
    const QString java = path(name + u"/bin/java"_s);
    QFileInfo(java).dir().mkpath(u"."_s);
    QFile::link(fixturePath(u"../stand-in/java"_s), java);
    return java;
}

QStringList StandIn::startedForks() const
{
    return QString::fromUtf8(contentsOf(m_folder.filePath(u"started-forks"_s))).split(u'\n', Qt::SkipEmptyParts);
}

QByteArray StandIn::console() const
{
    return contentsOf(m_folder.filePath(u"console.log"_s));
}

void StandIn::replay(const QByteArray& console) const
{
    qputenv("STAND_IN_CONSOLE", write(u"../other.log"_s, console).toUtf8());
}

QStringList StandIn::calls() const
{
    return QString::fromUtf8(contentsOf(m_folder.filePath(u"calls"_s))).split(u'\n', Qt::SkipEmptyParts);
}

bool StandIn::waitUntilItHangs() const
{
    return QTest::qWaitFor([this] { return QFile::exists(m_folder.filePath(u"hangs"_s)); }, std::chrono::seconds(60));
}

QString StandIn::hangingBuild()
{
    return u"sleep 600 & echo $! >>\"$STAND_IN/processes\"; touch \"$STAND_IN/hangs\"; wait"_s;
}

bool StandIn::leftNothing() const
{
    const auto hasEnded = [](const QByteArray& process) {
        const QByteArray state = contentsOf(u"/proc/%1/stat"_s.arg(QLatin1StringView(process)));
        return process.isEmpty() || state.isEmpty() || state.contains(") Z ");
    };
    const QByteArrayList processes = contentsOf(m_folder.filePath(u"processes"_s)).split('\n');
    return QTest::qWaitFor([&] { return std::ranges::all_of(processes, hasEnded); }) &&
           QDir(m_folder.filePath(u"tmp"_s)).isEmpty();
}

} // namespace asmheat::test
