#include "core/record/benchmark_list.h"

#include "core/read/text/archive_reader.h"
#include "core/support/ranges.h"
#include "core/support/text.h"

#include <QFileInfo>

#include <map>
#include <ranges>

namespace asmheat {

namespace {

/// A line is `JMH` and then fields: `E` for none, `S 3 abc` for one value of that length, `L 2 1 a 1 b` for a list.
class FieldReader
{
public:
    explicit FieldReader(QStringView line)
        : m_rest(line.mid(4))
    {
    }

    QStringList next()
    {
        const QStringView tag = take(1);
        QStringList values;
        const bool isList = tag == u"L" || tag == u"A";
        for (qsizetype count = isList ? takeNumber() : qsizetype{tag != u"E"}; count > 0 && !m_rest.isEmpty(); --count)
            values << take(takeNumber()).toString();
        return values;
    }

    /// `M 1 4 size 2 8 0AA===== 8 2AANAA==`
    QMap<QString, QStringList> nextParameters()
    {
        QMap<QString, QStringList> parameters;
        for (qsizetype count = take(1) == u"M" ? takeNumber() : 0; count > 0 && !m_rest.isEmpty(); --count) {
            QStringList& values = parameters[take(takeNumber()).toString()];
            for (qsizetype left = takeNumber(); left > 0 && !m_rest.isEmpty(); --left)
                values << unarmoured(take(takeNumber()));
        }
        return parameters;
    }

private:
    /// It has the digits of Base64, but of UTF-16 and with the low bits first.
    static QString unarmoured(QStringView digits)
    {
        constexpr QStringView alphabet = u"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        QString text;
        qsizetype bits = 0;
        int count = 0;
        for (const QChar digit : digits | std::views::take_while([&](QChar each) { return alphabet.contains(each); })) {
            bits |= alphabet.indexOf(digit) << count;
            count += 6;
            if (count >= 16) {
                text += QChar(static_cast<char16_t>(bits));
                bits >>= 16;
                count -= 16;
            }
        }
        return text;
    }

    QStringView take(qsizetype length)
    {
        const QStringView taken = m_rest.left(length);
        m_rest = m_rest.mid(taken.size() + 1);
        return taken;
    }

    qsizetype takeNumber() { return take(m_rest.indexOf(u' ')).toUInt(); }

    QStringView m_rest;
};

std::vector<ListedBenchmark> parseBenchmarkList(const QByteArray& bytes)
{
    constexpr int classField = 0;
    constexpr int methodField = 2;
    constexpr int jvmField = 15;
    constexpr int fieldsBeforeParameters = 19;
    const QString text = QString::fromUtf8(bytes);
    std::map<QString, ListedBenchmark> byName;
    for (const QStringView line : QStringView(text).tokenize(u'\n')) {
        if (!line.startsWith(u"JMH "))
            continue;
        FieldReader reader(line);
        std::array<QStringList, fieldsBeforeParameters> fields;
        std::ranges::generate(fields, [&reader] { return reader.next(); });
        const QString name = fields[classField].value(0) + u'.' + fields[methodField].value(0);
        byName[name] = {name, fields[jvmField].value(0), reader.nextParameters()};
    }
    return byName | std::views::values | std::ranges::to<std::vector>();
}

} // namespace

Result<std::vector<ListedBenchmark>> benchmarksInJar(const QString& path)
{
    constexpr qint64 largestList = qint64{64} << 20;
    const QString remedy =
        u"Build the benchmarks with mvn package, and name target/benchmarks.jar; with Gradle, run jmhJar."_s;
    if (!QFileInfo(path).isFile())
        return failureIn(path, u"There is no such file."_s, remedy);

    const auto jar = openArchive(path, ignoreProgress);
    if (!jar)
        return failureIn(path, u"It is no jar."_s, remedy);
    const auto& entries = (*jar)->entries();
    const auto list = indexOf(entries, u"META-INF/BenchmarkList"_s, &ArchiveReader::Entry::path);
    if (!list && std::ranges::contains(entries, u"org/openjdk/jmh/Main.class"_s, &ArchiveReader::Entry::path))
        return failureIn(
            path,
            u"It holds JMH, but no list of benchmarks, so JMH's annotation processor did not run. From JDK 23 on, javac runs it only if told to."_s,
            u"Build with -proc:full (for Maven, -Dmaven.compiler.proc=full), or name jmh-generator-annprocess in annotationProcessorPaths."_s);
    if (!list)
        return failureIn(path, u"It is no jar of JMH's, since it has no META-INF/BenchmarkList."_s, remedy);
    return (*jar)->read(*list, largestList, ignoreProgress).transform(parseBenchmarkList);
}

std::vector<ListedBenchmark> benchmarksOnClassPath(const QStringList& paths)
{
    std::vector<ListedBenchmark> all;
    for (const QString& path : paths) {
        QFile list(path + u"/META-INF/BenchmarkList"_s);
        appendTo(all, list.open(QIODevice::ReadOnly) ? parseBenchmarkList(list.readAll())
                                                     : benchmarksInJar(path).value_or(std::vector<ListedBenchmark>()));
    }
    return all;
}

QString patternFor(const std::vector<ListedBenchmark>& benchmarks)
{
    const QStringList names = mapped(benchmarks, &ListedBenchmark::name);
    return u"^(%1)$"_s.arg(names.join(u'|').replace(u'.', "\\."_L1).replace(u'$', "\\$"_L1));
}

} // namespace asmheat
